package org.wisard4j.memory.counts;

import org.wisard4j.memory.RamCells;
import org.wisard4j.memory.index.AddressIndex;
import org.wisard4j.memory.index.ProbeBuffers;

/** One RAM for all the discriminators of a {@link CountBank}: a single look-up finds every count at an address. */
public final class CountTable {
    /** The entries of a batch that are learned before the table's final size is guessed. */
    private static final int FIRST_ENTRIES = 1024;

    private static final int[] NO_MASKS = {};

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
        int slot = index.slotOf(address);
        int cell = index.valueAt(slot);
        if (cell != 0 && amount != 0) {
            index.replaceAt(slot, address, cells.add(cell, id, amount));
            compactIfWasteful();
        } else if (amount != 0) {
            index.put(address, cells.add(cell, id, amount));
        }
    }

    /** Visits every count above 0, in no particular order. */
    public void forEach(Visitor visitor) {
        CountEntries all = entries();
        for (int i = 0; i < all.size; i++) {
            visitor.visit(all.addresses[i], all.ids[i], all.rows[i]);
        }
    }

    /** Every count above 0, in no particular order. */
    CountEntries entries() {
        int[] slots = index.takenSlots();
        int total = 0;
        for (int slot : slots) {
            total += cells.size(index.valueAt(slot));
        }
        CountEntries all = new CountEntries(total);
        int[] pooled = new int[slots.length + 1];
        int left = listSingles(slots, all, pooled);
        long[] found = new long[cells.ids()];
        for (int k = 0; k < left; k++) {
            all.add(index.addressAt(pooled[k]), found, cells.entries(index.valueAt(pooled[k]), found));
        }
        all.expected = all.size;
        return all;
    }

    /** Takes no branch on a cell's form: what it writes for a pooled cell is overwritten. Returns how many those are. */
    private int listSingles(int[] slots, CountEntries all, int[] pooled) {
        int left = 0;
        for (int i = 0; i < slots.length; i++) {
            int cell = index.valueAt(slots[i]);
            all.set(i - left, index.addressAt(slots[i]), CountCells.idOfSingle(cell), CountCells.countOfSingle(cell));
            pooled[left] = slots[i];
            left += cell >>> 31;
        }
        all.size = slots.length - left;
        return left;
    }

    /** Each id's counts above 0, by address in unsigned order. */
    public RamCells[] sortedCells() {
        long[] addresses = index.sortedAddresses();
        int[] found = findAll(addresses);
        int total = 0;
        for (int cell : found) {
            total += cells.size(cell);
        }
        CountEntries all = new CountEntries(total);
        long[] own = new long[cells.ids()];
        for (int k = 0; k < found.length; k++) {
            all.add(addresses[k], own, cells.entries(found[k], own));
        }
        return all.byId(cells.ids());
    }

    /** Adds counts above 0 at addresses that the table accepts. The caller keeps the sums in range. */
    public void addAll(RamCells more, int id) {
        reserve(more.size());
        learn(CountEntries.of(more, id), addresses(), new ProbeBuffers(more.size()));
    }

    /** How many addresses hold a count. */
    public int addresses() {
        return index.size();
    }

    public long[] sortedAddresses() {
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

    /** Writes a cell's counts, each with its id in one entry, and returns how many there are. */
    public int entriesOf(int cell, long[] entries) {
        return cells.entries(cell, entries);
    }

    public static int idOf(long entry) {
        return CountCells.idOf(entry);
    }

    public static int countOf(long entry) {
        return CountCells.countOf(entry);
    }

    /** The cell at an address; 0 if it is empty. */
    public int find(long address) {
        return index.get(address);
    }

    int peek(long address) {
        return index.peek(address);
    }

    /** The cell of each address. */
    int[] findAll(long[] addresses) {
        int[] found = new int[addresses.length];
        findAll(addresses, addresses.length, found, new ProbeBuffers(addresses.length));
        return found;
    }

    /** Writes the cell of each of the first {@code count} addresses to {@code found}. */
    public void findAll(long[] addresses, int count, int[] found, ProbeBuffers scratch) {
        findAll(addresses, count, found, NO_MASKS, 0, scratch);
    }

    /** Writes the cell of each address to {@code found} and, where that is not empty, its mask to {@code masks}. */
    void findAll(long[] addresses, int count, int[] found, int[] masks, int at, ProbeBuffers scratch) {
        scratch.prefetched = index.prefetch(count) + (masks.length > 0 ? cells.prefetch(count) : 0);
        for (int from = 0; from < count; from += ProbeBuffers.STEP) {
            int to = Math.min(count, from + ProbeBuffers.STEP);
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

    /** Adds the entries of a batch that found {@code sizeBefore} addresses here. */
    void learn(CountEntries entries, int sizeBefore, ProbeBuffers scratch) {
        if (entries.before == 0) {
            int lookups = (int) entries.expected;
            scratch.prefetched = index.prefetch(lookups) + cells.prefetch(lookups);
        }
        for (int done = 0; done < entries.size; ) {
            int step = Math.min(entries.size - done, ProbeBuffers.STEP);
            if (index.room() < Math.min(step, 1 + index.size() / 32)) {
                index.resize(expectedSize(sizeBefore, entries.before + done, entries.expected));
            }
            int end = done + Math.min(step, index.room());
            index.findSlots(entries.addresses, done, end, scratch.slots, scratch.pending);
            learnTheRest(
                    entries,
                    scratch.slots,
                    learnSingles(entries, scratch.slots, done, end, scratch.pending),
                    scratch.pending);
            done = end;
        }
    }

    /**
     * Growing is the largest cost of training, so a batch grows the table to about its final size at once. New
     * addresses thin out as entries arrive, roughly by a power law.
     */
    private long expectedSize(int sizeBefore, long done, long all) {
        long least = index.size() + index.size() / 8L + 1;
        if (done < FIRST_ENTRIES / 2) {
            return Math.max(least, index.size() + Math.min(all - done, FIRST_ENTRIES));
        }
        double added = index.size() - sizeBefore;
        double exponent = 0.55 + 0.45 * added / (double) done;
        double growth = Math.min((double) all / (double) done, 64);
        return Math.max(least, sizeBefore + (long) (0.85 * added * Math.pow(growth, exponent)));
    }

    /** A cell's form cannot be predicted, so this takes no branch on it, and lists the entries that it leaves. */
    private int learnSingles(CountEntries entries, int[] slots, int from, int to, int[] pending) {
        int left = 0;
        for (int i = from; i < to; i++) {
            long address = entries.addresses[i];
            int slot = index.slotFrom(slots[i], address);
            int cell = index.valueAt(slot);
            int single = CountCells.addToSingle(cell, entries.ids[i], entries.rows[i]);
            int refused = single >> 31;
            // An empty cell that is refused still claims its slot, or a later address could take that.
            int kept = cell | CountCells.CLAIMED * AddressIndex.isZero(cell);
            index.putAt(slot, address, (single & ~refused) | (kept & refused));
            slots[i] = slot;
            pending[left] = i;
            left -= refused;
        }
        return left;
    }

    private void learnTheRest(CountEntries entries, int[] slots, int count, int[] pending) {
        for (int k = 0; k < count; k++) {
            int i = pending[k];
            int cell = cells.add(index.valueAt(slots[i]), entries.ids[i], entries.rows[i]);
            index.putAt(slots[i], entries.addresses[i], cell);
        }
    }

    /** Takes the entries out, or changes nothing and returns false if a count would go below zero. */
    boolean unlearn(CountEntries entries) {
        for (int i = 0; i < entries.size; i++) {
            if (!take(entries.addresses[i], entries.ids[i], entries.rows[i])) {
                for (int undone = 0; undone < i; undone++) {
                    add(entries.addresses[undone], entries.ids[undone], entries.rows[undone]);
                }
                return false;
            }
        }
        compactIfWasteful();
        return true;
    }

    /** Lowers one count, unless it would go below zero. */
    boolean take(long address, int id, int amount) {
        int slot = index.slotOf(address);
        int cell = index.valueAt(slot);
        if (cells.count(cell, id) < amount) {
            return false;
        }
        index.replaceAt(slot, address, cells.add(cell, id, -amount));
        return true;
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
        CountEntries theirs = other.entries();
        for (int i = 0; i < theirs.size; i++) {
            theirs.ids[i] = ids[theirs.ids[i]];
        }
        learn(theirs, addresses(), new ProbeBuffers(theirs.size));
    }

    /** Adds an address that is new, with these entries of {@link CountCells}. There must be room for it. */
    void put(long address, long[] entries, int count) {
        index.putAt(index.slotOf(address), address, cellOf(cells, entries, count));
    }

    long sizeInBytes() {
        return 24 + index.sizeInBytes() + cells.sizeInBytes();
    }
}
