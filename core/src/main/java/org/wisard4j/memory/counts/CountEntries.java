package org.wisard4j.memory.counts;

import java.util.Arrays;
import org.wisard4j.memory.RamCells;

/** Counts of one RAM, or a stretch of a batch for it: entry {@code i} is some rows of one discriminator at one address. */
final class CountEntries {
    final long[] addresses;
    final int[] ids;
    final int[] rows;
    int size;

    /** How many entries the batch has brought before these, and about how many it will have brought in the end. */
    long before;

    long expected;

    CountEntries(int capacity) {
        addresses = new long[capacity];
        ids = new int[capacity];
        rows = new int[capacity];
    }

    /** Appends the first {@code count} entries of one cell of {@link CountCells}. */
    void add(long address, long[] ofCell, int count) {
        for (int i = 0; i < count; i++) {
            set(size + i, address, CountCells.idOf(ofCell[i]), CountCells.countOf(ofCell[i]));
        }
        size += count;
    }

    void set(int index, long address, int id, int count) {
        addresses[index] = address;
        ids[index] = id;
        rows[index] = count;
    }

    static CountEntries of(RamCells cells, int id) {
        CountEntries entries = new CountEntries(cells.size());
        System.arraycopy(cells.addresses(), 0, entries.addresses, 0, cells.size());
        System.arraycopy(cells.counts(), 0, entries.rows, 0, cells.size());
        Arrays.fill(entries.ids, id);
        entries.size = cells.size();
        entries.expected = cells.size();
        return entries;
    }

    /** The entries of each id below {@code idCount}, in the order that they have here. */
    RamCells[] byId(int idCount) {
        int[] left = new int[idCount];
        for (int i = 0; i < size; i++) {
            left[ids[i]]++;
        }
        RamCells[] cells = new RamCells[idCount];
        Arrays.setAll(cells, id -> new RamCells(new long[left[id]], new int[left[id]]));
        for (int i = size - 1; i >= 0; i--) {
            int at = --left[ids[i]];
            cells[ids[i]].addresses()[at] = addresses[i];
            cells[ids[i]].counts()[at] = rows[i];
        }
        return cells;
    }
}
