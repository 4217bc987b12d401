package org.wisard4j.encode;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.internal.format.ModelInput;
import org.wisard4j.internal.format.ModelOutput;
import org.wisard4j.table.Table;

/** Several encoders, each for some columns of a table, whose bits follow one another. */
public final class Concatenation implements Encoder {
    static final String KIND = "concatenation";

    private final int columns;
    private final List<Part> parts;
    private final int[] starts;

    /** Each part's columns, unboxed. */
    private final int[][] columnsOfParts;

    /** An encoder, and the positions in the table of the columns that it reads. */
    public record Part(Encoder encoder, List<Integer> columns) {
        /**
         * Checks that the encoder can be a part.
         *
         * @throws IllegalArgumentException if it is a concatenation, writes other digits than bits, or reads another
         *     number of columns
         */
        public Part {
            columns = List.copyOf(columns);
            if (encoder instanceof Concatenation || encoder.base() != 2 || encoder.columns() != columns.size()) {
                throw new IllegalArgumentException("a part must write bits itself, and be given all of its columns");
            }
        }

        private int[] positions() {
            return columns.stream().mapToInt(Integer::intValue).toArray();
        }
    }

    /**
     * An encoder for tables of this many columns.
     *
     * @throws IllegalArgumentException if a part reads a column that such a table lacks
     */
    public Concatenation(int columns, List<Part> parts) {
        this.columns = columns;
        this.parts = List.copyOf(parts);
        this.starts = new int[parts.size() + 1];
        this.columnsOfParts = parts.stream().map(Part::positions).toArray(int[][]::new);
        for (int i = 0; i < parts.size(); i++) {
            if (IntStream.of(columnsOfParts[i]).anyMatch(column -> column < 0 || column >= columns)) {
                throw new IllegalArgumentException("a part reads a column that a table of " + columns + " lacks");
            }
            starts[i + 1] = Math.addExact(starts[i], parts.get(i).encoder.width());
        }
    }

    /** The part that a position falls in, given where each part starts. Parts may be empty. */
    static int partOf(int[] starts, int position) {
        int found = Arrays.binarySearch(starts, position);
        int part = found >= 0 ? found : -found - 2;
        while (starts[part + 1] == position) {
            part++;
        }
        return part;
    }

    /** The parts, in the order of their bits. */
    public List<Part> parts() {
        return parts;
    }

    @Override
    public int columns() {
        return columns;
    }

    @Override
    public int width() {
        return starts[parts.size()];
    }

    @Override
    public int columnOf(int position) {
        int index = partOf(starts, position);
        Part part = parts.get(index);
        return part.columns.get(part.encoder.columnOf(position - starts[index]));
    }

    @Override
    public void encode(Table values, BitMatrix.Builder out, int firstPosition, int threads) {
        for (int i = 0; i < parts.size(); i++) {
            parts.get(i)
                    .encoder
                    .encode(values.selectColumns(columnsOfParts[i]), out, firstPosition + starts[i], threads);
        }
    }

    @Override
    public String kind() {
        return KIND;
    }

    @Override
    public void write(ModelOutput out) {
        out.writeNumber(columns);
        out.writeNumber(parts.size());
        for (Part part : parts) {
            out.writePart(part.encoder);
            out.writePacked(part.positions());
        }
    }

    static Concatenation read(ModelInput in) {
        int columns = in.readInt(Integer.MAX_VALUE);
        List<Part> parts = new ArrayList<>();
        for (int left = in.readCount(2); left > 0; left--) {
            parts.add(new Part(
                    Encoder.readPart(in.readString(), in),
                    IntStream.of(in.readPacked()).boxed().toList()));
        }
        return new Concatenation(columns, parts);
    }

    @Override
    public String toString() {
        Map<String, Encoder> widestOfKind = new LinkedHashMap<>();
        for (Part part : parts) {
            widestOfKind.merge(
                    part.encoder.kind(),
                    part.encoder,
                    (one, other) -> other.width() / other.columns() > one.width() / one.columns() ? other : one);
        }
        return widestOfKind.values().stream().map(Encoder::toString).collect(Collectors.joining(", "));
    }
}
