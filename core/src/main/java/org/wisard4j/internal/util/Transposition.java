package org.wisard4j.internal.util;

/**
 * Transposes many squares of bits at once. Each line is an array of its own, and square {@code i} is made of word
 * {@code i} of every line: loops that run along arrays at one shared index are the kind that the JIT vectorises.
 */
public final class Transposition {
    private Transposition() {}

    /**
     * Exchanges, in the first {@code words} words, bit {@code f * size + j} of line {@code i} with bit {@code f * size
     * + i} of line {@code j}.
     *
     * @param size how many lines take part: a power of two, up to 64
     */
    public static void transpose(long[][] lines, int size, int words) {
        swapFields(lines, size, 1, 1, words);
    }

    /** The butterfly stages down to fields of {@code smallest} bits, on every {@code step}th line. */
    public static void swapFields(long[][] lines, int size, int smallest, int step, int words) {
        for (int span = size / 2; span >= smallest; span /= 2) {
            long mask = lowHalves(span);
            for (int line = 0; line < size; line += step) {
                if ((line & span) == 0) {
                    butterfly(lines[line], lines[line + span], span, mask, words);
                }
            }
        }
    }

    /** The low {@code span} bits of every field of twice that many. */
    private static long lowHalves(int span) {
        return Long.MAX_VALUE / ((1L << span) + 1) * 2 + 1;
    }

    private static void butterfly(long[] low, long[] high, int span, long mask, int words) {
        for (int i = 0; i < words; i++) {
            long a = low[i];
            long b = high[i];
            long differing = ((a >>> span) ^ b) & mask;
            low[i] = a ^ (differing << span);
            high[i] = b ^ differing;
        }
    }
}
