package org.wisard4j.memory.counts;

import java.util.Arrays;
import org.wisard4j.internal.format.ModelInput;
import org.wisard4j.internal.format.ModelOutput;

/** A {@link CountTable} in the model file. */
final class CountCodec {
    /** The flags below the discriminator's number at the head of an entry. */
    private static final int ANOTHER_FOLLOWS = 1;

    private static final int HAS_COUNT = 2;
    private static final int FLAG_BITS = 2;

    private CountCodec() {}

    /** Writes the cells in address order, with id {@code i} as {@code numbers[i]}. */
    static void write(ModelOutput out, CountTable table, int[] numbers) {
        long[] addresses = table.sortedAddresses();
        int[] cells = table.findAll(addresses);
        long[] entries = new long[numbers.length];
        out.writeNumber(addresses.length);
        for (int i = 0; i < addresses.length; i++) {
            out.writeNumber(addresses[i] - (i == 0 ? 0 : addresses[i - 1]));
            writeCell(out, entries, table.cells().entries(cells[i], entries), numbers);
        }
    }

    private static void writeCell(ModelOutput out, long[] entries, int found, int[] numbers) {
        boolean sorted = true;
        for (int i = 0; i < found; i++) {
            entries[i] = CountCells.entry(numbers[CountCells.idOf(entries[i])], CountCells.countOf(entries[i]));
            sorted &= i == 0 || entries[i - 1] < entries[i];
        }
        if (!sorted) {
            Arrays.sort(entries, 0, found);
        }
        for (int i = 0; i < found; i++) {
            int count = CountCells.countOf(entries[i]);
            int flags = (count > 1 ? HAS_COUNT : 0) | (i + 1 < found ? ANOTHER_FOLLOWS : 0);
            out.writeNumber(CountCells.idOf(entries[i]) << FLAG_BITS | flags);
            if (count > 1) {
                out.writeNumber(count);
            }
        }
    }

    /** Fills an empty table, whose discriminator {@code i} has no count above {@code maxCounts[i]}. */
    static void read(ModelInput in, CountTable table, int[] maxCounts) {
        int count = in.readCount(2);
        table.reserve(count);
        long[] entries = new long[maxCounts.length];
        long address = 0;
        for (int i = 0; i < count; i++) {
            long previous = address;
            address += in.readNumber();
            ModelInput.require(
                    table.accepts(address) && (i == 0 || Long.compareUnsigned(address, previous) > 0),
                    "an address is out of range or order");
            table.put(address, entries, readCell(in, maxCounts, entries));
        }
        table.cells().trim();
    }

    private static int readCell(ModelInput in, int[] maxCounts, long[] entries) {
        int found = 0;
        int previous = -1;
        int head;
        do {
            head = in.readInt((maxCounts.length << FLAG_BITS) - 1);
            int id = head >>> FLAG_BITS;
            int count = (head & HAS_COUNT) == 0 ? 1 : in.readInt(Integer.MAX_VALUE);
            ModelInput.require(
                    id > previous && count > 0 && count <= maxCounts[id], "a count is out of range or order");
            entries[found++] = CountCells.entry(id, count);
            previous = id;
        } while ((head & ANOTHER_FOLLOWS) != 0);
        return found;
    }
}
