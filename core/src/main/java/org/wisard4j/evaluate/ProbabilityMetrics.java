package org.wisard4j.evaluate;

import java.util.Optional;
import org.wisard4j.model.Calibration;
import org.wisard4j.model.Ranking;

/** How far a classifier's probabilities can be trusted, and how well they rank. */
public final class ProbabilityMetrics {
    /** More bins would see finer gaps, but each would hold fewer rows and so more noise. */
    private static final int BINS = 15;

    /** Keeps the loss finite for a label that the model lacks. */
    private static final double LEAST_PROBABILITY = 1e-15;

    /** For each range of the answer's probability: the right answers, less the sum of those probabilities. */
    private final double[] surplus = new double[BINS];

    private final ClassCurves curves = new ClassCurves();
    private double loss;
    private long rows;

    /** Adds one row, with the calibration that turns its ranking into probabilities. */
    public void add(String actual, Ranking ranking, Calibration calibration) {
        double[] probabilities = calibration.probabilities(ranking);
        boolean right = actual.equals(ranking.label());
        int truth = right ? ranking.winner() : ranking.labels().indexOf(actual);
        double claimed = probabilities[ranking.winner()];
        surplus[Math.min(BINS - 1, (int) (claimed * BINS))] += (right ? 1 : 0) - claimed;
        loss -= Math.log(Math.max(LEAST_PROBABILITY, truth < 0 ? 0 : probabilities[truth]));
        curves.add(ranking.labels(), probabilities, truth);
        rows++;
    }

    /** How many rows were measured. */
    public long rows() {
        return rows;
    }

    /** The expected calibration error: the mean gap between the answers' probability and their accuracy, in 15 bins. */
    public double calibrationError() {
        double sum = 0;
        for (double bin : surplus) {
            sum += Math.abs(bin);
        }
        return sum / Math.max(1, rows);
    }

    /** The mean of minus the natural logarithm of the true class's probability. */
    public double logLoss() {
        return loss / Math.max(1, rows);
    }

    /**
     * The {@link RocCurve#auc}. Of a model's two classes, the later in sorted order is the positive one. With more, it is
     * the mean over the classes that have a {@link #curve}. It is NaN if there is none.
     */
    public double rocAuc() {
        return curves.overall(RocCurve::auc);
    }

    /** The {@link RocCurve#averagePrecision}, of the same classes as {@link #rocAuc}. */
    public double averagePrecision() {
        return curves.overall(RocCurve::averagePrecision);
    }

    /**
     * The curve of one class's probability against all other rows. It is empty if the model lacks the class or has over
     * 2,048 classes, or if all rows or none are of that class.
     */
    public Optional<RocCurve> curve(String label) {
        return curves.of(label);
    }
}
