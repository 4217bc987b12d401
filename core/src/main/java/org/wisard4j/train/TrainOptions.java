package org.wisard4j.train;

import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;
import org.wisard4j.classify.Decision;
import org.wisard4j.encode.EncoderSpec;
import org.wisard4j.mapping.Wiring;
import org.wisard4j.memory.Bloom;
import org.wisard4j.model.Task;
import org.wisard4j.support.SeededRandom;
import org.wisard4j.support.Workers;
import org.wisard4j.table.TableSource;

/** What the user fixes for a {@link Trainer}. A setting that is given is never searched; the rest come from the data. */
public final class TrainOptions {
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

    ToIntFunction<TableSource> label = TableSource::defaultLabel;

    @Nullable
    Task task;

    @Nullable
    EncoderSpec encoder;

    @Nullable
    MappingKind mapping;

    @Nullable
    Decision decision;

    /** Null where it is to be chosen, or the RAMs are exact. */
    @Nullable
    Bloom bloomSize;

    boolean bloom;

    /** 0 where it is to be chosen. */
    int tupleSize;

    int rams;
    boolean findLevel;
    boolean mappingPerClass;
    boolean ignoreZero;
    boolean balanced;
    long seed = SeededRandom.DEFAULT_SEED;
    int threads = Workers.allCores();

    /** The label column's name, or its number from 1. The default is the source's own, usually its last column. */
    public TrainOptions label(String nameOrNumber) {
        label = source -> source.schema().find(nameOrNumber);
        return this;
    }

    /** The label column's position, from 0. */
    public TrainOptions labelAt(int position) {
        label = source -> position;
        return this;
    }

    public TrainOptions task(Task value) {
        task = value;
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

    public TrainOptions seed(long value) {
        seed = value;
        return this;
    }

    public TrainOptions threads(int count) {
        threads = Workers.check(count);
        return this;
    }

    /** With both sizes given the user wants no trials, and the usual choice stands for whatever else is open. */
    boolean sizesAreGiven() {
        return tupleSize > 0 && rams > 0;
    }
}
