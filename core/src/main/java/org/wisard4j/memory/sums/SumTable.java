package org.wisard4j.memory.sums;

import java.util.Arrays;
import org.wisard4j.WisardException;
import org.wisard4j.internal.format.ModelInput;
import org.wisard4j.internal.format.ModelOutput;
import org.wisard4j.memory.index.AddressIndex;

/**
 * One regression RAM, for one or a few discriminators, its <em>lanes</em>. An address leads to a <em>cell</em>: the
 * place of its first lane in two dense arrays. Cell 0 stays empty and stands for every unknown address, so that
 * reading needs no branch.
 */
public final class SumTable {
    private static final int MAX_LENGTH = Integer.MAX_VALUE - 8;

    public int[] counts;
    public double[] sums;

    private final AddressIndex index;
    private final int lanes;
    private int end;

    /** The first cell that was given up. Its sum holds the next. */
    private int free;

    SumTable(int addressBits, int lanes) {
        this.index = new AddressIndex(addressBits);
        this.lanes = lanes;
        this.end = lanes;
        this.counts = new int[4 * lanes];
        this.sums = new double[4 * lanes];
    }

    public boolean accepts(long address) {
        return index.accepts(address);
    }

    int size() {
        return index.size();
    }

    public int find(long address) {
        return index.get(address);
    }

    /** The address's cell, which is made if need be. That may replace the arrays. */
    int open(long address) {
        int cell = index.get(address);
        return cell != 0 ? cell : create(address);
    }

    private int create(long address) {
        if (index.room() == 0) {
            index.resize(2L * size());
        }
        reserveCells(1, 2L * size());
        int cell = newCell();
        index.put(address, cell);
        return cell;
    }

    private int newCell() {
        int cell = free;
        if (cell == 0) {
            end += lanes;
            return end - lanes;
        }
        free = (int) sums[cell];
        sums[cell] = 0;
        return cell;
    }

    /** Makes room for {@code more} cells; if that takes growing, for {@code expected} in all. */
    private void reserveCells(int more, long expected) {
        long needed = end + (long) more * lanes;
        if (needed > counts.length) {
            if (needed > MAX_LENGTH) {
                throw new WisardException("a RAM would pass its limit of cells; use a smaller tuple");
            }
            int length = (int) Math.min(MAX_LENGTH, Math.max(needed, (expected + 1) * lanes));
            counts = Arrays.copyOf(counts, length);
            sums = Arrays.copyOf(sums, length);
        }
    }

    public void add(long address, int lane, int count, double sum) {
        int at = open(address) + lane;
        counts[at] += count;
        sums[at] += sum;
    }

    /** Writes the cell of each address to the cache. */
    public void findAll(long[] addresses, int count, RecentAddressCache cache) {
        int done = recall(addresses, count, false, cache);
        cache.prefetched = index.prefetch(count - done);
        for (int from = done; from < count; from += RecentAddressCache.STEP) {
            findStep(addresses, from, Math.min(count, from + RecentAddressCache.STEP), cache);
        }
    }

    /**
     * Where a few addresses make up most of a run, remembering the last ones is several times quicker than probing.
     * Returns how many rows it did before that stopped paying.
     */
    private int recall(long[] addresses, int count, boolean open, RecentAddressCache cache) {
        if (count < RecentAddressCache.FEWEST_ROWS_FOR_RECENT || size() > 1 << RecentAddressCache.RECENT_BITS) {
            return 0;
        }
        if (open && size() == 0) {
            index.resize(count / 16);
            reserveCells(Math.min(index.slots(), count / 16), 0);
        }
        cache.forgetAllBut(addresses[0], open ? open(addresses[0]) : find(addresses[0]));
        int done = 0;
        for (int misses = 0;
                done < count && misses < RecentAddressCache.STEP / 2 + done / 8;
                done += RecentAddressCache.STEP) {
            misses += recallStep(addresses, done, Math.min(count, done + RecentAddressCache.STEP), open, cache);
        }
        return Math.min(count, done);
    }

    private int recallStep(long[] addresses, int from, int to, boolean open, RecentAddressCache cache) {
        int misses = 0;
        for (int row = cache.recall(addresses, from, to); row < to; row = cache.recall(addresses, row + 1, to)) {
            cache.remember(row, addresses[row], open ? open(addresses[row]) : find(addresses[row]));
            misses++;
        }
        return misses;
    }

    /** Returns how many addresses are unknown, and lists those as pending. */
    private int findStep(long[] addresses, int from, int to, RecentAddressCache cache) {
        index.findSlots(addresses, from, to, cache.slots, cache.pending);
        int unknown = 0;
        for (int row = from; row < to; row++) {
            int cell = index.valueAt(cache.slots[row]);
            cache.cells[row] = cell;
            cache.pending[unknown] = row;
            unknown += (cell - 1) >>> 31;
        }
        return unknown;
    }

    /** As {@link #findAll}, making the cells that are new, for a run from {@code firstRow} of a batch of {@code rows}. */
    void openAll(long[] addresses, int count, int firstRow, int rows, RecentAddressCache cache) {
        int done = recall(addresses, count, true, cache);
        cache.prefetched = index.prefetch(count - done);
        for (int from = done; from < count; from += RecentAddressCache.STEP) {
            int to = Math.min(count, from + RecentAddressCache.STEP);
            int unknown = findStep(addresses, from, to, cache);
            long expected = expectedSize(unknown, to - from, firstRow + to, rows);
            if (index.room() < unknown) {
                index.resize(expected);
                findStep(addresses, from, to, cache);
            }
            reserveCells(unknown, expected);
            createPending(addresses, unknown, cache);
        }
    }

    /** Growing is the largest cost of training, so a table grows by what the rows to come are likely to bring. */
    private long expectedSize(int unknown, int ofRows, int rowsDone, int rows) {
        double share = (double) unknown / ofRows;
        double ahead = rowsDone <= RecentAddressCache.STEP ? 0 : Math.min(rows - rowsDone, 64.0 * rowsDone);
        return size() + Math.max(size() / 2, unknown + (long) (ahead * share * (0.25 + 0.6 * share)));
    }

    private void createPending(long[] addresses, int count, RecentAddressCache cache) {
        for (int i = 0; i < count; i++) {
            int row = cache.pending[i];
            int slot = index.slotFrom(cache.slots[row], addresses[row]);
            int cell = index.valueAt(slot);
            if (cell == 0) {
                cell = newCell();
                index.putAt(slot, addresses[row], cell);
            }
            cache.cells[row] = cell;
        }
    }

    /** Adds a run of rows, whose cells are open, to lane 0. */
    void learn(int[] cells, int count, double[] targets, int firstRow) {
        for (int row = 0; row < count; row++) {
            counts[cells[row]]++;
            sums[cells[row]] += targets[firstRow + row];
        }
    }

    /** Sets a cell. An address whose lanes are all empty disappears. */
    public void set(long address, int lane, int count, double sum) {
        int cell = open(address);
        counts[cell + lane] = count;
        sums[cell + lane] = count == 0 ? 0 : sum;
        for (int other = 0; other < lanes; other++) {
            if (counts[cell + other] != 0) {
                return;
            }
        }
        index.put(address, 0);
        sums[cell] = free;
        free = cell;
    }

    /** The addresses at which a lane has a count, in unsigned order. */
    public long[] addresses(int lane) {
        long[] all = index.sortedAddresses();
        return lanes == 1
                ? all
                : Arrays.stream(all)
                        .filter(address -> counts[find(address) + lane] > 0)
                        .toArray();
    }

    boolean hasNegativeSum() {
        return Arrays.stream(sums, 0, end).anyMatch(sum -> sum < 0);
    }

    long sizeInBytes() {
        return 64 + index.sizeInBytes() + (long) (Integer.BYTES + Double.BYTES) * counts.length;
    }

    public void write(ModelOutput out, int lane) {
        long[] addresses = addresses(lane);
        out.writeNumber(addresses.length);
        long previous = 0;
        for (long address : addresses) {
            int at = find(address) + lane;
            out.writeNumber(address - previous);
            out.writeNumber(counts[at]);
            out.writeDouble(sums[at]);
            previous = address;
        }
    }

    public void read(ModelInput in, int lane, int maxCount) {
        int size = in.readCount(2 + Double.BYTES);
        if (size() == 0) {
            index.resize(size);
            reserveCells(size, size);
        }
        long address = 0;
        for (int i = 0; i < size; i++) {
            long next = address + in.readNumber();
            int count = in.readInt(maxCount);
            double sum = in.readDouble();
            ModelInput.require(
                    (i == 0 || Long.compareUnsigned(next, address) > 0)
                            && accepts(next)
                            && count > 0
                            && Double.isFinite(sum),
                    "a cell is out of order or range");
            add(next, lane, count, sum);
            address = next;
        }
    }
}
