package org.wisard4j.memory.counts;

import org.jspecify.annotations.Nullable;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.mapping.address.AddressKernel;
import org.wisard4j.mapping.address.Addresses;
import org.wisard4j.memory.index.ProbeBuffers;

/** The cells that a run of rows addresses in one bank. For one thread, and valid until the bank changes. */
public final class CountLookup {
    /** Bounds the scratch space of {@link #allCounts}. */
    private static final int MOST_COUNTS = 1 << 21;

    private final CountBank bank;
    private final boolean ignoreZero;
    private final int rams;
    private final boolean fewIds;
    private final CountCells[] pools;
    private final VoteCounter tally;

    private final long[] addressesOfRow;
    private final ProbeBuffers scratch;

    /** RAM {@code r}'s cell for row {@code i} is at {@code r * step + i}. */
    private final int[] cells;

    private final int[] masks;
    private final int step;

    private @Nullable RowCounts all;
    private boolean allAreRead;

    /** A look-up for runs of up to {@code maxRows} rows. With {@code ignoreZero}, address 0 seems empty. */
    public CountLookup(CountBank bank, int maxRows, boolean ignoreZero) {
        this.bank = bank;
        this.ignoreZero = ignoreZero;
        this.rams = bank.mapping().rams();
        this.fewIds = bank.ids() <= CountCells.FEW_IDS;
        this.pools = new CountCells[rams];
        this.tally = new VoteCounter(bank.ids());

        this.addressesOfRow = new long[rams];
        this.scratch = new ProbeBuffers(maxRows);
        // A step of a power of two would put all of a row's cells in one set of the cache.
        this.step = maxRows < 256 ? maxRows : maxRows + 16;
        this.cells = new int[Math.multiplyExact(rams, step)];
        this.masks = new int[fewIds ? cells.length : 0];
        for (int ram = 0; ram < rams; ram++) {
            pools[ram] = bank.table(ram).cells();
        }
    }

    /** Looks up one row, as row 0 of the run. Short loops let the cache misses of different RAMs overlap. */
    public void find(byte[] row) {
        for (int ram = 0; ram < rams; ram++) {
            addressesOfRow[ram] = Addresses.of(bank.mapping(), ram, row, bank.base());
        }
        for (int ram = 0; ram < rams; ram++) {
            cells[ram * step] = bank.table(ram).peek(addressesOfRow[ram]);
        }
        for (int ram = 0; ram < rams; ram++) {
            long address = addressesOfRow[ram];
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
            bank.table(ram).findAll(addresses, count, cells, masks, ram * step, scratch);
            if (ignoreZero) {
                hideZeros(addresses, count, cells, ram * step);
                hideZeros(addresses, fewIds ? count : 0, masks, ram * step);
            }
        }
    }

    private static void hideZeros(long[] addresses, int count, int[] values, int at) {
        for (int i = 0; i < count; i++) {
            values[at + i] = addresses[i] == 0 ? 0 : values[at + i];
        }
    }

    /** Turns to one row of the run, and gives its scores at level 0, which are valid until the next call. */
    public VoteCounter tally(int row) {
        allAreRead = false;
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

    /** Writes one discriminator's count in each RAM, for the row that was last tallied. */
    public void counts(int row, int id, int[] out) {
        if (allAreRead) {
            allCounts(row).copy(id, out);
            return;
        }
        for (int ram = 0; ram < rams; ram++) {
            out[ram] = pools[ram].count(cells[ram * step + row], id);
        }
    }

    /** Whether {@link #allCounts} is quicker than {@link #counts} for this many discriminators. */
    public boolean paysToReadAll(int wanted) {
        return wanted >= 4 + bank.ids() / 32 && (long) rams * bank.ids() <= MOST_COUNTS;
    }

    /** The counts of all discriminators for the row that was last tallied. */
    public RowCounts allCounts(int row) {
        if (all == null) {
            all = new RowCounts(rams, bank.ids());
        }
        if (!allAreRead) {
            all.read(pools, cells, row, step);
            allAreRead = true;
        }
        return all;
    }

    /** Adds, for each RAM, the counts of all discriminators. */
    public void addTotals(int row, long[] totals) {
        for (int ram = 0; ram < rams; ram++) {
            totals[ram] += pools[ram].total(cells[ram * step + row]);
        }
    }
}
