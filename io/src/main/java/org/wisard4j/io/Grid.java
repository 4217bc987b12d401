package org.wisard4j.io;

import java.io.Closeable;
import java.io.IOException;

/** A format that holds rows of cells, which have to be parsed: delimited text, xlsx, ARFF and JSON Lines. */
interface Grid {
    /** Starts a pass that puts each row into {@code cells}. */
    Cursor open(Cells cells) throws IOException;

    /** Whether 1,234 with no other sign is a thousand and more, as it is where commas also separate cells. */
    default boolean commaIsNoDecimalMark() {
        return true;
    }

    /** One pass. */
    interface Cursor extends Closeable {
        /** Reads one more row, or returns false. */
        boolean advance() throws IOException;
    }
}
