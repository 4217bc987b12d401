package org.wisard4j.classify.grow;

import java.util.Arrays;
import java.util.List;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.classify.store.DiscriminatorSlot;
import org.wisard4j.internal.util.Hashes;
import org.wisard4j.mapping.address.AddressKernel;
import org.wisard4j.memory.counts.CountBank;
import org.wisard4j.model.Similarity;

/**
 * A dense copy of just the cells that some rows address in a bank, so that reading and changing them takes no look-up.
 * A cell has a count for each of a few discriminators, its <em>lanes</em>.
 */
final class DenseCellCache {
    private final int rams;
    private final int lanes;

    /** At {@code row * rams + ram}: where the cell starts among the counts. */
    private final int[] cells;

    private int[] counts = {};

    /** The first lanes start with the counts of these members of the bank, and the others empty. */
    DenseCellCache(CountBank bank, BitMatrix rows, List<DiscriminatorSlot> members, int lanes) {
        this.rams = bank.mapping().rams();
        this.lanes = lanes;
        this.cells = new int[Math.multiplyExact(rows.rows(), rams)];
        AddressKernel kernel = new AddressKernel(Math.min(rows.rows(), AddressKernel.RUN), bank.base());
        Numbering numbering = new Numbering(rows.rows());
        for (int ram = 0, start = 0; ram < rams; ram++) {
            numbering.clear();
            for (int first = 0; first < rows.rows(); first += AddressKernel.RUN) {
                int count = Math.min(AddressKernel.RUN, rows.rows() - first);
                place(
                        numbering,
                        kernel.compute(bank.mapping(), ram, rows, first, count),
                        count,
                        first * rams + ram,
                        start);
            }
            int end = start + numbering.size * lanes;
            if (end > counts.length) {
                long expected = (long) end * rams / (ram + 1) * 5 / 4;
                counts = Arrays.copyOf(counts, (int) Math.min((long) cells.length * lanes, expected));
            }
            for (int lane = 0; lane < members.size(); lane++) {
                copy(members.get(lane), ram, numbering, start + lane);
            }
            start = end;
        }
    }

    private void place(Numbering numbering, long[] addresses, int count, int firstCell, int start) {
        for (int i = 0; i < count; i++) {
            cells[firstCell + i * rams] = start + numbering.of(addresses[i]) * lanes;
        }
    }

    private void copy(DiscriminatorSlot member, int ram, Numbering numbering, int start) {
        for (int cell = 0; member.rows > 0 && cell < numbering.size; cell++) {
            counts[start + cell * lanes] = member.bank.table(ram).count(numbering.addresses[cell + 1], member.id);
        }
    }

    double similarity(int row, int lane, Similarity rule) {
        int known = 0;
        long sum = 0;
        int largest = 0;
        for (int at = row * rams; at < (row + 1) * rams; at++) {
            int count = counts[cells[at] + lane];
            known += -count >>> (Integer.SIZE - 1);
            sum += count;
            largest = Math.max(largest, count);
        }
        return rule.of(known, sum, largest, rams);
    }

    void learn(int row, int lane) {
        for (int at = row * rams; at < (row + 1) * rams; at++) {
            counts[cells[at] + lane]++;
        }
    }

    /** Numbers distinct addresses from 0 as they come, in a table sparse enough that few probes clash. */
    private static final class Numbering {
        /** The address of each number, one place up. The slots hold those places. */
        final long[] addresses;

        private final int[] slots;
        int size;

        Numbering(int most) {
            addresses = new long[most + 1];
            slots = new int[Integer.highestOneBit(most) * 4];
        }

        void clear() {
            Arrays.fill(slots, 0);
            size = 0;
        }

        int of(long address) {
            int last = slots.length - 1;
            int slot = (int) ((address * Hashes.GOLDEN) >>> Long.numberOfLeadingZeros(last));
            // A free slot leads to this stand-in, which ends the probe as a hit does, with one test for both.
            addresses[0] = address;
            while (addresses[slots[slot]] != address) {
                slot = (slot + 1) & last;
            }
            int free = (slots[slot] - 1) >>> (Integer.SIZE - 1);
            size += free;
            int place = slots[slot] + free * size;
            slots[slot] = place;
            addresses[place] = address;
            return place - 1;
        }
    }
}
