package org.wisard4j.io.sparse;

import java.io.IOException;
import java.util.Map;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import org.wisard4j.io.source.Batches;
import org.wisard4j.io.source.FileSource;
import org.wisard4j.io.source.Input;
import org.wisard4j.io.source.Lines;
import org.wisard4j.table.Selection;

/** A format whose lines list only the numbers that are not 0, and perhaps a few words. */
abstract class SparseSource extends FileSource {
    SparseSource(Input input) {
        super(input);
    }

    /** The next line of data, or null. */
    abstract @Nullable String nextRow(Lines lines) throws IOException;

    /** Gives a line's values to {@link SparseBatches#number} and {@link SparseBatches#word}. */
    abstract void parse(Lines lines, String line, SparseBatches row);

    /** The columns that hold words, each with what a line means by leaving it out. */
    abstract Map<Integer, String> wordColumns();

    @Override
    public final Batches open(Selection selection) throws IOException {
        return open(selection, () -> true);
    }

    @Override
    public final Batches open(Selection selection, BooleanSupplier wanted) throws IOException {
        return new SparseBatches(this, selection, wanted);
    }
}
