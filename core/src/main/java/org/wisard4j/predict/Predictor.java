package org.wisard4j.predict;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.StampedLock;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.wisard4j.WisardException;
import org.wisard4j.encode.RowEncoder;
import org.wisard4j.explain.Explanation.Weight;
import org.wisard4j.explain.Explanations;
import org.wisard4j.internal.util.Checks;
import org.wisard4j.model.Classifier;
import org.wisard4j.model.Task;
import org.wisard4j.pipeline.Pipeline;
import org.wisard4j.table.Column;
import org.wisard4j.table.ColumnType;
import org.wisard4j.table.Field;
import org.wisard4j.table.NumberColumn;
import org.wisard4j.table.Row;
import org.wisard4j.table.RowBinder;
import org.wisard4j.table.Schema;
import org.wisard4j.table.Table;
import org.wisard4j.table.Tables;
import org.wisard4j.table.TextColumn;
import org.wisard4j.train.TrainOptions;
import org.wisard4j.train.Trainer;

/**
 * A model that answers, learns and unlearns one map or record at a time.
 *
 * <pre>{@code
 * Predictor fruit = Predictor.train(harvest, "kind");
 * Answer answer = fruit.answer(Map.of("grams", 120, "skin", "yellow"));
 * fruit.learn(new Fruit(118, "yellow", "banana"));
 * }</pre>
 *
 * <p>A row's values are found as {@link RowBinder} says. Any number of threads may call any method at once. A call that
 * fails changes nothing.
 */
public final class Predictor {
    private final Pipeline pipeline;
    private final RowBinder inputs;
    private final RowBinder labelled;
    private final RowEncoder encoder;
    private final StampedLock lock = new StampedLock();

    /** Lent to one call at a time, so that an answer allocates nothing as wide as the encoded row. */
    private final AtomicReference<byte @Nullable []> spareDigits = new AtomicReference<>();

    /** Lent likewise, and dropped when the model changes. */
    private final AtomicReference<@Nullable Explanations> spareExplanations = new AtomicReference<>();

    /** Takes a pipeline over: from now on, change it only through this predictor. */
    public Predictor(Pipeline pipeline) {
        this.pipeline = pipeline;
        this.inputs = new RowBinder(pipeline.layout(), false);
        this.labelled = new RowBinder(pipeline.layout(), pipeline.task().isSupervised());
        this.encoder = new RowEncoder(pipeline.encoder());
    }

    /**
     * Learns to tell the column {@code label} from the others, in records or maps that {@link Tables} types. A label of
     * many different numbers is predicted as a number, and any other as a class.
     *
     * @throws WisardException if there is no such column, or nothing to learn
     */
    public static Predictor train(Iterable<?> rows, String label) {
        return train(Tables.of(rows), new TrainOptions().label(label));
    }

    /**
     * Learns to classify rows of numbers.
     *
     * @throws WisardException if the rows differ in length, or there is not one label for each
     */
    public static Predictor train(double[][] rows, String[] labels) {
        return train(rows, ColumnType.CATEGORY, new TextColumn(labels), Task.CLASSIFY);
    }

    /**
     * Learns to predict a number from rows of numbers.
     *
     * @throws WisardException if the rows differ in length, or there is not one target for each
     */
    public static Predictor train(double[][] rows, double[] targets) {
        return train(rows, ColumnType.NUMBER, new NumberColumn(targets.clone()), Task.REGRESS);
    }

    private static Predictor train(double[][] rows, ColumnType type, Column answers, Task task) {
        Table table = Table.of(rows);
        int label = table.schema().size();
        List<Field> fields = new ArrayList<>(table.schema().fields());
        fields.add(new Field("label", type));
        return train(table.with(new Schema(fields, false), label, answers), new TrainOptions().task(task));
    }

    /**
     * Learns any table, with these settings and the rest chosen from its rows.
     *
     * @throws IllegalArgumentException if the options do not go together, or do not suit the rows
     * @throws WisardException if there is nothing to learn, or a row is bad
     * @throws UncheckedIOException if reading the rows fails
     */
    public static Predictor train(Table rows, TrainOptions options) {
        try {
            return new Predictor(Trainer.train(rows, options).pipeline());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /**
     * Loads a model file.
     *
     * @throws IOException if it cannot be read
     * @throws WisardException if it is damaged, or holds no model
     */
    public static Predictor load(Path file) throws IOException {
        return new Predictor(Pipeline.load(file));
    }

    /**
     * The same from a stream, such as a resource, which is read to its end and left open.
     *
     * @throws IOException if it cannot be read
     * @throws WisardException if it is damaged, or holds no model
     */
    public static Predictor load(InputStream file) throws IOException {
        return new Predictor(Pipeline.load(file));
    }

    /**
     * Writes the model file, whole or not at all.
     *
     * @throws IOException if it cannot be written
     */
    public void save(Path file) throws IOException {
        long stamp = lock.readLock();
        try {
            pipeline.save(file);
        } finally {
            lock.unlockRead(stamp);
        }
    }

    /** The pipeline itself, for batches and evaluation. Nothing guards it against threads that learn meanwhile. */
    public Pipeline pipeline() {
        return pipeline;
    }

    /**
     * The answer for a map from column names to values.
     *
     * @throws WisardException if the row lacks a column or has a bad value, or the model has learned nothing
     */
    public Answer answer(Map<String, ?> row) {
        return answer(inputs.bind(row), 0);
    }

    /**
     * The same with up to this many {@link Answer#reasons}, which take much longer than the answer.
     *
     * @throws WisardException if as without them, or the model cannot explain its answers
     */
    public Answer answer(Map<String, ?> row, int reasons) {
        return answer(inputs.bind(row), reasons);
    }

    /**
     * The answer for a record whose components are named as the columns are.
     *
     * @throws WisardException if as for a map
     */
    public Answer answer(Record row) {
        return answer(inputs.bind(row), 0);
    }

    /**
     * The same with up to this many reasons.
     *
     * @throws WisardException if as for a map
     */
    public Answer answer(Record row, int reasons) {
        return answer(inputs.bind(row), reasons);
    }

    /**
     * The answer for numbers in the order of the model's inputs.
     *
     * @throws WisardException if as for a map
     */
    public Answer answer(double[] row) {
        return answer(inputs.bind(row), 0);
    }

    /**
     * The same with up to this many reasons.
     *
     * @throws WisardException if as for a map
     */
    public Answer answer(double[] row, int reasons) {
        return answer(inputs.bind(row), reasons);
    }

    private Answer answer(Row row, int reasons) {
        Checks.atLeast(0, reasons, "reasons");
        byte[] digits = spareDigits.getAndSet(null);
        digits = digits != null ? digits : new byte[encoder.width()];
        encoder.encode(row, digits);
        long stamp = lock.readLock();
        try {
            List<Weight> why = reasons == 0 ? List.of() : explain(digits, reasons);
            return pipeline.model() instanceof Classifier
                    ? new Answer(pipeline.classifier().rank(digits), pipeline.calibration(), Double.NaN, why)
                    : new Answer(
                            null, pipeline.calibration(), pipeline.regressor().predict(digits), why);
        } finally {
            lock.unlockRead(stamp);
            spareDigits.set(digits);
        }
    }

    private List<Weight> explain(byte[] digits, int count) {
        Explanations explanations =
                Objects.requireNonNullElseGet(spareExplanations.getAndSet(null), () -> Explanations.of(pipeline));
        List<Weight> reasons = explanations.explain(digits).top(count);
        spareExplanations.set(explanations);
        return reasons;
    }

    /**
     * Learns a row that has the label's column too.
     *
     * @throws WisardException if the row is bad or has no label, or the model cannot learn more rows
     */
    public void learn(Map<String, ?> row) {
        change(labelled.bind(row), true);
    }

    /**
     * The same for a record.
     *
     * @throws WisardException if as for a map
     */
    public void learn(Record row) {
        change(labelled.bind(row), true);
    }

    /**
     * The same for numbers, with their label or target.
     *
     * @throws WisardException if as for a map
     */
    public void learn(double[] row, Object label) {
        change(labelled.bind(row, label), true);
    }

    /**
     * Takes out a row that was learned, which leaves the model as it would be without it.
     *
     * @throws WisardException if the row is bad or has no label, or the model cannot untrain or does not hold the row
     */
    public void unlearn(Map<String, ?> row) {
        change(labelled.bind(row), false);
    }

    /**
     * The same for a record.
     *
     * @throws WisardException if as for a map
     */
    public void unlearn(Record row) {
        change(labelled.bind(row), false);
    }

    /**
     * The same for numbers, with their label or target.
     *
     * @throws WisardException if as for a map
     */
    public void unlearn(double[] row, Object label) {
        change(labelled.bind(row, label), false);
    }

    private void change(Row row, boolean learns) {
        Schema schema = labelled.schema();
        int last = schema.size() - 1;
        if (schema.size() > inputs.schema().size() && row.column(last).isMissing(0)) {
            throw new WisardException("column '" + schema.field(last).name() + "': the row has no label");
        }
        Table table = labelled.table(
                IntStream.rangeClosed(0, last).mapToObj(row::column).toList());
        long stamp = lock.writeLock();
        try {
            spareExplanations.set(null);
            if (learns) {
                pipeline.train(table);
            } else {
                pipeline.untrain(table);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            lock.unlockWrite(stamp);
        }
    }

    @Override
    public String toString() {
        long stamp = lock.readLock();
        try {
            return pipeline.toString();
        } finally {
            lock.unlockRead(stamp);
        }
    }
}
