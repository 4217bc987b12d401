package org.wisard4j.io.grid;

import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.wisard4j.table.ColumnType;

/** A format that holds rows of cells, which have to be parsed: delimited text, xlsx, ARFF and JSON Lines. */
public interface Grid {
    /** Starts a pass that puts each row into {@code cells}. */
    Cursor open(RowBuffer cells) throws IOException;

    /** Whether 1,234 with no other sign is a thousand and more, as it is where commas also separate cells. */
    default boolean commaIsNoDecimalMark() {
        return true;
    }

    /** Whether an empty cell leaves a trace, so that the cells that a short row lacks must be its last. */
    default boolean marksEmptyCells() {
        return true;
    }

    /** The values that the format lists for a column of categories, if it lists them. */
    default List<String> declaredValues(int column) {
        return List.of();
    }

    /**
     * This grid for a pass that wants each column as the given type, or with null, not at all. A format that stores
     * values may then leave cells empty, and hand over {@link RowBuffer#add(double) values} of the wanted type. It is
     * asked only of a {@link TableRegion#strict} table.
     */
    default Grid readAs(@Nullable ColumnType[] types) {
        return this;
    }

    /** This grid, in which the rows above a line need not be read. */
    default Grid from(long line) {
        return this;
    }

    /** One pass. */
    interface Cursor extends Closeable {
        /** Reads one more row, or returns false. */
        boolean advance() throws IOException;

        /** The first character of the next row, after any minus, if that row is quick to {@link #skip}; else 0. */
        default char peek() throws IOException {
            return '\0';
        }

        /** Passes over the next row. */
        default void skip() throws IOException {
            advance();
        }
    }
}
