package org.wisard4j.memory;

import java.util.Arrays;
import org.wisard4j.format.ModelInput;
import org.wisard4j.format.ModelOutput;

/** One RAM for all the discriminators of a {@link Bank}: a single look-up finds every count at an address. */
public final class CountTable {
    /** The rows of a batch that are learned before the table's final size is guessed. */
    private static final int FIRST_ROWS = 1024;

    private final AddressIndex index;
    private CountCells cells = new CountCells(1);

    CountTable(int addressBits) {
        index = new AddressIndex(addressBits);
    }

    /** Receives one discriminator's count at one address. */
    @FunctionalInterface
    public interface Visitor {
        void visit(long address, int id, int count);
    }

    public boolean accepts(long address) {
        return index.accepts(address);
    }

    public int count(long address, int id) {
        return cells.count(index.get(address), id);
    }

    /** Changes one count. The caller keeps it from 0 to {@link Integer#MAX_VALUE}. */
    public void add(long address, int id, int amount) {
        if (amount != 0) {
            index.put(address, cells.add(index.get(address), id, amount));
            compactIfWasteful();
        }
    }

    /** Visits every count above 0, in no particular order. */
    public void forEach(Visitor visitor) {
        long[] entries = new long[cells.ids()];
        for (int slot = 0; slot < index.slots(); slot++) {
            int found = cells.entries(index.valueAt(slot), entries);
            for (int i = 0; i < found; i++) {
                visitor.visit(index.addressAt(slot), CountCells.idOf(entries[i]), CountCells.countOf(entries[i]));
            }
        }
    }

    /** How many addresses hold a count. */
    public int addresses() {
        return index.size();
    }

    CountCells cells() {
        return cells;
    }

    int find(long address) {
        return index.get(address);
    }

    /** Finds the cell of each address, and writes it from {@code at} on. */
    void findAll(long[] addresses, int count, int[] found, int at) {
        for (int i = 0; i < count; i++) {
            found[at + i] = index.get(addresses[i]);
        }
    }

    /**
     * Learns a run of a batch: address {@code i} for {@code ids[firstRow + i]}.
     *
     * @param sizeBefore {@link #addresses} before the batch
     * @param deferred scratch space for the run
     */
    void learn(long[] addresses, int count, int[] ids, int firstRow, int sizeBefore, long[] deferred) {
        for (int done = 0; done < count; ) {
            if (index.room() < Math.min(count - done, 1 + index.size() / 32)) {
                index.resize(expectedSize(sizeBefore, firstRow + done, ids.length));
            }
            int end = done + Math.min(count - done, index.room());
            int waiting = learnSingles(addresses, done, end, ids, firstRow, deferred);
            learnShared(deferred, waiting, ids);
            done = end;
        }
    }

    /**
     * Growing is the largest cost of training, so a batch grows the table to about its final size at once. New
     * addresses thin out as rows arrive, roughly by a power law.
     */
    private long expectedSize(int sizeBefore, int rowsDone, int rows) {
        long least = index.size() + index.size() / 8L + 1;
        if (rowsDone < FIRST_ROWS / 2) {
            return Math.max(least, index.size() + Math.min(rows - rowsDone, FIRST_ROWS));
        }
        double added = index.size() - sizeBefore;
        double exponent = 0.55 + 0.45 * added / rowsDone;
        double growth = Math.min(rows, 64.0 * rowsDone) / rowsDone;
        return Math.max(least, sizeBefore + (long) (0.85 * added * Math.pow(growth, exponent)));
    }

    /**
     * Counts the rows whose cell is new or their own, and lists the others as {@code slot << 32 | row}. Which of the
     * two a row is cannot be predicted, so neither takes a branch.
     */
    private int learnSingles(long[] addresses, int from, int to, int[] ids, int firstRow, long[] deferred) {
        int waiting = 0;
        for (int i = from; i < to; i++) {
            long address = addresses[i];
            int slot = index.slotOf(address);
            int cell = index.valueAt(slot);
            int single = CountCells.incrementSingle(cell, ids[firstRow + i]);
            int shared = single >> 31;
            index.putAt(slot, address, (single & ~shared) | (cell & shared));
            deferred[waiting] = (long) slot << Integer.SIZE | (firstRow + i);
            waiting -= shared;
        }
        return waiting;
    }

    private void learnShared(long[] deferred, int count, int[] ids) {
        CountCells pool = cells;
        for (int i = 0; i < count; i++) {
            int slot = (int) (deferred[i] >>> Integer.SIZE);
            int id = ids[(int) deferred[i]];
            int cell = index.valueAt(slot);
            if (CountCells.isDense(cell)) {
                pool.incrementDense(cell, id);
            } else {
                index.putAt(slot, index.addressAt(slot), pool.add(cell, id, 1));
            }
        }
    }

    /** Ends a batch of {@code rows}, giving back spare room where the batch was large enough to pay for that. */
    void settle(int rows) {
        if (rows >= index.size()) {
            if (index.slots() > 3L * index.size() + 256) {
                index.resize(index.size());
            }
            cells.trim();
        }
        compactIfWasteful();
    }

    /** Makes room for ids from 0 up to {@code ids}. */
    void widen(int ids) {
        CountCells wider = new CountCells(ids);
        long[] entries = new long[cells.ids()];
        for (int slot = 0; slot < index.slots(); slot++) {
            if (index.valueAt(slot) < 0) {
                int found = cells.entries(index.valueAt(slot), entries);
                index.putAt(slot, index.addressAt(slot), cellOf(wider, entries, found));
            }
        }
        cells = wider;
    }

    private void compactIfWasteful() {
        if (cells.isWasteful() && cells.wasted() > index.slots() / 8) {
            widen(cells.ids());
        }
    }

    private static int cellOf(CountCells pool, long[] entries, int count) {
        int cell = count > 1 ? pool.allocate(count) : 0;
        for (int i = 0; i < count; i++) {
            cell = pool.add(cell, CountCells.idOf(entries[i]), CountCells.countOf(entries[i]));
        }
        return cell;
    }

    /** Adds every count of {@code other}, whose id {@code i} is {@code ids[i]} here. */
    void addAll(CountTable other, int[] ids) {
        // Filling a small table in a large one's slot order would pile all entries into one run of probes.
        if (index.room() < other.addresses()) {
            index.resize((long) index.size() + other.addresses());
        }
        other.forEach((address, id, count) -> add(address, ids[id], count));
    }

    /** Writes the cells in address order, with id {@code i} as {@code numbers[i]}. */
    void write(ModelOutput out, int[] numbers) {
        long[] addresses = index.sortedAddresses();
        long[] entries = new long[cells.ids()];
        out.writeNumber(addresses.length);
        long previous = 0;
        for (long address : addresses) {
            out.writeNumber(address - previous);
            writeCell(out, index.get(address), numbers, entries);
            previous = address;
        }
    }

    private void writeCell(ModelOutput out, int cell, int[] numbers, long[] entries) {
        int found = cells.entries(cell, entries);
        for (int i = 0; i < found; i++) {
            entries[i] = CountCells.entry(numbers[CountCells.idOf(entries[i])], CountCells.countOf(entries[i]));
        }
        if (found > 1) {
            Arrays.sort(entries, 0, found);
        }
        for (int i = 0; i < found; i++) {
            int count = CountCells.countOf(entries[i]);
            out.writeNumber(CountCells.idOf(entries[i]) << 2 | (count > 1 ? 2 : 0) | (i + 1 < found ? 1 : 0));
            if (count > 1) {
                out.writeNumber(count);
            }
        }
    }

    /** Fills an empty table, whose discriminator {@code i} has no count above {@code maxCounts[i]}. */
    void read(ModelInput in, int[] maxCounts) {
        int count = in.readCount(2);
        index.resize(count);
        long[] entries = new long[maxCounts.length];
        long address = 0;
        for (int i = 0; i < count; i++) {
            long previous = address;
            address += in.readNumber();
            ModelInput.require(
                    index.accepts(address) && (i == 0 || Long.compareUnsigned(address, previous) > 0),
                    "an address is out of range or order");
            index.putAt(index.slotOf(address), address, readCell(in, maxCounts, entries));
        }
        cells.trim();
    }

    private int readCell(ModelInput in, int[] maxCounts, long[] entries) {
        int found = 0;
        int previous = -1;
        int head;
        do {
            head = in.readInt(maxCounts.length * 4 - 1);
            int id = head >>> 2;
            int count = (head & 2) == 0 ? 1 : in.readInt(Integer.MAX_VALUE);
            ModelInput.require(
                    id > previous && count > 0 && count <= maxCounts[id], "a count is out of range or order");
            entries[found++] = CountCells.entry(id, count);
            previous = id;
        } while ((head & 1) != 0);
        return cellOf(cells, entries, found);
    }

    long sizeInBytes() {
        return 24 + index.sizeInBytes() + cells.sizeInBytes();
    }
}
