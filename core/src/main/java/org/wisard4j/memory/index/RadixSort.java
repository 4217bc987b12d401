package org.wisard4j.memory.index;

/** Sorts addresses for saving. On a cold JVM this is several times quicker than a comparison sort. */
final class RadixSort {
    private RadixSort() {}

    /** The values in unsigned order; {@code values} is used as scratch space. None has more than {@code bits} bits. */
    static long[] sort(long[] values, int bits) {
        int digitBits = values.length < 512 ? 6 : 11;
        long[] from = values;
        long[] to = new long[values.length];
        for (int shift = 0; shift < bits && values.length > 1; shift += digitBits) {
            scatter(from, to, starts(from, shift, (1 << digitBits) - 1), shift);
            long[] sorted = to;
            to = from;
            from = sorted;
        }
        return from;
    }

    private static int[] starts(long[] values, int shift, int mask) {
        int[] starts = new int[mask + 1];
        for (long value : values) {
            starts[(int) (value >>> shift) & mask]++;
        }
        int total = 0;
        for (int digit = 0; digit <= mask; digit++) {
            int count = starts[digit];
            starts[digit] = total;
            total += count;
        }
        return starts;
    }

    private static void scatter(long[] from, long[] to, int[] starts, int shift) {
        for (long value : from) {
            to[starts[(int) (value >>> shift) & (starts.length - 1)]++] = value;
        }
    }
}
