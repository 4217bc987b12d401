package org.wisard4j.web.api;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.wisard4j.encode.Concatenation;
import org.wisard4j.encode.Encoder;
import org.wisard4j.encode.OneHot;
import org.wisard4j.pipeline.Batch;
import org.wisard4j.pipeline.Pipeline;
import org.wisard4j.table.Column;
import org.wisard4j.table.Schema;
import org.wisard4j.table.TextColumn;
import org.wisard4j.table.text.Spellings;
import org.wisard4j.web.http.Metrics;
import org.wisard4j.web.http.Metrics.Metric;

/** Counts the values that tell a model nothing. A rise in their share is often the first sign of a broken client. */
final class UnknownValues {
    private static final Metric ALL = new Metric("wisard_values_total", "Values in the rows that were predicted.");
    private static final Metric UNKNOWN = new Metric(
            "wisard_unknown_values_total", "Of those, the missing ones and the categories that the model lacks.");

    /** A wider model's columns share one series, since each costs the monitoring system memory. */
    private static final int MOST_NAMED_COLUMNS = 1000;

    private final Schema inputs;

    /** By column, for those whose encoder keeps the names of its categories. */
    private final Map<Integer, Predicate<String>> isCategory = new HashMap<>();

    UnknownValues(Pipeline pipeline) {
        inputs = pipeline.layout().inputs();
        if (pipeline.encoder() instanceof Concatenation whole) {
            whole.parts().forEach(part -> keepCategories(part.encoder(), part.columns()));
        } else {
            keepCategories(pipeline.encoder(), List.of(0));
        }
    }

    private void keepCategories(Encoder encoder, List<Integer> columns) {
        if (encoder instanceof OneHot oneHot) {
            Set<String> names = Set.copyOf(oneHot.categories());
            Spellings spellings = new Spellings(oneHot.categories());
            isCategory.put(columns.get(0), value -> names.contains(value) || names.contains(spellings.known(value)));
        }
    }

    /** Whether a value is missing, or a category that the encoder is known to lack. */
    private boolean isUnknown(int column, Column values, int row) {
        return values.isMissing(row)
                || (values instanceof TextColumn text
                        && !isCategory.getOrDefault(column, any -> true).test(text.get(row)));
    }

    void count(Batch batch, Metrics metrics) {
        int rows = batch.values().rows();
        metrics.add(ALL, "", (long) rows * inputs.size());
        // The series without a column is there from the start, so that a share of 0 is not "no data".
        metrics.add(UNKNOWN, "", 0);
        for (int column = 0; column < inputs.size(); column++) {
            Column values = batch.values().column(column);
            int unknown = 0;
            for (int row = 0; row < rows; row++) {
                unknown += isUnknown(column, values, row) ? 1 : 0;
            }
            if (unknown > 0) {
                String name = inputs.field(column).name();
                metrics.add(UNKNOWN, inputs.size() > MOST_NAMED_COLUMNS ? "" : Metrics.label("column", name), unknown);
            }
        }
    }
}
