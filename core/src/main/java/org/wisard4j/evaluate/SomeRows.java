package org.wisard4j.evaluate;

import java.io.IOException;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.LongPredicate;
import org.wisard4j.table.Schema;
import org.wisard4j.table.Selection;
import org.wisard4j.table.Table;
import org.wisard4j.table.TableSource;

/**
 * The rows of a source whose number, from 0, passes a test. Errors still name a row's place in the source.
 *
 * @param schema the source's columns, of which some may have another type
 */
record SomeRows(TableSource source, @Override Schema schema, LongPredicate wanted) implements TableSource {
    @Override
    public String name() {
        return source.name();
    }

    @Override
    public int defaultLabel() {
        return source.defaultLabel();
    }

    @Override
    public void read(Selection selection, Consumer<Table> sink) throws IOException {
        read(selection, () -> true, sink);
    }

    @Override
    public void read(Selection selection, BooleanSupplier alsoWanted, Consumer<Table> sink) throws IOException {
        long[] next = {0};
        source.read(selection, () -> wanted.test(next[0]++) && alsoWanted.getAsBoolean(), batch -> {
            if (batch.rows() > 0) {
                sink.accept(batch);
            }
        });
    }
}
