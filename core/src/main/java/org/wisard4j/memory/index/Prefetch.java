package org.wisard4j.memory.index;

/**
 * Reads an array from start to end ahead of many look-ups in it. Memory streams several times faster than it serves
 * scattered reads, which made large batches two to three times quicker. The caller must store the returned sum
 * somewhere, or the JIT drops the reads.
 */
public final class Prefetch {
    private static final int LINE_BYTES = 64;

    /** Streaming this many lines takes about as long as one scattered miss. */
    private static final int LINES_PER_LOOKUP = 4;

    private Prefetch() {}

    static int of(long[] values, int lookups) {
        int sum = 0;
        if (pays((long) values.length * Long.BYTES, lookups)) {
            for (int i = 0; i < values.length; i += LINE_BYTES / Long.BYTES) {
                sum += (int) values[i];
            }
        }
        return sum;
    }

    public static int of(int[] values, int length, int lookups) {
        int sum = 0;
        if (pays((long) length * Integer.BYTES, lookups)) {
            for (int i = 0; i < length; i += LINE_BYTES / Integer.BYTES) {
                sum += values[i];
            }
        }
        return sum;
    }

    private static boolean pays(long bytes, int lookups) {
        return bytes <= (long) lookups * LINES_PER_LOOKUP * LINE_BYTES;
    }
}
