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

    long[] sortedAddresses() {
        return index.sortedAddresses();
    }

    /** Makes room for more addresses. Filling a small table in a large one's slot order would pile up its probes. */
    void reserve(int more) {
        if (index.room() < more) {
            index.resize((long) index.size() + more);
        }
    }

    CountCells cells() {
        return cells;
    }

    int find(long address) {
        return index.get(address);
    }

    int peek(long address) {
        return index.peek(address);
    }

    /** Writes the cell of each address to {@code found} and, where that is not empty, its mask to {@code masks}. */
    void findAll(long[] addresses, int count, int[] found, int[] masks, int at, Scratch scratch) {
        scratch.prefetched = index.prefetch(count) + (masks.length > 0 ? cells.prefetch(count) : 0);
        for (int from = 0; from < count; from += Scratch.STEP) {
            int to = Math.min(count, from + Scratch.STEP);
            index.findSlots(addresses, from, to, scratch.slots, scratch.pending);
            readCells(scratch.slots, from, to, found, masks, at);
        }
    }

    private void readCells(int[] slots, int from, int to, int[] found, int[] masks, int at) {
        CountCells pool = cells;
        for (int i = from; i < to; i++) {
            int cell = index.valueAt(slots[i]);
            found[at + i] = cell;
            if (masks.length > 0) {
                masks[at + i] = pool.mask(cell);
            }
        }
    }

    /**
     * Learns a run of a batch: address {@code i} for {@code ids[firstRow + i]}.
     *
     * @param sizeBefore {@link #addresses} before the batch
     */
    void learn(long[] addresses, int count, int[] ids, int firstRow, int sizeBefore, Scratch scratch) {
        if (firstRow == 0) {
            scratch.prefetched = index.prefetch(ids.length) + cells.prefetch(ids.length);
        }
        for (int done = 0; done < count; ) {
            if (index.room() < Math.min(Math.min(count - done, Scratch.STEP), 1 + index.size() / 32)) {
                index.resize(expectedSize(sizeBefore, firstRow + done, ids.length));
            }
            int end = done + Math.min(Math.min(count - done, Scratch.STEP), index.room());
            index.findSlots(addresses, done, end, scratch.slots, scratch.pending);
            int left = learnDense(scratch.slots, done, end, ids, firstRow, scratch.pending);
            left = learnSingles(addresses, scratch.slots, left, ids, firstRow, scratch.pending);
            learnTheRest(addresses, scratch.slots, left, ids, firstRow, scratch.pending);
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

    // A cell's form cannot be predicted, so each form has a loop without branches that lists the rows it leaves.

    private int learnDense(int[] slots, int from, int to, int[] ids, int firstRow, int[] pending) {
        CountCells pool = cells;
        int left = 0;
        for (int i = from; i < to; i++) {
            pending[left] = i;
            left += 1 - pool.incrementIfDense(index.valueAt(slots[i]), ids[firstRow + i]);
        }
        return left;
    }

    private int learnSingles(long[] addresses, int[] slots, int count, int[] ids, int firstRow, int[] pending) {
        int left = 0;
        for (int k = 0; k < count; k++) {
            int i = pending[k];
            int slot = index.slotFrom(slots[i], addresses[i]);
            int cell = index.valueAt(slot);
            int single = CountCells.incrementSingle(cell, ids[firstRow + i]);
            int refused = single >> 31;
            index.putAt(slot, addresses[i], (single & ~refused) | (cell & refused));
            slots[i] = slot;
            pending[left] = i;
            left -= refused;
        }
        return left;
    }

    private void learnTheRest(long[] addresses, int[] slots, int count, int[] ids, int firstRow, int[] pending) {
        for (int k = 0; k < count; k++) {
            int i = pending[k];
            index.putAt(slots[i], addresses[i], cells.add(index.valueAt(slots[i]), ids[firstRow + i], 1));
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
        reserve(other.addresses());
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
