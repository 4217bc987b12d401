package org.wisard4j.memory;

import org.wisard4j.bits.BitMatrix;
import org.wisard4j.mapping.AddressKernel;
import org.wisard4j.mapping.Addresses;

/** The cells that a run of rows addresses in one bank. For one thread, and valid until the bank changes. */
public final class Lookup {
    private final Bank bank;
    private final boolean ignoreZero;
    private final int rams;
    private final boolean fewIds;
    private final CountCells[] pools;
    private final Tally tally;
    private final long[] entries;

    /** RAM {@code r}'s cell for row {@code i} is at {@code r * step + i}. */
    private final int[] cells;

    private final int[] masks;
    private final int step;

    /** A look-up for runs of up to {@code maxRows} rows. With {@code ignoreZero}, address 0 seems empty. */
    public Lookup(Bank bank, int maxRows, boolean ignoreZero) {
        this.bank = bank;
        this.ignoreZero = ignoreZero;
        this.rams = bank.mapping().rams();
        this.fewIds = bank.ids() <= CountCells.FEW_IDS;
        this.pools = new CountCells[rams];
        this.tally = new Tally(bank.ids());
        this.entries = new long[bank.ids()];
        // A step of a power of two would put all of a row's cells in one set of the cache.
        this.step = maxRows < 256 ? maxRows : maxRows + 16;
        this.cells = new int[Math.multiplyExact(rams, step)];
        this.masks = new int[fewIds ? cells.length : 0];
        for (int ram = 0; ram < rams; ram++) {
            pools[ram] = bank.table(ram).cells();
        }
    }

    /** Looks up one row, as row 0 of the run. */
    public void find(byte[] row) {
        for (int ram = 0; ram < rams; ram++) {
            long address = Addresses.of(bank.mapping(), ram, row, bank.base());
            cells[ram * step] = ignoreZero && address == 0 ? 0 : bank.table(ram).find(address);
        }
        for (int ram = 0; fewIds && ram < rams; ram++) {
            masks[ram * step] = pools[ram].mask(cells[ram * step]);
        }
    }

    /** Looks up a run of rows that starts at a multiple of 64. */
    public void find(BitMatrix rows, int firstRow, int count, AddressKernel kernel) {
        for (int ram = 0; ram < rams; ram++) {
            long[] addresses = kernel.compute(bank.mapping(), ram, rows, firstRow, count);
            bank.table(ram).findAll(addresses, count, cells, ram * step);
            if (ignoreZero) {
                hideZeros(addresses, count, ram * step);
            }
            if (fewIds) {
                findMasks(pools[ram], ram * step, ram * step + count);
            }
        }
    }

    private void hideZeros(long[] addresses, int count, int at) {
        for (int i = 0; i < count; i++) {
            cells[at + i] = addresses[i] == 0 ? 0 : cells[at + i];
        }
    }

    private void findMasks(CountCells pool, int from, int to) {
        for (int at = from; at < to; at++) {
            masks[at] = pool.mask(cells[at]);
        }
    }

    /** The scores at level 0 for one row of the run, valid until the next call. */
    public Tally tally(int row) {
        if (fewIds) {
            tally.setFromMasks(masks, row, step, rams, bank.ids());
        } else {
            tally.clear();
            for (int ram = 0; ram < rams; ram++) {
                pools[ram].vote(cells[ram * step + row], tally);
            }
            tally.flush();
        }
        return tally;
    }

    /** Writes one discriminator's count in each RAM. */
    public void counts(int row, int id, int[] out) {
        for (int ram = 0; ram < rams; ram++) {
            out[ram] = pools[ram].count(cells[ram * step + row], id);
        }
    }

    /** Adds, for each RAM, the counts of all discriminators. */
    public void addTotals(int row, long[] totals) {
        for (int ram = 0; ram < rams; ram++) {
            int found = pools[ram].entries(cells[ram * step + row], entries);
            for (int i = 0; i < found; i++) {
                totals[ram] += CountCells.countOf(entries[i]);
            }
        }
    }
}
