package org.wisard4j.regress;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.wisard4j.model.Backoff;

/** The weighted mean: its parameters, and its sum over the RAMs. */
final class BackoffChains {
    private BackoffChains() {}

    /** Each chain's length followed by its weights. */
    static double[] flatten(Backoff backoff) {
        return IntStream.range(0, backoff.chains())
                .mapToObj(backoff::weights)
                .flatMapToDouble(own -> DoubleStream.concat(DoubleStream.of(own.length), Arrays.stream(own)))
                .toArray();
    }

    /** From what {@link #flatten} gives, with a coarser estimate counted as one row. */
    static Backoff parse(double[] parameters) {
        List<double[]> chains = new ArrayList<>();
        for (int at = 0; at < parameters.length; ) {
            int length = (int) parameters[at];
            if (length < 1 || length != parameters[at] || length >= parameters.length - at) {
                throw new IllegalArgumentException("each chain of a weighted mean needs at least one weight");
            }
            chains.add(Arrays.copyOfRange(parameters, at + 1, at + 1 + length));
            at += length + 1;
        }
        return Backoff.of(1, chains.toArray(double[][]::new));
    }

    /** Replaces each RAM's sum by its part of the way from the training mean to the prediction; returns their total. */
    static double toParts(Backoff backoff, int[] counts, double[] sums, double centre) {
        double total = 0;
        double value = centre;
        for (int ram = 0; ram < counts.length; ram++) {
            value = backoff.estimate(counts[ram], sums[ram], backoff.startsChain(ram) ? centre : value);
            sums[ram] = backoff.weight(ram) * (value - centre);
            total += sums[ram];
        }
        return total;
    }

    /** Weights may overshoot, but not to below 0 where no target was. */
    static double finish(double centre, double total, int negativeTargets) {
        return negativeTargets > 0 ? centre + total : Math.max(0, centre + total);
    }
}
