package org.wisard4j.table;

import java.util.List;

/** One column of a batch of rows. A column wraps the array that it is given, and never changes it. */
public sealed interface Column permits NumberColumn, TextColumn, ImageColumn, SeriesColumn {
    /** How many rows it has. */
    int size();

    /** Whether a row has no value. */
    boolean isMissing(int row);

    /** These rows, in this order. */
    Column select(int[] rows);

    /** The rows of this column followed by those of {@code others}, which are of the same class. */
    Column append(List<Column> others);

    /** Roughly the heap that the values take. */
    long sizeInBytes();
}
