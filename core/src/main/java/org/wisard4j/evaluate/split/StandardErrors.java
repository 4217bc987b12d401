package org.wisard4j.evaluate.split;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** How far chance alone, in which rows were measured, may move an estimate: two standard errors. */
public final class StandardErrors {
    private StandardErrors() {}

    /** By Agresti and Coull's rule, which leaves a margin around 1 too. */
    public static double ofAccuracy(double accuracy, int rows) {
        double share = (accuracy * rows + 2) / (rows + 4);
        return 2 * Math.sqrt(share * (1 - share) / (rows + 4));
    }

    /**
     * By how much to widen a margin because the rows of a group tend to err together, given each row's loss and group.
     * It is 1 where each row is alone.
     */
    public static double widening(double[] losses, int[] groups) {
        double mean = Arrays.stream(losses).sum() / losses.length;
        Map<Integer, Double> byGroup = new HashMap<>();
        double alone = 0;
        for (int row = 0; row < losses.length; row++) {
            byGroup.merge(groups[row], losses[row] - mean, Double::sum);
            alone += (losses[row] - mean) * (losses[row] - mean);
        }
        double together =
                byGroup.values().stream().mapToDouble(sum -> sum * sum).sum();
        return alone > 0 ? Math.sqrt(Math.max(1, together / alone)) : 1;
    }

    /** From each row's influence on the ratio of squared errors to squared deviations. NaN if the targets are all alike. */
    public static double ofR2(double r2, double[] actual, double[] predicted) {
        double mean = 0;
        for (double target : actual) {
            mean += target / actual.length;
        }
        double deviations = 0;
        double influences = 0;
        for (int row = 0; row < actual.length; row++) {
            double deviation = (actual[row] - mean) * (actual[row] - mean);
            double influence = (actual[row] - predicted[row]) * (actual[row] - predicted[row]) - (1 - r2) * deviation;
            deviations += deviation;
            influences += influence * influence;
        }
        return deviations == 0 ? Double.NaN : 2 * Math.sqrt(influences) / deviations;
    }
}
