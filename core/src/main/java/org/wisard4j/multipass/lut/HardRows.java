package org.wisard4j.multipass.lut;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.internal.util.SeededRandom;

/**
 * The rows that one class's RAMs learn from next. A row is drawn in proportion to how wrong the class's probability
 * is, and weighted by the inverse of that chance, so that a few rows stand in for all without bias.
 *
 * @param weights above 0 for a row of the class, and below 0 for a row of another
 * @param leads by how much the class leads all others together, in {@link #UNITS_PER_VOTE}
 */
@SuppressWarnings("ArrayRecordComponent")
record HardRows(BitMatrix bits, float[] weights, int[] leads) {
    static final int UNITS_PER_VOTE = 8;

    /** A row whose probability is this far off is always drawn. Less gives steadier sums for more work. */
    private static final double SURE_ERROR = 0.3;

    /** No odds are taken to be less than this, which bounds a lead. */
    static final double LEAST_ODDS = 1e-12;

    /**
     * Each class's sample of these rows, whose classes are {@code truths}.
     *
     * @param odds the odds of a class by how many votes it is behind the leader
     * @param priors by what each class's odds are multiplied
     */
    static List<HardRows> draw(
            LutTables tables, BitMatrix rows, int[] truths, double[] odds, double[] priors, SeededRandom random) {
        int[][] scores = tables.scores(rows);
        double logOddsPerUnit = -StrictMath.log(odds[1]) / UNITS_PER_VOTE;
        List<Sample> samples = Stream.generate(Sample::new).limit(scores.length).toList();
        double[] own = new double[scores.length];
        for (int row = 0; row < rows.rows(); row++) {
            int top = 0;
            for (int[] each : scores) {
                top = Math.max(top, each[row]);
            }
            double total = 0;
            for (int i = 0; i < own.length; i++) {
                own[i] = odds[top - scores[i][row]] * priors[i];
                total += own[i];
            }
            int truth = truths[row];
            double lot = (1 - random.nextDouble()) * SURE_ERROR * total;
            // No class is further off than the row's own.
            for (int i = 0; i < own.length && total - own[truth] >= lot; i++) {
                double error = i == truth ? total - own[i] : own[i];
                if (error >= lot) {
                    double ratio = Math.max(LEAST_ODDS, own[i] / Math.max(LEAST_ODDS * own[i], total - own[i]));
                    samples.get(i).add(row, (i == truth ? 1 : -1) * Math.max(1, SURE_ERROR * total / error), (int)
                            Math.round(StrictMath.log(ratio) / logOddsPerUnit));
                }
            }
        }
        List<BitMatrix> bits = rows.selectEach(samples.stream()
                .map(sample -> Arrays.copyOf(sample.rows, sample.size))
                .toList());
        return IntStream.range(0, own.length)
                .mapToObj(i -> new HardRows(bits.get(i), samples.get(i).weights, samples.get(i).leads))
                .toList();
    }

    /** One class's rows as they are drawn. */
    private static final class Sample {
        int size;
        int[] rows = new int[BitMatrix.BLOCK];
        float[] weights = new float[rows.length];
        int[] leads = new int[rows.length];

        void add(int row, double weight, int lead) {
            if (size == rows.length) {
                rows = Arrays.copyOf(rows, 2 * size);
                weights = Arrays.copyOf(weights, 2 * size);
                leads = Arrays.copyOf(leads, 2 * size);
            }
            rows[size] = row;
            weights[size] = (float) weight;
            leads[size++] = lead;
        }
    }

    static HardRows concat(List<HardRows> parts) {
        BitMatrix bits = BitMatrix.concat(parts.stream().map(HardRows::bits).toList());
        HardRows all = new HardRows(bits, new float[bits.rows()], new int[bits.rows()]);
        int at = 0;
        for (HardRows part : parts) {
            System.arraycopy(part.weights, 0, all.weights, at, part.bits.rows());
            System.arraycopy(part.leads, 0, all.leads, at, part.bits.rows());
            at += part.bits.rows();
        }
        return all;
    }
}
