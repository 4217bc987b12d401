package org.wisard4j.train;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.wisard4j.classify.Decision;
import org.wisard4j.encode.EncoderSpec;
import org.wisard4j.memory.Bloom;
import org.wisard4j.model.Growth;
import org.wisard4j.model.Similarity;
import org.wisard4j.model.Task;
import org.wisard4j.pipeline.ClassWeights;
import org.wisard4j.regress.Mean;
import org.wisard4j.table.Layout;
import org.wisard4j.train.option.Option;
import org.wisard4j.train.option.Options;

/**
 * What the user fixes for a {@link Trainer}. A setting that is given is never searched; the rest come from the data.
 *
 * <pre>{@code
 * TrainOptions options = new TrainOptions().label("kind").set("tupleSize", "16");
 * }</pre>
 */
public final class TrainOptions {
    /** The {@link #window} of the model that follows a stream, weighing short and long windows by itself. */
    public static final int BEST_WINDOW = -1;

    /** How many discriminators a class, or a regressor, has. */
    public enum ModelKind {
        /** One. */
        WISARD,
        /** As many as a {@link Growth} makes. */
        CLUSWISARD,
        /** One, for regression. */
        REGRESSION,
        /** As many as a {@link Growth} makes, for regression. */
        CLUSREGRESSION
    }

    /** How tuples are drawn. */
    public enum MappingKind {
        /** Every bit equally often. */
        RANDOM,
        /** Bits as they come. */
        ORDERED,
        /** Bits that tell more about the label more often. */
        INFORMATIVE,
        /** For images: each tuple inside a small window. */
        LOCAL
    }

    private Options options = Options.NONE;
    private @Nullable SearchOptions search;

    /**
     * Sets any option from text, as the command line does. The name is that of a setter here, or {@code best}, {@code
     * time}, {@code trials}, {@code metric}, {@code maxSize}, {@code maxLuts} or {@code method}; {@code tuple_size} and {@code tuple-size}
     * both mean {@code tupleSize}.
     *
     * @throws IllegalArgumentException if there is no such option, or it does not take that text
     */
    public TrainOptions set(String name, String text) {
        return put(Option.named(name), text);
    }

    /** The label column's name, or its number from 1. The default is the source's own, usually its last column. */
    public TrainOptions label(String nameOrNumber) {
        return put(Option.LABEL, nameOrNumber);
    }

    /** The label column's position, from 0. To cluster or detect, {@link Layout#NO_LABEL} makes every column an input. */
    public TrainOptions labelAt(int position) {
        return use(options.with(Option.LABEL, source -> position));
    }

    /**
     * What the model answers with. The default follows from the labels.
     *
     * @throws IllegalArgumentException if another option implies another task
     */
    public TrainOptions task(Task value) {
        return put(Option.TASK, value);
    }

    /**
     * The default is WiSARD, unless the task is to cluster or a parameter of the {@link Growth} is given.
     *
     * @throws IllegalArgumentException if it is a regression model and the task is another
     */
    public TrainOptions model(ModelKind kind) {
        return put(Option.MODEL, kind);
    }

    /**
     * Finds this many clusters.
     *
     * @throws IllegalArgumentException if the count is below 1, or an option of regression is given
     */
    public TrainOptions clusters(int count) {
        return task(Task.CLUSTER).limit(count);
    }

    /**
     * Detects anomalies, with a threshold that this share of normal rows pass too.
     *
     * @throws IllegalArgumentException unless it is above 0 and at most 0.5, or if another option implies another task
     */
    public TrainOptions falseAlarms(double rate) {
        return put(Option.FALSE_ALARMS, rate);
    }

    /**
     * The similarity that an empty discriminator asks of a row: see {@link Growth}.
     *
     * @throws IllegalArgumentException unless it is from 0 to 1
     */
    public TrainOptions minScore(double score) {
        return put(Option.MIN_SCORE, score);
    }

    /**
     * Over how many rows that demand rises by 1: see {@link Growth}.
     *
     * @throws IllegalArgumentException if it is below 1
     */
    public TrainOptions threshold(int rows) {
        return put(Option.THRESHOLD, rows);
    }

    /**
     * The most discriminators that a class may grow.
     *
     * @throws IllegalArgumentException if it is below 1
     */
    public TrainOptions limit(int discriminators) {
        return put(Option.LIMIT, discriminators);
    }

    /**
     * How much each class matters, with any decision threshold. The task is then to classify. As text, the two are the
     * options {@code classWeight} and {@code decisionThreshold}.
     *
     * @throws IllegalArgumentException if another option implies another task
     */
    public TrainOptions classWeights(ClassWeights weights) {
        return use(options.with(Option.CLASS_WEIGHT, weights).with(Option.DECISION_THRESHOLD, weights));
    }

    /** How a row is compared with a discriminator that might take it. */
    public TrainOptions similarity(Similarity rule) {
        return put(Option.SIMILARITY, rule);
    }

    /**
     * {@code weighted}, whose weights are then fitted, or one of {@link Mean#FORMS}. The task is then to regress.
     *
     * @throws IllegalArgumentException if it is no mean, or the task is another
     */
    public TrainOptions mean(String way) {
        return put(Option.MEAN, way);
    }

    /**
     * Corrects the cells by their errors this many times. The task is then to regress.
     *
     * @throws IllegalArgumentException if it is out of range, or the task is another
     */
    public TrainOptions steps(int count) {
        return put(Option.STEPS, count);
    }

    /**
     * Only an address with this many zeros answers. The task is then to regress.
     *
     * @throws IllegalArgumentException if it is negative, or the task is another
     */
    public TrainOptions minZero(int zeros) {
        return put(Option.MIN_ZERO, zeros);
    }

    /**
     * Only an address with this many ones answers. The task is then to regress.
     *
     * @throws IllegalArgumentException if it is negative, or the task is another
     */
    public TrainOptions minOne(int ones) {
        return put(Option.MIN_ONE, ones);
    }

    /**
     * The model knows only its latest {@code rows}, which may be {@link #BEST_WINDOW}.
     *
     * @throws IllegalArgumentException if no window can have that size
     */
    public TrainOptions window(int rows) {
        return put(Option.WINDOW, rows == BEST_WINDOW ? "auto" : String.valueOf(rows));
    }

    /**
     * The most bytes that the model of {@link #BEST_WINDOW} may take, however long its stream.
     *
     * @throws IllegalArgumentException if it is not above 0
     */
    public TrainOptions maxMemory(long bytes) {
        return put(Option.MAX_MEMORY, String.valueOf(bytes));
    }

    /**
     * How values become bits.
     *
     * @throws IllegalArgumentException unless it is one of {@link EncoderSpec#FORMS}
     */
    public TrainOptions encoder(String spec) {
        return put(Option.ENCODER, spec);
    }

    /** How tuples are drawn. */
    public TrainOptions mapping(MappingKind kind) {
        return put(Option.MAPPING, kind);
    }

    /** How counts become an answer. */
    public TrainOptions decision(Decision way) {
        return use(options.with(Option.DECISION, Optional.of(way)));
    }

    /**
     * What {@link Decision#parse} reads, or {@code fixed} for the level that is best on the training rows.
     *
     * @throws IllegalArgumentException if it is neither
     */
    public TrainOptions decision(String way) {
        return put(Option.DECISION, way);
    }

    /**
     * {@code exact} (the default) or {@link Bloom#FORMS}.
     *
     * @throws IllegalArgumentException if it is neither
     */
    public TrainOptions memory(String kind) {
        return put(Option.MEMORY, kind);
    }

    /**
     * How many bits each RAM reads.
     *
     * @throws IllegalArgumentException unless it is from 1 to 1,024
     */
    public TrainOptions tupleSize(int size) {
        return put(Option.TUPLE_SIZE, size);
    }

    /**
     * How many RAMs there are.
     *
     * @throws IllegalArgumentException if it is below 1, or more than a mapping can have
     */
    public TrainOptions rams(int count) {
        return put(Option.RAMS, count);
    }

    /** Draws a mapping for each class, which is slower to predict with. */
    public TrainOptions mappingPerClass(boolean perClass) {
        return put(Option.MAPPING_PER_CLASS, perClass);
    }

    /** An address of all zeros never adds to a score. */
    public TrainOptions ignoreZero(boolean ignore) {
        return put(Option.IGNORE_ZERO, ignore);
    }

    /** Scores every class as if it were as small as the smallest. */
    public TrainOptions balanced(boolean balance) {
        return put(Option.BALANCED, balance);
    }

    /** Searches multi-pass models too, within these limits. The result may be unable to learn more, untrain or merge. */
    public TrainOptions search(SearchOptions limits) {
        search = limits;
        return this;
    }

    /** Decides every random choice. The default is 1. */
    public TrainOptions seed(long value) {
        return put(Option.SEED, value);
    }

    /** Says that the rows are a sample of this many, for which {@link Trainer#recipe} is to size the model. */
    public TrainOptions sampleOf(long rows) {
        return put(Option.SAMPLE_OF, rows);
    }

    /**
     * How many threads may work, which never changes the model. The default is one for each core.
     *
     * @throws IllegalArgumentException if it is below 1
     */
    public TrainOptions threads(int count) {
        return put(Option.THREADS, count);
    }

    /** The seed that is given, or the default. */
    public long seed() {
        return options.seed();
    }

    /**
     * Whether a search for the best model is asked for.
     *
     * @throws IllegalArgumentException if a limit of a search is set, but no search
     */
    public boolean searches() {
        return given().searches();
    }

    Options given() {
        return search == null ? options : options.with(search.given());
    }

    private TrainOptions put(Option<?> option, Object value) {
        return use(options.parse(option, value.toString()));
    }

    private TrainOptions use(Options changed) {
        options = changed;
        return this;
    }
}
