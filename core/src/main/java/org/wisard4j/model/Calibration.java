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
            new Calibration(new double[][] {{0.04, 2, 0.3, 0.1}, {0.02, 1, 0, 0.1}, {0, 0, 0, 0.1}});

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
        return new Calibration(weights);
    }

    /** A lead at level 0 says more than the same lead after bleaching, which was needed because classes were level. */
    private static int regime(Ranking ranking) {
        return !ranking.hasEvidence() ? 2 : ranking.level() > 0 ? 1 : 0;
    }

    /** Each class's probability, in the order of {@link Ranking#labels}. They add up to 1. */
    public double[] probabilities(Ranking ranking) {
        double[] own = weights[regime(ranking)];
        double[] values = ranking.scores();
        MarginFeatures margins = new MarginFeatures(values, ranking.score());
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
        double[][] weights = new double[DEFAULT.weights.length][];
        for (int regime = 0; regime < weights.length; regime++) {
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
