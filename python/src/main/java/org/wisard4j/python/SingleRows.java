package org.wisard4j.python;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.encode.Concatenation;
import org.wisard4j.encode.Encoder;
import org.wisard4j.encode.ExactNumbers;
import org.wisard4j.encode.HashedCategory;
import org.wisard4j.model.Ranking;
import org.wisard4j.pipeline.Batch;
import org.wisard4j.pipeline.Pipeline;
import org.wisard4j.stream.AdaptiveClassifier;
import org.wisard4j.stream.AdaptiveRegressor;
import org.wisard4j.table.Column;
import org.wisard4j.table.ColumnType;
import org.wisard4j.table.Field;
import org.wisard4j.table.NumberColumn;
import org.wisard4j.table.RowBinder;
import org.wisard4j.table.Schema;
import org.wisard4j.table.Table;
import org.wisard4j.table.TextColumn;
import org.wisard4j.table.text.Values;

/**
 * Answers and learns one row at a time, in one call from Python each, since a call costs more than most rows do. A row
 * is the bytes of its numbers, and its texts joined by {@link #SEPARATOR}, both in the order of the pipeline's inputs.
 */
public final class SingleRows {
    private static final String SEPARATOR = "\0";

    private final Pipeline pipeline;
    private final Schema inputs;
    private final RowBinder labelled;

    /** Each text's hash, if the model can take the row's values as they are, which saves making bits of them. */
    private final @Nullable List<HashedCategory> hashes;

    public SingleRows(Pipeline pipeline) {
        this.pipeline = pipeline;
        this.inputs = pipeline.layout().inputs();
        this.labelled = new RowBinder(pipeline.layout(), true);
        List<Encoder> parts = pipeline.encoder() instanceof Concatenation joined
                ? joined.parts().stream().map(Concatenation.Part::encoder).toList()
                : List.of(pipeline.encoder());
        List<HashedCategory> hashed = parts.stream()
                .filter(part -> part instanceof HashedCategory && part.width() == Long.SIZE)
                .map(HashedCategory.class::cast)
                .toList();
        boolean raw = parts.stream().filter(ExactNumbers.class::isInstance).count() + hashed.size() == parts.size();
        this.hashes = raw ? hashed : null;
    }

    public void learn(byte[] numbers, String texts, String label) {
        if (hashes != null && pipeline.model() instanceof AdaptiveClassifier model) {
            model.train(values(numbers, texts, hashes), label);
        } else {
            learn(numbers, texts, new TextColumn(label));
        }
    }

    public void learnNumber(byte[] numbers, String texts, double target) {
        if (hashes != null && pipeline.model() instanceof AdaptiveRegressor model) {
            model.train(values(numbers, texts, hashes), target);
        } else {
            learn(numbers, texts, new NumberColumn(target));
        }
    }

    private void learn(byte[] numbers, String texts, Column answer) {
        Table row = inputs(numbers, texts);
        pipeline.train(new Batch(
                pipeline.encoder().encode(row), row.with(labelled.schema(), inputs.size(), answer), inputs.size()));
    }

    /** A row with every column that the pipeline was trained on, of which those that it leaves out are blank. */
    public Table table(byte[] numbers, String texts, Column answer) {
        List<Column> columns = columns(numbers, texts);
        columns.add(answer);
        return labelled.table(columns);
    }

    public String classify(byte[] numbers, String texts) {
        return rank(numbers, texts).label();
    }

    /** In the order of the classifier's labels. */
    public double[] probabilities(byte[] numbers, String texts) {
        return pipeline.calibration().probabilities(rank(numbers, texts));
    }

    private Ranking rank(byte[] numbers, String texts) {
        return hashes != null && pipeline.model() instanceof AdaptiveClassifier model
                ? model.rank(values(numbers, texts, hashes))
                : pipeline.classifier().rank(encode(numbers, texts)).get(0);
    }

    /** The classifier's labels, joined. */
    public String labels() {
        return String.join(SEPARATOR, pipeline.classifier().labels());
    }

    public double predict(byte[] numbers, String texts) {
        return hashes != null && pipeline.model() instanceof AdaptiveRegressor model
                ? model.predict(values(numbers, texts, hashes))
                : pipeline.regressor().predict(encode(numbers, texts))[0];
    }

    private static double[] values(byte[] numbers, String texts, List<HashedCategory> hashes) {
        int count = numbers.length / Double.BYTES;
        double[] values = new double[count + hashes.size()];
        doubles(numbers).get(values, 0, count);
        String[] names = texts.split(SEPARATOR, -1);
        for (int text = 0; text < hashes.size(); text++) {
            values[count + text] = Double.longBitsToDouble(hashes.get(text).bitsOf(Values.category(names[text])));
        }
        return values;
    }

    private BitMatrix encode(byte[] numbers, String texts) {
        return pipeline.encoder().encode(inputs(numbers, texts));
    }

    private Table inputs(byte[] numbers, String texts) {
        return new Table(inputs, columns(numbers, texts));
    }

    private List<Column> columns(byte[] numbers, String texts) {
        DoubleBuffer values = doubles(numbers);
        Iterator<String> names = List.of(texts.split(SEPARATOR, -1)).iterator();
        List<Column> columns = new ArrayList<>(inputs.size());
        for (Field field : inputs.fields()) {
            columns.add(
                    field.type().isNumeric()
                            ? new NumberColumn(values.get())
                            : new TextColumn(
                                    field.type() == ColumnType.CATEGORY
                                            ? Values.category(names.next())
                                            : names.next()));
        }
        return columns;
    }

    private static DoubleBuffer doubles(byte[] numbers) {
        return ByteBuffer.wrap(numbers).order(ByteOrder.nativeOrder()).asDoubleBuffer();
    }
}
