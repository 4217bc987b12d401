package org.wisard4j.memory.counts;

import java.util.Arrays;
import org.wisard4j.internal.format.BitInput;
import org.wisard4j.internal.format.BitOutput;
import org.wisard4j.internal.format.ModelInput;
import org.wisard4j.internal.format.ModelOutput;
import org.wisard4j.internal.util.Workers;
import org.wisard4j.mapping.address.Addresses;

/**
 * Writes and reads a bank whose counts are all 0 or 1. A RAM takes one bit a cell, or less where a list of the cells
 * that are set is shorter.
 */
public final class FrozenCodec {
    /** A RAM with longer addresses is always listed. */
    private static final int MOST_DENSE_BITS = 24;

    private final CountTable table;
    private final int addressBits;
    private final int classes;

    private FrozenCodec(CountBank bank, int ram, int classes) {
        this.table = bank.table(ram);
        this.addressBits = Addresses.bitLength(bank.mapping().tupleSize(ram), bank.base());
        this.classes = classes;
    }

    /** Sets in an empty bank, where id {@code i} is {@code idsThere[i]}, the cells with a count above the level. */
    public static void copy(CountBank source, int level, CountBank target, int[] idsThere, int threads) {
        Workers.forEach(threads, source.mapping().rams(), ram -> {
            CountTable table = target.table(ram);
            int[] kept = {0};
            source.table(ram).forEach((address, id, count) -> kept[0] += count > level ? 1 : 0);
            table.reserve(Math.min(kept[0], source.table(ram).addresses()));
            source.table(ram).forEach((address, id, count) -> table.add(address, idsThere[id], count > level ? 1 : 0));
            table.settle(Integer.MAX_VALUE);
        });
    }

    /** Writes a bank whose ids are those from 0 up to {@code ids}. */
    public static void write(ModelOutput out, CountBank bank, int ids) {
        out.writeBlocks(bank.mapping().rams(), (block, ram) -> new FrozenCodec(bank, ram, ids).write(block));
    }

    public static void read(ModelInput in, CountBank bank, int ids) {
        bank.reserveIds(ids);
        in.readBlocks(
                bank.mapping().rams(),
                (block, ram) -> new FrozenCodec(bank, ram, ids).read(new BitInput(block.readBytes())));
    }

    private void write(ModelOutput out) {
        byte[] listed = listed();
        boolean dense = addressBits <= MOST_DENSE_BITS && ((long) classes << addressBits) / Byte.SIZE < listed.length;
        out.writeBytes(dense ? dense() : listed);
    }

    private byte[] dense() {
        BitOutput bits = new BitOutput();
        bits.writeFlag(true);
        for (long address = 0; address < 1L << addressBits; address++) {
            for (int id = 0; id < classes; id++) {
                bits.write(table.count(address, id), 1);
            }
        }
        return bits.toByteArray();
    }

    private byte[] listed() {
        long[] addresses = table.sortedAddresses();
        BitOutput bits = new BitOutput();
        bits.writeFlag(false);
        bits.writeSmall(addresses.length);
        writeRising(bits, addresses, 0, addresses.length, 0, largestAddress());
        long[] entries = new long[table.cells().ids()];
        int[] before = {};
        for (long address : addresses) {
            int[] ids = new int[table.cells().entries(table.find(address), entries)];
            Arrays.setAll(ids, i -> CountCells.idOf(entries[i]));
            Arrays.sort(ids);
            // Addresses that are close come from rows that are alike, and so mostly from the same classes.
            bits.writeFlag(Arrays.equals(ids, before));
            if (!Arrays.equals(ids, before)) {
                bits.writeSmall(ids.length - 1);
                writeRising(bits, Arrays.stream(ids).asLongStream().toArray(), 0, ids.length, 0, classes - 1);
            }
            before = ids;
        }
        return bits.toByteArray();
    }

    private void read(BitInput bits) {
        if (bits.readFlag()) {
            ModelInput.require(addressBits <= MOST_DENSE_BITS, "a RAM is too large to be dense");
            for (long cell = 0; cell < (long) classes << addressBits; cell++) {
                table.add(cell / classes, (int) (cell % classes), (int) bits.read(1));
            }
            return;
        }
        long[] addresses = new long[bits.readSmall((int) Math.min(Integer.MAX_VALUE - 8, bits.bitsLeft()))];
        readRising(bits, addresses, 0, addresses.length, 0, largestAddress());
        table.reserve(addresses.length);
        long[] ids = {};
        for (long address : addresses) {
            if (!bits.readFlag()) {
                ids = new long[bits.readSmall(classes - 1) + 1];
                readRising(bits, ids, 0, ids.length, 0, classes - 1);
            }
            for (long id : ids) {
                table.add(address, (int) id, 1);
            }
        }
    }

    private long largestAddress() {
        return -1L >>> (Long.SIZE - addressBits);
    }

    /**
     * Binary interpolative coding of rising, unsigned numbers from {@code low} to {@code high}: the middle one in as
     * many bits as its possible range needs, then each half within what that leaves. Clusters come cheap.
     */
    private static void writeRising(BitOutput bits, long[] values, int from, int to, long low, long high) {
        if (from < to) {
            int middle = (from + to) >>> 1;
            bits.write(values[middle] - low - (middle - from), BitOutput.bitsFor(high - low - (to - from - 1)));
            writeRising(bits, values, from, middle, low, values[middle] - 1);
            writeRising(bits, values, middle + 1, to, values[middle] + 1, high);
        }
    }

    private static void readRising(BitInput bits, long[] values, int from, int to, long low, long high) {
        if (from < to) {
            int middle = (from + to) >>> 1;
            long slack = high - low - (to - from - 1);
            long offset = bits.read(BitOutput.bitsFor(slack));
            ModelInput.require(
                    Long.compareUnsigned(slack, high - low) <= 0 && Long.compareUnsigned(offset, slack) <= 0,
                    "a cell is out of range");
            values[middle] = low + (middle - from) + offset;
            readRising(bits, values, from, middle, low, values[middle] - 1);
            readRising(bits, values, middle + 1, to, values[middle] + 1, high);
        }
    }
}
