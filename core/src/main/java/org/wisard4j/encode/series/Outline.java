package org.wisard4j.encode.series;

import java.util.List;
import org.wisard4j.encode.CanvasOptions;
import org.wisard4j.encode.KernelCanvas;
import org.wisard4j.internal.format.ModelInput;
import org.wisard4j.internal.format.ModelOutput;

/** Where a series goes: the bits of a {@link KernelCanvas}, as 0 and 1, for the series averaged down to a few points. */
public final class Outline implements SeriesFeatures {
    static final String KIND = "outline";

    /** Each point costs a search of the kernels, and finer detail is what local shapes are for. */
    private static final int POINTS = 32;

    private final KernelCanvas canvas;

    private Outline(KernelCanvas canvas) {
        this.canvas = canvas;
    }

    /** With such a canvas, for series like these. */
    public static Outline fit(List<double[][]> all, CanvasOptions options) {
        return new Outline(options.fit(all.stream().map(Outline::shortened).toList()));
    }

    private static double[][] shortened(double[][] series) {
        long length = series[0].length;
        if (length <= POINTS) {
            return series;
        }
        double[][] points = new double[series.length][POINTS];
        for (int channel = 0; channel < series.length; channel++) {
            for (int point = 0, from = 0; point < POINTS; point++) {
                int to = (int) ((point + 1) * length / POINTS);
                double sum = 0;
                for (int step = from; step < to; step++) {
                    sum += series[channel][step];
                }
                points[channel][point] = sum / (to - from);
                from = to;
            }
        }
        return points;
    }

    @Override
    public float[] of(double[][] series) {
        double[][] shortened = shortened(series);
        double[][] points = new double[shortened[0].length][series.length];
        for (int step = 0; step < points.length; step++) {
            for (int channel = 0; channel < series.length; channel++) {
                points[step][channel] = shortened[channel][step];
            }
        }
        byte[] bits = canvas.transform(points);
        float[] features = new float[bits.length];
        for (int at = 0; at < bits.length; at++) {
            features[at] = bits[at];
        }
        return features;
    }

    @Override
    public int channels() {
        return canvas.channels();
    }

    @Override
    public int count() {
        return canvas.width();
    }

    @Override
    public String kind() {
        return KIND;
    }

    @Override
    public void write(ModelOutput out) {
        canvas.write(out);
    }

    static Outline read(ModelInput in) {
        return new Outline(KernelCanvas.read(in));
    }

    @Override
    public String toString() {
        return canvas.toString();
    }
}
