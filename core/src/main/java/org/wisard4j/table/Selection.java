package org.wisard4j.table;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Which columns of a source to read, and the name and type that each is to have. */
public final class Selection {
    /** No columns. */
    public static final Selection NONE = new Selection(new int[0], new Schema(List.of(), true));

    private final int[] positions;
    private final Schema schema;

    /**
     * The source's column {@code positions[i]} becomes field {@code i} of {@code schema}. Positions may repeat.
     *
     * @throws IllegalArgumentException if there is not one position for each field
     */
    public Selection(int[] positions, Schema schema) {
        if (positions.length != schema.size()) {
            throw new IllegalArgumentException(positions.length + " positions for " + schema.size() + " fields");
        }
        this.positions = positions.clone();
        this.schema = schema;
    }

    /** Every column, in order. */
    public static Selection all(Schema schema) {
        return new Selection(IntStream.range(0, schema.size()).toArray(), schema);
    }

    /** One column, read as this type. */
    public static Selection of(Schema schema, int position, ColumnType type) {
        return new Selection(new int[] {position}, schema.select(position).withType(0, type));
    }

    /** The schema of the batches that reading gives. */
    public Schema schema() {
        return schema;
    }

    /** Where in the source the batches' column {@code column} is. */
    public int position(int column) {
        return positions[column];
    }

    /** These columns, then those. */
    public Selection and(Selection more) {
        if (more.positions.length == 0) {
            return this;
        }
        int[] all = Arrays.copyOf(positions, positions.length + more.positions.length);
        System.arraycopy(more.positions, 0, all, positions.length, more.positions.length);
        List<Field> fields = new ArrayList<>(all.length);
        fields.addAll(schema.fields());
        fields.addAll(more.schema.fields());
        return new Selection(
                all, new Schema(fields, schema.named(), schema.notation().or(more.schema.notation())));
    }

    /** The same columns, read by a source's own missing marks, decimal mark and order of dates too. */
    public Selection with(Notation notation) {
        Notation both = schema.notation().or(notation.fileWide());
        return both.equals(schema.notation())
                ? this
                : new Selection(positions, new Schema(schema.fields(), schema.named(), both));
    }
}
