package org.wisard4j.encode;

import java.util.Arrays;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** Where a fitted {@link Thermometer} puts a column's thresholds. */
public enum Spacing {
    /** At equal steps between the least and the greatest value. */
    EVEN,
    /** So that a normal distribution with the column's mean and deviation is cut into equal shares. */
    GAUSSIAN,
    /** So that the values themselves are cut into equal shares. */
    QUANTILE,
    /** Half even and half quantiles, each moved to the middle of its gap between values, and none twice. */
    MIXED;

    /** Rising thresholds for finite, sorted values: {@code size} of them, or for {@link #MIXED} at most that many. */
    double[] thresholds(double[] sorted, int size) {
        if (sorted.length == 0) {
            return new double[this == MIXED ? 0 : size];
        }
        return switch (this) {
            case EVEN ->
                shares(size)
                        .map(share -> between(sorted[0], sorted[sorted.length - 1], share))
                        .sorted()
                        .toArray();
            case GAUSSIAN -> gaussian(sorted, size);
            case QUANTILE ->
                shares(size)
                        .map(share -> sorted[(int) (share * (sorted.length - 1))])
                        .toArray();
            case MIXED -> mixed(sorted, size);
        };
    }

    private static DoubleStream shares(int size) {
        return IntStream.rangeClosed(1, size).mapToDouble(i -> (double) i / (size + 1));
    }

    /** Written so that no difference of two huge values overflows. */
    private static double between(double low, double high, double share) {
        return low == high ? low : low * (1 - share) + high * share;
    }

    private static double[] mixed(double[] sorted, int size) {
        return DoubleStream.concat(
                        Arrays.stream(EVEN.thresholds(sorted, size / 2)),
                        Arrays.stream(QUANTILE.thresholds(sorted, size - size / 2)))
                .mapToInt(threshold -> Thermometer.level(sorted, Math.nextUp(threshold)))
                .map(above -> above < sorted.length ? above : Thermometer.level(sorted, sorted[sorted.length - 1]))
                .filter(above -> above > 0)
                .sorted()
                .distinct()
                .mapToDouble(
                        above -> Math.min(between(sorted[above - 1], sorted[above], 0.5), Math.nextDown(sorted[above])))
                .toArray();
    }

    private static double[] gaussian(double[] values, int size) {
        double mean = 0;
        for (double value : values) {
            mean += value / values.length;
        }
        double variance = 0;
        for (double value : values) {
            variance += (value - mean) * (value - mean) / values.length;
        }
        double centre = values[0] == values[values.length - 1] ? values[0] : mean;
        double deviation = values[0] == values[values.length - 1] ? 0 : Math.sqrt(Math.min(variance, Double.MAX_VALUE));
        return shares(size)
                .map(share -> centre + deviation * normalQuantile(share))
                .toArray();
    }

    /** Newton's method from 0, which cannot overshoot on this curve. */
    private static double normalQuantile(double share) {
        double x = 0;
        for (int step = 0; step < 20; step++) {
            double density = StrictMath.exp(-x * x / 2) / Math.sqrt(2 * Math.PI);
            // The distribution function is 1/2 + density * (x + x^3/3 + x^5/15 + ...).
            double series = 0;
            double term = x;
            for (int odd = 3; series + term != series; odd += 2) {
                series += term;
                term *= x * x / odd;
            }
            x -= (0.5 + density * series - share) / density;
        }
        return x;
    }
}
