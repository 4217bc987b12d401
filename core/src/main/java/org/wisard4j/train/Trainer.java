package org.wisard4j.train;

import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.wisard4j.WisardException;
import org.wisard4j.model.OnlineClassifier;
import org.wisard4j.model.Task;
import org.wisard4j.pipeline.Pipeline;
import org.wisard4j.table.ColumnType;
import org.wisard4j.table.Field;
import org.wisard4j.table.Layout;
import org.wisard4j.table.NumberColumn;
import org.wisard4j.table.Schema;
import org.wisard4j.table.Selection;
import org.wisard4j.table.Table;
import org.wisard4j.table.TableSource;

/**
 * From raw rows to a trained pipeline, in one pass, with the settings chosen on a sample of those rows.
 *
 * <pre>{@code
 * Pipeline pipeline = Trainer.train(table, new TrainOptions().label("kind")).pipeline();
 * }</pre>
 */
public final class Trainer {
    private final TrainOptions options;
    private final Task task;
    private final Layout layout;
    private final Sample sample;
    private final Examples examples;

    /** The columns of the sample that a pipeline reads: the inputs, then the label. */
    private final int[] used;

    private Trainer(TableSource source, TrainOptions options) throws IOException {
        this.options = options;
        Schema schema = source.schema();
        int label =
                options.task == Task.CLUSTER ? Clustering.labelOf(source, options) : options.label.applyAsInt(source);
        if (label == Layout.NO_LABEL && options.task != Task.CLUSTER) {
            throw new WisardException(source.name() + ": it has no labels to learn");
        }
        Layout found = new Layout(schema, label);
        int inputs = found.inputs().size();
        if (inputs == 0) {
            throw new WisardException(source.name() + ": there is no column to learn from"
                    + (found.hasLabel()
                            ? " beside the label '" + schema.field(label).name() + "'"
                            : ""));
        }
        if (options.task == Task.CLUSTER) {
            task = Task.CLUSTER;
            layout = found.hasLabel() ? new Layout(schema.withType(label, ColumnType.CATEGORY), label) : found;
            sample = Sample.draw(source, found, Selection.NONE, options.seed);
            used = IntStream.range(0, inputs).toArray();
            examples = new Examples(
                    sample.rows(), sample.rows().selectColumns(0), Math.max(sample.rowsSeen(), options.allRows));
            return;
        }
        // While the task is open, a label of numbers is read both as a class name and as a number.
        Field field = schema.field(label);
        boolean asNumber = options.task == null ? field.type() == ColumnType.NUMBER : options.task == Task.REGRESS;
        Selection columns = Selection.NONE;
        if (options.task != Task.REGRESS) {
            columns = columns.and(Selection.of(schema, label, ColumnType.CATEGORY));
        }
        if (asNumber) {
            columns = columns.and(Selection.of(schema, label, ColumnType.NUMBER));
        }
        sample = Sample.draw(source, found, columns, options.seed);
        int last = inputs + columns.schema().size() - 1;
        task = options.task != null
                ? options.task
                : asNumber
                        ? TaskGuess.of(
                                field.name(), ((NumberColumn) sample.rows().column(last)).values())
                        : Task.CLASSIFY;
        int answers = task == Task.REGRESS ? last : inputs;
        layout = new Layout(
                schema.withType(label, columns.schema().field(answers - inputs).type()), label);
        used = IntStream.rangeClosed(0, inputs)
                .map(i -> i < inputs ? i : answers)
                .toArray();
        examples = new Examples(
                sample.rows().selectColumns(IntStream.range(0, inputs).toArray()),
                sample.rows().selectColumns(answers),
                Math.max(sample.rowsSeen(), options.allRows));
    }

    public static Training train(TableSource source) throws IOException {
        return train(source, new TrainOptions());
    }

    public static Training train(TableSource source, TrainOptions options) throws IOException {
        return options.search == null ? onePass(source, options) : BestSearch.train(source, options, options.search);
    }

    static Training onePass(TableSource source, TrainOptions options) throws IOException {
        Trainer trainer = new Trainer(source, options);
        if (options.window != 0) {
            WindowSearch search = new WindowSearch(trainer.rowsOf(source), trainer.layout, options);
            Choice choice = search.choose(trainer.examples, trainer::search);
            Pipeline pipeline = trainer.assemble(choice);
            return new Training(
                    pipeline, pipeline.train(trainer.rowsOf(source)), choice.summary(), search.estimate(pipeline));
        }
        if (trainer.task == Task.CLUSTER && !options.bloom) {
            Clustering clustering = new Clustering(trainer.examples, options);
            return clustering.train(trainer.assemble(clustering.choice()), trainer.rowsOf(source));
        }
        Choice choice = trainer.choose();
        Pipeline pipeline = trainer.assemble(choice);
        if (options.bloom) {
            return BloomTraining.train(pipeline, trainer.rowsOf(source), trainer.examples.allRows(), options);
        }
        long rows = pipeline.train(trainer.rowsOf(source));
        return new Training(
                pipeline,
                rows,
                choice.summary(),
                trainer.task == Task.REGRESS
                        ? RegressionSearch.estimate(pipeline, trainer.examples, options)
                        : Estimates.of(pipeline, trainer.examples, options.threads));
    }

    /**
     * The pipeline that {@link #train} would choose, before it has learned anything, calibrated on the sampled rows.
     * Shards can each fill a copy.
     */
    public static Pipeline recipe(TableSource source, TrainOptions options) throws IOException {
        if (options.search != null) {
            throw new IllegalArgumentException("a search may choose a multi-pass model, which has no recipe to fill");
        }
        if (options.bloom || options.window != 0) {
            return train(source, options).pipeline().emptyCopy();
        }
        Trainer trainer = new Trainer(source, options);
        Pipeline recipe = trainer.assemble(trainer.choose());
        if (trainer.task == Task.CLASSIFY && recipe.emptyCopy().model() instanceof OnlineClassifier model) {
            Pipeline trial = new Pipeline(recipe.layout(), recipe.encoder(), model);
            model.train(recipe.encoder().encode(trainer.examples.inputs(), options.threads), trainer.examples.labels());
            Estimates.of(trial, trainer.examples, options.threads);
            recipe.calibration(trial.calibration());
        }
        return recipe;
    }

    /** The task that {@link #train} would take. */
    public static Task taskOf(TableSource source, TrainOptions options) throws IOException {
        return options.task != null ? options.task : new Trainer(source, options).task;
    }

    private Choice choose() {
        if (!options.bloom) {
            return search(examples, options);
        }
        BloomTraining.check(task, options);
        return BloomTraining.convert(search(examples, options), examples, options);
    }

    private Choice search(Examples rows, TrainOptions settings) {
        return switch (task) {
            case CLASSIFY ->
                settings.grows() ? ClusSearch.choose(rows, settings) : ClassifierSearch.choose(rows, settings);
            case REGRESS -> RegressionSearch.choose(rows, settings);
            case CLUSTER -> new Clustering(rows, settings).choice();
        };
    }

    private Pipeline assemble(Choice choice) {
        Pipeline pipeline = new Pipeline(layout, choice.encoder(), choice.model());
        pipeline.threads(options.threads);
        return pipeline;
    }

    private TableSource rowsOf(TableSource source) {
        return sample.whole().isEmpty() ? source : new Replay(source, sample.whole(), used);
    }

    /** A source's batches, from memory. It serves only the pipeline's own selection: the inputs, then the label. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Replay(TableSource source, List<Table> batches, int[] columns) implements TableSource {
        @Override
        public String name() {
            return source.name();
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
