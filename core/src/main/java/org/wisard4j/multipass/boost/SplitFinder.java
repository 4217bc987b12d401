package org.wisard4j.multipass.boost;

import java.util.Arrays;
import org.wisard4j.bits.BitMatrix;

/**
 * Builds a tuple bit by bit, each the candidate that best divides the errors of a sample of rows. A row's gradient
 * and hessian share a word, gradient above, so that one addition sums both. Only the rarer side of a bit is visited.
 */
public final class SplitFinder {
    /** Sums of a sample's gradients and hessians stay within 32 bits as long as the rows' own come to this or less. */
    private static final double FULL_SCALE = 1 << 29;

    private final BitMatrix bits;
    private final int outputs;
    private final boolean paired;
    private final double unit;
    private final long[] sampled;

    /** For each row its entry, then with more than two classes its rival's: a place in the sums, and what it adds. */
    private final int[] places;

    private final long[] amounts;
    private final long[] whole;
    private final long[] part;
    private int sampledRows;

    public SplitFinder(BitMatrix bits, int outputs, int tupleSize) {
        this.bits = bits;
        this.paired = outputs > 2;
        this.outputs = paired ? outputs : 1;
        this.unit = FULL_SCALE / bits.rows();
        this.sampled = new long[bits.blocks()];
        this.places = new int[bits.rows() * (paired ? 2 : 1)];
        this.amounts = new long[places.length];
        this.whole = new long[this.outputs << tupleSize];
        this.part = new long[whole.length];
    }

    /** Forgets the sample. */
    void clear() {
        Arrays.fill(sampled, 0);
        Arrays.fill(whole, 0);
        sampledRows = 0;
    }

    /** Adds a row to the sample. */
    public void offer(int row, int output, double gradient, double hessian) {
        sampled[row >>> 6] |= 1L << row;
        sampledRows++;
        enter(paired ? 2 * row : row, output, gradient, hessian);
    }

    /** Gives the row's gradient for a rival class. */
    void offerSecond(int row, int output, double gradient, double hessian) {
        enter(2 * row + 1, output, gradient, hessian);
    }

    private void enter(int entry, int output, double gradient, double hessian) {
        places[entry] = output;
        amounts[entry] = ((long) (gradient * unit) << Integer.SIZE) + (long) (Math.max(0, hessian) * unit);
        whole[output] += amounts[entry];
    }

    /** How much the loss would fall if a position were the tuple's bit number {@code level}. */
    public double gain(int position, int level, double smoothing) {
        sumRarerSide(position);
        float pad = (float) (smoothing * unit) + 1;
        double gain = 0;
        for (int place = 0; place < outputs << level; place++) {
            long side = part[place];
            if (side != 0) {
                gain += worth(side, pad) + worth(whole[place] - side, pad) - worth(whole[place], pad);
                part[place] = 0;
            }
        }
        return gain;
    }

    private static float worth(long sum, float pad) {
        float gradient = (int) (sum >> Integer.SIZE);
        return gradient * gradient / ((int) sum + pad);
    }

    private void sumRarerSide(int position) {
        long flip = rarerSide(position);
        for (int block = 0; block < sampled.length; block++) {
            long word = (bits.word(position, block) ^ flip) & sampled[block];
            if (paired) {
                sumPairs(word, block * BitMatrix.BLOCK);
            } else {
                sumSingles(word, block * BitMatrix.BLOCK);
            }
        }
    }

    /** What to XOR a line with, to leave set the side that fewer sampled rows are on. */
    private long rarerSide(int position) {
        int set = 0;
        for (int block = 0; block < sampled.length; block++) {
            set += Long.bitCount(bits.word(position, block) & sampled[block]);
        }
        return 2 * set > sampledRows ? -1 : 0;
    }

    private void sumSingles(long rows, int first) {
        for (long left = rows; left != 0; left &= left - 1) {
            int row = first + Long.numberOfTrailingZeros(left);
            part[places[row]] += amounts[row];
        }
    }

    private void sumPairs(long rows, int first) {
        for (long left = rows; left != 0; left &= left - 1) {
            int entry = 2 * (first + Long.numberOfTrailingZeros(left));
            part[places[entry + 1]] += amounts[entry + 1];
            part[places[entry]] += amounts[entry];
        }
    }

    /** Makes a position the tuple's bit number {@code level}. */
    public void split(int position, int level) {
        long flip = rarerSide(position);
        int entries = paired ? 2 : 1;
        for (int block = 0; block < sampled.length; block++) {
            for (long left = (bits.word(position, block) ^ flip) & sampled[block]; left != 0; left &= left - 1) {
                int first = entries * (block * BitMatrix.BLOCK + Long.numberOfTrailingZeros(left));
                move(first, level);
                if (paired) {
                    move(first + 1, level);
                }
            }
        }
    }

    private void move(int entry, int level) {
        whole[places[entry]] -= amounts[entry];
        places[entry] += outputs << level;
        whole[places[entry]] += amounts[entry];
    }
}
