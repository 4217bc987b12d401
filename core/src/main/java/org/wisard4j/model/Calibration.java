package org.wisard4j.model;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.wisard4j.WisardException;
import org.wisard4j.internal.format.ModelInput;
import org.wisard4j.internal.format.ModelOutput;

/**
 * Turns any classifier's {@link Ranking} into probabilities. Immutable.
 *
 * <pre>{@code
 * Calibration calibration = Calibration.fit(model.leaveOneOut(rows, labels), labels);
 * double[] probabilities = calibration.probabilities(model.rank(row));
 * }</pre>
 *
 * <p>A class's odds fall with how far it trails the answer, so the answer is never less likely than another class. No
 * weight belongs to a class, so classes may come and go.
 */
public final class Calibration {
    /** Fitted to nothing: weights that are typical of WiSARDs with a few hundred RAMs. */
    public static final Calibration DEFAULT =
            new Calibration(new double[][] {{0.04, 2, 0.3, 0.1}, {0.02, 1, 0, 0.1}, {0, 0, 0, 0.1}, {1, 0, 0, 0}});

    /** The last regime, which format 1 lacks. Its first weight scales the log odds, and it has no other. */
    private static final int LOG_ODDS = 3;

    /** Log odds are scaled by no more than this either way, since a few rows may all be right, or wrong, by luck. */
    private static final double MOST_SCALING = 2;

    /**
     * A scale that was fitted on this many rows is moved halfway back to 1. It is noisy, and what it corrects, cells with
     * few rows, passes as the model learns more.
     */
    private static final double ROWS_FOR_HALF_TRUST = 200;

    /** The weights of the {@link MarginFeatures}, for each of {@link #regime}'s kinds of row. */
    private final double[][] weights;

    private Calibration(double[][] weights) {
        this.weights = weights;
    }

    /**
     * Fits to rankings of rows that the model has not learned, or has left out. The same input gives the same bits on
     * every JDK.
     *
     * @throws WisardException if there is not one label for each ranking
     */
    public static Calibration fit(List<Ranking> rankings, List<String> labels) {
        if (rankings.size() != labels.size()) {
            throw new WisardException(
                    "cannot calibrate " + rankings.size() + " rows with " + labels.size() + " labels");
        }
        CalibrationFit[] fits = new CalibrationFit[DEFAULT.weights.length];
        for (int regime = 0; regime < fits.length; regime++) {
            fits[regime] = new CalibrationFit();
        }
        String[] truths = labels.toArray(new String[0]);
        Ranking[] rows = rankings.toArray(new Ranking[0]);
        for (int row = 0; row < rows.length; row++) {
            fits[regime(rows[row])].add(rows[row], truths[row]);
        }
        double[][] weights = new double[fits.length][];
        for (int regime = 0; regime < fits.length; regime++) {
            weights[regime] = fits[regime].isEmpty() ? DEFAULT.weights[regime] : fits[regime].solve();
        }
        double scale = Math.max(1 / MOST_SCALING, Math.min(MOST_SCALING, weights[LOG_ODDS][0]));
        double trust = rows.length / (rows.length + ROWS_FOR_HALF_TRUST);
        weights[LOG_ODDS] = new double[] {1 + trust * (scale - 1), 0, 0, 0};
        return new Calibration(weights);
    }

    /** A lead at level 0 says more than the same lead after bleaching, which was needed because classes were level. */
    private static int regime(Ranking ranking) {
        return ranking.isLogOdds() ? LOG_ODDS : !ranking.hasEvidence() ? 2 : ranking.level() > 0 ? 1 : 0;
    }

    /** Each class's probability, in the order of {@link Ranking#labels}. They add up to 1. */
    public double[] probabilities(Ranking ranking) {
        double[] weighted = ranking.weightedProbabilities();
        if (weighted != null) {
            return weighted.clone();
        }
        double[] own = weights[regime(ranking)];
        double[] values = ranking.scores();
        MarginFeatures margins = new MarginFeatures(values, ranking);
        double[] scratch = new double[MarginFeatures.COUNT];
        double sum = 0;
        for (int index = 0; index < values.length; index++) {
            if (index == ranking.winner()) {
                values[index] = 1;
            } else {
                margins.write(values[index], scratch, 0);
                values[index] = Math.exp(-MarginFeatures.weigh(own, scratch, 0));
            }
            sum += values[index];
        }
        for (int index = 0; index < values.length; index++) {
            values[index] /= sum;
        }
        return values;
    }

    /** The probability that the answer is right. */
    public double probability(Ranking ranking) {
        return probabilities(ranking)[ranking.winner()];
    }

    /** False for {@link #DEFAULT}. */
    public boolean isFitted() {
        return !equals(DEFAULT);
    }

    /** For the library itself: writes its part of a model file. */
    public void write(ModelOutput out) {
        out.writeBoolean(isFitted());
        for (int regime = 0; isFitted() && regime < weights.length; regime++) {
            out.writeDoubles(weights[regime]);
        }
    }

    /** For the library itself: reads its part of a model file. */
    public static Calibration read(ModelInput in) {
        if (!in.readBoolean()) {
            return DEFAULT;
        }
        double[][] weights = DEFAULT.weights.clone();
        for (int regime = 0; regime < (in.version() == 1 ? LOG_ODDS : weights.length); regime++) {
            weights[regime] = in.readDoubles();
            ModelInput.require(weights[regime].length == MarginFeatures.COUNT, "the calibration has the wrong size");
            for (double weight : weights[regime]) {
                ModelInput.require(weight >= 0 && Double.isFinite(weight), "a calibration weight is out of range");
            }
        }
        return new Calibration(weights);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Calibration that && Arrays.deepEquals(weights, that.weights);
    }

    @Override
    public int hashCode() {
        return Arrays.deepHashCode(weights);
    }

    @Override
    public String toString() {
        return Arrays.deepToString(weights);
    }
}
