package org.wisard4j.evaluate;

import org.wisard4j.model.Calibration;
import org.wisard4j.model.Ranking;

/** How far a classifier's probabilities can be trusted. */
public final class ProbabilityMetrics {
    /** More bins would see finer gaps, but each would hold fewer rows and so more noise. */
    private static final int BINS = 15;

    /** Keeps the loss finite for a label that the model lacks. */
    private static final double LEAST_PROBABILITY = 1e-15;

    /** For each range of the answer's probability: the right answers, less the sum of those probabilities. */
    private final double[] surplus = new double[BINS];

    private double loss;
    /** How many rows were added. */
    private long rows;

    /** Adds one row, with the calibration that turns its ranking into probabilities. */
    public void add(String actual, Ranking ranking, Calibration calibration) {
        double[] probabilities = calibration.probabilities(ranking);
        boolean right = actual.equals(ranking.label());
        int truth = right ? ranking.winner() : ranking.labels().indexOf(actual);
        double claimed = probabilities[ranking.winner()];
        surplus[Math.min(BINS - 1, (int) (claimed * BINS))] += (right ? 1 : 0) - claimed;
        loss -= Math.log(Math.max(LEAST_PROBABILITY, truth < 0 ? 0 : probabilities[truth]));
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
}
