package org.wisard4j.train.chain;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.wisard4j.bits.BitMatrix;

/** How much single bits tell about the errors of a loss. */
public final class BitScores {
    /** Added to the rows on each side of a bit, so that a very rare bit cannot score by one lucky row. */
    private static final double DAMPING_ROWS = 2;

    private BitScores() {}

    /** The variance of some targets that each position explains, as a multiple of what chance would; 0 if it never varies. */
    public static double[] explained(BitMatrix bits, double[] targets) {
        int[][] all = {IntStream.range(0, bits.width()).toArray()};
        return explained(bits, all, ones(bits), new SquaredLoss(targets, 1));
    }

    /** How many rows have a digit other than 0 at each position. */
    static int[] ones(BitMatrix bits) {
        int[] ones = new int[bits.width()];
        for (int position = 0; position < ones.length; position++) {
            for (int block = 0; block < bits.blocks(); block++) {
                ones[position] += Long.bitCount(bits.nonZero(position, block));
            }
        }
        return ones;
    }

    /** The same for a loss's errors, at the listed positions. */
    static double[] explained(BitMatrix bits, int[][] lists, int[] ones, Loss loss) {
        float[] errors = loss.errors();
        double[] overall = new double[loss.outputs()];
        double squares = Double.MIN_NORMAL;
        for (int at = 0; at < errors.length; at++) {
            overall[at % overall.length] += errors[at];
            squares += errors[at] * errors[at];
        }
        double rows = bits.rows();
        double[] explained = new double[bits.width()];
        double[] sums = new double[overall.length];
        for (int[] list : lists) {
            int before = -1;
            for (int position : list) {
                moveSums(bits, before, position, ones[position], errors, sums);
                before = position;
                double spread = (ones[position] + DAMPING_ROWS) * (rows - ones[position] + DAMPING_ROWS) / rows;
                boolean varies = ones[position] > 0 && (ones[position] < rows || bits.base() > 2);
                for (int output = 0; varies && output < sums.length; output++) {
                    double surplus = sums[output] - overall[output] * ones[position] / rows;
                    explained[position] += surplus * surplus / spread * rows / squares;
                }
            }
        }
        return explained;
    }

    /**
     * Makes the sums of the errors at one position's rows into those at the next one's. Neighbouring thresholds differ
     * in few rows, so only those are visited, unless it is quicker to start from nothing.
     */
    private static void moveSums(BitMatrix bits, int before, int position, int ones, float[] errors, double[] sums) {
        int differing = 0;
        for (int block = 0; before >= 0 && block < bits.blocks(); block++) {
            differing += Long.bitCount(bits.nonZero(before, block) ^ bits.nonZero(position, block));
        }
        boolean afresh = before < 0 || differing > ones;
        if (afresh) {
            Arrays.fill(sums, 0);
        }
        for (int block = 0; block < bits.blocks(); block++) {
            long set = bits.nonZero(position, block);
            for (long left = afresh ? set : set ^ bits.nonZero(before, block); left != 0; left &= left - 1) {
                int bit = Long.numberOfTrailingZeros(left);
                int from = (block * BitMatrix.BLOCK + bit) * sums.length;
                double sign = 2 * (set >>> bit & 1) - 1;
                for (int output = 0; output < sums.length; output++) {
                    sums[output] += sign * errors[from + output];
                }
            }
        }
    }
}
