package org.wisard4j.train.chain;

import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.wisard4j.internal.util.FastMath;

/**
 * Log loss for any number of classes. It keeps each class's odds, not its score, so that a term touches only the classes
 * in a row's cell, and needs an exponential only for each entry.
 */
final class SoftmaxLoss implements Loss {
    /** Keeps a class that is far behind within reach of a float. */
    private static final float LEAST_ODDS = 1e-25f;

    /** A row whose own class is this likely hardly moves a weight, and is skipped. Lower is quicker, and less exact. */
    private static final float SETTLED = 0.998f;

    private final int[] labels;
    private final int classes;
    private final float[] overall;
    private final float strength;

    /** Class by class within each row. */
    private final float[] odds;

    /** The sum of each row's odds. */
    private final double[] totals;

    /** The rows that are not {@link #SETTLED}. */
    private final int[] open;

    private int openCount;

    SoftmaxLoss(int[] labels, int classes, double strength) {
        this.labels = labels;
        this.classes = classes;
        this.overall = LeftOutShares.overall(labels, classes);
        this.strength = (float) strength;
        this.odds = new float[Math.multiplyExact(labels.length, classes)];
        this.open = new int[labels.length];
        this.totals = new double[labels.length];
        for (int row = 0; row < labels.length; row++) {
            System.arraycopy(overall, 0, odds, row * classes, classes);
        }
        refresh();
    }

    @Override
    public List<Term> terms(List<Partition> rams, @Nullable Learned learned) {
        List<LeftOutShares> shares = LeftOutShares.of(rams, labels, overall, strength, learned);
        return IntStream.range(0, rams.size())
                .<Term>mapToObj(ram -> new Evidence(rams.get(ram).cellOfRow(), shares.get(ram)))
                .toList();
    }

    @Override
    public void refresh() {
        openCount = 0;
        for (int row = 0; row < labels.length; row++) {
            float total = 0;
            for (int at = row * classes; at < (row + 1) * classes; at++) {
                total += odds[at];
            }
            for (int at = row * classes; at < (row + 1) * classes; at++) {
                odds[at] = odds[at] / total + LEAST_ODDS;
            }
            totals[row] = 1;
            open[openCount] = row;
            openCount += odds[row * classes + labels[row]] < SETTLED ? 1 : 0;
        }
    }

    @Override
    public double noise() {
        return 1;
    }

    @Override
    public int outputs() {
        return classes;
    }

    @Override
    public float[] errors() {
        float[] errors = new float[odds.length];
        for (int at = 0; at < odds.length; at++) {
            errors[at] = (at % classes == labels[at / classes] ? 1 : 0) - (float) (odds[at] / totals[at / classes]);
        }
        return errors;
    }

    private final class Evidence extends Term {
        private final int[] cellOfRow;
        private final LeftOutShares shares;

        Evidence(int[] cellOfRow, LeftOutShares shares) {
            this.cellOfRow = cellOfRow;
            this.shares = shares;
        }

        @Override
        void measure() {
            double slopes = 0;
            double curvatures = 0;
            for (int i = 0; i < openCount; i++) {
                int row = open[i];
                float own = 0;
                float sum = 0;
                float squares = 0;
                for (int entry = shares.starts[cellOfRow[row]]; entry < shares.starts[cellOfRow[row] + 1]; entry++) {
                    float value = shares.forOthers[entry];
                    if (shares.classes[entry] == labels[row]) {
                        value = shares.forOwn[entry];
                        own = value;
                    }
                    float weighted = odds[row * classes + shares.classes[entry]] * value;
                    sum += weighted;
                    squares += weighted * value;
                }
                double mean = sum / totals[row];
                slopes += own - mean;
                curvatures += squares / totals[row] - mean * mean;
            }
            slope = slopes;
            curvature = Math.max(0, curvatures);
        }

        @Override
        void addToScores(float amount) {
            int entries = shares.starts[shares.starts.length - 1];
            float[] forOthers = new float[entries];
            float[] forOwn = new float[entries];
            for (int entry = 0; entry < entries; entry++) {
                forOthers[entry] = FastMath.exp(amount * shares.forOthers[entry]);
                forOwn[entry] = FastMath.exp(amount * shares.forOwn[entry]);
            }
            for (int row = 0; row < labels.length; row++) {
                double total = totals[row];
                for (int entry = shares.starts[cellOfRow[row]]; entry < shares.starts[cellOfRow[row] + 1]; entry++) {
                    int at = row * classes + shares.classes[entry];
                    total -= odds[at];
                    odds[at] *= shares.classes[entry] == labels[row] ? forOwn[entry] : forOthers[entry];
                    total += odds[at];
                }
                totals[row] = Math.max(LEAST_ODDS, total);
            }
        }
    }
}
