package org.wisard4j.memory.bloom;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.ObjIntConsumer;
import org.wisard4j.WisardException;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.internal.format.BitInput;
import org.wisard4j.internal.format.BitOutput;
import org.wisard4j.internal.format.ModelInput;
import org.wisard4j.internal.format.ModelOutput;
import org.wisard4j.internal.util.Hashes;
import org.wisard4j.internal.util.Workers;
import org.wisard4j.mapping.Mapping;
import org.wisard4j.mapping.address.AddressKernel;
import org.wisard4j.mapping.address.Addresses;
import org.wisard4j.memory.Bloom;
import org.wisard4j.memory.counts.VoteCounter;

/**
 * A mapping with a Bloom filter for each RAM and discriminator: one bit an entry. The bits of 32 discriminators share a
 * word, so that one look-up serves them all. Callers check the rows' shape.
 */
public final class BloomFilters {
    /** Over all RAMs and discriminators. As counters, these take 2 GB. */
    private static final long MAX_ENTRIES = 1L << 29;

    /** Bounds the scratch space of a run: its rows times what each needs. */
    private static final int CELLS_PER_RUN = 1 << 19;

    final Mapping mapping;
    final int base;
    final Bloom size;
    private final boolean ignoreZero;

    /** For each 32 ids, by RAM and entry. */
    private final List<int[][]> masks = new ArrayList<>();

    /** For each id, by RAM, so that threads that learn need no lock. */
    private final List<int[]> entriesSet = new ArrayList<>();

    private int ids;

    public BloomFilters(Mapping mapping, int base, Bloom size, boolean ignoreZero) {
        this.mapping = mapping;
        this.base = BitMatrix.checkBase(base);
        this.size = size;
        this.ignoreZero = ignoreZero;
    }

    public Mapping mapping() {
        return mapping;
    }

    public int base() {
        return base;
    }

    public Bloom size() {
        return size;
    }

    public boolean ignoreZero() {
        return ignoreZero;
    }

    /** Filters of the same shape, for no ids. */
    public BloomFilters emptyCopy() {
        return new BloomFilters(mapping, base, size, ignoreZero);
    }

    /** Lets ids from 0 up to {@code needed} be used. */
    void reserveIds(int needed) {
        if ((long) mapping.rams() * size.entries() > MAX_ENTRIES / Math.max(1, needed)) {
            throw new WisardException(needed + " classes with " + mapping.rams() + " RAMs of " + size.entries()
                    + " entries would pass the limit of " + MAX_ENTRIES + " entries; use fewer RAMs or entries");
        }
        while (masks.size() * Integer.SIZE < needed) {
            masks.add(new int[mapping.rams()][size.entries()]);
        }
        for (; ids < needed; ids++) {
            entriesSet.add(new int[mapping.rams()]);
        }
    }

    void set(int id, int ram, int entry) {
        int[] entries = masks.get(id / Integer.SIZE)[ram];
        entriesSet.get(id)[ram] += (~entries[entry] >>> id) & 1;
        entries[entry] |= 1 << id;
    }

    /** How many of a discriminator's entries are set, over all RAMs. */
    public long entriesSet(int id) {
        long sum = 0;
        for (int count : entriesSet.get(id)) {
            sum += count;
        }
        return sum;
    }

    boolean hides(long address) {
        return ignoreZero && address == 0;
    }

    /** Whether a discriminator's filter in one RAM holds the row's address. */
    public boolean holds(byte[] row, int ram, int id) {
        int mask = holders(masks.get(id / Integer.SIZE)[ram], Addresses.of(mapping, ram, row, base), ram);
        return (mask & (1 << id)) != 0;
    }

    private int holders(int[] entries, long address, int ram) {
        long hash = hash(address, ram);
        int mask = hides(address) ? 0 : -1;
        for (int index = 0; index < size.hashes(); index++) {
            mask &= entries[entry(hash, index)];
        }
        return mask;
    }

    /** Gives {@code reader}, on any thread, each id's score for each row, in an array that is then reused. */
    public void score(BitMatrix rows, int threads, ObjIntConsumer<int[]> reader) {
        int rams = mapping.rams();
        int run = runLength(rows, (long) rams * masks.size());
        int workers = Workers.worthwhile(threads, (long) rows.rows() * rams);
        Workers.forEachWithState(workers, (rows.rows() + run - 1) / run, () -> {
            AddressKernel kernel = new AddressKernel(run, base);
            // A step of a power of two would put all of a row's masks in one set of the cache.
            int step = run | 1;
            int[][] found = new int[masks.size()][rams * step];
            VoteCounter tally = new VoteCounter(Integer.SIZE);
            int[] scores = new int[ids];
            return task -> {
                int count = Math.min(run, rows.rows() - task * run);
                for (int ram = 0; ram < rams; ram++) {
                    long[] addresses = kernel.compute(mapping, ram, rows, task * run, count);
                    for (int word = 0; word < found.length; word++) {
                        findAll(masks.get(word)[ram], addresses, count, ram, found[word], ram * step);
                    }
                }
                for (int row = 0; row < count; row++) {
                    add(found, row, step, tally, scores);
                    reader.accept(scores, task * run + row);
                }
            };
        });
    }

    /** Whole blocks, or all of a few rows. */
    static int runLength(BitMatrix rows, long cellsPerRow) {
        long blocks = Math.min(AddressKernel.RUN / 4, CELLS_PER_RUN / Math.max(1, cellsPerRow)) / BitMatrix.BLOCK;
        return (int) Math.max(1, Math.min(rows.rows(), Math.max(1, blocks) * BitMatrix.BLOCK));
    }

    private void findAll(int[] entries, long[] addresses, int count, int ram, int[] found, int at) {
        for (int row = 0; row < count; row++) {
            found[at + row] = holders(entries, addresses[row], ram);
        }
    }

    private void add(int[][] found, int row, int step, VoteCounter tally, int[] scores) {
        for (int first = 0; first < ids; first += Integer.SIZE) {
            int count = Math.min(Integer.SIZE, ids - first);
            tally.setFromMasks(found[first / Integer.SIZE], row, step, mapping.rams(), count);
            for (int id = 0; id < count; id++) {
                scores[first + id] = tally.votes(id);
            }
        }
    }

    /** One RAM's bits, entry by entry, for these discriminators in turn. */
    public BitSet bits(int ram, int[] idsInOrder) {
        BitSet bits = new BitSet();
        for (int entry = 0, at = 0; entry < size.entries(); entry++) {
            for (int id : idsInOrder) {
                bits.set(at++, (masks.get(id / Integer.SIZE)[ram][entry] >>> id & 1) != 0);
            }
        }
        return bits;
    }

    /** For each RAM, how many of a discriminator's entries are set. */
    public int[] usedEntries(int id) {
        int[] used = new int[mapping.rams()];
        for (int ram = 0; ram < used.length; ram++) {
            for (int mask : masks.get(id / Integer.SIZE)[ram]) {
                used[ram] += mask >>> id & 1;
            }
        }
        return used;
    }

    public long sizeInBytes() {
        return mapping.sizeInBytes() + (long) masks.size() * mapping.rams() * size.entries() * Integer.BYTES;
    }

    public void writeShape(ModelOutput out) {
        mapping.write(out);
        out.writeNumber(base);
        out.writeNumber(size.entries());
        out.writeNumber(size.hashes());
        out.writeBoolean(ignoreZero);
    }

    public static BloomFilters readShape(ModelInput in) {
        return new BloomFilters(
                Mapping.read(in),
                in.readInt(BitMatrix.MAX_BASE),
                new Bloom(in.readInt(Integer.MAX_VALUE), in.readInt(Integer.MAX_VALUE)),
                in.readBoolean());
    }

    /** Writes the bits, with the discriminators in the given order. */
    public void write(ModelOutput out, int[] idsInOrder) {
        BitOutput bits = new BitOutput();
        for (int id : idsInOrder) {
            for (int[] entries : masks.get(id / Integer.SIZE)) {
                for (int mask : entries) {
                    bits.write(mask >>> id, 1);
                }
            }
        }
        out.writeBytes(bits.toByteArray());
    }

    /** Fills empty filters. */
    public void read(ModelInput in, int discriminators) {
        BitInput bits = input(in, discriminators);
        for (int id = 0; id < ids; id++) {
            for (int ram = 0; ram < mapping.rams(); ram++) {
                for (int entry = 0; entry < size.entries(); entry++) {
                    if (bits.readFlag()) {
                        set(id, ram, entry);
                    }
                }
            }
        }
    }

    /** Reads bytes that hold at least a bit for every entry, and only then makes room for those. */
    BitInput input(ModelInput in, int discriminators) {
        BitInput bits = new BitInput(in.readBytes());
        ModelInput.require(
                (double) discriminators * mapping.rams() * size.entries() <= bits.bitsLeft(), "it ends early");
        reserveIds(discriminators);
        return bits;
    }

    /** The hash from which {@link #entry} takes each of an address's entries. */
    static long hash(long address, int ram) {
        return Hashes.mix(address + (ram + 1) * Hashes.GOLDEN);
    }

    /** Double hashing: the hash's low half, stepped {@code index} times by its high half and scaled to the entries. */
    int entry(long hash, int index) {
        return (int) ((Integer.toUnsignedLong((int) hash + index * (int) (hash >>> Integer.SIZE)) * size.entries())
                >>> Integer.SIZE);
    }
}
