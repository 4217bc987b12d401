package org.wisard4j.io;

import java.io.Closeable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import org.wisard4j.table.Table;

/** One pass over a source. */
interface Batches extends Closeable {
    /** The next batch, which is never empty, or null after the last. */
    @Nullable
    Table next() throws IOException;

    @Override
    default void close() throws IOException {}
}
