package org.wisard4j.train.data;

import java.util.List;
import java.util.stream.IntStream;
import org.wisard4j.internal.util.SeededRandom;
import org.wisard4j.table.NumberColumn;
import org.wisard4j.table.Table;
import org.wisard4j.table.TextColumn;

/**
 * The sampled training rows on which settings are chosen.
 *
 * @param inputs the encoder's columns
 * @param answers one column: the labels or targets of those rows, or for clustering a column to ignore
 * @param allRows how many rows the model will learn, of which these are a sample
 */
public record Examples(Table inputs, Table answers, long allRows) {
    public int rows() {
        return inputs.rows();
    }

    public List<String> labels() {
        return ((TextColumn) answers.column(0)).values();
    }

    public double[] targets() {
        return ((NumberColumn) answers.column(0)).values();
    }

    public Examples select(int[] rows) {
        return new Examples(inputs.selectRows(rows), answers.selectRows(rows), allRows);
    }

    /** A uniform sample of these rows, in their order. */
    public Examples atMost(int count) {
        if (rows() <= count) {
            return this;
        }
        int[] order = IntStream.range(0, rows()).toArray();
        new SeededRandom(count).shuffle(order);
        return select(IntStream.of(order).limit(count).sorted().toArray());
    }

    /** Every third row, or the other two thirds. */
    public Examples thirds(boolean heldOut) {
        return select(IntStream.range(0, rows())
                .filter(row -> (row % 3 == 2) == heldOut)
                .toArray());
    }

    /** These rows without those that repeat an earlier one, label and all. */
    public Examples distinct() {
        int[] first = DuplicateRows.firstRows(inputs, answers);
        return first.length == rows() ? this : select(first);
    }

    /** Whether over a quarter of the rows are repeats, given their {@link #distinct} ones. */
    public boolean hasManyTwins(Examples distinct) {
        return distinct.rows() < 0.75 * rows();
    }

    /** Refuses a row with no label. */
    public void requireAnswers() {
        for (int row = 0; row < rows(); row++) {
            if (answers.column(0).isMissing(row)) {
                throw answers.error(
                        row,
                        0,
                        "the label is missing; fill it in or remove the row"
                                + (answers.column(0) instanceof TextColumn
                                        ? ", or learn from it too with --model cluswisard"
                                        : ""));
            }
        }
    }
}
