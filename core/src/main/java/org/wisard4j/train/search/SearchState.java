package org.wisard4j.train.search;

import java.util.Comparator;
import java.util.List;
import java.util.function.DoubleSupplier;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.wisard4j.encode.Concatenation;
import org.wisard4j.encode.Encoder;
import org.wisard4j.encode.EncoderSpec;
import org.wisard4j.encode.Thermometer;
import org.wisard4j.internal.format.ModelFile;
import org.wisard4j.model.Model;
import org.wisard4j.multipass.WeightTables;
import org.wisard4j.table.Table;
import org.wisard4j.train.option.Hyperparameter;
import org.wisard4j.train.option.MethodSpec;
import org.wisard4j.train.option.Option;
import org.wisard4j.train.option.Options;

/** What the searches of all multi-pass methods share: the rows, the limits, and the best trial so far. */
public final class SearchState {
    /** So many trials, or this share of the budget, go by before the one-pass model's lead is put to the test. */
    private static final int TRIALS_BEFORE_DOUBT = 4;

    private static final double SHARE_BEFORE_DOUBT = 0.3;

    public final Validator validation;
    public final Budget budget;
    public final Options options;

    /** The settings that the user gave. */
    public final MethodSpec fixed;

    final NestedEstimate estimate;

    private final long frontBytes;

    /** The metric of the one-pass model, which no winner may be worse than; NaN if it does not compete. */
    private double bar;

    private @Nullable DoubleSupplier strictBar;

    /** The trial with the least loss, and the same among those that are no worse than the bar. */
    private @Nullable Trial leader;

    private @Nullable Trial winner;

    /** With the bytes that a file takes beside its encoder and RAMs. */
    public SearchState(
            Validator validation, Budget budget, Options options, MethodSpec fixed, long frontBytes, double bar) {
        this.validation = validation;
        this.estimate = new NestedEstimate(validation);
        this.budget = budget;
        this.options = options;

        this.fixed = fixed;
        this.frontBytes = frontBytes;
        this.bar = bar;
    }

    public @Nullable Trial winner() {
        return winner;
    }

    /** The winner's loss; infinite if there is none. */
    double winningLoss() {
        return winner == null ? Double.POSITIVE_INFINITY : winner.score().loss();
    }

    /** A search that has no model at all goes on until it has one, however late it is. */
    public boolean needsModel() {
        return winner == null && Double.isNaN(bar);
    }

    public boolean isSizeLimited() {
        return options.has(Option.MAX_SIZE);
    }

    public long maxBytes() {
        return options.get(Option.MAX_SIZE, Long.MAX_VALUE);
    }

    /** How many RAMs the file has room for; 0 or less if none. */
    public long room(Encoder encoder, MethodSpec method) {
        return room(encoder, bytesPerRam(encoder, method));
    }

    /** The same for RAMs of this size. */
    public long room(Encoder encoder, double bytesPerRam) {
        if (!isSizeLimited()) {
            return Integer.MAX_VALUE;
        }
        return (long) ((maxBytes() - frontBytes - bytes(encoder)) / bytesPerRam);
    }

    /** Of the file's room for an encoder and RAMs, the share that this encoder takes; 0 without a size limit. */
    public double encoderShare(Encoder encoder) {
        return isSizeLimited() ? (double) bytes(encoder) / Math.max(1, maxBytes() - frontBytes) : 0;
    }

    static long bytes(Encoder encoder) {
        return ModelFile.toBytes(encoder).length;
    }

    /** An encoder with up to so many thresholds for each number, in floats if room is short. */
    public Encoder thresholds(int levels, Table rows) {
        Encoder encoder = EncoderSpec.parse("mixed:" + levels).fit(rows);
        if (!isSizeLimited()) {
            return encoder;
        }
        if (encoder instanceof Concatenation joined) {
            return new Concatenation(
                    joined.columns(),
                    joined.parts().stream()
                            .map(part -> new Concatenation.Part(inFloats(part.encoder()), part.columns()))
                            .toList());
        }
        return inFloats(encoder);
    }

    private static Encoder inFloats(Encoder encoder) {
        return encoder instanceof Thermometer thermometer ? thermometer.inFloats() : encoder;
    }

    public double bytesPerRam(Encoder encoder, MethodSpec method) {
        return WeightTables.fileBytesPerRam(
                encoder.width(),
                method.count(Hyperparameter.TUPLE),
                validation.outputs(),
                method.count(Hyperparameter.BITS));
    }

    /** Judges a model by its scores for the held rows. */
    public Trial judge(
            MethodSpec method, Encoder encoder, Supplier<WeightTables> tables, double[] scores, double seconds) {
        double prior = fixed.has(Hyperparameter.PRIOR) ? fixed.get(Hyperparameter.PRIOR) : validation.bestPrior(scores);
        return new Trial(
                method.with(Hyperparameter.PRIOR, prior).with(Hyperparameter.REFIT, 0),
                encoder,
                () -> validation.model(tables.get(), prior),
                scores,
                validation.score(scores, prior),
                seconds);
    }

    /** The same for a model that has learned to leave the method's share of the classes' sizes out of its scores. */
    public Trial judgeWithoutPrior(MethodSpec method, Encoder encoder, Model model, double[] scores, double seconds) {
        double prior = method.get(Hyperparameter.PRIOR);
        double[] withPrior = validation.withoutPrior(scores, -prior);
        return new Trial(
                method.with(Hyperparameter.REFIT, 0),
                encoder,
                () -> model,
                withPrior,
                validation.score(scores, 0),
                seconds);
    }

    /** Counts a trial, and keeps it if it is the best. */
    public void enter(Trial trial) {
        budget.countTrial();
        estimate.add(trial.scores(), trial.method().get(Hyperparameter.PRIOR));
        Trial first = leader != null && leader.score().loss() <= trial.score().loss() ? leader : trial;
        leader = first;
        boolean due = budget.trials() >= TRIALS_BEFORE_DOUBT
                || budget.trialsLeft() == 0
                || (budget.isTimed() && budget.done() > SHARE_BEFORE_DOUBT);
        if (strictBar != null && due && isWorse(first)) {
            double strict = strictBar.getAsDouble();
            strictBar = null;
            bar = Double.isNaN(strict) ? bar : strict;
        }
        winner = Stream.of(first, winner, trial)
                .filter(one -> one != null && !isWorse(one))
                .min(Comparator.comparingDouble(one -> one.score().loss()))
                .orElse(null);
        report();
    }

    private boolean isWorse(Trial trial) {
        return validation.error(trial.score().value()) > validation.error(bar);
    }

    double bar() {
        return bar;
    }

    /** Gives a fairer but slower measure of the bar, or NaN, to be taken once if the best trial falls short of it. */
    void doubtBar(DoubleSupplier strict) {
        strictBar = strict;
    }

    /** Replaces the winner with its own settings trained on all rows. */
    public void replaceWinner(Trial refitted) {
        winner = refitted;
    }

    /** A trial's settings, which {@code rebuild} spells out, trained on all rows. */
    public Trial refitted(Trial trial, MethodSpec rebuild, WeightTables all) {
        return refitted(trial, rebuild, validation.model(all, rebuild.get(Hyperparameter.PRIOR)));
    }

    /** The same for any model. */
    public Trial refitted(Trial trial, MethodSpec rebuild, Model model) {
        return new Trial(
                rebuild.with(Hyperparameter.REFIT, 1),
                trial.encoder(),
                () -> model,
                trial.scores(),
                trial.score(),
                trial.seconds());
    }

    /** The classes' labels, sorted. */
    public List<String> labels() {
        return validation.labels;
    }

    /** Whether the held rows are so large a share that training again with them is worth the time. */
    public boolean holdsManyOut() {
        return validation.folds.training(0).length < 0.9 * validation.examples.rows();
    }

    /** Whether the winner is to be trained again on all rows, which {@code otherwise} decides unless the user has. */
    public boolean refits(boolean otherwise) {
        return fixed.has(Hyperparameter.REFIT) ? fixed.count(Hyperparameter.REFIT) == 1 : otherwise;
    }

    public synchronized void report() {
        budget.report(validation.metric, winner == null ? bar : winner.score().value());
    }
}
