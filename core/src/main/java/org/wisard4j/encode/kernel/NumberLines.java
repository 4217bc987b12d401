package org.wisard4j.encode.kernel;

import org.wisard4j.bits.BitMatrix;

/**
 * A run of one column's numbers, laid out so that the JIT compares many with a threshold at once: line {@code i} holds
 * the raw bits of row {@code i} of every block. For one thread.
 */
public final class NumberLines {
    /** The lines of a run stay in the second-level cache. */
    private static final int MOST_BLOCKS = 512;

    /** With fewer blocks or more thresholds, a binary search for each number is quicker. */
    private static final int FEWEST_BLOCKS = 16;

    private static final int MOST_THRESHOLDS = 80;

    private final long[][] lines;
    private final long[] words;
    private int blocks;

    public NumberLines(int rows) {
        int run = Math.min(MOST_BLOCKS, rows / BitMatrix.BLOCK);
        lines = new long[run < FEWEST_BLOCKS ? 0 : BitMatrix.BLOCK][run];
        words = new long[run];
    }

    /**
     * Writes a line for each threshold, from {@code firstLine} on, for as many blocks as it can do quickly, and returns
     * that number. It stops before a missing value, which these comparisons cannot see.
     */
    public int encode(double[] numbers, double[] thresholds, BitMatrix.Builder out, int firstLine) {
        int done = 0;
        while (thresholds.length <= MOST_THRESHOLDS) {
            blocks = Math.min(MOST_BLOCKS, numbers.length / BitMatrix.BLOCK - done);
            if (blocks < FEWEST_BLOCKS || !load(numbers, done * BitMatrix.BLOCK)) {
                break;
            }
            for (int bit = 0; bit < thresholds.length; bit++) {
                compare(thresholds[bit]);
                for (int block = 0; block < blocks; block++) {
                    out.setWord(firstLine + bit, done + block, words[block]);
                }
            }
            done += blocks;
        }
        return done;
    }

    private boolean load(double[] numbers, int firstRow) {
        if (Double.isNaN(sum(numbers, firstRow, firstRow + blocks * BitMatrix.BLOCK))) {
            return false;
        }
        for (int row = 0; row < BitMatrix.BLOCK; row += 4) {
            loadFour(numbers, firstRow + row, row);
        }
        return true;
    }

    /** NaN if one of the numbers is. Reading them in order also fetches them faster than the strides that follow. */
    private static double sum(double[] numbers, int from, int to) {
        double sum = 0;
        for (int at = from; at < to; at += 4) {
            sum += (numbers[at] + numbers[at + 1]) + (numbers[at + 2] + numbers[at + 3]);
        }
        return sum;
    }

    private void loadFour(double[] numbers, int from, int line) {
        long[] first = lines[line];
        long[] second = lines[line + 1];
        long[] third = lines[line + 2];
        long[] fourth = lines[line + 3];
        for (int block = 0; block < blocks; block++) {
            int at = from + block * BitMatrix.BLOCK;
            first[block] = Double.doubleToRawLongBits(numbers[at]);
            second[block] = Double.doubleToRawLongBits(numbers[at + 1]);
            third[block] = Double.doubleToRawLongBits(numbers[at + 2]);
            fourth[block] = Double.doubleToRawLongBits(numbers[at + 3]);
        }
    }

    /** Sets each block's word to the rows above a threshold. */
    private void compare(double threshold) {
        long bits = Double.doubleToRawLongBits(threshold + 0.0);
        for (int row = 0; row < BitMatrix.BLOCK; row += 2) {
            if (bits >= 0) {
                shiftInAbovePositive(words, lines[row], lines[row + 1], bits, blocks);
            } else {
                shiftInAboveNegative(words, lines[row], lines[row + 1], bits, blocks);
            }
        }
    }

    // Raw bits rise with a number's size, so for two numbers of one sign the sign of their bits' difference tells.

    private static void shiftInAbovePositive(long[] words, long[] even, long[] odd, long threshold, int blocks) {
        for (int i = 0; i < blocks; i++) {
            long first = (threshold - even[i]) & ~even[i] & Long.MIN_VALUE;
            long second = (threshold - odd[i]) & ~odd[i] & Long.MIN_VALUE;
            words[i] = words[i] >>> 2 | first >>> 1 | second;
        }
    }

    private static void shiftInAboveNegative(long[] words, long[] even, long[] odd, long threshold, int blocks) {
        for (int i = 0; i < blocks; i++) {
            long first = ((even[i] - threshold) | ~even[i]) & Long.MIN_VALUE;
            long second = ((odd[i] - threshold) | ~odd[i]) & Long.MIN_VALUE;
            words[i] = words[i] >>> 2 | first >>> 1 | second;
        }
    }
}
