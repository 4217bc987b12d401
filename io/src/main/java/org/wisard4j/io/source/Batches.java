package org.wisard4j.io.source;

import java.io.Closeable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import org.wisard4j.table.Table;

/** One pass over a source. */
@FunctionalInterface
public interface Batches extends Closeable {
    /** The next batch, which is never empty, or null after the last. */
    @Nullable
    Table next() throws IOException;

    @Override
    default void close() throws IOException {}

    /** These batches, which close {@code resource} with them. */
    static Batches of(Closeable resource, Batches batches) {
        return new Batches() {
            @Override
            public @Nullable Table next() throws IOException {
                return batches.next();
            }

            @Override
            public void close() throws IOException {
                resource.close();
            }
        };
    }
}
