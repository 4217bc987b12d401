package org.wisard4j.encode;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.wisard4j.WisardException;
import org.wisard4j.encode.kernel.CanvasSpace;
import org.wisard4j.encode.kernel.NearestKernels;
import org.wisard4j.internal.util.SeededRandom;
import org.wisard4j.table.SeriesColumn;
import org.wisard4j.table.Table;

/** The settings of a {@link KernelCanvas}. The defaults are wisardpkg's. */
public final class CanvasOptions {
    /** What a point tells about its movement, in one more dimension for each channel. */
    public enum Motion {
        /** Nothing: only where the point is. */
        NONE,
        /** The way that it moves, as a vector of length 1. */
        DIRECTION,
        /** How fast each channel changes, standardised like the channel itself. */
        SLOPE
    }

    private final int kernels;
    private double activation = 0.07;
    private int bitsPerKernel = 3;
    private Motion motion = Motion.NONE;
    private boolean time;
    private boolean standardiseByTraining;
    private boolean kernelsFromData;
    private long seed = SeededRandom.DEFAULT_SEED;

    CanvasOptions(int kernels) {
        if (kernels < 1 || kernels > KernelCanvas.MAX_KERNELS) {
            throw new IllegalArgumentException(
                    "a canvas has 1 to " + KernelCanvas.MAX_KERNELS + " kernels, not " + kernels);
        }
        this.kernels = kernels;
    }

    /** For series about which nothing is known. */
    static CanvasOptions allRound() {
        return parse(List.of("1024", "activation=0.02", "bits=1", "slope", "time", "global", "data"));
    }

    /** The number of kernels, then any of: activation=A, bits=B, seed=S, direction, slope, time, global, data. */
    static CanvasOptions parse(List<String> words) {
        CanvasOptions options = new CanvasOptions(Integer.parseInt(words.get(0)));
        for (String word : words.subList(1, words.size())) {
            String value = word.substring(word.indexOf('=') + 1);
            switch (word.contains("=") ? word.substring(0, word.indexOf('=') + 1) : word) {
                case "activation=" -> options.activation(Double.parseDouble(value));
                case "bits=" -> options.bitsPerKernel(Integer.parseInt(value));
                case "seed=" -> options.seed(Long.parseLong(value));
                case "direction" -> options.motion(Motion.DIRECTION);
                case "slope" -> options.motion(Motion.SLOPE);
                case "time" -> options.time(true);
                case "global" -> options.standardiseByTraining(true);
                case "data" -> options.kernelsFromData(true);
                default ->
                    throw new IllegalArgumentException("'" + word + "' is no canvas option; use activation=A,"
                            + " bits=B, seed=S, direction, slope, time, global or data");
            }
        }
        return options;
    }

    /**
     * The share of the kernels that each point switches on, at least one. The default is 0.07.
     *
     * @throws IllegalArgumentException if the share is not from 0 to 1
     */
    public CanvasOptions activation(double share) {
        if (!(share >= 0 && share <= 1)) {
            throw new IllegalArgumentException("the activation must be from 0 to 1, not " + share);
        }
        activation = share;
        return this;
    }

    /**
     * How many times each kernel's bit is repeated. The default is 3.
     *
     * @throws IllegalArgumentException if the bits are not from 1 to 1,024
     */
    public CanvasOptions bitsPerKernel(int bits) {
        bitsPerKernel = KernelCanvas.checkBits(bits);
        return this;
    }

    /** Adds each point's movement as further dimensions. The default is {@link Motion#NONE}. */
    public CanvasOptions motion(Motion kind) {
        motion = kind;
        return this;
    }

    /** Adds relative time as a dimension: -1 at a sequence's first point, 1 at its last. */
    public CanvasOptions time(boolean add) {
        time = add;
        return this;
    }

    /** Standardises by all training sequences, which keeps each one's level and size, and not by each alone. */
    public CanvasOptions standardiseByTraining(boolean byTraining) {
        standardiseByTraining = byTraining;
        return this;
    }

    /** Draws the kernels near training points, and not uniformly from the cube. */
    public CanvasOptions kernelsFromData(boolean fromData) {
        kernelsFromData = fromData;
        return this;
    }

    /** Draws the kernels. */
    public CanvasOptions seed(long value) {
        seed = value;
        return this;
    }

    /**
     * A canvas for points of this many channels, with options that need no training sequences.
     *
     * @throws IllegalArgumentException if the options need training sequences, or the canvas would be too large
     */
    public KernelCanvas build(int channels) {
        if (standardiseByTraining || kernelsFromData) {
            throw new IllegalArgumentException("these options need training sequences; call fit");
        }
        return fit(channels, List.of());
    }

    /** A canvas for training sequences, each indexed by channel, then by step. */
    public KernelCanvas fit(List<double[][]> sequences) {
        return fit(KernelCanvas.tableOf(sequences));
    }

    /**
     * A canvas for a table whose one column is a series.
     *
     * @throws WisardException if the series has no points
     */
    public KernelCanvas fit(Table series) {
        SeriesColumn column = Encoders.column(series, 0, SeriesColumn.class);
        int[] present = IntStream.range(0, column.size())
                .filter(row -> !column.isMissing(row))
                .toArray();
        if (present.length == 0) {
            throw new WisardException("the series '" + series.schema().field(0).name() + "' has no points");
        }
        int channels = column.get(present[0]).length;
        return fit(
                channels,
                IntStream.of(present)
                        .mapToObj(row -> KernelCanvas.checked(series, row, channels))
                        .toList());
    }

    private KernelCanvas fit(int channels, List<double[][]> sequences) {
        CanvasSpace plain = new CanvasSpace(channels, motion, time, new double[0]);
        CanvasSpace space = standardiseByTraining ? plain.fittedTo(sequences) : plain;
        KernelCanvas.checkSize(kernels, space);
        SeededRandom random = new SeededRandom(seed, 0);
        int[][] places = new int[space.dimensions()][kernels];
        for (int[] dimension : places) {
            Arrays.setAll(dimension, kernel -> space.round(2 * random.nextDouble() - 1));
        }
        if (kernelsFromData) {
            moveOntoPoints(places, space, sequences, random);
        }
        return new KernelCanvas(space, places, (int) Math.max(1, Math.round(kernels * activation)), bitsPerKernel);
    }

    /** Sequences take turns in a random order, so that a long one gets no more kernels than a short one. */
    private void moveOntoPoints(int[][] places, CanvasSpace space, List<double[][]> sequences, SeededRandom random) {
        int[] order = IntStream.range(0, sequences.size()).toArray();
        random.shuffle(order);
        for (int turn = 0; turn < Math.min(kernels, order.length); turn++) {
            int[][] points = space.place(sequences.get(order[turn]));
            int[] steps = IntStream.range(0, points[0].length)
                    .filter(step -> space.isPresent(points, step))
                    .toArray();
            random.shuffle(steps);
            for (int kernel = turn, used = 0; kernel < kernels && steps.length > 0; kernel += order.length, used++) {
                for (int dimension = 0; dimension < places.length; dimension++) {
                    int coordinate = points[dimension][steps[used % steps.length]];
                    if (coordinate != NearestKernels.MISSING) {
                        places[dimension][kernel] = space.near(coordinate, random.nextDouble());
                    }
                }
            }
        }
    }
}
