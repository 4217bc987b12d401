package org.wisard4j.train.data;

import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.wisard4j.WisardException;
import org.wisard4j.model.Task;
import org.wisard4j.table.ColumnType;
import org.wisard4j.table.Field;
import org.wisard4j.table.Layout;
import org.wisard4j.table.NumberColumn;
import org.wisard4j.table.Schema;
import org.wisard4j.table.Selection;
import org.wisard4j.table.Table;
import org.wisard4j.table.TableSource;
import org.wisard4j.train.option.Option;
import org.wisard4j.train.option.Options;

/** A source as a trainer sees it: the task, the columns' types, a sample to choose settings on, and every row. */
public final class TrainingRows {
    public final Task task;
    public final Layout layout;

    /** The sample, with one copy of each repeat that chance cannot explain. */
    public final Examples examples;

    /** Whether such repeats were left out of it. The final model learns them all the same. */
    public final boolean hasRepeats;

    public final int threads;

    /** Every row: from memory if sampling could keep them all, so that a small file is read once. */
    public final TableSource all;

    /** With the sample's column {@code answers} as the labels or targets, if the task has any. */
    private TrainingRows(
            TableSource source, Task task, Layout found, ReservoirSample sample, int answers, Options options) {
        int inputs = found.inputPositions().length;
        int[] kept = sample.isSparse()
                ? CommonColumns.among(sample.rows(), inputs)
                : IntStream.range(0, inputs).toArray();
        int[] used = !task.isSupervised()
                ? kept
                : IntStream.concat(IntStream.of(kept), IntStream.of(answers)).toArray();
        this.task = task;
        this.layout = CommonColumns.only(found, kept);
        Table rows = sample.rows();
        Examples drawn = !task.isSupervised()
                ? new Examples(rows.selectColumns(kept), rows.selectColumns(answers), sample.rowsSeen())
                : task == Task.CLASSIFY && options.grows()
                        ? Examples.of(rows.selectColumns(used), sample.rowsSeen())
                        : Examples.ofLabelled(source.name(), rows.selectColumns(used), sample.rowsSeen());
        this.examples = drawn.withoutRepeats(Math.max(drawn.allRows(), options.get(Option.SAMPLE_OF, 0L)));
        this.hasRepeats = examples.rows() < drawn.rows();
        this.threads = options.threads();
        this.all = sample.whole().isEmpty() ? source : new Replay(source, sample.whole(), used);
    }

    private TrainingRows(TrainingRows whole, Examples examples) {
        this.task = whole.task;
        this.layout = whole.layout;
        this.examples = examples;
        this.hasRepeats = whole.hasRepeats;
        this.threads = whole.threads;
        this.all = whole.all;
    }

    /** The same source with another sample, such as a part of this one. */
    public TrainingRows with(Examples sample) {
        return new TrainingRows(this, sample);
    }

    /** Reads the source once, to find its columns and task and draw the sample. */
    public static TrainingRows sample(TableSource source, Options options) throws IOException {
        Layout found = findColumns(source, options);
        return options.needsNoLabels() ? unlabelled(source, found, options) : labelled(source, found, options);
    }

    private static Layout findColumns(TableSource source, Options options) throws IOException {
        Schema schema = source.schema();
        int label = options.get(Option.LABEL, TableSource::defaultLabel).applyAsInt(source);
        if (options.needsNoLabels() && !options.has(Option.LABEL) && holdsQuantities(source, label, options)) {
            label = Layout.NO_LABEL;
        }
        if (label == Layout.NO_LABEL && !options.needsNoLabels()) {
            throw new WisardException(source.name() + ": it has no labels to learn");
        }
        Layout found = new Layout(schema, label);
        if (found.inputPositions().length == 0) {
            throw new WisardException(source.name() + ": there is no column to learn from"
                    + (found.hasLabel()
                            ? " beside the label '" + schema.field(label).name() + "'"
                            : ""));
        }
        return found;
    }

    /** Whether the default label column holds quantities, which a task with no labels then takes as one more input. */
    private static boolean holdsQuantities(TableSource source, int label, Options options) throws IOException {
        Schema schema = source.schema();
        if (label == Layout.NO_LABEL
                || schema.field(label).type() != ColumnType.NUMBER
                || schema.hasImagesOrSeries()
                || new Layout(schema, label).inputs().size() == 0) {
            return false;
        }
        Selection column = Selection.of(schema, label, ColumnType.NUMBER);
        Table rows = ReservoirSample.draw(source, new Layout(schema, label), column, options.seed())
                .rows();
        double[] values = ((NumberColumn) rows.column(rows.schema().size() - 1)).values();
        return TaskGuess.of(schema.field(label).name(), values) == Task.REGRESS;
    }

    private static TrainingRows unlabelled(TableSource source, Layout found, Options options) throws IOException {
        Layout layout = found.hasLabel() ? withLabelType(found, ColumnType.CATEGORY) : found;
        return new TrainingRows(
                source,
                Objects.requireNonNull(options.task()),
                layout,
                draw(source, found, Selection.NONE, options),
                0,
                options);
    }

    /**
     * A given encoder with given sizes is the textbook model, which reads every column however rare. So does the model
     * that follows a stream, where a column that is rare now may matter later.
     */
    private static ReservoirSample draw(TableSource source, Layout layout, Selection labels, Options options)
            throws IOException {
        return options.followsStream() || (options.has(Option.ENCODER) && options.sizesAreGiven())
                ? ReservoirSample.draw(source, layout, labels, options.seed())
                : ReservoirSample.drawMoreIfSparse(source, layout, labels, options.seed());
    }

    private static TrainingRows labelled(TableSource source, Layout found, Options options) throws IOException {
        // While the task is open, a label of numbers is read both as a class name and as a number.
        Field field = found.columns().field(found.label());
        boolean asNumber = options.task() == null ? field.type() == ColumnType.NUMBER : options.task() == Task.REGRESS;
        Selection labels = Selection.NONE;
        if (options.task() != Task.REGRESS) {
            labels = labels.and(Selection.of(found.columns(), found.label(), ColumnType.CATEGORY));
        }
        if (asNumber) {
            labels = labels.and(Selection.of(found.columns(), found.label(), ColumnType.NUMBER));
        }
        ReservoirSample sample = draw(source, found, labels, options);
        int inputs = found.inputPositions().length;
        int last = inputs + labels.schema().size() - 1;
        Task task = options.task();
        if (task == null) {
            task = asNumber
                    ? TaskGuess.of(field.name(), ((NumberColumn) sample.rows().column(last)).values())
                    : Task.CLASSIFY;
        }
        int answers = task == Task.REGRESS ? last : inputs;
        Layout layout =
                withLabelType(found, labels.schema().field(answers - inputs).type());
        return new TrainingRows(source, task, layout, sample, answers, options);
    }

    private static Layout withLabelType(Layout layout, ColumnType type) {
        return new Layout(layout.columns().withType(layout.label(), type), layout.label());
    }

    /** A source's batches, from memory. It serves only the pipeline's own selection: the inputs, then the label. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Replay(TableSource source, List<Table> batches, int[] columns) implements TableSource {
        @Override
        public String name() {
            return source.name();
        }

        @Override
        public void note(String note) {
            source.note(note);
        }

        @Override
        public Schema schema() {
            return source.schema();
        }

        @Override
        public void read(Selection selection, Consumer<Table> sink) {
            batches.forEach(batch -> sink.accept(batch.selectColumns(columns)));
        }
    }
}
