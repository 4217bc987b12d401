package org.wisard4j.python;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.wisard4j.table.Column;
import org.wisard4j.table.Field;
import org.wisard4j.table.Schema;
import org.wisard4j.table.Selection;
import org.wisard4j.table.Table;
import org.wisard4j.table.TableSource;

/** Rows that stay in Python, which hands over a large slice at a time. So a matrix is never copied whole. */
public record SlicedSource(@Override Schema schema, int rows, int rowsPerSlice, Slicer slicer) implements TableSource {
    /** Implemented in Python. */
    @FunctionalInterface
    public interface Slicer {
        /** The columns of the rows from {@code from} up to, but not including, {@code to}. */
        List<Column> slice(int from, int to);
    }

    /** These rows with one more column, at {@code position}. */
    public SlicedSource with(int position, Field field, Column column) {
        Schema wider = new Schema(inserted(schema.fields(), position, field), schema.named());
        return new SlicedSource(
                wider,
                rows,
                rowsPerSlice,
                (from, to) -> inserted(
                        slicer.slice(from, to),
                        position,
                        to - from == rows
                                ? column
                                : column.select(IntStream.range(from, to).toArray())));
    }

    private static <T> List<T> inserted(List<T> list, int position, T element) {
        List<T> longer = new ArrayList<>(list);
        longer.add(position, element);
        return longer;
    }

    @Override
    public String name() {
        return "X";
    }

    @Override
    public void read(Selection selection, Consumer<Table> sink) {
        for (int from = 0, to; from < rows; from = to) {
            int first = from;
            to = from + Math.min(rowsPerSlice, rows - from);
            new Table(schema, slicer.slice(from, to), row -> "the row at index " + (first + row)).read(selection, sink);
        }
    }
}
