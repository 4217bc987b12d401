package org.wisard4j.memory;

/** One thread's working arrays for taking a run of addresses through a {@link CountTable}. */
final class Scratch {
    /** Rows go through all stages this many at a time, so that what one stage fetched is still cached for the next. */
    static final int STEP = 512;

    final int[] slots;
    final int[] pending;

    /** Takes the results of {@link Prefetch}, and is never read. */
    int prefetched;

    Scratch(int maxRows) {
        slots = new int[maxRows];
        pending = new int[Math.min(maxRows, STEP)];
    }
}
