package org.wisard4j.memory.counts;

import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.internal.format.ModelInput;
import org.wisard4j.internal.format.ModelOutput;
import org.wisard4j.internal.util.Workers;
import org.wisard4j.mapping.Mapping;
import org.wisard4j.mapping.address.Addresses;
import org.wisard4j.memory.index.ProbeBuffers;

/**
 * A mapping with its RAMs, holding the counts of any number of discriminators, which it knows by small ids. Batches
 * go RAM by RAM, so that one table stays in cache and threads need no locks. Callers check the rows' shape.
 */
public final class CountBank {
    public static final int MAX_IDS = 1 << CountCells.ID_BITS;

    private final Mapping mapping;
    private final int base;
    private final CountTable[] tables;
    private final MentalImages images;
    private int ids = 1;

    /** Scratch space for a change, which has the bank alone. */
    private long[] addressesOfRow = {};

    @SuppressWarnings("UnusedVariable") // Keeps the reads that only fill the cache.
    private int prefetched;

    public CountBank(Mapping mapping, int base) {
        this.mapping = mapping;
        this.base = base;
        this.tables = new CountTable[mapping.rams()];
        Arrays.setAll(tables, ram -> new CountTable(Addresses.bitLength(mapping.tupleSize(ram), base)));
        this.images = new MentalImages(mapping, base);
    }

    private CountBank(CountBank whole, int rams) {
        this.mapping = Mapping.of(
                whole.mapping.width(),
                IntStream.range(0, rams).mapToObj(whole.mapping::tuple).toArray(int[][]::new));
        this.base = whole.base;
        this.tables = Arrays.copyOf(whole.tables, rams);
        this.images = whole.images;
        this.ids = whole.ids;
    }

    /** A view of at most this many RAMs, only for reading, and valid until the bank changes. */
    public CountBank firstRams(int count) {
        return count >= tables.length ? this : new CountBank(this, count);
    }

    public Mapping mapping() {
        return mapping;
    }

    public int base() {
        return base;
    }

    public CountTable table(int ram) {
        return tables[ram];
    }

    /** Ids from 0 up to this may be used. */
    public int ids() {
        return ids;
    }

    /** Lets ids from 0 up to {@code needed} be used. */
    public void reserveIds(int needed) {
        if (needed > ids) {
            // Widening rewrites the shared cells, so ids that arrive one by one get room ahead.
            ids = Math.max(needed, Math.min(MAX_IDS, ids + ids / 4));
            for (CountTable table : tables) {
                table.widen(ids);
            }
        }
    }

    /** Adds one row to a discriminator. */
    public void learn(byte[] row, int id) {
        change(row, id, 1);
    }

    /** Takes one row out of a discriminator, or returns false and changes nothing if a count would go below zero. */
    public boolean unlearn(byte[] row, int id) {
        boolean held = holds(row, id);
        if (held) {
            change(row, id, -1);
        }
        return held;
    }

    /** Whether the discriminator has a count at every address of the row. */
    public boolean holds(byte[] row, int id) {
        for (int ram = 0; ram < tables.length; ram++) {
            if (tables[ram].count(Addresses.of(mapping, ram, row, base), id) == 0) {
                return false;
            }
        }
        return true;
    }

    /** Short loops let the cache misses of different RAMs overlap. */
    private void change(byte[] row, int id, int amount) {
        if (addressesOfRow.length == 0) {
            addressesOfRow = new long[tables.length];
        }
        for (int ram = 0; ram < tables.length; ram++) {
            addressesOfRow[ram] = Addresses.of(mapping, ram, row, base);
        }
        for (int ram = 0; ram < tables.length; ram++) {
            prefetched += tables[ram].peek(addressesOfRow[ram]);
        }
        for (int ram = 0; ram < tables.length; ram++) {
            tables[ram].add(addressesOfRow[ram], id, amount);
        }
        images.add(row, id, amount);
    }

    /** Adds row {@code i} to discriminator {@code rowIds[i]}. */
    public void learn(BitMatrix rows, int[] rowIds, int threads) {
        learn(rows, rowIds, ram -> rows.rows(), threads);
        images.add(rows, rowIds, 1);
    }

    /** Each RAM learns the rows before its own end. */
    private void learn(BitMatrix rows, int[] rowIds, IntUnaryOperator ends, int threads) {
        long[] tags = BatchAggregator.tags(rowIds);
        Workers.forEachWithState(threadsFor(rows, threads), tables.length, () -> {
            BatchAggregator aggregator = new BatchAggregator(this, rows, rowIds, tags);
            ProbeBuffers scratch = new ProbeBuffers(aggregator.capacity());
            return ram -> {
                CountTable table = tables[ram];
                int sizeBefore = table.addresses();
                aggregator.survey(ram, ends.applyAsInt(ram), entries -> {
                    table.learn(entries, sizeBefore, scratch);
                    return true;
                });
                table.settle(rows.rows());
            };
        });
    }

    /** Takes the rows out and returns -1, or changes nothing and returns the first row that is not there to take. */
    public int unlearn(BitMatrix rows, int[] rowIds, int threads) {
        long[] tags = BatchAggregator.tags(rowIds);
        int[] taken = new int[tables.length];
        AtomicInteger firstRefused = new AtomicInteger(rows.rows());
        Workers.forEachWithState(threadsFor(rows, threads), tables.length, () -> {
            BatchAggregator aggregator = new BatchAggregator(this, rows, rowIds, tags);
            return ram -> {
                int end = firstRefused.get();
                int row = aggregator.survey(ram, end, tables[ram]::unlearn);
                while (row < end && tables[ram].take(aggregator.addressOf(row, end), rowIds[row], 1)) {
                    row++;
                }
                taken[ram] = row;
                firstRefused.accumulateAndGet(row, Math::min);
            };
        });
        if (firstRefused.get() == rows.rows()) {
            images.add(rows, rowIds, -1);
            return -1;
        }
        learn(rows, rowIds, ram -> taken[ram], threads);
        return firstRefused.get();
    }

    /** Adds the counts of another bank with this mapping, whose id {@code i} is {@code idsHere[i]} (-1 if unused). */
    public void addAll(CountBank other, int[] idsHere, int threads) {
        Workers.forEach(threads, tables.length, ram -> tables[ram].addAll(other.tables[ram], idsHere));
        images.addAll(other.images, idsHere);
    }

    /** For each of these distinct discriminators and each position, how many rows had a digit other than 0 there. */
    public int[][] mentalImages(int... wanted) {
        return images.of(wanted, tables);
    }

    /** How many addresses hold a count, over all RAMs. */
    public long addresses() {
        return Arrays.stream(tables).mapToLong(CountTable::addresses).sum();
    }

    /** By id and RAM, how many cells have a count. */
    public int[][] usedCells() {
        int[][] used = new int[ids()][mapping.rams()];
        for (int index = 0; index < mapping.rams(); index++) {
            int ram = index;
            table(ram).forEach((address, id, count) -> used[id][ram]++);
        }
        return used;
    }

    public long sizeInBytes() {
        return mapping.sizeInBytes()
                + images.sizeInBytes()
                + Arrays.stream(tables).mapToLong(CountTable::sizeInBytes).sum();
    }

    /** Writes the counts, but not the mapping, with the discriminators numbered in the given order. */
    public void write(ModelOutput out, int[] idsInOrder) {
        int[] numbers = new int[ids];
        for (int number = 0; number < idsInOrder.length; number++) {
            numbers[idsInOrder[number]] = number;
        }
        out.writeBlocks(tables.length, (block, ram) -> CountCodec.write(block, tables[ram], numbers));
        images.write(out, idsInOrder);
    }

    /** Fills an empty bank. Discriminator {@code i} gets id {@code i}, and has no count above {@code maxCounts[i]}. */
    public void read(ModelInput in, int[] maxCounts) {
        reserveIds(maxCounts.length);
        in.readBlocks(tables.length, (block, ram) -> CountCodec.read(block, tables[ram], maxCounts));
        images.read(in, maxCounts.length);
    }

    private int threadsFor(BitMatrix rows, int threads) {
        return Workers.worthwhile(threads, (long) rows.rows() * tables.length);
    }
}
