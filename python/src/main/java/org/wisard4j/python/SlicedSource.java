package org.wisard4j.python;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.wisard4j.table.Column;
import org.wisard4j.table.ColumnType;
import org.wisard4j.table.Field;
import org.wisard4j.table.Schema;
import org.wisard4j.table.Selection;
import org.wisard4j.table.Table;
import org.wisard4j.table.TableSource;

/** Rows that stay in Python, which hands over a large slice at a time. So a matrix is never copied whole. */
public final class SlicedSource implements TableSource {
    private final Schema schema;
    private final int rows;
    private final int rowsPerSlice;

    /** The slice that starts at a row. */
    private final IntFunction<Table> slices;

    private volatile double progress = Double.NaN;

    /** Implemented in Python. */
    @FunctionalInterface
    public interface Slicer {
        /** The columns of the rows from {@code from} up to, but not including, {@code to}. */
        List<Column> slice(int from, int to);
    }

    private SlicedSource(Schema schema, int rows, int rowsPerSlice, IntFunction<Table> slices) {
        this.schema = schema;
        this.rows = rows;
        this.rowsPerSlice = rowsPerSlice;
        this.slices = slices;
    }

    public static SlicedSource of(Schema schema, int rows, int rowsPerSlice, Slicer slicer) {
        return new SlicedSource(
                schema,
                rows,
                rowsPerSlice,
                from -> table(schema, slicer.slice(from, from + Math.min(rowsPerSlice, rows - from)), from));
    }

    /** Rows that fit one slice cross once, however often they are read. */
    public static SlicedSource whole(Schema schema, List<Column> columns) {
        Table table = table(schema, columns, 0);
        return new SlicedSource(schema, table.rows(), table.rows(), from -> table);
    }

    /** A table whose columns are to be read as other types. */
    public static SlicedSource retyped(Table table, Schema schema) {
        return new SlicedSource(schema, table.rows(), table.rows(), from -> table);
    }

    private static Table table(Schema schema, List<Column> columns, int first) {
        return new Table(schema, columns, row -> "the row at index " + (first + row));
    }

    /** Columns with the types of these names, and with names of their own unless there are none. */
    public static Schema schemaOf(String[] names, List<String> types) {
        List<Field> fields = new ArrayList<>();
        for (String type : types) {
            String name = names.length > 0 ? names[fields.size()] : Schema.defaultName(fields.size());
            fields.add(new Field(name, ColumnType.valueOf(type)));
        }
        return new Schema(fields, names.length > 0);
    }

    /** The {@code others} at their rising positions, with the {@code numbers} around them. */
    public static List<Column> mingle(List<Column> numbers, Column[] others, int[] positions) {
        List<Column> all = new ArrayList<>();
        Iterator<Column> rest = numbers.iterator();
        for (int other = 0; other < others.length || rest.hasNext(); ) {
            all.add(other < others.length && positions[other] == all.size() ? others[other++] : rest.next());
        }
        return all;
    }

    /** These rows with one more column, at {@code position}. */
    public SlicedSource with(int position, Field field, Column column) {
        List<Field> fields = new ArrayList<>(schema.fields());
        fields.add(position, field);
        Schema wider = new Schema(fields, schema.named(), schema.notation());
        return new SlicedSource(wider, rows, rowsPerSlice, from -> {
            Table slice = slices.apply(from);
            Column part = slice.rows() == rows
                    ? column
                    : column.select(IntStream.range(from, from + slice.rows()).toArray());
            return slice.with(wider, position, part);
        });
    }

    @Override
    public String name() {
        return "X";
    }

    @Override
    public double progress() {
        return progress;
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public void read(Selection selection, Consumer<Table> sink) {
        for (int from = 0; from < rows; from += Math.min(rowsPerSlice, rows - from)) {
            progress = (double) from / rows;
            slices.apply(from).read(selection, sink);
        }
        progress = Double.NaN;
    }
}
