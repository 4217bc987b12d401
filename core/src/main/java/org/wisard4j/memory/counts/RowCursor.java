package org.wisard4j.memory.counts;

import org.wisard4j.bits.BitMatrix;
import org.wisard4j.mapping.address.AddressKernel;
import org.wisard4j.mapping.address.Addresses;

/**
 * Reads and changes a bank row after row, for learning in which each row depends on those before it. Addresses are
 * still computed for a run of rows at once. For one thread.
 */
public final class RowCursor {
    private final CountBank bank;
    private final BitMatrix rows;
    private final AddressKernel kernel;
    private final int run;
    private final int step;
    private final boolean exact;
    private final CountTable[] tables;

    /** RAM {@code r}'s address for row {@code i} of the run is at {@code r * step + i}. */
    private final long[] addresses;

    private final int[] cells;
    private int firstRow = -1;
    private int foundRow = -1;

    /** A cursor for a batch, addressed in runs of {@code run} rows: a multiple of 64, or all of them. */
    public RowCursor(CountBank bank, BitMatrix rows, AddressKernel kernel, int run) {
        this.bank = bank;
        this.rows = rows;
        this.kernel = kernel;
        this.run = run;
        // A step of a power of two would put all of a row's addresses in one set of the cache.
        this.step = run < BitMatrix.BLOCK ? run : run + 8;
        this.tables = new CountTable[bank.mapping().rams()];
        this.addresses = new long[Math.multiplyExact(tables.length, step)];
        this.cells = new int[tables.length];
        int longest = 0;
        for (int ram = 0; ram < tables.length; ram++) {
            tables[ram] = bank.table(ram);
            longest = Math.max(longest, bank.mapping().tupleSize(ram));
        }
        this.exact = Addresses.areExact(longest, bank.base());
    }

    /** One discriminator's count in each RAM for a row, written to an array with a place for each. */
    public void counts(int row, int id, int[] out) {
        if (foundRow != row) {
            find(offsetOf(row));
            foundRow = row;
        }
        for (int ram = 0; ram < tables.length; ram++) {
            out[ram] = tables[ram].cells().count(cells[ram], id);
        }
    }

    private void find(int offset) {
        for (int ram = 0; ram < tables.length; ram++) {
            cells[ram] = tables[ram].find(addresses[ram * step + offset]);
        }
    }

    public void learn(int row, int id) {
        if (exact) {
            change(offsetOf(row), id, 1);
        } else {
            bank.learn(rows.row(row), id);
        }
        foundRow = -1;
    }

    /** Takes out a row whose {@link #counts} are all above 0. */
    public void unlearn(int row, int id) {
        if (exact) {
            change(offsetOf(row), id, -1);
        } else {
            bank.unlearn(rows.row(row), id);
        }
        foundRow = -1;
    }

    private void change(int offset, int id, int amount) {
        for (int ram = 0; ram < tables.length; ram++) {
            tables[ram].add(addresses[ram * step + offset], id, amount);
        }
    }

    /** The row's place in its run, which is addressed now if it is not the current one. */
    private int offsetOf(int row) {
        if (firstRow < 0 || row < firstRow || row - firstRow >= run) {
            firstRow = row - row % run;
            int count = Math.min(run, rows.rows() - firstRow);
            for (int ram = 0; ram < tables.length; ram++) {
                long[] found = kernel.compute(bank.mapping(), ram, rows, firstRow, count);
                System.arraycopy(found, 0, addresses, ram * step, count);
            }
        }
        return row - firstRow;
    }
}
