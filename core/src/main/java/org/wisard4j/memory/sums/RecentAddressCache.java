package org.wisard4j.memory.sums;

import java.util.Arrays;
import org.wisard4j.internal.util.Hashes;

/** One thread's working arrays for taking a run of addresses through a {@link SumTable}. */
public final class RecentAddressCache {
    /** Rows go through all stages this many at a time, so that what one stage fetched is still cached for the next. */
    static final int STEP = 512;

    /** A larger cache hits more often, but competes with the table for the processor's own cache. */
    static final int RECENT_BITS = 12;

    /** With fewer rows, clearing the cache would cost more than its hits save. */
    static final int FEWEST_ROWS_FOR_RECENT = 2048;

    public final int[] cells;
    final int[] slots;
    final int[] pending;

    /** The addresses that were seen last, by hash, with their cells. A short run has none. */
    private final long[] recentAddresses;

    private final int[] recentCells;

    /** Takes what was read ahead, so that the JIT keeps those reads. */
    int prefetched;

    public RecentAddressCache(int maxRows) {
        cells = new int[maxRows];
        recentAddresses = new long[maxRows < FEWEST_ROWS_FOR_RECENT ? 0 : 1 << RECENT_BITS];
        recentCells = new int[recentAddresses.length];
        slots = new int[maxRows];
        pending = new int[Math.min(maxRows, STEP)];
    }

    /** Every place then holds a true pair, so none needs a mark for being empty. */
    void forgetAllBut(long address, int cell) {
        Arrays.fill(recentAddresses, address);
        Arrays.fill(recentCells, cell);
    }

    /** Writes the cells of recent addresses, and returns the first row with another, or {@code to}. */
    int recall(long[] addresses, int from, int to) {
        for (int row = from; row < to; row++) {
            int place = placeOf(addresses[row]);
            if (recentAddresses[place] != addresses[row]) {
                return row;
            }
            cells[row] = recentCells[place];
        }
        return to;
    }

    void remember(int row, long address, int cell) {
        cells[row] = cell;
        recentAddresses[placeOf(address)] = address;
        recentCells[placeOf(address)] = cell;
    }

    private static int placeOf(long address) {
        return (int) ((address * Hashes.GOLDEN) >>> (Long.SIZE - RECENT_BITS));
    }
}
