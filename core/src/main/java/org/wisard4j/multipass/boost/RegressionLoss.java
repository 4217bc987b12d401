package org.wisard4j.multipass.boost;

import java.util.Arrays;
import org.wisard4j.internal.util.SeededRandom;
import org.wisard4j.memory.votes.PackedWeights;

/** The squared or the absolute error, on targets measured in standard deviations from their mean. */
final class RegressionLoss implements Loss {
    /** Finer votes round less, but leave less room for a large correction within a vote's bits. */
    private static final double VOTES_PER_DEVIATION = 4096;

    /** Errors below this share of the mean error count as squared, which gives the absolute error a curvature. */
    private static final double ROUNDED_TIP = 0.5;

    private final boolean absolute;
    private final double mean;
    private final double deviation;
    private final double[] errors;
    private double tip = Double.POSITIVE_INFINITY;

    /** The unit comes from all rows, so that the votes of boosters that train on different ones can be added. */
    RegressionLoss(double[] targets, boolean absolute, int[] trainingRows) {
        this.absolute = absolute;
        double sum = 0;
        for (int row : trainingRows) {
            sum += targets[row] / trainingRows.length;
        }
        mean = sum;
        deviation = deviation(targets);
        errors = Arrays.stream(targets)
                .map(y -> y / deviation - mean / deviation)
                .toArray();
    }

    /** Above 0, and computed so that no huge target overflows. */
    private static double deviation(double[] targets) {
        double largest =
                Math.max(1e-290, Arrays.stream(targets).map(Math::abs).max().orElseThrow());
        double centre = 0;
        for (double target : targets) {
            centre += target / largest / targets.length;
        }
        double squares = 0;
        for (double target : targets) {
            squares += (target / largest - centre) * (target / largest - centre);
        }
        return largest * Math.max(1e-12, Math.sqrt(squares / targets.length));
    }

    @Override
    public int outputs() {
        return 1;
    }

    @Override
    public double[] bias() {
        return new double[] {mean};
    }

    @Override
    public double scale() {
        return deviation / VOTES_PER_DEVIATION;
    }

    @Override
    public int maxVote() {
        return PackedWeights.MAX_VOTE;
    }

    @Override
    public void sample(int[] rows, int wanted, SeededRandom random, SplitFinder finder) {
        double total = 0;
        for (int row : rows) {
            total += Math.abs(errors[row]);
        }
        if (absolute) {
            tip = ROUNDED_TIP * total / rows.length + 1e-12;
        }
        // Half of a row's claim is its error and half is its being there, as the weights must be sampled too.
        double floor = total / rows.length + 1e-12;
        double sure = wanted >= rows.length ? floor : 2 * floor * rows.length / wanted;
        double due = random.nextDouble() * sure;
        for (int row : rows) {
            double claim = Math.min(floor + Math.abs(errors[row]), sure);
            due -= claim;
            if (due < 0) {
                due += sure;
                double weight = weight(errors[row]) * sure / claim;
                finder.offer(row, 0, weight * errors[row], weight);
            }
        }
    }

    private double weight(double error) {
        return Math.abs(error) > tip ? tip / Math.abs(error) : 1;
    }

    @Override
    public void gather(int[] rows, int[] addresses, double[] gradients, double[] hessians) {
        for (int row : rows) {
            double weight = weight(errors[row]);
            gradients[addresses[row]] += weight * errors[row] * VOTES_PER_DEVIATION;
            hessians[addresses[row]] += weight;
        }
    }

    @Override
    public void add(int[] votes, int[] addresses) {
        for (int row = 0; row < errors.length; row++) {
            errors[row] -= votes[addresses[row]] * (1 / VOTES_PER_DEVIATION);
        }
    }

    @Override
    public double total(int[] rows) {
        double total = 0;
        for (int row : rows) {
            total += absolute ? Math.abs(errors[row]) : errors[row] * errors[row];
        }
        return total;
    }
}
