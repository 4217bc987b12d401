package org.wisard4j.train.chain;

import java.util.Arrays;
import org.wisard4j.internal.util.Hashes;

/**
 * The cells that the sampled rows address in one RAM, numbered from 0.
 *
 * @param firstRows a row of each cell
 * @param addresses the address of each cell
 */
@SuppressWarnings("ArrayRecordComponent")
record Partition(int[] cellOfRow, int[] firstRows, long[] addresses) {
    int cells() {
        return firstRows.length;
    }

    /** How many rows each cell has. */
    int[] counts() {
        int[] counts = new int[cells()];
        for (int cell : cellOfRow) {
            counts[cell]++;
        }
        return counts;
    }

    /**
     * How many cells a RAM would have with {@code growth} times the rows. Cells grow as a power of the rows, and that
     * power is the share of them that hold a single row.
     */
    double expectedCells(double growth) {
        double single = Arrays.stream(counts()).filter(count -> count == 1).count();
        return cells() * StrictMath.pow(growth, single / cells());
    }

    /** Numbers the cells of one RAM after another. Scratch space for one thread. */
    static final class Numbering {
        private final int rows;

        /** A cell's number plus one, in the slot of its address; at most a quarter of them are taken. */
        private final int[] slots;

        private final int[] firstRows;
        private final long[] addresses;

        Numbering(int rows) {
            this.rows = rows;
            this.slots = new int[8 * Integer.highestOneBit(rows)];
            this.firstRows = new int[rows];
            this.addresses = new long[rows];
        }

        /** For the addresses that are left of the rows' when only the bits of {@code mask} are kept. */
        Partition of(long[] ofRows, long mask) {
            boolean direct = mask >= 0 && mask < slots.length;
            Arrays.fill(slots, 0, direct ? (int) mask + 1 : slots.length, 0);
            long multiplier = direct ? 1 : Hashes.GOLDEN;
            int shift = direct ? 0 : Long.numberOfLeadingZeros(slots.length - 1);
            int[] cellOfRow = new int[rows];
            int cells = 0;
            for (int row = 0; row < rows; row++) {
                long address = ofRows[row] & mask;
                int slot = (int) ((address * multiplier) >>> shift);
                while (slots[slot] != 0 && addresses[slots[slot] - 1] != address) {
                    slot = (slot + 1) & (slots.length - 1);
                }
                if (slots[slot] == 0) {
                    addresses[cells] = address;
                    firstRows[cells] = row;
                    slots[slot] = ++cells;
                }
                cellOfRow[row] = slots[slot] - 1;
            }
            return new Partition(cellOfRow, Arrays.copyOf(firstRows, cells), Arrays.copyOf(addresses, cells));
        }
    }
}
