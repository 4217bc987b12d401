package org.wisard4j.regress;

/** One thread's working arrays for taking a run of addresses through a {@link SumTable}. */
final class Probe {
    /** Rows go through all stages this many at a time, so that what one stage fetched is still cached for the next. */
    static final int STEP = 512;

    final int[] cells;
    final int[] slots;
    final int[] pending;

    /** Takes what was read ahead, so that the JIT keeps those reads. */
    int prefetched;

    Probe(int maxRows) {
        cells = new int[maxRows];
        slots = new int[maxRows];
        pending = new int[Math.min(maxRows, STEP)];
    }
}
