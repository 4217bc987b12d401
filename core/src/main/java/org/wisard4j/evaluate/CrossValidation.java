package org.wisard4j.evaluate;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.wisard4j.WisardException;
import org.wisard4j.evaluate.split.Folds;
import org.wisard4j.model.Task;
import org.wisard4j.pipeline.Pipeline;
import org.wisard4j.table.ColumnType;
import org.wisard4j.table.NumberColumn;
import org.wisard4j.table.Schema;
import org.wisard4j.table.Selection;
import org.wisard4j.table.TableSource;
import org.wisard4j.table.TextColumn;

/**
 * Splits a source into folds, and tests on each what was trained on the others. Rows without a label are never tested.
 *
 * <pre>{@code
 * FoldResults results = CrossValidation.stratified(table, label, Task.CLASSIFY, 5, seed)
 *         .run(rows -> Trainer.train(rows, options).pipeline());
 * }</pre>
 */
public final class CrossValidation implements Validation {
    public static final int MAX_FOLDS = 100_000;

    /** Targets are stratified in this many bands. */
    private static final int BANDS = 10;

    private final TableSource source;
    private final Schema schema;
    private final int[] foldOf;
    private final BitSet unlabelled = new BitSet();
    private final int folds;

    private CrossValidation(TableSource source, Schema schema, int[] strata, int[] foldOf, int folds) {
        this.source = source;
        this.schema = schema;
        this.foldOf = foldOf;
        this.folds = folds;
        IntStream.range(0, strata.length)
                .filter(row -> strata[row] == Folds.NONE)
                .forEach(unlabelled::set);
    }

    /** Returns {@code folds} if it is a valid setting. */
    public static int checkFolds(int folds) {
        if (folds < 2 || folds > MAX_FOLDS) {
            throw new IllegalArgumentException("the number of folds must be from 2 to " + MAX_FOLDS + ", not " + folds);
        }
        return folds;
    }

    /** Folds with equal shares of each class, or of each band of targets, of the column at position {@code label}. */
    public static CrossValidation stratified(TableSource source, int label, Task task, int folds, long seed)
            throws IOException {
        int[] strata = strata(source, label, task);
        requireEnough(source, IntStream.of(strata).filter(stratum -> stratum != Folds.NONE), "labelled rows", folds);
        return new CrossValidation(source, source.schema(), strata, Folds.stratified(strata, folds, seed), folds);
    }

    /** Folds that keep together the rows with one value in the column {@code group}, which is then no input. */
    public static CrossValidation grouped(TableSource source, int label, int group, Task task, int folds, long seed)
            throws IOException {
        if (group == label) {
            throw new IllegalArgumentException("the groups cannot be the labels; name another column");
        }
        int[] strata = strata(source, label, task);
        int[] groups = numberValues(source, group, true);
        requireEnough(
                source,
                IntStream.range(0, groups.length)
                        .filter(row -> strata[row] != Folds.NONE)
                        .map(row -> groups[row])
                        .distinct(),
                "groups",
                folds);
        Schema schema = source.schema().withType(group, ColumnType.ID);
        return new CrossValidation(source, schema, strata, Folds.grouped(strata, groups, folds, seed), folds);
    }

    private static void requireEnough(TableSource source, IntStream items, String name, int folds) {
        long count = items.count();
        if (count < checkFolds(folds)) {
            throw new WisardException(
                    source.name() + ": " + folds + " folds need as many " + name + ", but there are " + count);
        }
    }

    private static int[] strata(TableSource source, int label, Task task) throws IOException {
        if (task != Task.REGRESS) {
            return numberValues(source, label, false);
        }
        DoubleStream.Builder targets = DoubleStream.builder();
        source.read(
                Selection.of(source.schema(), label, ColumnType.NUMBER),
                batch ->
                        Arrays.stream(((NumberColumn) batch.column(0)).values()).forEach(targets));
        return Folds.strataOf(targets.build().toArray(), BANDS);
    }

    /** A column's values, numbered from 0 as they appear. */
    private static int[] numberValues(TableSource source, int column, boolean required) throws IOException {
        Map<String, Integer> known = new HashMap<>();
        IntStream.Builder numbers = IntStream.builder();
        source.read(Selection.of(source.schema(), column, ColumnType.CATEGORY), batch -> {
            TextColumn values = (TextColumn) batch.column(0);
            for (int row = 0; row < values.size(); row++) {
                if (!values.isMissing(row)) {
                    numbers.add(known.computeIfAbsent(values.get(row), absent -> known.size()));
                } else if (required) {
                    throw batch.error(row, 0, "the group is missing; fill it in or remove the row");
                } else {
                    numbers.add(Folds.NONE);
                }
            }
        });
        return numbers.build().toArray();
    }

    @Override
    public FoldResults run(Learner learner) throws IOException {
        List<Evaluation> results = new ArrayList<>();
        for (int next = 0; next < folds; next++) {
            int fold = next;
            Pipeline pipeline = learner.train(new SomeRows(source, schema, row -> foldOf(row) != fold));
            results.add(Evaluation.of(
                    pipeline, new SomeRows(source, schema, row -> foldOf(row) == fold && !unlabelled.get((int) row))));
        }
        return new FoldResults(results);
    }

    private int foldOf(long row) {
        if (row >= foldOf.length) {
            throw new WisardException(source.name() + ": it has grown since its rows were dealt to folds");
        }
        return foldOf[(int) row];
    }
}
