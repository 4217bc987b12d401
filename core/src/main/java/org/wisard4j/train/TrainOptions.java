package org.wisard4j.train;

import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;
import org.wisard4j.classify.Decision;
import org.wisard4j.encode.EncoderSpec;
import org.wisard4j.internal.util.SeededRandom;
import org.wisard4j.internal.util.Workers;
import org.wisard4j.mapping.Wiring;
import org.wisard4j.memory.Bloom;
import org.wisard4j.model.Growth;
import org.wisard4j.model.Similarity;
import org.wisard4j.model.Task;
import org.wisard4j.regress.Mean;
import org.wisard4j.regress.RegressionWisard;
import org.wisard4j.stream.Window;
import org.wisard4j.table.Layout;
import org.wisard4j.table.TableSource;
import org.wisard4j.train.option.GivenGrowth;

/** What the user fixes for a {@link Trainer}. A setting that is given is never searched; the rest come from the data. */
public final class TrainOptions implements Cloneable {
    /** The {@link #window} whose length is chosen from the data. */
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

    public ToIntFunction<TableSource> label = TableSource::defaultLabel;
    public boolean labelIsGiven;

    @Nullable
    ModelKind model;

    public GivenGrowth growth = GivenGrowth.NONE;

    /** Null for the weighted mean, or where that cannot be had, the plain one. */
    public @Nullable Mean mean;

    public boolean weightedMeanIsGiven;
    public int steps;
    public int minZero;
    public int minOne;
    private boolean regressionOnly;

    /** 0 for none. */
    public int window;

    public @Nullable Task task;

    public @Nullable EncoderSpec encoder;

    public @Nullable MappingKind mapping;

    public @Nullable Decision decision;

    /** Null where it is to be chosen, or the RAMs are exact. */
    public @Nullable Bloom bloomSize;

    public boolean bloom;

    @Nullable
    SearchOptions search;

    /** 0 where it is to be chosen. */
    public int tupleSize;

    public int rams;
    public long allRows;
    public boolean findLevel;
    public boolean mappingPerClass;
    public boolean ignoreZero;
    public boolean balanced;
    public long seed = SeededRandom.DEFAULT_SEED;
    public int threads = Workers.allCores();

    /** The label column's name, or its number from 1. The default is the source's own, usually its last column. */
    public TrainOptions label(String nameOrNumber) {
        label = source -> source.schema().find(nameOrNumber);
        labelIsGiven = true;
        return this;
    }

    /** The label column's position, from 0. For clustering, {@link Layout#NO_LABEL} makes every column an input. */
    public TrainOptions labelAt(int position) {
        label = source -> position;
        labelIsGiven = true;
        return this;
    }

    public TrainOptions task(Task value) {
        if (regressionOnly && value != Task.REGRESS) {
            throw new IllegalArgumentException(
                    "means, steps, minZero, minOne and the regression models are not for the task " + value);
        }
        task = value;
        return this;
    }

    /** The default is WiSARD, unless the task is to cluster or a parameter of the {@link Growth} is given. */
    public TrainOptions model(ModelKind kind) {
        boolean single = kind == ModelKind.WISARD || kind == ModelKind.REGRESSION;
        model = single ? ModelKind.WISARD : ModelKind.CLUSWISARD;
        return kind == model ? this : forRegression();
    }

    /** Finds this many clusters. */
    public TrainOptions clusters(int count) {
        return task(Task.CLUSTER).limit(count);
    }

    public TrainOptions minScore(double score) {
        growth = growth.withMinScore(score);
        return this;
    }

    public TrainOptions threshold(int rows) {
        growth = growth.withThreshold(rows);
        return this;
    }

    public TrainOptions limit(int discriminators) {
        growth = growth.withLimit(discriminators);
        return this;
    }

    public TrainOptions similarity(Similarity rule) {
        growth = growth.withSimilarity(rule);
        return this;
    }

    /** {@code weighted}, whose weights are then fitted, or one of {@link Mean#FORMS}. The task is then to regress. */
    public TrainOptions mean(String way) {
        weightedMeanIsGiven = way.equalsIgnoreCase("weighted");
        mean = weightedMeanIsGiven ? null : Mean.parse(way);
        return forRegression();
    }

    public TrainOptions steps(int count) {
        steps = RegressionWisard.builder().steps(count).build().steps();
        return forRegression();
    }

    public TrainOptions minZero(int zeros) {
        minZero = RegressionWisard.builder().minZero(zeros).build().minZero();
        return forRegression();
    }

    public TrainOptions minOne(int ones) {
        minOne = RegressionWisard.builder().minOne(ones).build().minOne();
        return forRegression();
    }

    private TrainOptions forRegression() {
        regressionOnly = true;
        return task(task != null ? task : Task.REGRESS);
    }

    /** The model knows only its latest {@code rows}, which may be {@link #BEST_WINDOW}. */
    public TrainOptions window(int rows) {
        window = rows == BEST_WINDOW ? rows : Window.checkSize(rows);
        return this;
    }

    /** One of {@link EncoderSpec#FORMS}. */
    public TrainOptions encoder(String spec) {
        encoder = EncoderSpec.parse(spec);
        return this;
    }

    public TrainOptions mapping(MappingKind kind) {
        mapping = kind;
        return this;
    }

    public TrainOptions decision(Decision way) {
        decision = way;
        findLevel = false;
        return this;
    }

    /** What {@link Decision#parse} reads, or {@code fixed} for the level that is best on the training rows. */
    public TrainOptions decision(String way) {
        decision(way.equals("fixed") ? Decision.none() : Decision.parse(way));
        findLevel = way.equals("fixed");
        return this;
    }

    /** {@code exact} (the default) or {@link Bloom#FORMS}. */
    public TrainOptions memory(String kind) {
        bloom = !kind.equalsIgnoreCase("exact");
        bloomSize = bloom && !kind.equalsIgnoreCase("bloom") ? Bloom.parse(kind) : null;
        return this;
    }

    public TrainOptions tupleSize(int size) {
        tupleSize = Wiring.checkTupleSize(size);
        return this;
    }

    public TrainOptions rams(int count) {
        rams = Wiring.checkRams(count);
        return this;
    }

    public TrainOptions mappingPerClass(boolean perClass) {
        mappingPerClass = perClass;
        return this;
    }

    public TrainOptions ignoreZero(boolean ignore) {
        ignoreZero = ignore;
        return this;
    }

    public TrainOptions balanced(boolean balance) {
        balanced = balance;
        return this;
    }

    /** Searches multi-pass models too, within these limits. The result may be unable to learn more, untrain or merge. */
    public TrainOptions search(SearchOptions limits) {
        search = limits;
        return this;
    }

    public TrainOptions seed(long value) {
        seed = value;
        return this;
    }

    public long seed() {
        return seed;
    }

    /** Says that the rows are a sample of this many, for which {@link Trainer#recipe} is to size the model. */
    public TrainOptions sampleOf(long rows) {
        allRows = rows;
        return this;
    }

    public TrainOptions threads(int count) {
        threads = Workers.check(count);
        return this;
    }

    /** Whether the model is one that grows discriminators. */
    public boolean grows() {
        boolean implied = task == Task.CLUSTER || growth.setsAny();
        if (implied && model == ModelKind.WISARD) {
            throw new IllegalArgumentException("clusters and their parameters need the model cluswisard, not wisard");
        }
        return implied || model == ModelKind.CLUSWISARD;
    }

    /** The parameters that are given, and those of {@code usual} for the rest. */
    public Growth growth(Growth usual) {
        return growth.orElse(usual);
    }

    /** Whether a setting is given that no multi-pass model has. */
    public boolean hasOnePassSettings() {
        boolean clusters = model != null || growth.setsAny();
        boolean averages = mean != null || weightedMeanIsGiven || steps != 0 || minZero != 0 || minOne != 0;
        boolean counts = decision != null || window != 0 || bloom || ignoreZero;
        return clusters || averages || counts || mapping != null || mappingPerClass;
    }

    public TrainOptions copy() {
        try {
            return (TrainOptions) clone();
        } catch (CloneNotSupportedException e) {
            throw new AssertionError(e);
        }
    }

    /** With both sizes given the user wants no trials, and the usual choice stands for whatever else is open. */
    public boolean sizesAreGiven() {
        return tupleSize > 0 && rams > 0;
    }
}
