package org.wisard4j.memory.index;

import org.wisard4j.memory.counts.CountTable;

/** One thread's working arrays for taking a run of addresses through a {@link CountTable}. */
public final class ProbeBuffers {
    /** Rows go through all stages this many at a time, so that what one stage fetched is still cached for the next. */
    public static final int STEP = 512;

    public final int[] slots;
    public final int[] pending;

    /** Takes the results of {@link Prefetch}, and is never read. */
    public int prefetched;

    public ProbeBuffers(int maxRows) {
        slots = new int[maxRows];
        pending = new int[Math.min(maxRows, STEP)];
    }
}
