package org.wisard4j.memory.votes;

import java.util.Arrays;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.internal.format.ModelInput;
import org.wisard4j.internal.format.ModelOutput;
import org.wisard4j.mapping.Mapping;
import org.wisard4j.mapping.address.AddressKernel;

/**
 * Where RAMs read a row. Each RAM is read once for every offset, with its whole tuple moved by that much: in an image,
 * one table then serves a patch of neighbouring places. As many of those addresses as fit share a word, and so one run
 * of the address kernel.
 */
public final class SharedTuples {
    public static final int MAX_TUPLE_SIZE = 16;
    static final int MAX_OFFSETS = 256;

    public final Mapping mapping;
    public final int tupleSize;
    private final int[] offsets;
    private final int perWord;

    public SharedTuples(Mapping mapping, int... offsets) {
        this.mapping = mapping;
        this.tupleSize = mapping.tupleSize();
        this.offsets = offsets.clone();
        this.perWord = Long.SIZE / Math.min(tupleSize, Long.SIZE);
        if (tupleSize > MAX_TUPLE_SIZE || offsets.length < 1 || offsets.length > MAX_OFFSETS) {
            throw new IllegalArgumentException("tuples of " + tupleSize + " at " + offsets.length + " offsets");
        }
        int last = mapping.width() - 1 - Arrays.stream(offsets).max().orElseThrow();
        for (int ram = 0; ram < rams(); ram++) {
            if (mapping.tupleSize(ram) != tupleSize
                    || Arrays.stream(mapping.tuple(ram)).anyMatch(at -> at > last)) {
                throw new IllegalArgumentException("the tuple of RAM " + ram + " is short, or moves off the row");
            }
        }
    }

    public int rams() {
        return mapping.rams();
    }

    /** How many times a row addresses each RAM. */
    public int reads() {
        return offsets.length;
    }

    /** By how much each read moves a tuple. */
    public int[] offsets() {
        return offsets.clone();
    }

    /** How many words one RAM's addresses take. */
    public int words() {
        return (offsets.length - 1) / perWord + 1;
    }

    /** How many addresses lie in a word. */
    public int count(int word) {
        return Math.min(perWord, offsets.length - word * perWord);
    }

    /** Every position that a RAM reads, address by address. */
    public int[] positions(int ram) {
        return positions(ram, 0, offsets.length);
    }

    /** The positions that make up one word of addresses. */
    public int[] positions(int ram, int word) {
        return positions(ram, word * perWord, count(word));
    }

    private int[] positions(int ram, int firstRead, int reads) {
        int[] tuple = mapping.tuple(ram);
        int[] positions = new int[reads * tupleSize];
        for (int read = firstRead, i = 0; i < positions.length; read++) {
            for (int position : tuple) {
                positions[i++] = position + offsets[read];
            }
        }
        return positions;
    }

    /** One address out of a word. */
    public int address(long word, int index) {
        return (int) (word >>> (index * tupleSize)) & ((1 << tupleSize) - 1);
    }

    /** Sums the votes for a run of rows. */
    public long[] sum(PackedWeights cells, BitMatrix rows, int firstRow, int count) {
        AddressKernel kernel = new AddressKernel(count, 2);
        PackedWeights.Sum sum = cells.new Sum(count);
        // For a single row, listing the positions would take longer than reading them.
        boolean unmoved = offsets.length == 1 && offsets[0] == 0;
        for (int ram = 0; ram < rams(); ram++) {
            for (int word = 0; word < words(); word++) {
                long[] addresses = unmoved
                        ? kernel.compute(mapping, ram, rows, firstRow, count)
                        : kernel.compute(positions(ram, word), rows, firstRow, count);
                sum.add(ram, addresses, 0, count(word));
            }
        }
        return sum.totals();
    }

    /** These RAMs alone. */
    public SharedTuples select(int[] rams) {
        return new SharedTuples(
                Mapping.of(
                        mapping.width(),
                        Arrays.stream(rams).mapToObj(mapping::tuple).toArray(int[][]::new)),
                offsets);
    }

    public void write(ModelOutput out) {
        mapping.write(out);
        out.writePacked(offsets);
    }

    public static SharedTuples read(ModelInput in) {
        return new SharedTuples(Mapping.read(in), in.readPacked());
    }
}
