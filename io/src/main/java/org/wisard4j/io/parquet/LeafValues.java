package org.wisard4j.io.parquet;

import java.util.Arrays;
import java.util.NoSuchElementException;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.column.impl.ColumnReaderImpl;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.io.api.PrimitiveConverter;

/** Steps through the values of one leaf in one row group, missing ones too, and follows their places in lists. */
final class LeafValues {
    /** Gives the current value, if it is present. */
    final ColumnReader reader;

    /** The current value's index in each list that it lies in. */
    final int[] indices;

    private final int present;
    private long left;

    LeafValues(Part part, int group, Leaf leaf) {
        ColumnMetaData chunk =
                part.groups.get(group).getColumns().get(leaf.position()).getMeta_data();
        reader = new ColumnReaderImpl(leaf.descriptor(), new Pages(part, chunk), new PrimitiveConverter() {}, null);
        indices = new int[leaf.depth()];
        present = leaf.descriptor().getMaxDefinitionLevel();
        left = chunk.getNum_values();
    }

    boolean hasNext() {
        return left > 0;
    }

    boolean isPresent() {
        return reader.getCurrentDefinitionLevel() == present;
    }

    /** Moves to the next value, and returns whether it is in the same row. */
    boolean next() {
        if (left-- == 0) {
            throw new NoSuchElementException("a column has fewer values than its row group has rows");
        }
        if (isPresent()) {
            // This does nothing if the value was read.
            reader.skip();
        }
        reader.consume();
        if (indices.length == 0) {
            return false;
        }
        // The repetition level is the depth of the list that goes on, or 0 where a row begins.
        int repetition = reader.getCurrentRepetitionLevel();
        if (repetition > 0) {
            indices[repetition - 1]++;
        }
        Arrays.fill(indices, repetition, indices.length, 0);
        return repetition > 0;
    }
}
