package org.wisard4j.train.series;

import java.util.Arrays;
import java.util.List;
import org.wisard4j.encode.series.SeriesValues;
import org.wisard4j.encode.series.ShortFloats;
import org.wisard4j.internal.util.Workers;

/** Weighted sums of the features of some rows, one fitted to each target, and what they make of those rows. */
final class SumFit {
    final SeriesValues values;

    /** The kinds of features that count, in the order of the values. */
    final List<FeatureRows> kinds;

    /** By sum, then by row: what the sum would be, had the row taken no part in the fit. */
    private final double[][] leftOut;

    private final Blend blend;

    /** For rows with these products. */
    SumFit(Described rows, List<float[][]> products, Blend chosen, int threads) {
        double[][] targets = rows.answers.targets;
        kinds = chosen.used(rows.kinds);
        blend = chosen.withoutUnused();
        double[][] blended = chosen.apply(products);
        double[][] byFolds = rows.answers.splitter.hasRuns() ? chosen.byFolds(blended, rows.answers) : null;
        Ridge ridge = chosen.fit(blended, targets);
        leftOut = byFolds != null ? byFolds : ridge.leftOut;
        int features = kinds.stream().mapToInt(kind -> kind.kind.count()).sum();
        float[][] weights = new float[targets.length][features];
        double[] offsets = new double[targets.length];
        Workers.forEach(threads, targets.length, sum -> offsets[sum] = weigh(ridge.duals[sum], weights[sum]));
        values = new SeriesValues(kinds.stream().map(kind -> kind.kind).toList(), weights, offsets);
    }

    /** Fills in one sum's weights, and returns its offset. */
    private double weigh(double[] duals, float[] weights) {
        double offset = Arrays.stream(duals).reduce(0, Double::sum);
        int at = 0;
        for (int kind = 0; kind < kinds.size(); kind++) {
            double[] exact = kinds.get(kind).weights(duals, blend.share(kind));
            for (int feature = 0; feature < exact.length; feature++, at++) {
                weights[at] = ShortFloats.round(exact[feature]);
                offset -= weights[at] * kinds.get(kind).moments.means[feature];
            }
        }
        return Math.rint(offset * 1024) / 1024;
    }

    /** How much one of the {@link #kinds} counts, from 0 to 1. */
    double share(int kind) {
        return blend.share(kind);
    }

    int rows() {
        return leftOut[0].length;
    }

    /** What the encoder will find for one of the rows. */
    float[] valuesOf(int row) {
        return values.fromFeatures(kinds.stream().map(kind -> kind.rows[row]).toList());
    }

    /** The same, with the sums that the row would have as a new one. */
    float[] blindValuesOf(int row) {
        float[] blind = new float[values.features() + values.sums()];
        int at = 0;
        for (FeatureRows kind : kinds) {
            System.arraycopy(kind.rows[row], 0, blind, at, kind.kind.count());
            at += kind.kind.count();
        }
        for (double[] sum : leftOut) {
            blind[at++] = (float) sum[row];
        }
        return blind;
    }
}
