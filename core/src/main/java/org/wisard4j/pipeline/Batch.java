package org.wisard4j.pipeline;

import java.util.Collections;
import java.util.List;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.model.Targets;
import org.wisard4j.model.Task;
import org.wisard4j.table.Column;
import org.wisard4j.table.NumberColumn;
import org.wisard4j.table.Table;
import org.wisard4j.table.TextColumn;

/**
 * Encoded rows, beside the raw values that they came from.
 *
 * @param values the encoder's columns, then the extra ones that were asked for
 * @param inputs how many columns are the encoder's
 */
public record Batch(BitMatrix bits, Table values, int inputs) {
    /** One of the extra columns. */
    public Column extra(int index) {
        return values.column(inputs + index);
    }

    /** The first extra column, as class labels. With no such column, every label is empty. */
    public List<String> labels() {
        return values.schema().size() == inputs
                ? Collections.nCopies(bits.rows(), "")
                : ((TextColumn) extra(0)).values();
    }

    /** The first extra column, as numbers to predict. */
    public double[] targets() {
        return ((NumberColumn) extra(0)).values();
    }

    /** What a model of this task learns from the first extra column. */
    public Targets targets(Task task) {
        return switch (task) {
            case CLASSIFY -> new Targets.Labels(labels());
            case REGRESS -> new Targets.Numbers(targets());
            case CLUSTER, DETECT -> new Targets.None(bits.rows());
        };
    }
}
