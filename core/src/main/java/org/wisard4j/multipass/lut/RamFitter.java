package org.wisard4j.multipass.lut;

import static org.wisard4j.multipass.lut.HardRows.UNITS_PER_VOTE;
import static org.wisard4j.multipass.lut.LutTables.TUPLE_SIZE;

import java.util.Arrays;
import org.wisard4j.internal.util.SeededRandom;
import org.wisard4j.mapping.address.AddressKernel;

/**
 * Refits one class's RAMs, one at a time. With a RAM taken out, each row tells what a vote for it would gain. A cell
 * is set if its rows gain in all, and an input is replaced if another divides the gains clearly better.
 */
final class RamFitter {
    private static final int CELLS = 1 << TUPLE_SIZE;

    /** Candidates for an input are summed in groups: one addition, at the address and the group's bits, serves all. */
    private static final int GROUPS = 4;

    private static final int GROUP_SIZE = 5;
    private static final int GROUP_CELLS = CELLS << GROUP_SIZE;
    private static final int CANDIDATES = GROUPS * GROUP_SIZE;

    /** So many candidates come from anywhere, and the others from near the RAM's inputs. */
    private static final int FAR_CANDIDATES = 6;

    /**
     * How far a changed vote is taken to move a lead. All classes are refitted at once, and the rivals mend the same
     * errors from their side; at one vote, together they would overshoot and swing.
     */
    private static final int ECHO = UNITS_PER_VOTE * 3 / 2;

    private final HardRows rows;
    private final int count;
    private final float[] errors;
    private final BitSpace space;
    private final SeededRandom random;
    private final AddressKernel kernel;
    private final float[] gains;
    private final float[] sums = new float[GROUPS * GROUP_CELLS];

    /** By address, the gain of all rows, and for each candidate that of the rows in which it is set. */
    private final float[] byCell = new float[CELLS];

    private final float[][] byCandidate = new float[CANDIDATES][CELLS];

    /** With {@code errors}, the chance of a wrong answer by a row's lead, which is 0 at the middle of the array. */
    RamFitter(HardRows rows, float[] errors, BitSpace space, SeededRandom random) {
        this.rows = rows;
        this.count = rows.bits().rows();
        this.errors = errors;
        this.space = space;
        this.random = random;
        this.kernel = new AddressKernel(count, 2);
        this.gains = new float[count];
    }

    /**
     * Returns the RAM's new cells, and may change its tuple.
     *
     * @param averages each cell's running sum of gains, of which the share {@code memory} is kept
     * @param hurdle by how many standard errors a new input must be better; infinite to keep the tuple
     */
    long fit(int[] tuple, long cells, float[] averages, float memory, double hurdle) {
        boolean rewires = hurdle < Double.POSITIVE_INFINITY;
        int[] read = Arrays.copyOf(tuple, TUPLE_SIZE + (rewires ? CANDIDATES : 0));
        for (int i = TUPLE_SIZE; i < read.length; i++) {
            read[i] = i < TUPLE_SIZE + FAR_CANDIDATES
                    ? space.any(random)
                    : space.near(tuple[random.nextInt(TUPLE_SIZE)], random);
        }
        long[] words = kernel.compute(read, rows.bits(), 0, count);
        double noise = takeOut(words, cells);
        int move = -1;
        if (rewires) {
            sumByCandidate(words);
            move = bestMove(hurdle * noise);
        } else {
            sumByCell(words);
        }
        if (move >= 0) {
            int place = move % TUPLE_SIZE;
            int candidate = move / TUPLE_SIZE;
            tuple[place] = read[TUPLE_SIZE + candidate];
            rewire(words, place, candidate);
        }
        long fitted = 0;
        for (int address = 0; address < CELLS; address++) {
            averages[address] = move >= 0 ? byCell[address] : memory * averages[address] + byCell[address];
            fitted |= (averages[address] > 0 ? 1L : 0L) << address;
        }
        int[] leads = rows.leads();
        for (int row = 0; row < count; row++) {
            leads[row] += voteAt(fitted, words[row]) * ECHO;
        }
        return fitted;
    }

    /** A shift uses only the low six bits of its distance, which are the address. */
    private static int voteAt(long cells, long word) {
        return (int) (cells >>> word) & 1;
    }

    /** Takes the RAM's votes from the leads, and finds what each row gains by one. Returns the sum's standard error. */
    private double takeOut(long[] words, long cells) {
        int[] leads = rows.leads();
        float[] weights = rows.weights();
        int middle = errors.length / 2;
        float squares = 0;
        for (int row = 0; row < count; row++) {
            int vote = voteAt(cells, words[row]);
            int lead = leads[row] - vote * UNITS_PER_VOTE;
            leads[row] -= vote * ECHO;
            // The slope halfway through the vote is close to what the whole vote changes.
            float gain = weights[row] * errors[middle + withSignOf(weights[row], lead + UNITS_PER_VOTE / 2)];
            gains[row] = gain;
            squares += gain * gain;
        }
        return Math.sqrt(squares);
    }

    /** The number, negated if {@code sign} is negative, with no branch for rows of mixed classes to mispredict. */
    private static int withSignOf(float sign, int number) {
        int negative = Float.floatToRawIntBits(sign) >> 31;
        return (number ^ negative) - negative;
    }

    private void sumByCell(long[] words) {
        Arrays.fill(byCell, 0);
        for (int row = 0; row < count; row++) {
            byCell[(int) words[row] & (CELLS - 1)] += gains[row];
        }
    }

    private void sumByCandidate(long[] words) {
        float[] all = sums;
        Arrays.fill(all, 0);
        int mask = GROUP_CELLS - CELLS;
        for (int row = 0; row < count; row++) {
            int word = (int) words[row];
            int address = word & (CELLS - 1);
            float gain = gains[row];
            all[word & (GROUP_CELLS - 1)] += gain;
            all[GROUP_CELLS + ((word >>> GROUP_SIZE & mask) | address)] += gain;
            all[2 * GROUP_CELLS + ((word >>> (2 * GROUP_SIZE) & mask) | address)] += gain;
            all[3 * GROUP_CELLS + ((word >>> (3 * GROUP_SIZE) & mask) | address)] += gain;
        }
        for (int candidate = CANDIDATES - 1; candidate >= 0; candidate--) {
            foldInHalf(candidate / GROUP_SIZE * GROUP_CELLS, CELLS << (candidate % GROUP_SIZE), byCandidate[candidate]);
        }
        System.arraycopy(all, 0, byCell, 0, CELLS);
    }

    /** Sums by address the half of a group in which its last candidate is set, and adds that half to the other. */
    private void foldInHalf(int start, int half, float[] whereSet) {
        Arrays.fill(whereSet, 0);
        for (int i = 0; i < half; i++) {
            float gain = sums[start + half + i];
            whereSet[i & (CELLS - 1)] += gain;
            sums[start + i] += gain;
        }
    }

    /** The candidate times six plus the place that it should take, or -1 if none gains {@code margin} more. */
    private int bestMove(double margin) {
        double best = margin;
        for (float gain : byCell) {
            best += Math.abs(gain);
        }
        int move = -1;
        for (int place = 0; place < TUPLE_SIZE; place++) {
            int bit = 1 << place;
            for (int candidate = 0; candidate < CANDIDATES; candidate++) {
                float[] whereSet = byCandidate[candidate];
                float spread = 0;
                for (int pair = 0; pair < CELLS / 2; pair++) {
                    int low = pair + (pair & -bit);
                    float set = whereSet[low] + whereSet[low + bit];
                    spread += Math.abs(set) + Math.abs(byCell[low] + byCell[low + bit] - set);
                }
                if (spread > best) {
                    best = spread;
                    move = candidate * TUPLE_SIZE + place;
                }
            }
        }
        return move;
    }

    /** Puts a candidate's bit in a place of every address, and sums the gains anew. */
    private void rewire(long[] words, int place, int candidate) {
        for (int row = 0; row < count; row++) {
            words[row] = (words[row] & ~(1L << place)) | (words[row] >>> (TUPLE_SIZE + candidate) & 1) << place;
        }
        sumByCell(words);
    }
}
