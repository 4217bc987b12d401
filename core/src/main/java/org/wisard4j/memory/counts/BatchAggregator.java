package org.wisard4j.memory.counts;

import java.util.Arrays;
import java.util.function.Predicate;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.internal.util.Hashes;
import org.wisard4j.mapping.address.AddressKernel;
import org.wisard4j.mapping.address.Addresses;
import org.wisard4j.memory.index.AddressIndex;

/**
 * Turns a batch into the {@link CountEntries} of one RAM at a time. In a large batch most rows repeat an earlier one's address
 * and discriminator, and counting them in a sparse table costs a third of changing a cell. For one thread.
 */
final class BatchAggregator {
    /** A slot holds an address and an id, its <em>key</em>, above a count of this many bits. */
    private static final int COUNT_BITS = 20;

    private static final long COUNT = (1 << COUNT_BITS) - 1;

    /** A larger table joins more rows into one change of a cell, but no longer fits in the cache. */
    private static final int MAX_SLOTS = 1 << 18;

    /** Rows are counted this many at a time, so that their keys stay in the first-level cache. */
    private static final int STEP = 1024;

    /** With this share of new keys among its rows, a stretch shows that counting does not pay. */
    private static final double MOSTLY_NEW = 0.7;

    /** Rows seen before giving up on addresses that hardly repeat. More judge better, and waste more on giving up. */
    private static final int ROWS_TO_SAMPLE = 4 * STEP;

    private final CountBank bank;
    private final BitMatrix rows;
    private final int[] rowIds;
    private final int idBits;
    private final AddressKernel kernel;
    private final CountEntries entries;

    private final long[] slots;
    private final int[] taken;
    private final long[] keys;
    private final long[] tags;
    private final long[] homes;
    private final long[] allTags;

    private int ram;
    private long[] run = {};
    private int runStart;
    private int runEnd;

    /** @param allTags what {@link #tags} gave for these ids */
    BatchAggregator(CountBank bank, BitMatrix rows, int[] rowIds, long[] allTags) {
        this.bank = bank;
        this.rows = rows;
        this.rowIds = rowIds;
        this.allTags = allTags;
        this.idBits = Integer.SIZE - Integer.numberOfLeadingZeros(bank.ids() - 1);
        this.kernel = new AddressKernel(Math.min(rows.rows(), AddressKernel.RUN), bank.base());
        int step = allTags.length == 0 ? 0 : STEP;
        this.slots = new long[step == 0 ? 0 : Math.min(MAX_SLOTS / 2, Integer.highestOneBit(rows.rows())) * 2];
        this.taken = new int[slots.length / 2 + 1];
        this.keys = new long[step];
        this.tags = new long[step];
        this.homes = new long[step];
        this.entries = new CountEntries(Math.max(taken.length, Math.min(rows.rows(), STEP)));
    }

    /** Each row's id at its place in a slot, for all threads to share; none for a batch too small to count. */
    static long[] tags(int[] rowIds) {
        long[] tags = new long[rowIds.length < 2 * STEP ? 0 : rowIds.length];
        for (int row = 0; row < tags.length; row++) {
            tags[row] = (long) rowIds[row] << COUNT_BITS;
        }
        return tags;
    }

    /**
     * Gives {@code taker} the rows before {@code end}, stretch by stretch, for as long as it accepts them.
     *
     * @return {@code end}, or the first row of the stretch that was refused
     */
    int survey(int ramToSurvey, int end, Predicate<CountEntries> taker) {
        ram = ramToSurvey;
        runEnd = 0;
        entries.before = 0;
        int keyBits = Addresses.bitLength(bank.mapping().tupleSize(ram), bank.base()) + idBits;
        boolean counting = slots.length > 0 && keyBits <= Long.SIZE - COUNT_BITS;
        for (int from = 0, to; from < end; from = to) {
            if (!counting) {
                to = list(from, end);
            } else if (keyBits < Integer.SIZE && 1L << keyBits <= slots.length / 2) {
                to = countDirectly(from, end, 1 << keyBits);
            } else {
                to = count(from, end);
                counting = entries.size < MOSTLY_NEW * (to - from);
            }
            entries.expected = entries.before + (long) entries.size * (end - from) / (to - from);
            if (!taker.test(entries)) {
                return from;
            }
            entries.before += entries.size;
        }
        return end;
    }

    /** The most entries of one stretch. */
    int capacity() {
        return entries.ids.length;
    }

    /** One row's address in the RAM of the last survey, for rows in order from the one that it returned. */
    long addressOf(int row, int end) {
        stepAt(row, end);
        return run[row - runStart];
    }

    /** Makes sure that {@link #run} holds the step that starts at a row, and returns the step's length. */
    private int stepAt(int row, int end) {
        if (row < runStart || row >= runEnd) {
            runStart = row;
            runEnd = row + Math.min(AddressKernel.RUN, end - row);
            run = kernel.compute(bank.mapping(), ram, rows, runStart, runEnd - runStart);
        }
        return Math.min(STEP, runEnd - row);
    }

    // Each of the next three fills the entries from the rows that start at `from`, and returns the row after its last.

    private int list(int from, int end) {
        entries.size = stepAt(from, end);
        System.arraycopy(run, from - runStart, entries.addresses, 0, entries.size);
        System.arraycopy(rowIds, from, entries.ids, 0, entries.size);
        Arrays.fill(entries.rows, 0, entries.size, 1);
        return from + entries.size;
    }

    /** Where there are few keys, each is its own slot. */
    private int countDirectly(int from, int end, int keyCount) {
        for (int row = from, length; row < end; row += length) {
            length = stepAt(row, end);
            countUnhashed(row - runStart, row, length);
        }
        entries.size = 0;
        for (int key = 0; key < keyCount; key++) {
            if (slots[key] != 0) {
                enter(entries.size++, key, (int) slots[key]);
                slots[key] = 0;
            }
        }
        return end;
    }

    private void countUnhashed(int place, int row, int length) {
        for (int i = 0; i < length; i++) {
            slots[(int) run[place + i] << idBits | rowIds[row + i]]++;
        }
    }

    private int count(int from, int end) {
        int row = from;
        entries.size = 0;
        while (row < end && row - from <= COUNT - STEP && entries.size + STEP < taken.length) {
            int length = stepAt(row, end);
            System.arraycopy(run, row - runStart, keys, 0, length);
            System.arraycopy(allTags, row, tags, 0, length);
            hash(keys, tags, homes, length, COUNT_BITS + idBits, Long.numberOfLeadingZeros(slots.length - 1L));
            entries.size = countHashed(length, entries.size);
            row += length;
            if (row - from == ROWS_TO_SAMPLE && entries.size >= MOSTLY_NEW * ROWS_TO_SAMPLE) {
                break;
            }
        }
        drain();
        return row;
    }

    /** Turns addresses into keys, and finds their first slots, in a loop that the JIT vectorises. */
    private static void hash(long[] keys, long[] tags, long[] homes, int length, int addressShift, int homeShift) {
        for (int i = 0; i < length; i++) {
            long key = keys[i] << addressShift | tags[i];
            keys[i] = key;
            homes[i] = ((key >>> COUNT_BITS) * Hashes.GOLDEN) >>> homeShift;
        }
    }

    /** Returns how many slots are taken afterwards. Whether a key is new cannot be predicted, so nothing branches on it. */
    private int countHashed(int length, int takenBefore) {
        int size = takenBefore;
        for (int i = 0; i < length; i++) {
            int slot = (int) homes[i] & (slots.length - 1);
            long key = keys[i];
            long held = slots[slot];
            if (clash(held, key) != 0) {
                slot = probe(key, slot);
                held = slots[slot];
            }
            slots[slot] = (held | key) + 1;
            taken[size] = slot;
            size += AddressIndex.isZero((int) (held & COUNT));
        }
        return size;
    }

    private int probe(long key, int home) {
        int slot = home;
        do {
            slot = (slot + 1) & (slots.length - 1);
        } while (clash(slots[slot], key) != 0);
        return slot;
    }

    /** Not 0 when the slot is taken, and by another key. A product makes the two tests one. */
    private static long clash(long held, long key) {
        return ((held ^ key) >>> COUNT_BITS) * (held & COUNT);
    }

    private void drain() {
        for (int i = 0; i < entries.size; i++) {
            long held = slots[taken[i]];
            slots[taken[i]] = 0;
            enter(i, held >>> COUNT_BITS, (int) (held & COUNT));
        }
    }

    private void enter(int index, long key, int count) {
        entries.set(index, key >>> idBits, (int) key & ((1 << idBits) - 1), count);
    }
}
