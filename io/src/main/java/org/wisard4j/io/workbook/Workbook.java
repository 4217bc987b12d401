package org.wisard4j.io.workbook;

import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The sheets of a workbook, with the values that they store: not as they are rounded for display. */
public interface Workbook {
    List<Sheet> sheets();

    /** Starts a pass over the sheet at this position. */
    Cells open(int sheet) throws IOException;

    record Sheet(String name, boolean visible) {}

    /**
     * A cell that is not empty.
     *
     * @param row counted from 1
     * @param column counted from 0
     */
    record Cell(int row, int column, String text) {}

    /** One pass, row by row and from left to right. */
    interface Cells extends Closeable {
        /** The next cell, or null after the last. */
        @Nullable
        Cell next() throws IOException;

        @Override
        default void close() throws IOException {}
    }
}
