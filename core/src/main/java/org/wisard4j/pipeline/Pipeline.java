package org.wisard4j.pipeline;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.wisard4j.WisardException;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.encode.Digits;
import org.wisard4j.encode.Encoder;
import org.wisard4j.encode.Encoders;
import org.wisard4j.internal.format.Journal;
import org.wisard4j.internal.format.ModelFile;
import org.wisard4j.internal.format.ModelInput;
import org.wisard4j.internal.format.ModelOutput;
import org.wisard4j.internal.format.Storable;
import org.wisard4j.internal.util.Workers;
import org.wisard4j.model.Calibration;
import org.wisard4j.model.Capability;
import org.wisard4j.model.Classifier;
import org.wisard4j.model.Detector;
import org.wisard4j.model.Model;
import org.wisard4j.model.OnlineModel;
import org.wisard4j.model.Ranking;
import org.wisard4j.model.Regressor;
import org.wisard4j.model.Task;
import org.wisard4j.table.Layout;
import org.wisard4j.table.Selection;
import org.wisard4j.table.Table;
import org.wisard4j.table.TableSource;

/**
 * Columns, an encoder and a model: everything between raw values and answers, saved as one file.
 *
 * <pre>{@code
 * Pipeline pipeline = Pipeline.load(Path.of("fruit.wisard"));
 * List<String> answers = pipeline.classify(table);
 * }</pre>
 *
 * <p>A source is read in batches, so it may be larger than memory. A call that fails changes nothing. Threads are as
 * for a {@link Model}.
 */
public final class Pipeline implements Storable {
    /** Its name in a model file. */
    public static final String KIND = "pipeline";

    /** Bounds the memory of a batch's bits, however many rows a source hands over at once. */
    private static final long BITS_PER_BATCH = 1L << 28;

    /** The flags of the parts that may follow the calibration in a file. */
    private static final int HAS_FINGERPRINTS = 1;

    private static final int HAS_CLASS_WEIGHTS = 2;

    private final Layout layout;
    private final Encoder encoder;
    private Model model;
    private Calibration calibration = Calibration.DEFAULT;

    /** Null if only the cells can tell whether a row was learned. */
    private @Nullable Fingerprints held;

    private ClassWeights classWeights = ClassWeights.NONE;
    private int threads = Workers.allCores();

    /**
     * Joins the three parts, none of which is copied.
     *
     * @throws IllegalArgumentException if the encoder does not fit the columns, or the model the encoder
     */
    public Pipeline(Layout layout, Encoder encoder, Model model) {
        int inputs = layout.inputPositions().length;
        if (inputs != encoder.columns()) {
            throw new IllegalArgumentException(inputs + " columns for an encoder that reads " + encoder.columns());
        }
        if ((model.width() != 0 && model.width() != encoder.width()) || encoder.base() > model.base()) {
            throw new IllegalArgumentException("the encoder writes " + encoder.width() + " digits in base "
                    + encoder.base() + ", but the model takes " + model.width() + " in base " + model.base());
        }
        this.layout = layout;
        this.encoder = encoder;
        this.model = model;
    }

    /**
     * A pipeline for a bare model: it reads a table of digits, in order, with the label last.
     *
     * @throws WisardException if the model does not know its width yet
     */
    public static Pipeline of(Model model) {
        return new Pipeline(BareLayout.of(model), new Digits(model.width(), model.base()), model);
    }

    /**
     * Loads a saved pipeline, or a model that was saved alone, as {@link #of} would have it. It has every row that a
     * {@link LivePipeline} on the file has acknowledged.
     *
     * @throws IOException if the file cannot be read
     * @throws WisardException if it is damaged, or holds no model
     */
    public static Pipeline load(Path file) throws IOException {
        return load(file, Workers.allCores());
    }

    /**
     * The same with at most this many threads, for loading and afterwards.
     *
     * @throws IOException if the file cannot be read
     * @throws WisardException if it is damaged, or holds no model
     */
    public static Pipeline load(Path file, int threads) throws IOException {
        return Journal.load(file, Workers.check(threads), Pipeline::read, JournalEntry::replay);
    }

    /**
     * Loads a model file from a stream, such as a resource, which is read to its end and left open.
     *
     * @throws IOException if the stream cannot be read
     * @throws WisardException if the file is damaged, or holds no model
     */
    public static Pipeline load(InputStream file) throws IOException {
        return fromBytes(ModelFile.readBytes(file));
    }

    /**
     * From the bytes of a model file.
     *
     * @throws WisardException if they are damaged, or hold no model
     */
    public static Pipeline fromBytes(byte[] bytes) {
        return ModelFile.fromBytes(bytes, Workers.allCores(), Pipeline::read);
    }

    private static Pipeline read(ModelInput in) {
        String kind = in.readString();
        Pipeline pipeline = kind.equals(KIND)
                ? new Pipeline(LayoutFormat.read(in), Encoders.read(in), Models.read(in.readString(), in))
                : of(Models.read(kind, in));
        pipeline.calibration = kind.equals(KIND) ? Calibration.read(in) : Calibration.DEFAULT;
        int parts = kind.equals(KIND) && in.version() > 1 ? in.readInt(HAS_FINGERPRINTS | HAS_CLASS_WEIGHTS) : 0;
        pipeline.held = (parts & HAS_FINGERPRINTS) != 0 ? Fingerprints.read(in) : null;
        pipeline.classWeights((parts & HAS_CLASS_WEIGHTS) != 0 ? ClassWeights.read(in) : ClassWeights.NONE);
        pipeline.threads(in.threads());
        return pipeline;
    }

    /** The columns that it was trained on. */
    public Layout layout() {
        return layout;
    }

    /** What turns those columns into bits. */
    public Encoder encoder() {
        return encoder;
    }

    /** The model. Ask again after a failed {@link #train} or {@link #untrain}, which may restore it from a copy. */
    public Model model() {
        return model;
    }

    /** What turns the model's rankings into probabilities. It is a part of the recipe. */
    public Calibration calibration() {
        return calibration;
    }

    /** Replaces the calibration, which changes probabilities, but no answer unless there are class weights. */
    public void calibration(Calibration fitted) {
        calibration = fitted;
    }

    /** How much each class matters to the answers. It is a part of the recipe. */
    public ClassWeights classWeights() {
        return classWeights;
    }

    /**
     * Replaces the class weights, which leaves the cells as they are.
     *
     * @throws IllegalArgumentException if the model does not classify, or keeps no sizes of its classes to balance
     */
    public void classWeights(ClassWeights weights) {
        classWeights = weights.checkedFor(model);
    }

    /** The {@link #model}'s own rankings, as the {@link #classifier} would give them. */
    public List<Ranking> weigh(List<Ranking> rankings) {
        return classWeights.apply(rankings, model, calibration);
    }

    /** What the model answers with. */
    public Task task() {
        return model.task();
    }

    /**
     * Sets how many threads a call may use, which never changes a result.
     *
     * @throws IllegalArgumentException if the count is below 1
     */
    public void threads(int count) {
        model.threads(count);
        threads = Workers.check(count);
    }

    /**
     * Learns the rows of a source that has the label column, and returns how many there were. Rows with no label are
     * left out, unless the model can learn from them.
     *
     * @throws IOException if the source cannot be read
     * @throws WisardException if the model cannot learn more rows, or refuses one
     */
    public long train(TableSource source) throws IOException {
        return train(source, labelsToLearn(source));
    }

    /**
     * The same with the labels in another column: see {@link Layout#labelAt}.
     *
     * @throws IOException if the source cannot be read
     * @throws WisardException if the model cannot learn more rows, or refuses one
     */
    public long train(TableSource source, Selection labels) throws IOException {
        return change(source, labels, Change.learning(model, held));
    }

    /**
     * Learns rows that this pipeline's encoder has already encoded, whose first extra column holds the labels.
     *
     * @throws WisardException if the model cannot learn more rows, or refuses one
     */
    public long train(Batch encoded) {
        Change change = Change.learning(model, held);
        try {
            change.accept(encoded);
            return change.finish();
        } catch (RuntimeException e) {
            model = change.rollBack(threads);
            throw e;
        }
    }

    /**
     * Takes out every row of a source that has the label column, and returns how many there were.
     *
     * @throws IOException if the source cannot be read
     * @throws WisardException if the model cannot untrain, or has not learned a row
     */
    public long untrain(TableSource source) throws IOException {
        return untrain(source, labelsToLearn(source));
    }

    /**
     * The same with the labels in another column.
     *
     * @throws IOException if the source cannot be read
     * @throws WisardException if the model cannot untrain, or has not learned a row
     */
    public long untrain(TableSource source, Selection labels) throws IOException {
        return change(source, labels, Change.unlearning(model, held));
    }

    private Selection labelsToLearn(TableSource source) {
        return task().isSupervised() ? layout.labelIn(source) : Selection.NONE;
    }

    private long change(TableSource source, Selection labels, Change change) throws IOException {
        try {
            if (model.can(Capability.SELF_TRAIN)) {
                encode(source, labels, change);
            } else {
                encodeLabelled(source, labels, change);
            }
            return change.finish();
        } catch (IOException | RuntimeException e) {
            model = change.rollBack(threads);
            throw e;
        }
    }

    /**
     * Adds what another pipeline with the same recipe has learned.
     *
     * @throws WisardException if either model cannot merge, or their recipes differ
     */
    public void merge(Pipeline other) {
        // A kind that never merges says so first, since no advice about recipes would help it.
        OnlineModel own = Change.online(model, Capability.MERGE);
        other.model.require(Capability.MERGE);
        if (!Arrays.equals(front(), other.front())) {
            throw new WisardException(
                    "the models differ in columns or encoder, so they cannot merge; train one with `like` the other");
        }
        if (!calibration.equals(other.calibration)) {
            throw new WisardException(
                    "the models' probabilities were calibrated on different rows, so they cannot merge;"
                            + " train one with `like` the other");
        }
        if (rawBits() != other.rawBits()) {
            throw new WisardException(
                    "the models' rows have different fingerprints, so they cannot merge; train one with `like` the other");
        }
        if (!classWeights.equals(other.classWeights)) {
            throw new WisardException("the models differ in `classWeight` or `decisionThreshold`, so they cannot merge;"
                    + " set both alike first");
        }
        own.merge(other.model);
        if (held != null && other.held != null) {
            held.addAll(other.held);
        }
    }

    private int rawBits() {
        return held == null ? 0 : held.rawBits();
    }

    /**
     * From now on keeps a short fingerprint of each row that it learns, and refuses to {@link #untrain} a row that has
     * none. A trainer does this for its pipelines. It is for one that has learned nothing, and whose model is then changed
     * only through it.
     *
     * @param sample the input columns of some rows like those to come
     * @param rows about how many rows will come
     * @return false if that is too many, so that it keeps none
     * @throws WisardException if the sample does not suit the encoder
     */
    public boolean keepFingerprints(Table sample, long rows) {
        held = rows > Fingerprints.MOST_ROWS
                ? null
                : Fingerprints.fit(new Batch(encoder.encode(sample, threads), sample, encoder.columns()), rows);
        return held != null;
    }

    /** Roughly the heap that the model and the fingerprints take. */
    long sizeInBytes() {
        return model.sizeInBytes() + (held == null ? 0 : held.sizeInBytes());
    }

    /**
     * A pipeline with this one's recipe that has learned nothing. What it learns can be merged with this one.
     *
     * @throws WisardException if the model cannot learn more rows
     */
    public Pipeline emptyCopy() {
        Pipeline copy = new Pipeline(
                layout, encoder, Change.online(model, Capability.UPDATE).emptyCopy());
        copy.calibration = calibration;
        copy.classWeights = classWeights;
        copy.held = held == null ? null : held.emptyCopy();
        copy.threads(threads);
        return copy;
    }

    /**
     * The label or cluster of each row.
     *
     * @throws IOException if the source cannot be read
     * @throws WisardException if the model predicts numbers, or the source lacks a column or has a bad value
     */
    public List<String> classify(TableSource source) throws IOException {
        List<String> answers = new ArrayList<>();
        Classifier classifier = classifier();
        encode(source, Selection.NONE, batch -> answers.addAll(classifier.classify(batch.bits())));
        return answers;
    }

    /**
     * Every class with its score, for each row.
     *
     * @throws IOException if the source cannot be read
     * @throws WisardException if as for {@link #classify}
     */
    public List<Ranking> rank(TableSource source) throws IOException {
        List<Ranking> rankings = new ArrayList<>();
        Classifier classifier = classifier();
        encode(source, Selection.NONE, batch -> rankings.addAll(classifier.rank(batch.bits())));
        return rankings;
    }

    /**
     * For each row, each class's probability, in the order of {@link Classifier#labels}.
     *
     * @throws IOException if the source cannot be read
     * @throws WisardException if as for {@link #classify}
     */
    public double[][] probabilities(TableSource source) throws IOException {
        return rank(source).stream().map(calibration::probabilities).toArray(double[][]::new);
    }

    /**
     * The number predicted for each row.
     *
     * @throws IOException if the source cannot be read
     * @throws WisardException if the model answers with labels, or the source lacks a column or has a bad value
     */
    public double[] predict(TableSource source) throws IOException {
        return numbers(source, regressor()::predict);
    }

    /**
     * How strange each row is, from 0 up.
     *
     * @throws IOException if the source cannot be read
     * @throws WisardException if the model is no detector, or the source lacks a column or has a bad value
     */
    public double[] anomalyScores(TableSource source) throws IOException {
        return numbers(source, detector()::anomalyScores);
    }

    private double[] numbers(TableSource source, Function<BitMatrix, double[]> answers) throws IOException {
        DoubleStream.Builder all = DoubleStream.builder();
        encode(
                source,
                Selection.NONE,
                batch -> Arrays.stream(answers.apply(batch.bits())).forEach(all));
        return all.build().toArray();
    }

    /**
     * The model, which must detect anomalies.
     *
     * @throws WisardException if it has another task
     */
    public Detector detector() {
        if (model instanceof Detector detector) {
            return detector;
        }
        throw new WisardException("this model's task is to " + task() + ", not to detect anomalies");
    }

    /**
     * The model, which must answer with labels. With {@link #classWeights}, it is a view that answers by them.
     *
     * @throws WisardException if it predicts numbers
     */
    public Classifier classifier() {
        if (model instanceof Classifier classifier) {
            return classWeights.isNone() ? classifier : new WeightedClassifier(classifier, calibration, classWeights);
        }
        throw new WisardException("this model predicts numbers, and has no classes");
    }

    /**
     * The model, which must answer with numbers.
     *
     * @throws WisardException if it answers with labels
     */
    public Regressor regressor() {
        if (model instanceof Regressor regressor) {
            return regressor;
        }
        throw new WisardException("this model answers with classes, not numbers");
    }

    /**
     * Streams a source's rows as bits, in order, each batch with the {@code extra} columns beside it.
     *
     * @throws IOException if the source cannot be read
     * @throws WisardException if it lacks a column, or has a value that cannot be read
     */
    public void encode(TableSource source, Selection extra, Consumer<Batch> sink) throws IOException {
        layout.read(source, extra, encodingInto(sink));
    }

    /**
     * The same with the label beside each batch. Rows that have none are left out, with a {@link TableSource#note},
     * unless the model needs no labels.
     *
     * @throws IOException if the source cannot be read
     * @throws WisardException if it lacks a column, or has a value that cannot be read
     */
    public void encodeLabelled(TableSource source, Selection label, Consumer<Batch> sink) throws IOException {
        if (task().isSupervised()) {
            layout.readLabelled(source, label, encodingInto(sink));
        } else {
            encode(source, label, sink);
        }
    }

    private Consumer<Table> encodingInto(Consumer<Batch> sink) {
        int[] inputs = IntStream.range(0, encoder.columns()).toArray();
        int most = (int) Math.max(BitMatrix.BLOCK, BITS_PER_BATCH / Math.max(64, encoder.width()));
        return table -> {
            for (int first = 0; first < table.rows(); first += most) {
                Table part = table.rows() <= most
                        ? table
                        : table.selectRows(IntStream.range(first, Math.min(table.rows(), first + most))
                                .toArray());
                Table values = part.schema().size() == inputs.length ? part : part.selectColumns(inputs);
                sink.accept(new Batch(encoder.encode(values, threads), part, inputs.length));
            }
        };
    }

    /** The recipe and sizes, as ordered names for strings, numbers, booleans, lists and maps. */
    public Map<String, Object> describe() {
        Map<String, Object> facts = Description.of(layout, encoder, model, calibration);
        facts.putAll(classWeights.describe());
        if (model.can(Capability.UNTRAIN)) {
            facts.put("rowFingerprints", held != null);
        }
        facts.put("memoryBytes", sizeInBytes());
        return facts;
    }

    @Override
    public String toString() {
        return Description.line(layout, model);
    }

    @Override
    public String kind() {
        return KIND;
    }

    @Override
    public void write(ModelOutput out) {
        writeFront(out);
        out.writePart(model);
        calibration.write(out);
        out.writeNumber((held != null ? HAS_FINGERPRINTS : 0) | (classWeights.isNone() ? 0 : HAS_CLASS_WEIGHTS));
        if (held != null) {
            held.write(out);
        }
        if (!classWeights.isNone()) {
            classWeights.write(out);
        }
    }

    @Override
    public void save(Path file) throws IOException {
        ModelFile.save(this, file, threads);
    }

    /** The bytes that {@link #save} would write. */
    public byte[] toBytes() {
        return ModelFile.toBytes(this);
    }

    private void writeFront(ModelOutput out) {
        LayoutFormat.write(layout, out);
        out.writePart(encoder);
    }

    private byte[] front() {
        ModelOutput out = new ModelOutput(1);
        writeFront(out);
        return out.toByteArray();
    }
}
