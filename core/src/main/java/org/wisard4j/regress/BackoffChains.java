package org.wisard4j.regress;

import java.util.Arrays;

/**
 * The weighted mean. RAMs come in chains, coarse to fine. A RAM's value is its cell's mean, with the value before it
 * in the chain counted as one more row; so a thin or empty cell falls back on a coarser one, and the first on the
 * training mean.
 */
final class BackoffChains {
    final double[] weights;

    /** Whether a RAM is the first of its chain. */
    final boolean[] starts;

    /** From each chain's length followed by its weights. */
    BackoffChains(double[] parameters) {
        double[] all = new double[parameters.length];
        boolean[] first = new boolean[parameters.length];
        int rams = 0;
        for (int at = 0; at < parameters.length; ) {
            int length = (int) parameters[at];
            if (length < 1 || length != parameters[at] || length >= parameters.length - at) {
                throw new IllegalArgumentException("each chain of a weighted mean needs at least one weight");
            }
            System.arraycopy(parameters, at + 1, all, rams, length);
            first[rams] = true;
            rams += length;
            at += length + 1;
        }
        weights = Arrays.copyOf(all, rams);
        starts = Arrays.copyOf(first, rams);
    }

    /** Replaces each RAM's sum by its part of the way from the training mean to the prediction; returns their total. */
    double toParts(int[] counts, double[] sums, double centre) {
        double total = 0;
        double value = centre;
        for (int ram = 0; ram < counts.length; ram++) {
            value = Mean.backOff(counts[ram], sums[ram], starts[ram] ? centre : value);
            sums[ram] = weights[ram] * (value - centre);
            total += sums[ram];
        }
        return total;
    }

    /** Weights may overshoot, but not to below 0 where no target was. */
    static double finish(double centre, double total, int negativeTargets) {
        return negativeTargets > 0 ? centre + total : Math.max(0, centre + total);
    }
}
