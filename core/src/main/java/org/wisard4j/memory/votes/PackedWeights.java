package org.wisard4j.memory.votes;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * The signed votes of directly addressed RAMs, three to a word, so that one addition sums three outputs. A word is the
 * plain sum of its shifted votes: a borrow between lanes is undone when a lane is read.
 *
 * <p>Outputs are cut into <em>planes</em> of one word or of four, since loops of a fixed length are the quick ones.
 */
public final class PackedWeights {
    public static final int MAX_VOTE = (1 << 14) - 1;

    private static final int LANE_BITS = 21;
    private static final int LANES = 3;
    private static final int WIDE = 4;

    /** How many votes a lane can sum without overflow. */
    private static final int VOTES_PER_LANE = 64;

    public final int outputs;
    public final int tupleSize;
    private final int words;
    private final int planes;
    private final long[][] tables;

    public PackedWeights(int rams, int tupleSize, int outputs) {
        this.outputs = outputs;
        this.tupleSize = tupleSize;
        this.words = wordsPerPlane(outputs);
        this.planes = planes(outputs);
        this.tables = new long[Math.multiplyExact(rams, planes)][words << tupleSize];
    }

    private static int wordsPerPlane(int outputs) {
        return outputs <= 2 * LANES ? 1 : WIDE;
    }

    private static int planes(int outputs) {
        return (outputs - 1) / (wordsPerPlane(outputs) * LANES) + 1;
    }

    public static long bytesPerRam(int tupleSize, int outputs) {
        return planes(outputs) * (24 + (((long) Long.BYTES * wordsPerPlane(outputs)) << tupleSize));
    }

    /** Room for one packed vote, or sum of votes, for each of {@code rows} rows: an array for each plane. */
    public long[][] packedRows(int rows) {
        return new long[planes][rows * words];
    }

    /** Adds a vote to an entry of {@link #packedRows}. */
    public void pack(long[][] packed, int entry, int output, int vote) {
        int word = output / LANES;
        packed[word / words][entry * words + word % words] += (long) vote << (output % LANES * LANE_BITS);
    }

    /** Adds every entry's votes to {@code totals}, entry by entry and output by output. */
    private void unpack(long[][] packed, int firstPlane, int entries, long[] totals) {
        for (int output = 0; output < outputs; output++) {
            long[] plane = packed[firstPlane + output / LANES / words];
            int word = output / LANES % words;
            int shift = output % LANES * LANE_BITS;
            for (int entry = 0; entry < entries; entry++) {
                totals[entry * outputs + output] += lane(plane[entry * words + word], shift);
            }
        }
    }

    /** Half a lane is added to every lane, so that none is negative and none has borrowed. */
    private static long lane(long word, int shift) {
        long half = 1L << (LANE_BITS - 1);
        return ((word + inEachLane(half)) >>> shift & (2 * half - 1)) - half;
    }

    /** One RAM's votes, address by address and output by output. */
    public int[] votes(int ram) {
        long[] votes = new long[outputs << tupleSize];
        unpack(tables, ram * planes, 1 << tupleSize, votes);
        int[] narrow = new int[votes.length];
        Arrays.setAll(narrow, i -> (int) votes[i]);
        return narrow;
    }

    /** How many of a RAM's cells have a vote other than 0. */
    public int used(int ram) {
        int[] votes = votes(ram);
        return (int) IntStream.range(0, 1 << tupleSize)
                .filter(cell -> Arrays.stream(votes, cell * outputs, (cell + 1) * outputs)
                        .anyMatch(vote -> vote != 0))
                .count();
    }

    public int vote(int ram, int address, int output) {
        int word = output / LANES;
        return (int)
                lane(tables[ram * planes + word / words][address * words + word % words], output % LANES * LANE_BITS);
    }

    /** Replaces a RAM's votes, from the form that {@link #votes} gives. */
    public void set(int ram, int[] votes) {
        for (int output = 0; output < outputs; output++) {
            long[] plane = tables[ram * planes + output / LANES / words];
            int word = output / LANES % words;
            int shift = output % LANES * LANE_BITS;
            for (int address = 0; address < 1 << tupleSize; address++) {
                int at = address * words + word;
                plane[at] = (shift == 0 ? 0 : plane[at]) + ((long) votes[address * outputs + output] << shift);
            }
        }
    }

    /** Pulls back the votes that learning has taken past {@link #MAX_VOTE}, before their sums can overflow. */
    public void saturate(int ram) {
        long bias = inEachLane(MAX_VOTE + 1);
        long seen = 0;
        for (int plane = 0; plane < planes; plane++) {
            for (long word : tables[ram * planes + plane]) {
                seen |= word + bias;
            }
        }
        if ((seen & ~inEachLane(2 * MAX_VOTE + 1)) != 0) {
            int[] votes = votes(ram);
            Arrays.setAll(votes, i -> Math.max(-MAX_VOTE, Math.min(MAX_VOTE, votes[i])));
            set(ram, votes);
        }
    }

    private static long inEachLane(long value) {
        return value | value << LANE_BITS | value << (2 * LANE_BITS);
    }

    /**
     * Adds each listed row's packed step, times the cell's rate, to the cells that the row addresses.
     *
     * @param addresses for each row, {@code count} addresses side by side
     */
    public void learn(int ram, long[] addresses, int count, int[] rows, int listed, long[][] steps, byte[] rates) {
        for (int plane = 0; plane < planes; plane++) {
            long[] table = tables[ram * planes + plane];
            for (int i = 0; i < listed; i++) {
                if (words == WIDE) {
                    learnWide(table, addresses[rows[i]], count, steps[plane], i * WIDE, rates);
                } else {
                    learnNarrow(table, addresses[rows[i]], count, steps[plane][i], rates);
                }
            }
        }
    }

    // The loops over a word's addresses count in a long: the JIT would unroll an int loop, at a loss on so few turns.

    private void learnWide(long[] table, long addresses, int count, long[] steps, int at, byte[] rates) {
        int size = tupleSize;
        int mask = (1 << size) - 1;
        long a = steps[at];
        long b = steps[at + 1];
        long c = steps[at + 2];
        long d = steps[at + 3];
        for (long left = 1L << (count - 1), rest = addresses; left != 0; left >>>= 1, rest >>>= size) {
            int address = (int) rest & mask;
            long rate = rates[address];
            int cell = address * WIDE;
            table[cell + 3] += d * rate;
            table[cell] += a * rate;
            table[cell + 1] += b * rate;
            table[cell + 2] += c * rate;
        }
    }

    private void learnNarrow(long[] table, long addresses, int count, long step, byte[] rates) {
        int mask = (1 << tupleSize) - 1;
        for (long left = 1L << (count - 1), rest = addresses; left != 0; left >>>= 1, rest >>>= tupleSize) {
            table[(int) rest & mask] += step * rates[(int) rest & mask];
        }
    }

    private static void sumWide(long[] table, long[] addresses, int first, int rows, int count, int size, long[] sums) {
        int mask = (1 << size) - 1;
        for (int row = 0; row < rows; row++) {
            int at = row * WIDE;
            long d = sums[at + 3];
            long a = sums[at];
            long b = sums[at + 1];
            long c = sums[at + 2];
            for (long left = 1L << (count - 1), rest = addresses[first + row]; left != 0; left >>>= 1, rest >>>= size) {
                int cell = ((int) rest & mask) * WIDE;
                d += table[cell + 3];
                a += table[cell];
                b += table[cell + 1];
                c += table[cell + 2];
            }
            sums[at] = a;
            sums[at + 1] = b;
            sums[at + 2] = c;
            sums[at + 3] = d;
        }
    }

    private static void sumNarrow(
            long[] table, long[] addresses, int first, int rows, int count, int size, long[] sums) {
        int mask = (1 << size) - 1;
        for (int shift = 0; shift < count * size; shift += size) {
            for (int row = 0; row < rows; row++) {
                sums[row] += table[(int) (addresses[first + row] >>> shift) & mask];
            }
        }
    }

    /** Adds up the votes for a run of rows, RAM by RAM. For one thread. */
    public final class Sum {
        private final int rows;
        private final long[][] packed;
        private final long[] totals;
        private int pending;

        public Sum(int rows) {
            this.rows = rows;
            this.packed = packedRows(rows);
            this.totals = new long[rows * outputs];
        }

        /** Adds a RAM's votes at {@code count} addresses a row, which lie side by side from {@code first} on. */
        public void add(int ram, long[] addresses, int first, int count) {
            if (pending + count > VOTES_PER_LANE) {
                flush();
            }
            pending += count;
            for (int plane = 0; plane < planes; plane++) {
                if (words == WIDE) {
                    sumWide(tables[ram * planes + plane], addresses, first, rows, count, tupleSize, packed[plane]);
                } else {
                    sumNarrow(tables[ram * planes + plane], addresses, first, rows, count, tupleSize, packed[plane]);
                }
            }
        }

        private void flush() {
            unpack(packed, 0, rows, totals);
            for (long[] plane : packed) {
                Arrays.fill(plane, 0);
            }
            pending = 0;
        }

        /** The sums, row by row and output by output. */
        public long[] totals() {
            flush();
            return totals;
        }
    }
}
