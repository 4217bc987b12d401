package org.wisard4j.train;

import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;
import org.wisard4j.encode.Encoder;
import org.wisard4j.refine.VoteTables;

/** What the searches of all multi-pass methods share: the rows, the limits, and the best trial so far. */
final class Arena {
    final Validation validation;
    final Budget budget;
    final TrainOptions options;

    /** The settings that the user gave. */
    final Method fixed;

    private final SearchOptions search;
    private final ToLongFunction<Encoder> overhead;

    /** The metric of the one-pass model, which no winner may be worse than; NaN if it does not compete. */
    private final double bar;

    private @Nullable Trial winner;

    /** With the bytes that a file takes beside its RAMs, by encoder. */
    Arena(
            Validation validation,
            Budget budget,
            TrainOptions options,
            SearchOptions search,
            Method fixed,
            ToLongFunction<Encoder> overhead,
            double bar) {
        this.validation = validation;
        this.budget = budget;
        this.options = options;
        this.search = search;
        this.fixed = fixed;
        this.overhead = overhead;
        this.bar = bar;
    }

    @Nullable
    Trial winner() {
        return winner;
    }

    /** A search that has no model at all goes on until it has one, however late it is. */
    boolean needsModel() {
        return winner == null && Double.isNaN(bar);
    }

    boolean isSizeLimited() {
        return search.maxBytes < Long.MAX_VALUE;
    }

    long maxBytes() {
        return search.maxBytes;
    }

    /** How many RAMs the file has room for; 0 or less if none. */
    long room(Encoder encoder, Method method) {
        if (!isSizeLimited()) {
            return Integer.MAX_VALUE;
        }
        double each = VoteTables.fileBytesPerRam(
                encoder.width(), method.count(Knob.TUPLE), validation.outputs(), method.count(Knob.BITS));
        return (long) ((search.maxBytes - overhead.applyAsLong(encoder)) / each);
    }

    /** Judges a model by its scores for the held rows. */
    Trial judge(Method method, Encoder encoder, Supplier<VoteTables> tables, double[] scores, double seconds) {
        double prior = fixed.has(Knob.PRIOR) ? fixed.get(Knob.PRIOR) : validation.bestPrior(scores);
        return new Trial(
                method.with(Knob.PRIOR, prior).with(Knob.REFIT, 0),
                encoder,
                tables,
                scores,
                validation.score(scores, prior),
                seconds);
    }

    /** Counts a trial, and keeps it if it is the best. */
    void enter(Trial trial) {
        budget.countTrial();
        Metric metric = validation.metric;
        boolean worse = metric.error(trial.score().value()) > metric.error(bar);
        if (!worse && (winner == null || trial.score().loss() < winner.score().loss())) {
            winner = trial;
        }
        report();
    }

    /** Replaces the winner with its own settings trained on all rows. */
    void crown(Trial refitted) {
        winner = refitted;
    }

    /** Whether the winner is to be trained again on all rows, which {@code otherwise} decides unless the user has. */
    boolean refits(boolean otherwise) {
        return fixed.has(Knob.REFIT) ? fixed.count(Knob.REFIT) == 1 : otherwise;
    }

    synchronized void report() {
        search.listener.accept(new SearchOptions.Status(
                budget.done(),
                budget.trials(),
                validation.metric,
                winner == null ? bar : winner.score().value()));
    }
}
