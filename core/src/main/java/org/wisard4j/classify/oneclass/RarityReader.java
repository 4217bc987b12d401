package org.wisard4j.classify.oneclass;

import java.util.Arrays;
import org.wisard4j.classify.store.DiscriminatorSlot;
import org.wisard4j.internal.util.Hashes;
import org.wisard4j.mapping.address.Addresses;

/**
 * Adds one chain's rarities to the scores of many rows. Normal rows meet the same few cells again and again, so the sum
 * for an address of the chain's last RAM is cached, in one slot that any other address may take over. For one thread.
 */
final class RarityReader {
    /** More slots are taken over less often, but do not stay in the processor's cache. */
    private static final int MOST_SLOTS = 4096;

    private final DiscriminatorSlot cells;
    private final Rarity.Curve[] curves;
    private final double[] weights;
    private final long[] addresses;

    /** For each slot, the sum with the counts as they are, and then with one row less; NaN if a cell has none to give. */
    private final double[] sums;

    private final double[] asCounted;
    private final double[] leftOut;
    private final int shift;

    /** For runs of up to {@code rows} rows. */
    RarityReader(DiscriminatorSlot cells, Rarity.Curve[] curves, double[] weights, int rows) {
        this.cells = cells;
        this.curves = curves;
        this.weights = weights;
        int slots = Math.min(MOST_SLOTS, 2 * Integer.highestOneBit(Math.max(1, rows)));
        this.addresses = new long[slots];
        this.sums = new double[2 * slots];
        this.asCounted = new double[rows];
        this.leftOut = new double[rows];
        this.shift = Long.numberOfLeadingZeros(slots - 1);
    }

    /** For rows with these addresses in the chain's last RAM. */
    void addChain(int firstRam, int lastRam, long[] finest, int rows) {
        // Address 0 belongs in the first slot, so in any other it marks that slot as empty.
        Arrays.fill(addresses, 0);
        fill(0, firstRam, lastRam, 0);
        for (int row = 0; row < rows; row++) {
            long address = finest[row];
            int slot = (int) ((address * Hashes.GOLDEN) >>> shift);
            if (addresses[slot] != address) {
                fill(slot, firstRam, lastRam, address);
            }
            asCounted[row] += sums[2 * slot];
            leftOut[row] += sums[2 * slot + 1];
        }
    }

    /** Writes the scores of the run's rows from {@code first} on, and is ready for the next run. */
    void finish(int rows, double[] scores, int first) {
        for (int row = 0; row < rows; row++) {
            scores[first + row] = Double.isNaN(leftOut[row]) ? asCounted[row] : leftOut[row];
        }
        Arrays.fill(asCounted, 0);
        Arrays.fill(leftOut, 0);
    }

    private void fill(int slot, int firstRam, int lastRam, long finest) {
        double sum = 0;
        double sumWithout = 0;
        for (int ram = firstRam; ram <= lastRam; ram++) {
            long address = Addresses.prefix(finest, cells.bank.mapping().tupleSize(ram));
            int count = cells.bank.table(ram).count(address, cells.id);
            sum += weights[ram] * curves[ram].at(count);
            sumWithout += count == 0 ? Double.NaN : weights[ram] * curves[ram].at(count - 1);
        }
        addresses[slot] = finest;
        sums[2 * slot] = sum;
        sums[2 * slot + 1] = sumWithout;
    }
}
