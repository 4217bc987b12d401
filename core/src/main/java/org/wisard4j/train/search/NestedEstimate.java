package org.wisard4j.train.search;

import java.util.Arrays;
import org.wisard4j.internal.util.Hashes;

/**
 * How well a search does. The best of hundreds of trials is partly the luckiest, so its own score flatters it. Here each
 * group of held rows is answered by the trial that did best on the other groups.
 */
public final class NestedEstimate {
    /** With more groups each choice rests on more rows, but every trial is summed once for each. */
    private static final int GROUPS = 4;

    private final Validator validation;
    private final int[] groups;
    private final double[] leastLossElsewhere = new double[GROUPS];
    private final double[] scores;

    public NestedEstimate(Validator validation) {
        this.validation = validation;
        // By the splitter's groups, since a row must not vouch for itself in another fold, nor for its copy.
        int[] related = validation.examples.splitter().groups();
        groups = Arrays.stream(validation.folds.allHeld())
                .map(row -> Math.floorMod(Hashes.combine(GROUPS, related[row]), GROUPS))
                .toArray();
        scores = new double[groups.length * validation.outputs()];
        Arrays.fill(leastLossElsewhere, Double.POSITIVE_INFINITY);
    }

    public void add(double[] trialScores, double prior) {
        double[] own = validation.withoutPrior(trialScores, prior);
        double[] losses = validation.rowLosses(own);
        int outputs = validation.outputs();
        for (int group = 0; group < GROUPS; group++) {
            double elsewhere = 0;
            for (int row = 0; row < groups.length; row++) {
                elsewhere += groups[row] == group ? 0 : losses[row];
            }
            if (elsewhere < leastLossElsewhere[group]) {
                leastLossElsewhere[group] = elsewhere;
                for (int row = 0; row < groups.length; row++) {
                    if (groups[row] == group) {
                        System.arraycopy(own, row * outputs, scores, row * outputs, outputs);
                    }
                }
            }
        }
    }

    /** The metric, once a trial has been added. */
    public double value() {
        return validation.measure(scores);
    }
}
