package org.wisard4j.encode.kernel;

import java.util.Arrays;
import java.util.List;
import org.wisard4j.encode.CanvasOptions.Motion;
import org.wisard4j.encode.KernelCanvas;
import org.wisard4j.encode.series.Signals;
import org.wisard4j.internal.format.ModelInput;
import org.wisard4j.internal.format.ModelOutput;

/**
 * Places a sequence's points in the cube from -1 to 1 in which kernels lie. The dimensions are the channels, then their
 * motion, then time. Coordinates are whole multiples of 1 / {@link #unit}, as fine as leaves every squared distance an
 * int.
 */
public final class CanvasSpace {
    /** Motion is measured over this share of a sequence, which evens out noise in a long one. */
    private static final int MOTION_SPANS = 24;

    /** Table entries for each unit of tanh's argument. More are more exact, and take more cache. */
    /** What is fitted to training rows is known to one part in this many. Fewer would hide them better, and blur more. */
    private static final int CELLS = 8;

    private static final int TANH_STEPS = 128;

    private static final double[] TANH = new double[8 * TANH_STEPS + 2];

    static {
        for (int i = 0; i < TANH.length; i++) {
            TANH[i] = 1 - 2 / (StrictMath.exp(2.0 * i / TANH_STEPS) + 1);
        }
    }

    public final int channels;
    public final Motion motion;
    public final boolean time;
    public final int unit;

    /** For each channel, then each slope, its centre and deviation; empty where each sequence has its own. */
    private final double[] scales;

    public CanvasSpace(int channels, Motion motion, boolean time, double[] scales) {
        if (channels < 1 || channels > KernelCanvas.MAX_CHANNELS) {
            throw new IllegalArgumentException(
                    "a canvas takes 1 to " + KernelCanvas.MAX_CHANNELS + " channels, not " + channels);
        }
        this.channels = channels;
        this.motion = motion;
        this.time = time;
        this.scales = scales;
        this.unit = (int) Math.sqrt((Integer.MAX_VALUE - 1) / (4.0 * dimensions()));
        if ((scales.length != 0 && scales.length != 2 * scaledLines())
                || Arrays.stream(scales).anyMatch(Double::isNaN)) {
            throw new IllegalArgumentException("a canvas has the wrong scales");
        }
    }

    /** This space, standardising by these sequences together. */
    public CanvasSpace fittedTo(List<double[][]> sequences) {
        double[] fitted = new double[2 * scaledLines()];
        for (int line = 0; line < scaledLines(); line++) {
            int channel = line % channels;
            boolean slope = line >= channels;
            double[][] parts = sequences.stream()
                    .map(sequence -> slope ? slopes(sequence[channel]) : sequence[channel])
                    .toArray(double[][]::new);
            double[] scale = scaleOf(parts);
            // Rounded, since exact figures would give away a row that is later untrained.
            double deviation = Math.min(Double.MAX_VALUE, Signals.coarse(scale[1]));
            double step = deviation / CELLS;
            fitted[2 * line] = step > 0 ? Math.rint(scale[0] / step) * step : 0;
            fitted[2 * line + 1] = deviation;
        }
        return new CanvasSpace(channels, motion, time, fitted);
    }

    public boolean isFitted() {
        return scales.length > 0;
    }

    public int dimensions() {
        return channels * (motion == Motion.NONE ? 1 : 2) + (time ? 1 : 0);
    }

    private int scaledLines() {
        return channels * (motion == Motion.SLOPE ? 2 : 1);
    }

    /** The coordinates by dimension, then by step. */
    public int[][] place(double[][] sequence) {
        int[][] points = new int[dimensions()][];
        double[][] moves = new double[channels][];
        for (int channel = 0; channel < channels; channel++) {
            double[] standard = standardise(sequence[channel], channel);
            points[channel] = squash(standard);
            if (motion == Motion.SLOPE) {
                points[channels + channel] = squash(standardise(slopes(sequence[channel]), channels + channel));
            } else if (motion == Motion.DIRECTION) {
                moves[channel] = slopes(standard);
            }
        }
        if (motion == Motion.DIRECTION) {
            placeDirections(moves, points);
        }
        if (time) {
            int steps = sequence[0].length;
            int[] times = new int[steps];
            Arrays.setAll(times, step -> round((2.0 * step - (steps - 1)) / Math.max(1, steps - 1)));
            points[points.length - 1] = times;
        }
        return points;
    }

    /** Each move as a vector of length 1, or of length 0 where nothing moves. */
    private void placeDirections(double[][] moves, int[][] points) {
        double[] lengths = new double[moves[0].length];
        for (double[] move : moves) {
            for (int step = 0; step < lengths.length; step++) {
                lengths[step] += Double.isNaN(move[step]) ? 0 : move[step] * move[step];
            }
        }
        Arrays.setAll(lengths, step -> lengths[step] == 0 ? 1 : Math.sqrt(lengths[step]));
        for (int channel = 0; channel < channels; channel++) {
            points[channels + channel] = new int[lengths.length];
            for (int step = 0; step < lengths.length; step++) {
                points[channels + channel][step] = round(moves[channel][step] / lengths[step]);
            }
        }
    }

    /** Half the change over a short span up to each step; the first steps share the first span. */
    private static double[] slopes(double[] values) {
        int span = Math.min(values.length - 1, Math.max(1, values.length / MOTION_SPANS));
        double[] slopes = new double[values.length];
        for (int step = 0; step < values.length; step++) {
            int end = Math.max(step, span);
            slopes[step] = values[end] / 2 - values[end - span] / 2;
        }
        return slopes;
    }

    /** A line with no deviation, such as a constant channel, becomes 0. */
    private double[] standardise(double[] values, int line) {
        double[] scale = isFitted() ? Arrays.copyOfRange(scales, 2 * line, 2 * line + 2) : scaleOf(values);
        double[] standard = new double[values.length];
        for (int step = 0; step < values.length; step++) {
            standard[step] = scale[1] == 0 ? values[step] * 0 : (values[step] - scale[0]) / scale[1];
        }
        return standard;
    }

    /** The mean and standard deviation of the values that are there. */
    private static double[] scaleOf(double[]... parts) {
        double least = Double.POSITIVE_INFINITY;
        double most = Double.NEGATIVE_INFINITY;
        for (double[] part : parts) {
            for (double value : part) {
                least = value < least ? value : least;
                most = value > most ? value : most;
            }
        }
        // Measuring in half ranges from the middle keeps the squares from overflowing and from cancelling.
        double radius = most / 2 - least / 2;
        double middle = most / 2 + least / 2;
        if (!(radius > Math.abs(middle) * 0x1p-48 && radius > Double.MIN_NORMAL)) {
            return new double[2];
        }
        double sum = 0;
        double squares = 0;
        double count = 0;
        for (double[] part : parts) {
            for (double value : part) {
                if (!Double.isNaN(value)) {
                    double offset = (value - middle) / radius;
                    sum += offset;
                    squares += offset * offset;
                    count++;
                }
            }
        }
        double mean = sum / count;
        return new double[] {middle + radius * mean, radius * Math.sqrt(Math.max(0, squares / count - mean * mean))};
    }

    private int[] squash(double[] standard) {
        int[] coordinates = new int[standard.length];
        for (int step = 0; step < standard.length; step++) {
            coordinates[step] = round(tanh(standard[step]));
        }
        return coordinates;
    }

    /** From a table, to within less than a coordinate's step. */
    private static double tanh(double value) {
        double place = Math.min(8, Math.abs(value)) * TANH_STEPS;
        int below = (int) place;
        return Math.copySign(TANH[below] + (place - below) * (TANH[below + 1] - TANH[below]), value);
    }

    public int round(double coordinate) {
        return Double.isNaN(coordinate) ? NearestKernels.MISSING : (int) Math.rint(coordinate * unit);
    }

    /** A place in the same coarse cell as a coordinate, by a share from 0 to 1, so that no kernel is a row's own point. */
    public int near(int coordinate, double share) {
        double cell = Math.min(CELLS - 1, Math.floor((double) coordinate * CELLS / unit));
        return round((cell + share) / CELLS);
    }

    /** Whether any channel has a value at this step. */
    public boolean isPresent(int[][] points, int step) {
        for (int channel = 0; channel < channels; channel++) {
            if (points[channel][step] != NearestKernels.MISSING) {
                return true;
            }
        }
        return false;
    }

    /** For the library itself: writes its part of a model file. */
    public void write(ModelOutput out) {
        out.writeNumber(channels);
        out.writeString(motion.name());
        out.writeBoolean(time);
        out.writeDoubles(scales);
    }

    /** For the library itself: reads its part of a model file. */
    public static CanvasSpace read(ModelInput in) {
        return new CanvasSpace(
                in.readInt(KernelCanvas.MAX_CHANNELS), in.readEnum(Motion.class), in.readBoolean(), in.readDoubles());
    }
}
