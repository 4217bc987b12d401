package org.wisard4j.table;

import java.io.Closeable;
import java.io.IOException;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.wisard4j.WisardException;

/** Rows that can be read any number of times, in batches: a file, a folder, or a {@link Table} in memory. */
public interface TableSource extends Closeable {
    /** What to call this source in a message. */
    String name();

    /** All columns, with the types that their values suggest. */
    Schema schema();

    /**
     * Hands every row to {@code sink}, in order and on the calling thread, in batches of bounded size that the sink
     * may keep. A value that is not of its selected type is an error that names its place.
     *
     * @throws IOException if the source cannot be read
     * @throws WisardException if a value is not of its type
     */
    void read(Selection selection, Consumer<Table> sink) throws IOException;

    /**
     * The same for only some rows, which a file can do much faster. {@code wanted} is asked once about each row, in
     * order, but perhaps on another thread and ahead of the sink. A bad value in another row may go unnoticed.
     *
     * @throws IOException if the source cannot be read
     * @throws WisardException if a wanted value is not of its type
     */
    default void read(Selection selection, BooleanSupplier wanted, Consumer<Table> sink) throws IOException {
        read(selection, batch -> sink.accept(batch.filter(wanted)));
    }

    /** The column to learn when the user names none, or {@link Layout#NO_LABEL} if the source has no labels. */
    default int defaultLabel() {
        return schema().size() - 1;
    }

    /** Tells the user something about these rows, such as that some were left out. By default nobody is told. */
    default void note(String note) {}

    /** The share of the current read that is done, from 0 to 1, or NaN when that is unknown. */
    default double progress() {
        return Double.NaN;
    }

    @Override
    default void close() throws IOException {}
}
