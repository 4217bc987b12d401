package org.wisard4j.multipass.lut;

import org.wisard4j.bits.BitMatrix;
import org.wisard4j.internal.util.Transposition;
import org.wisard4j.model.lookup.VoteCount;

/**
 * RAMs of six inputs and 64 cells of one bit, the same number for each class. A class's score is the number of its
 * RAMs whose addressed cell is set. Only the learner changes them.
 */
public final class LutTables {
    /** How many bits a RAM reads: as many as one look-up table of an FPGA. */
    public static final int TUPLE_SIZE = VoteCount.LUT_INPUTS;

    /** The most RAMs that a class can have. */
    public static final int MAX_RAMS_PER_CLASS = (1 << 16) - 1;

    private static final int COUNT_BITS = 16;

    final int classes;
    final int ramsPerClass;

    /** Class by class, each RAM's positions. */
    final int[][] tuples;

    /** Bit {@code a} of a RAM's word is its cell at address {@code a}. */
    final long[] cells;

    /** Keeps both arrays, in which each class's RAMs lie together. */
    public LutTables(int classes, int[][] tuples, long[] cells) {
        this.classes = classes;
        this.ramsPerClass = cells.length / classes;
        this.tuples = tuples;
        this.cells = cells;
    }

    /** How many RAMs each class has. */
    public int ramsPerClass() {
        return ramsPerClass;
    }

    /** A RAM's positions, which must not be changed. */
    public int[] tuple(int ram) {
        return tuples[ram];
    }

    /** A RAM's cells, with that of address 0 as the lowest bit. */
    public long cells(int ram) {
        return cells[ram];
    }

    /** Each class's score for each row, as {@code [class][row]}. A last block of rows is filled up to 64. */
    public int[][] scores(BitMatrix rows) {
        int blocks = rows.blocks();
        int[][] scores = new int[classes][blocks * BitMatrix.BLOCK];
        long[][] counts = new long[COUNT_BITS][blocks];
        long[] votes = new long[blocks];
        for (int own = 0; own < classes; own++) {
            for (int ram = 0; ram < ramsPerClass; ram++) {
                read(rows, tuples[own * ramsPerClass + ram], cells[own * ramsPerClass + ram], votes);
                for (int digit = 0; (ram + 1) >>> digit != 0; digit++) {
                    halfAdd(counts[digit], votes);
                }
            }
            moveCounts(counts, scores[own]);
        }
        return scores;
    }

    /**
     * One RAM's votes, 64 rows to a word. Each four cells are one of the 16 functions of the first two inputs, and a
     * tree of multiplexers on the other inputs picks among those.
     */
    private static void read(BitMatrix rows, int[] tuple, long cells, long[] votes) {
        long[] functions = new long[16];
        for (int block = 0; block < votes.length; block++) {
            listFunctions(rows.word(tuple[0], block), rows.word(tuple[1], block), functions);
            long third = rows.word(tuple[2], block);
            long fourth = rows.word(tuple[3], block);
            long fifth = rows.word(tuple[4], block);
            votes[block] = pick(
                    rows.word(tuple[5], block),
                    pick(
                            fifth,
                            readSixteen(functions, (int) cells, third, fourth),
                            readSixteen(functions, (int) (cells >>> 16), third, fourth)),
                    pick(
                            fifth,
                            readSixteen(functions, (int) (cells >>> 32), third, fourth),
                            readSixteen(functions, (int) (cells >>> 48), third, fourth)));
        }
    }

    /** Entry {@code i} becomes the function whose truth table is {@code i}. */
    private static void listFunctions(long first, long second, long[] functions) {
        functions[15] = -1;
        functions[1] = ~(first | second);
        functions[2] = first & ~second;
        functions[3] = ~second;
        functions[4] = ~first & second;
        functions[5] = ~first;
        functions[6] = first ^ second;
        functions[7] = ~(first & second);
        functions[8] = first & second;
        functions[9] = ~(first ^ second);
        functions[10] = first;
        functions[11] = first | ~second;
        functions[12] = second;
        functions[13] = ~first | second;
        functions[14] = first | second;
    }

    private static long readSixteen(long[] functions, int cells, long third, long fourth) {
        return pick(
                fourth,
                pick(third, functions[cells & 15], functions[cells >>> 4 & 15]),
                pick(third, functions[cells >>> 8 & 15], functions[cells >>> 12 & 15]));
    }

    private static long pick(long selector, long ifClear, long ifSet) {
        return ifClear ^ ((ifClear ^ ifSet) & selector);
    }

    /** Adds the carries to one binary digit of every row's count, and leaves the carries for the next digit. */
    private static void halfAdd(long[] digits, long[] carries) {
        for (int block = 0; block < digits.length; block++) {
            long digit = digits[block];
            long carry = carries[block];
            digits[block] = digit ^ carry;
            carries[block] = digit & carry;
        }
    }

    /** Turns counts that lie digit by digit into numbers, and clears them. */
    private static void moveCounts(long[][] counts, int[] scores) {
        Transposition.transpose(counts, COUNT_BITS, counts[0].length);
        for (int line = 0; line < COUNT_BITS; line++) {
            long[] words = counts[line];
            for (int block = 0; block < words.length; block++) {
                for (int field = 0; field < Long.SIZE; field += COUNT_BITS) {
                    scores[block * BitMatrix.BLOCK + field + line] = (char) (words[block] >>> field);
                }
                words[block] = 0;
            }
        }
    }
}
