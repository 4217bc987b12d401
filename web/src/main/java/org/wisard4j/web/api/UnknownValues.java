package org.wisard4j.web.api;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.classify.Wisard;
import org.wisard4j.encode.Concatenation;
import org.wisard4j.encode.Encoder;
import org.wisard4j.encode.OneHot;
import org.wisard4j.mapping.Mapping;
import org.wisard4j.model.Model;
import org.wisard4j.pipeline.Batch;
import org.wisard4j.pipeline.Pipeline;
import org.wisard4j.regress.RegressionDiscriminator;
import org.wisard4j.regress.RegressionWisard;
import org.wisard4j.table.Column;
import org.wisard4j.table.ColumnType;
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

    /** With fewer bits of a hash, a new category would too often share the cell of a known one. */
    private static final int FEWEST_HASH_BITS = 16;

    private final Schema inputs;

    /** By column, for those whose encoder keeps the names of its categories. */
    private final Map<Integer, Predicate<String>> isCategory = new HashMap<>();

    /** By column, for hashed categories: a RAM that reads that column alone, whose cells show which ones were learned. */
    private final Map<Integer, Integer> ownRams = new HashMap<>();

    UnknownValues(Pipeline pipeline) {
        inputs = pipeline.layout().inputs();
        if (pipeline.encoder() instanceof Concatenation whole) {
            whole.parts().forEach(part -> keepCategories(part.encoder(), part.columns()));
        } else {
            keepCategories(pipeline.encoder(), List.of(0));
        }
        mappingOf(pipeline.model()).ifPresent(mapping -> findOwnRams(mapping, pipeline.encoder()));
    }

    /** The one mapping of a model whose RAMs come in chains. */
    private static Optional<Mapping> mappingOf(Model model) {
        if (model instanceof Wisard classes && classes.decision().backoff().isPresent()) {
            return classes.labels().stream()
                    .findFirst()
                    .map(label -> classes.discriminator(label).mapping());
        }
        return model instanceof RegressionWisard numbers
                ? numbers.discriminators().stream().findFirst().map(RegressionDiscriminator::mapping)
                : Optional.empty();
    }

    private void findOwnRams(Mapping mapping, Encoder encoder) {
        for (int ram = 0; ram < mapping.rams(); ram++) {
            int[] columns = IntStream.of(mapping.tuple(ram))
                    .map(encoder::columnOf)
                    .distinct()
                    .toArray();
            int size = mapping.tupleSize(ram);
            if (columns.length == 1
                    && inputs.field(columns[0]).type() == ColumnType.CATEGORY
                    && size >= FEWEST_HASH_BITS
                    && size <= Long.SIZE) {
                ownRams.put(columns[0], ram);
            }
        }
    }

    /** Whether a row of a batch has a category that has left no count in its column's own RAM. */
    private IntPredicate unlearned(Model model, int column, BitMatrix bits) {
        Integer ram = ownRams.get(column);
        Optional<Mapping> mapping = ram == null ? Optional.empty() : mappingOf(model);
        if (ram == null || mapping.isEmpty()) {
            return row -> false;
        }
        int[] tuple = mapping.get().tuple(ram);
        Map<Long, Boolean> known = new HashMap<>();
        return row -> {
            long address = 0;
            for (int place = 0; place < tuple.length; place++) {
                address |= (long) bits.digit(row, tuple[place]) << place;
            }
            return known.computeIfAbsent(
                    address,
                    cell -> model instanceof Wisard classes
                            ? classes.labels().stream()
                                    .allMatch(label ->
                                            classes.discriminator(label).count(ram, cell) == 0)
                            : ((RegressionWisard) model).discriminator().count(ram, cell) == 0);
        };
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

    void count(Model model, Batch batch, Metrics metrics) {
        int rows = batch.values().rows();
        metrics.add(ALL, "", (long) rows * inputs.size());
        // The series without a column is there from the start, so that a share of 0 is not "no data".
        metrics.add(UNKNOWN, "", 0);
        for (int column = 0; column < inputs.size(); column++) {
            Column values = batch.values().column(column);
            IntPredicate unlearned = unlearned(model, column, batch.bits());
            int unknown = 0;
            for (int row = 0; row < rows; row++) {
                unknown += isUnknown(column, values, row) || unlearned.test(row) ? 1 : 0;
            }
            if (unknown > 0) {
                String name = inputs.field(column).name();
                metrics.add(UNKNOWN, inputs.size() > MOST_NAMED_COLUMNS ? "" : Metrics.label("column", name), unknown);
            }
        }
    }
}
