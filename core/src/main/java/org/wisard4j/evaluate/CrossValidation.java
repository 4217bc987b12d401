package org.wisard4j.evaluate;

import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.wisard4j.WisardException;
import org.wisard4j.evaluate.split.Repeats;
import org.wisard4j.evaluate.split.Splitter;
import org.wisard4j.model.Task;
import org.wisard4j.pipeline.Pipeline;
import org.wisard4j.table.ColumnType;
import org.wisard4j.table.LabelledRows;
import org.wisard4j.table.Layout;
import org.wisard4j.table.Schema;
import org.wisard4j.table.Selection;
import org.wisard4j.table.Table;
import org.wisard4j.table.TableSource;
import org.wisard4j.table.TextColumn;

/**
 * Splits a source into folds, and tests on each what was trained on the others. Rows without a label are never tested.
 * Repeats that chance cannot explain stay in one fold, as do runs of neighbouring rows, so that the figures hold for new
 * rows.
 *
 * <pre>{@code
 * FoldResults results = CrossValidation.stratified(table, label, Task.CLASSIFY, 5, seed)
 *         .run(rows -> Trainer.train(rows, options).pipeline());
 * }</pre>
 */
public final class CrossValidation implements Validation {
    /** The most folds that can be asked for. */
    public static final int MAX_FOLDS = 100_000;

    /** The inputs of the first rows are held, up to these limits, to judge whether repeats and runs are chance. */
    private static final int MOST_HELD_ROWS = 20_000;

    private static final int MOST_HELD_BYTES = 24 << 20;

    private final TableSource source;
    private final Schema schema;
    private final Splitter splitter;
    private final int[] foldOf;
    private final int folds;

    private CrossValidation(TableSource source, Schema schema, Splitter splitter, int folds, long seed) {
        this.source = source;
        this.schema = schema;
        this.splitter = splitter;
        this.folds = Math.max(2, Math.min(folds, splitter.testableGroups()));
        this.foldOf = splitter.deal(this.folds, seed);
    }

    /**
     * Returns {@code folds} if it is a valid setting.
     *
     * @throws IllegalArgumentException unless it is from 2 to {@link #MAX_FOLDS}
     */
    public static int checkFolds(int folds) {
        if (folds < 2 || folds > MAX_FOLDS) {
            throw new IllegalArgumentException("the number of folds must be from 2 to " + MAX_FOLDS + ", not " + folds);
        }
        return folds;
    }

    /**
     * Folds with equal shares of each class, or of each band of targets, of the column at position {@code label}.
     *
     * @throws WisardException if there are fewer labelled rows than folds
     * @throws IOException if the source cannot be read
     */
    public static CrossValidation stratified(TableSource source, int label, Task task, int folds, long seed)
            throws IOException {
        Layout layout = new Layout(source.schema(), label);
        int[] inputs = IntStream.range(0, layout.inputPositions().length).toArray();
        List<Table> answers = new ArrayList<>();
        List<Table> first = new ArrayList<>();
        LongStream.Builder hashes = LongStream.builder();
        long[] held = {0, 0};
        layout.read(source, answersIn(source, label, task), batch -> {
            LongStream.of(Repeats.hashes(batch)).forEach(hashes);
            // A copy of the column lets the rest of the batch go.
            answers.add(batch.selectColumns(inputs.length)
                    .selectRows(IntStream.range(0, batch.rows()).toArray()));
            if (held[0] < MOST_HELD_ROWS && held[1] < MOST_HELD_BYTES) {
                first.add(batch.selectColumns(inputs));
                held[0] += batch.rows();
                held[1] += batch.sizeInBytes();
            }
        });
        requireEnough(
                source,
                answers.stream()
                        .mapToInt(batch -> Splitter.independent(batch.column(0)).testableGroups())
                        .sum(),
                "labelled rows",
                folds);
        noteUnlabelled(source, task, Table.concat(answers));
        Splitter splitter =
                Splitter.of(hashes.build().toArray(), Table.concat(answers).column(0), Table.concat(first), 1);
        requireEnough(source, splitter.testableGroups(), "different rows", 2);
        return new CrossValidation(source, source.schema(), splitter, folds, seed);
    }

    /**
     * Folds that keep together the rows with one value in the column {@code group}, which is then no input.
     *
     * @throws IllegalArgumentException if the groups are the labels
     * @throws WisardException if a row has no group, or there are fewer groups than folds
     * @throws IOException if the source cannot be read
     */
    public static CrossValidation grouped(TableSource source, int label, int group, Task task, int folds, long seed)
            throws IOException {
        if (group == label) {
            throw new IllegalArgumentException("the groups cannot be the labels; name another column");
        }
        List<Table> batches = new ArrayList<>();
        source.read(
                answersIn(source, label, task).and(Selection.of(source.schema(), group, ColumnType.CATEGORY)),
                batch -> {
                    for (int row = 0; row < batch.rows(); row++) {
                        if (batch.column(1).isMissing(row)) {
                            throw batch.error(row, 1, "the group is missing; fill it in or remove the row");
                        }
                    }
                    batches.add(batch);
                });
        if (batches.isEmpty()) {
            requireEnough(source, 0, "groups", folds);
        }
        Table rows = Table.concat(batches);
        noteUnlabelled(source, task, rows.selectColumns(0));
        Splitter splitter = Splitter.grouped(rows.column(0), (TextColumn) rows.column(1));
        requireEnough(source, splitter.testableGroups(), "groups", folds);
        return new CrossValidation(source, source.schema().withType(group, ColumnType.ID), splitter, folds, seed);
    }

    private static Selection answersIn(TableSource source, int label, Task task) {
        return Selection.of(source.schema(), label, task == Task.REGRESS ? ColumnType.NUMBER : ColumnType.CATEGORY);
    }

    /** Each fold leaves out its own such rows in silence, so that the user hears of them once. */
    private static void noteUnlabelled(TableSource source, Task task, Table labels) {
        if (task.isSupervised()) {
            LabelledRows.noteLeftOut(
                    source, labels.rows() - LabelledRows.withLabel(labels).rows());
        }
    }

    private static void requireEnough(TableSource source, int count, String name, int folds) {
        if (count < checkFolds(folds)) {
            throw new WisardException(
                    source.name() + ": " + folds + " folds need as many " + name + ", but there are " + count);
        }
    }

    @Override
    public FoldResults run(Learner learner) throws IOException {
        List<Evaluation> results = new ArrayList<>();
        for (int next = 0; next < folds; next++) {
            int fold = next;
            BitSet learnable = splitter.learnableBeside(IntStream.range(0, foldOf.length)
                    .filter(row -> foldOf[row] == fold)
                    .toArray());
            Pipeline pipeline =
                    learner.train(new SomeRows(source, schema, row -> foldOf(row) != fold && learnable.get((int) row)));
            results.add(Evaluation.of(pipeline, new SomeRows(source, schema, row -> foldOf(row) == fold)));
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
