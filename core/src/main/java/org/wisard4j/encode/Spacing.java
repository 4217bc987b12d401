package org.wisard4j.encode;

import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;
import org.wisard4j.encode.kernel.Scale;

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
            case EVEN -> {
                double[] even = atShares(size, share -> between(sorted[0], sorted[sorted.length - 1], share));
                Arrays.sort(even);
                yield even;
            }
            case GAUSSIAN -> gaussian(sorted, size);
            case QUANTILE -> atShares(size, share -> sorted[(int) (share * (sorted.length - 1))]);
            case MIXED -> mixed(sorted, size);
        };
    }

    private static double[] atShares(int size, DoubleUnaryOperator threshold) {
        double[] thresholds = new double[size];
        for (int i = 0; i < size; i++) {
            thresholds[i] = threshold.applyAsDouble((i + 1.0) / (size + 1));
        }
        return thresholds;
    }

    /** Written so that no difference of two huge values overflows. */
    private static double between(double low, double high, double share) {
        return low == high ? low : low * (1 - share) + high * share;
    }

    private static double[] mixed(double[] sorted, int size) {
        double[] even = EVEN.thresholds(sorted, size / 2);
        double[] quantiles = QUANTILE.thresholds(sorted, size - size / 2);
        // A gap is known by the number of values below it.
        int lastGap = Scale.level(sorted, sorted[sorted.length - 1]);
        int[] gaps = new int[size];
        for (int i = 0; i < size; i++) {
            double threshold = i < even.length ? even[i] : quantiles[i - even.length];
            gaps[i] = Math.min(lastGap, Scale.level(sorted, Math.nextUp(threshold)));
        }
        Arrays.sort(gaps);
        double[] middles = new double[size];
        int count = 0;
        for (int i = 0; i < size; i++) {
            int gap = gaps[i];
            if (gap > (i == 0 ? 0 : gaps[i - 1])) {
                middles[count++] = Math.min(between(sorted[gap - 1], sorted[gap], 0.5), Math.nextDown(sorted[gap]));
            }
        }
        return Arrays.copyOf(middles, count);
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
        return atShares(size, share -> centre + deviation * normalQuantile(share));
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
