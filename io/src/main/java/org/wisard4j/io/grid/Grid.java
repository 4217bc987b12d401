package org.wisard4j.io.grid;

import java.io.Closeable;
import java.io.IOException;

/** A format that holds rows of cells, which have to be parsed: delimited text, xlsx, ARFF and JSON Lines. */
public interface Grid {
    /** Starts a pass that puts each row into {@code cells}. */
    Cursor open(RowBuffer cells) throws IOException;

    /** Whether 1,234 with no other sign is a thousand and more, as it is where commas also separate cells. */
    default boolean commaIsNoDecimalMark() {
        return true;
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
