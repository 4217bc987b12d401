package org.wisard4j.memory.bloom;

import java.util.Arrays;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.internal.format.BitInput;
import org.wisard4j.internal.format.BitOutput;
import org.wisard4j.internal.format.ModelInput;
import org.wisard4j.internal.format.ModelOutput;
import org.wisard4j.internal.util.Workers;
import org.wisard4j.mapping.address.AddressKernel;
import org.wisard4j.memory.counts.CountTable;
import org.wisard4j.memory.counts.MentalImages;

/**
 * Counting Bloom RAMs. An address's count is the least of its entries, and learning raises only those that are least.
 * The {@link #filters} always show which entries are above the level. Callers check the rows' shape.
 */
public final class BloomCounters {
    /** The levels worth trying: every one up to 24, and then steps of up to 8%. */
    private static final int[] LEVELS = IntStream.iterate(
                    0, level -> level >= 0, level -> level + Math.max(1, level / 12))
            .toArray();

    private final MentalImages images;
    private BloomFilters filters;
    private int level;

    /** By id, RAM and entry. */
    private int[][][] counters = {};

    /** Counters for filters that are empty. */
    public BloomCounters(BloomFilters filters, int level) {
        this.filters = filters;
        this.level = level;
        this.images = new MentalImages(filters.mapping, filters.base, true);
    }

    public BloomFilters filters() {
        return filters;
    }

    public int level() {
        return level;
    }

    public void level(int newLevel) {
        filters = filtersAt(newLevel);
        level = newLevel;
    }

    /** New filters, of the entries that are above a level. */
    public BloomFilters filtersAt(int otherLevel) {
        BloomFilters bits = filters.emptyCopy();
        bits.reserveIds(counters.length);
        for (int id = 0; id < counters.length; id++) {
            for (int ram = 0; ram < counters[id].length; ram++) {
                for (int entry = 0; entry < counters[id][ram].length; entry++) {
                    if (counters[id][ram][entry] > otherLevel) {
                        bits.set(id, ram, entry);
                    }
                }
            }
        }
        return bits;
    }

    /** Lets ids from 0 up to {@code needed} be used. */
    public void reserveIds(int needed) {
        filters.reserveIds(needed);
        int before = counters.length;
        if (needed > before) {
            counters = Arrays.copyOf(counters, needed);
            for (int id = before; id < needed; id++) {
                counters[id] = new int[filters.mapping.rams()][filters.size.entries()];
            }
        }
    }

    /** Adds row {@code i} to discriminator {@code rowIds[i]}. Each RAM takes the rows in order, on one thread. */
    public void learn(BitMatrix rows, int[] rowIds, int threads) {
        int rams = filters.mapping.rams();
        Workers.forEachWithState(Workers.worthwhile(threads, (long) rows.rows() * rams), rams, () -> {
            AddressKernel kernel = new AddressKernel(Math.min(rows.rows(), AddressKernel.RUN), filters.base);
            return ram -> {
                for (int first = 0; first < rows.rows(); first += AddressKernel.RUN) {
                    int count = Math.min(AddressKernel.RUN, rows.rows() - first);
                    long[] addresses = kernel.compute(filters.mapping, ram, rows, first, count);
                    for (int row = 0; row < count; row++) {
                        raise(rowIds[first + row], ram, BloomFilters.hash(addresses[row], ram));
                    }
                }
            };
        });
        images.add(rows, rowIds, 1);
    }

    private void raise(int id, int ram, long hash) {
        int[] entries = counters[id][ram];
        int raised = count(entries, hash) + 1;
        for (int index = 0; index < filters.size.hashes(); index++) {
            int entry = filters.entry(hash, index);
            entries[entry] = Math.max(entries[entry], raised);
            if (raised == level + 1) {
                filters.set(id, ram, entry);
            }
        }
    }

    private int count(int[] entries, long hash) {
        int least = Integer.MAX_VALUE;
        for (int index = 0; index < filters.size.hashes(); index++) {
            least = Math.min(least, entries[filters.entry(hash, index)]);
        }
        return least;
    }

    /** The levels worth trying, from 0 up, for counts of at most {@code largest}. */
    public static int[] levelsBelow(int largest) {
        return IntStream.of(LEVELS)
                .takeWhile(level -> level == 0 || level < largest)
                .toArray();
    }

    /** Gives {@code reader}, on any thread, each row's scores: by index into the rising {@code levels}, then by id. */
    public void score(BitMatrix rows, int[] levels, int threads, ObjIntConsumer<int[][]> reader) {
        int run = BloomFilters.runLength(rows, (levels.length + 1L) * counters.length);
        Workers.forEach(threads, (rows.rows() + run - 1) / run, task -> {
            int count = Math.min(run, rows.rows() - task * run);
            AddressKernel kernel = new AddressKernel(count, filters.base);
            int[][][] scores = new int[count][levels.length][counters.length];
            for (int ram = 0; ram < filters.mapping.rams(); ram++) {
                long[] addresses = kernel.compute(filters.mapping, ram, rows, task * run, count);
                for (int id = 0; id < counters.length; id++) {
                    voteAtHighestLevel(addresses, ram, id, levels, scores);
                }
            }
            for (int row = 0; row < count; row++) {
                for (int index = levels.length - 2; index >= 0; index--) {
                    for (int id = 0; id < counters.length; id++) {
                        scores[row][index][id] += scores[row][index + 1][id];
                    }
                }
                reader.accept(scores[row], task * run + row);
            }
        });
    }

    private void voteAtHighestLevel(long[] addresses, int ram, int id, int[] levels, int[][][] scores) {
        for (int row = 0; row < scores.length; row++) {
            int count = count(counters[id][ram], BloomFilters.hash(addresses[row], ram));
            if (count > 0 && !filters.hides(addresses[row])) {
                scores[row][highestBelow(count, levels)][id]++;
            }
        }
    }

    private static int highestBelow(int count, int[] levels) {
        int found = Arrays.binarySearch(levels, count - 1);
        return found >= 0 ? found : -found - 2;
    }

    /** How many entries are above each of the rising {@code levels}, by its index and then by id. */
    public long[][] entriesAbove(int[] levels) {
        long[][] above = new long[levels.length][counters.length];
        for (int id = 0; id < counters.length; id++) {
            for (int[] entries : counters[id]) {
                for (int count : entries) {
                    if (count > 0) {
                        above[highestBelow(count, levels)][id]++;
                    }
                }
            }
            for (int index = levels.length - 2; index >= 0; index--) {
                above[index][id] += above[index + 1][id];
            }
        }
        return above;
    }

    /** For each position, how many of a discriminator's rows had a digit other than 0 there. */
    public int[] mentalImage(int id) {
        return images.of(new int[] {id}, new CountTable[0])[0];
    }

    public long sizeInBytes() {
        return filters.sizeInBytes()
                + images.sizeInBytes()
                + (long) counters.length * filters.mapping.rams() * filters.size.entries() * Integer.BYTES;
    }

    /** Writes the counters and the mental images, with the discriminators in the given order. */
    public void write(ModelOutput out, int[] idsInOrder) {
        BitOutput bits = new BitOutput();
        for (int id : idsInOrder) {
            for (int[] entries : counters[id]) {
                for (int count : entries) {
                    bits.writeSmall(count);
                }
            }
        }
        out.writeBytes(bits.toByteArray());
        images.write(out, idsInOrder);
    }

    /** Fills empty counters. Discriminator {@code i} gets id {@code i}, and has no count above {@code maxCounts[i]}. */
    public void read(ModelInput in, int[] maxCounts) {
        BitInput bits = filters.input(in, maxCounts.length);
        reserveIds(maxCounts.length);
        for (int id = 0; id < counters.length; id++) {
            for (int ram = 0; ram < counters[id].length; ram++) {
                for (int entry = 0; entry < counters[id][ram].length; entry++) {
                    counters[id][ram][entry] = bits.readSmall(maxCounts[id]);
                    if (counters[id][ram][entry] > level) {
                        filters.set(id, ram, entry);
                    }
                }
            }
        }
        images.read(in, maxCounts.length);
    }
}
