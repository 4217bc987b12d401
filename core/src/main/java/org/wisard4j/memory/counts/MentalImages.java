package org.wisard4j.memory.counts;

import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.internal.format.ModelInput;
import org.wisard4j.internal.format.ModelOutput;
import org.wisard4j.mapping.Mapping;
import org.wisard4j.mapping.address.Addresses;

/**
 * The mental images of a bank. They are decoded from the addresses; only positions that fingerprinted tuples read
 * need counts of their own.
 */
public final class MentalImages {
    private final Mapping mapping;
    private final int base;
    private final int[] keptPositions;
    private final Map<Integer, int[]> keptCounts = new HashMap<>();

    MentalImages(Mapping mapping, int base) {
        this(mapping, base, false);
    }

    /** With {@code hashed}, no address can be decoded. */
    public MentalImages(Mapping mapping, int base, boolean hashed) {
        this.mapping = mapping;
        this.base = base;
        BitSet kept = new BitSet();
        for (int ram = 0; ram < mapping.rams(); ram++) {
            if (hashed || !Addresses.areExact(mapping.tupleSize(ram), base)) {
                IntStream.of(mapping.tuple(ram)).forEach(kept::set);
            }
        }
        this.keptPositions = kept.stream().toArray();
    }

    void add(byte[] row, int id, int amount) {
        if (keptPositions.length > 0) {
            int[] counts = countsOf(id);
            for (int i = 0; i < keptPositions.length; i++) {
                counts[i] += row[keptPositions[i]] == 0 ? 0 : amount;
            }
        }
    }

    public void add(BitMatrix rows, int[] ids, int amount) {
        if (keptPositions.length == 0) {
            return;
        }
        int[][] counts = IntStream.of(ids).mapToObj(this::countsOf).toArray(int[][]::new);
        for (int i = 0; i < keptPositions.length; i++) {
            for (int block = 0; block < rows.blocks(); block++) {
                for (long set = rows.nonZero(keptPositions[i], block); set != 0; set &= set - 1) {
                    counts[block * BitMatrix.BLOCK + Long.numberOfTrailingZeros(set)][i] += amount;
                }
            }
        }
    }

    void addAll(MentalImages other, int[] idsHere) {
        other.keptCounts.forEach((id, theirs) -> {
            if (idsHere[id] >= 0) {
                int[] counts = countsOf(idsHere[id]);
                for (int i = 0; i < counts.length; i++) {
                    counts[i] += theirs[i];
                }
            }
        });
    }

    /** The images of these discriminators, none of which is given twice. Each table is read once. */
    public int[][] of(int[] ids, CountTable[] tables) {
        int[][] images = new int[ids.length][mapping.width()];
        BitSet known = new BitSet();
        for (int index = 0; index < ids.length; index++) {
            int[] kept = kept(ids[index]);
            for (int i = 0; i < keptPositions.length; i++) {
                images[index][keptPositions[i]] = kept[i];
                known.set(keptPositions[i]);
            }
        }
        AddressDecoder decoder = new AddressDecoder(ids, base);
        for (int ram = 0; ram < tables.length; ram++) {
            int[] unread = mapping.tuple(ram);
            boolean needed = false;
            for (int place = 0; place < unread.length; place++) {
                int position = unread[place];
                needed |= !known.get(position);
                unread[place] = known.get(position) ? AddressDecoder.SKIP : position;
                known.set(position);
            }
            if (needed) {
                decoder.decode(tables[ram].entries(), unread, images);
            }
        }
        return images;
    }

    public void write(ModelOutput out, int[] idsInOrder) {
        for (int i = 0; keptPositions.length > 0 && i < idsInOrder.length; i++) {
            out.writePacked(kept(idsInOrder[i]));
        }
    }

    public void read(ModelInput in, int ids) {
        for (int id = 0; keptPositions.length > 0 && id < ids; id++) {
            int[] counts = in.readPacked();
            ModelInput.require(counts.length == keptPositions.length, "a mental image has the wrong size");
            keptCounts.put(id, counts);
        }
    }

    public long sizeInBytes() {
        return (keptCounts.size() + 1L) * keptPositions.length * Integer.BYTES;
    }

    /** Leaves the map as it is, since readers may run at once. */
    private int[] kept(int id) {
        int[] counts = keptCounts.get(id);
        return counts != null ? counts : new int[keptPositions.length];
    }

    private int[] countsOf(int id) {
        return keptCounts.computeIfAbsent(id, absent -> new int[keptPositions.length]);
    }
}
