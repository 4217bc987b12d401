package org.wisard4j.multipass.boost;

import java.util.Arrays;
import org.wisard4j.internal.util.SeededRandom;

/** The softmax loss. Rows keep their odds rather than their logarithms, so that a new RAM costs no exponential. */
final class SoftmaxLoss implements Loss {
    /** Finer votes round less, but lengthen the table of their exponentials. */
    private static final double VOTES_PER_LOGIT = 2048;

    /** Two units of log odds. A larger vote learns a rare class sooner, but lets one thin cell decide. */
    private static final int MAX_VOTE = 4096;

    private static final double[] FACTORS = new double[2 * MAX_VOTE + 1];

    /** Keeps odds far from the numbers so small that the processor slows down on them. */
    private static final double LEAST_ODDS = 1e-100;

    /** A row that is this sure of its class no longer shapes a RAM. */
    private static final double SETTLED = 1e-4;

    static {
        Arrays.setAll(FACTORS, i -> StrictMath.exp((i - MAX_VOTE) / VOTES_PER_LOGIT));
    }

    private final int[] classes;
    private final int outputs;
    private final double[] bias;
    private final double[][] odds;

    /** What turns a row's odds into chances. */
    private final double[] norms;

    private final double[] doubts;
    private double[][] factors = new double[0][];

    SoftmaxLoss(int[] classes, int outputs, int[] trainingRows) {
        this.classes = classes;
        this.outputs = outputs;
        double[] shares = new double[outputs];
        Arrays.fill(shares, 1.0 / (trainingRows.length + outputs));
        for (int row : trainingRows) {
            shares[classes[row]] += 1.0 / (trainingRows.length + outputs);
        }
        bias = Arrays.stream(shares).map(StrictMath::log).toArray();
        odds = new double[classes.length][];
        Arrays.setAll(odds, row -> shares.clone());
        norms = new double[classes.length];
        Arrays.fill(norms, 1);
        doubts = Arrays.stream(classes).mapToDouble(own -> 1 - shares[own]).toArray();
    }

    @Override
    public int outputs() {
        return outputs;
    }

    @Override
    public double[] bias() {
        return bias;
    }

    @Override
    public double scale() {
        return 1 / VOTES_PER_LOGIT;
    }

    @Override
    public int maxVote() {
        return MAX_VOTE;
    }

    /** A row has a gradient for its own class and for one rival, drawn by its chance. Of two classes, one tells it all. */
    @Override
    public void sample(int[] rows, int wanted, SeededRandom random, SplitFinder finder) {
        double total = 0;
        for (int row : rows) {
            total += doubts[row];
        }
        double sure = Math.max(SETTLED, total / wanted);
        double due = random.nextDouble() * sure;
        for (int row : rows) {
            double doubt = doubts[row];
            due -= Math.min(doubt, sure);
            if (due >= 0) {
                continue;
            }
            due += sure;
            double gradient = Math.max(doubt, sure);
            if (outputs == 2) {
                finder.offer(row, 0, classes[row] == 0 ? gradient : -gradient, gradient * (1 - doubt));
            } else {
                int rival = rival(row, random.nextDouble() * doubt / norms[row]);
                finder.offer(row, classes[row], gradient, gradient * (1 - doubt));
                finder.offerSecond(row, rival, -gradient, gradient * (1 - odds[row][rival] * norms[row]));
            }
        }
    }

    private int rival(int row, double lot) {
        int rival = 0;
        double left = lot;
        for (int output = 0; output < outputs && left >= 0; output++) {
            if (output != classes[row]) {
                rival = output;
                left -= odds[row][output];
            }
        }
        return rival;
    }

    @Override
    public void gather(int[] rows, int[] addresses, double[] gradients, double[] hessians) {
        for (int row : rows) {
            if (doubts[row] > SETTLED) {
                int cell = addresses[row] * outputs;
                gather(odds[row], norms[row], cell, gradients, hessians);
                gradients[cell + classes[row]] += 1;
            }
        }
        // With two classes, the two votes of a cell move the same log odds.
        double votes = outputs == 2 ? VOTES_PER_LOGIT / 2 : VOTES_PER_LOGIT;
        for (int i = 0; i < gradients.length; i++) {
            gradients[i] *= votes;
        }
    }

    private static void gather(double[] odds, double norm, int cell, double[] gradients, double[] hessians) {
        for (int output = 0; output < odds.length; output++) {
            double chance = odds[output] * norm;
            gradients[cell + output] -= chance;
            hessians[cell + output] += chance - chance * chance;
        }
    }

    @Override
    public void add(int[] votes, int[] addresses) {
        if (factors.length == 0) {
            factors = new double[votes.length / outputs][outputs];
        }
        for (int address = 0, i = 0; address < factors.length; address++) {
            for (int output = 0; output < outputs; output++) {
                factors[address][output] = FACTORS[votes[i++] + MAX_VOTE];
            }
        }
        for (int row = 0; row < odds.length; row++) {
            norms[row] = 1 / multiply(odds[row], factors[addresses[row]], norms[row]);
            doubts[row] = Math.max(0, 1 - odds[row][classes[row]] * norms[row]);
        }
    }

    private static double multiply(double[] odds, double[] factors, double norm) {
        double sum = 0;
        for (int output = 0; output < odds.length; output++) {
            odds[output] = odds[output] * norm * factors[output] + LEAST_ODDS;
            sum += odds[output];
        }
        return sum;
    }

    /** The Brier score: unlike the log loss it goes on falling while answers improve, though some grow too sure. */
    @Override
    public double total(int[] rows) {
        double total = 0;
        for (int row : rows) {
            for (int output = 0; output < outputs; output++) {
                double miss = odds[row][output] * norms[row] - (output == classes[row] ? 1 : 0);
                total += miss * miss;
            }
        }
        return total;
    }
}
