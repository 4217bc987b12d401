package org.wisard4j.evaluate.split;

/** How far chance alone, in which rows were measured, may move an estimate: two standard errors. */
public final class StandardErrors {
    private StandardErrors() {}

    /** By Agresti and Coull's rule, which leaves a margin around 1 too. */
    public static double ofAccuracy(double accuracy, int rows) {
        double share = (accuracy * rows + 2) / (rows + 4);
        return 2 * Math.sqrt(share * (1 - share) / (rows + 4));
    }

    /** From each row's pull on the ratio of squared errors to squared deviations. NaN if the targets are all alike. */
    public static double ofR2(double r2, double[] actual, double[] predicted) {
        double mean = 0;
        for (double target : actual) {
            mean += target / actual.length;
        }
        double deviations = 0;
        double pulls = 0;
        for (int row = 0; row < actual.length; row++) {
            double deviation = (actual[row] - mean) * (actual[row] - mean);
            double pull = (actual[row] - predicted[row]) * (actual[row] - predicted[row]) - (1 - r2) * deviation;
            deviations += deviation;
            pulls += pull * pull;
        }
        return deviations == 0 ? Double.NaN : 2 * Math.sqrt(pulls) / deviations;
    }
}
