package org.wisard4j.memory.counts;

import java.util.Arrays;
import org.wisard4j.WisardException;
import org.wisard4j.memory.index.AddressIndex;
import org.wisard4j.memory.index.Prefetch;

/**
 * The cells of one RAM: for one address, a count for each discriminator. A cell is named by an int, and takes the
 * smallest of these forms that suits it:
 *
 * <ul>
 *   <li>0: empty.
 *   <li>Single, above 0: one discriminator's count above its id, in the int itself. Most cells stay so.
 *   <li>Dense: the place in the pool of a mask of the ids present, followed by a count for every id.
 *   <li>Sparse, with many ids only: the place of a small hash table: its capacity, its size, then (id + 1, count) pairs.
 * </ul>
 */
final class CountCells {
    /** With up to this many ids, a cell's whole mask is one int and no cell is sparse. */
    static final int FEW_IDS = Integer.SIZE;

    static final int ID_BITS = 20;

    /** A single with a count of 0, which holds a slot until {@link #add} fills it. */
    static final int CLAIMED = 1;

    private static final int ID_MASK = (1 << ID_BITS) - 1;
    private static final int MAX_SINGLE = Integer.MAX_VALUE >>> ID_BITS;
    private static final int DENSE = 0x8000_0000;
    private static final int SPARSE = 0xC000_0000;
    private static final int PLACE = ~SPARSE;
    private static final int SPARSE_HEADER = 2;

    private final int ids;
    private final int maskWords;

    /** Place 0 stays 0, so that a read for a cell that is not pooled needs no branch. */
    private int[] pool = new int[1];

    private int used = 1;
    private int wasted;

    /** Cells for ids from 0 up to {@code ids}. */
    CountCells(int ids) {
        this.ids = ids;
        this.maskWords = (ids + Integer.SIZE - 1) / Integer.SIZE;
    }

    int ids() {
        return ids;
    }

    static boolean isDense(int cell) {
        return cell < SPARSE;
    }

    /** The cell with more for {@code id} if it can stay or become single, and otherwise a negative number. */
    static int addToSingle(int cell, int id, int amount) {
        int clash = ((cell ^ id) & ID_MASK) * (1 - AddressIndex.isZero(cell));
        return ((cell | id) + (amount << ID_BITS)) | ((cell | -clash | (MAX_SINGLE - amount)) & DENSE);
    }

    /** The ids present, where there are {@link #FEW_IDS}. */
    int mask(int cell) {
        int pooled = cell >> 31;
        int single = -cell >>> 31 & ~pooled;
        return pool[cell & PLACE & pooled] | single << cell;
    }

    int count(int cell, int id) {
        if (cell >>> 30 == SPARSE >>> 30) {
            return pool[pairOf(cell & PLACE, id) + 1];
        }
        int pooled = cell >> 31;
        int single = -AddressIndex.isZero((cell ^ id) & (ID_MASK | DENSE));
        return pool[((cell & PLACE) + maskWords + id) & pooled] | ((cell >>> ID_BITS) & single);
    }

    /** Adds {@code amount}, which may be negative down to the count, and returns the cell's new name. */
    int add(int cell, int id, int amount) {
        if (cell < 0) {
            return addPooled(cell, id, amount);
        }
        long count = (long) (cell >>> ID_BITS) + amount;
        if ((cell == 0 || (cell & ID_MASK) == id) && count <= MAX_SINGLE) {
            return count == 0 ? 0 : (int) count << ID_BITS | id;
        }
        int spilled = allocate(2);
        int held = countOfSingle(cell);
        return addPooled(held == 0 ? spilled : addPooled(spilled, idOfSingle(cell), held), id, amount);
    }

    private int addPooled(int cell, int id, int amount) {
        return isDense(cell) ? addDense(cell, id, amount) : addSparse(cell, id, amount);
    }

    /** Writes the cell's (id, count) pairs, each as {@code id << 32 | count}, and returns how many there are. */
    int entries(int cell, long[] out) {
        if (cell >= 0) {
            out[0] = entry(idOfSingle(cell), countOfSingle(cell));
            return cell == 0 ? 0 : 1;
        }
        int place = cell & PLACE;
        int found = 0;
        if (isDense(cell)) {
            for (int word = 0; word < maskWords; word++) {
                for (int mask = pool[place + word]; mask != 0; mask &= mask - 1) {
                    int id = word * Integer.SIZE + Integer.numberOfTrailingZeros(mask);
                    out[found++] = entry(id, pool[place + maskWords + id]);
                }
            }
        } else {
            for (int pair = place + SPARSE_HEADER; pair < place + length(cell); pair += 2) {
                if (pool[pair + 1] != 0) {
                    out[found++] = entry(pool[pair] - 1, pool[pair + 1]);
                }
            }
        }
        return found;
    }

    /** At least as many as the ids that a cell has. */
    int size(int cell) {
        if (ids <= FEW_IDS) {
            return Integer.bitCount(mask(cell));
        }
        int place = cell & PLACE;
        int size = cell > 0 ? 1 : 0;
        for (int word = 0; isDense(cell) && word < maskWords; word++) {
            size += Integer.bitCount(pool[place + word]);
        }
        return cell < 0 && !isDense(cell) ? pool[place + 1] : size;
    }

    static int idOfSingle(int cell) {
        return cell & ID_MASK;
    }

    static int countOfSingle(int cell) {
        return cell >>> ID_BITS;
    }

    static long entry(int id, int count) {
        return (long) id << Integer.SIZE | count;
    }

    static int idOf(long entry) {
        return (int) (entry >>> Integer.SIZE);
    }

    static int countOf(long entry) {
        return (int) entry;
    }

    /** Writes the count of every id, from {@code first} on. */
    void copyCounts(int cell, int[] out, int first) {
        int place = cell & PLACE;
        if (isDense(cell)) {
            System.arraycopy(pool, place + maskWords, out, first, ids);
            return;
        }
        Arrays.fill(out, first, first + ids, 0);
        if (cell >= 0) {
            out[first + idOfSingle(cell)] = countOfSingle(cell);
            return;
        }
        for (int pair = place + SPARSE_HEADER, end = place + length(cell); pair < end; pair += 2) {
            // An unused pair adds its count of 0 to the first id.
            out[first + Math.max(0, pool[pair] - 1)] += pool[pair + 1];
        }
    }

    /** The counts of all ids together. */
    long total(int cell) {
        if (cell >= 0) {
            return countOfSingle(cell);
        }
        int place = cell & PLACE;
        int end = place + length(cell);
        long total = 0;
        if (isDense(cell)) {
            for (int at = place + maskWords; at < end; at++) {
                total += pool[at];
            }
        } else {
            for (int at = place + SPARSE_HEADER + 1; at < end; at += 2) {
                total += pool[at];
            }
        }
        return total;
    }

    /** Gives a vote to each id that is present. */
    void vote(int cell, VoteCounter tally) {
        int place = cell & PLACE;
        if (cell > 0) {
            tally.add(cell & ID_MASK);
        } else if (isDense(cell)) {
            tally.addMask(pool, place, maskWords);
        } else if (cell < 0) {
            for (int pair = place + SPARSE_HEADER; pair < place + length(cell); pair += 2) {
                if (pool[pair + 1] != 0) {
                    tally.add(pool[pair] - 1);
                }
            }
        }
    }

    /** Whether most of the pool belongs to cells that have moved or emptied. */
    boolean isWasteful() {
        return wasted > 1024 && wasted > used / 2;
    }

    int prefetch(int lookups) {
        return Prefetch.of(pool, used, lookups);
    }

    int wasted() {
        return wasted;
    }

    /** Gives back the room that doubling left unused, if that is much. */
    void trim() {
        if (pool.length > used + used / 4) {
            pool = Arrays.copyOf(pool, used + used / 16);
        }
    }

    long sizeInBytes() {
        return 48 + (long) Integer.BYTES * pool.length;
    }

    private int addDense(int cell, int id, int amount) {
        int place = cell & PLACE;
        pool[place + maskWords + id] += amount;
        if (pool[place + maskWords + id] != 0) {
            pool[place + (id >>> 5)] |= 1 << id;
            return cell;
        }
        pool[place + (id >>> 5)] &= ~(1 << id);
        return keepUnlessEmpty(cell, place, place + maskWords, 1);
    }

    /** A pair whose count falls to 0 keeps its id, so that probes pass over it. */
    private int addSparse(int cell, int id, int amount) {
        int place = cell & PLACE;
        int pair = pairOf(place, id);
        if (pool[pair] == 0) {
            if (pool[place + 1] == pool[place] * 3 / 4) {
                return add(enlarge(cell), id, amount);
            }
            pool[place + 1]++;
            pool[pair] = id + 1;
        }
        pool[pair + 1] += amount;
        return pool[pair + 1] != 0 ? cell : keepUnlessEmpty(cell, place + SPARSE_HEADER + 1, place + length(cell), 2);
    }

    private int keepUnlessEmpty(int cell, int from, int to, int step) {
        for (int at = from; at < to; at += step) {
            if (pool[at] != 0) {
                return cell;
            }
        }
        wasted += length(cell);
        return 0;
    }

    private int enlarge(int cell) {
        int place = cell & PLACE;
        int larger = allocate(pool[place] * 2);
        for (int pair = place + SPARSE_HEADER; pair < place + length(cell); pair += 2) {
            if (pool[pair + 1] != 0) {
                larger = add(larger, pool[pair] - 1, pool[pair + 1]);
            }
        }
        wasted += length(cell);
        return larger;
    }

    private int pairOf(int place, int id) {
        int last = pool[place] - 1;
        int slot = ((id * 0x9E3779B9) >>> 12) & last;
        int pair = place + SPARSE_HEADER + 2 * slot;
        while (pool[pair] != 0 && pool[pair] != id + 1) {
            slot = (slot + 1) & last;
            pair = place + SPARSE_HEADER + 2 * slot;
        }
        return pair;
    }

    private int length(int cell) {
        return isDense(cell) ? maskWords + ids : SPARSE_HEADER + 2 * pool[cell & PLACE];
    }

    /** An empty pooled cell that can take this many ids. */
    int allocate(int entries) {
        int capacity = Math.max(4, Integer.highestOneBit(entries * 4 / 3) * 2);
        boolean dense = ids <= FEW_IDS || capacity * 8 >= ids;
        int length = dense ? maskWords + ids : SPARSE_HEADER + 2 * capacity;
        if (length > pool.length - used) {
            if (length > PLACE - used) {
                throw new WisardException(
                        "a RAM would pass its limit of 4 GB; use fewer classes or another tuple size");
            }
            pool = Arrays.copyOf(pool, (int) Math.min(PLACE, Math.max(used + length, 2L * used)));
        }
        int place = used;
        used += length;
        if (!dense) {
            pool[place] = capacity;
        }
        return (dense ? DENSE : SPARSE) | place;
    }
}
