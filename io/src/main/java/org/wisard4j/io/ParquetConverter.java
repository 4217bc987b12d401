package org.wisard4j.io;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.wisard4j.table.ColumnType;

/** What the optional wisard4j-parquet module provides; {@link java.util.ServiceLoader} finds it on the class path. */
public interface ParquetConverter {
    /**
     * A column of the converted file.
     *
     * @param type null where it is to be found from the values, as for text, and whole numbers that may be ids
     */
    record Declared(String name, @Nullable ColumnType type) {}

    /** Writes the rows to {@code csv}, as RFC 4180 in UTF-8 with no header, and returns their columns. */
    List<Declared> toCsv(Path parquet, Path csv) throws IOException;
}
