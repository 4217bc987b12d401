package org.wisard4j.mapping;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.internal.format.ModelInput;
import org.wisard4j.internal.format.ModelOutput;
import org.wisard4j.mapping.address.TupleTable;

/**
 * The tuples of all RAMs: which positions of a row each one reads. Immutable. {@link Wiring} draws mappings.
 *
 * <pre>{@code
 * Mapping mapping = Mapping.of(6, new int[][] {{0, 3, 5}, {1, 2, 4}});
 * }</pre>
 */
public final class Mapping extends TupleTable {
    /** The most positions that one RAM may read. */
    public static final int MAX_TUPLE_SIZE = 1024;

    /** The most positions that all tuples may hold together. */
    public static final int MAX_POSITIONS = 1 << 27;

    private final int width;
    private final int[][] tuples;
    private final int hash;

    private Mapping(int width, int[][] tuples) {
        super(tuples);
        if (width < 1 || width > BitMatrix.MAX_WIDTH) {
            throw new IllegalArgumentException("the width must be from 1 to " + BitMatrix.MAX_WIDTH + ", not " + width);
        }
        if (tuples.length == 0) {
            throw new IllegalArgumentException("a mapping needs at least one tuple");
        }
        for (int[] tuple : tuples) {
            Wiring.checkTupleSize(tuple.length);
            for (int position : tuple) {
                if (position < 0 || position >= width) {
                    throw new IllegalArgumentException(
                            "a tuple reads position " + position + ", but a row has positions 0 to " + (width - 1));
                }
            }
        }
        this.width = width;
        this.tuples = tuples;
        this.hash = Arrays.deepHashCode(tuples);
    }

    /**
     * An explicit mapping for rows of {@code width} positions. Tuples may differ in length and repeat positions.
     *
     * @throws IllegalArgumentException if there is no tuple, or one is empty, too long or reads outside the row
     */
    public static Mapping of(int width, int[]... tuples) {
        return new Mapping(width, Arrays.stream(tuples).map(int[]::clone).toArray(int[][]::new));
    }

    /** How many positions a row has. */
    public int width() {
        return width;
    }

    /** How many tuples, and so RAMs, there are. */
    public int rams() {
        return tuples.length;
    }

    /** The length of the longest tuple. */
    public int tupleSize() {
        return Arrays.stream(tuples).mapToInt(tuple -> tuple.length).max().orElseThrow();
    }

    /** The length of one RAM's tuple. */
    public int tupleSize(int ram) {
        return tuples[ram].length;
    }

    /** A copy of one RAM's tuple. Its first position is the least significant digit of the address. */
    public int[] tuple(int ram) {
        return tuples[ram].clone();
    }

    /** Roughly the heap that the tuples take. */
    public long sizeInBytes() {
        return Arrays.stream(tuples)
                .mapToLong(tuple -> 20L + (long) Integer.BYTES * tuple.length)
                .sum();
    }

    /** For the library itself: writes its part of a model file. */
    public void write(ModelOutput out) {
        out.writeNumber(width);
        out.writePacked(Arrays.stream(tuples).mapToInt(tuple -> tuple.length).toArray());
        out.writePacked(Arrays.stream(tuples).flatMapToInt(Arrays::stream).toArray());
    }

    /** For the library itself: reads its part of a model file. */
    public static Mapping read(ModelInput in) {
        int width = in.readInt(BitMatrix.MAX_WIDTH);
        int[] sizes = in.readPacked();
        int[] positions = in.readPacked();
        ModelInput.require(sizes.length <= positions.length, "there are more tuples than positions");
        int[][] tuples = new int[sizes.length][];
        int start = 0;
        for (int ram = 0; ram < sizes.length; ram++) {
            ModelInput.require(sizes[ram] <= positions.length - start, "a tuple lacks positions");
            tuples[ram] = Arrays.copyOfRange(positions, start, start + sizes[ram]);
            start += sizes[ram];
        }
        return new Mapping(width, tuples);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Mapping that
                && hash == that.hash
                && width == that.width
                && Arrays.deepEquals(tuples, that.tuples);
    }

    @Override
    public int hashCode() {
        return hash;
    }

    @Override
    public String toString() {
        return rams() + " tuples of " + tupleSize() + " over " + width + " positions";
    }
}
