package org.wisard4j.train;

import java.time.Duration;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.wisard4j.train.option.MethodSpec;

/**
 * The limits of a search for the best model, multi-pass ones included. With neither a time nor a number of trials, it
 * makes {@value #DEFAULT_TRIALS} trials.
 *
 * <pre>{@code
 * Trainer.train(table, new TrainOptions().search(new SearchOptions().time(Duration.ofSeconds(30))));
 * }</pre>
 */
public final class SearchOptions {
    public static final int DEFAULT_TRIALS = 8;
    private static final Duration LONGEST = Duration.ofDays(365);

    public @Nullable Duration time;

    /** 0 where it is not given. */
    public int trials;

    public long maxBytes = Long.MAX_VALUE;

    public @Nullable Metric metric;

    public @Nullable MethodSpec method;

    public BooleanSupplier stop = () -> false;
    public Consumer<Status> listener = status -> {};

    /**
     * How far a search has come.
     *
     * @param done from 0 to 1
     * @param best the metric of the best model so far; NaN before there is one
     */
    public record Status(double done, int trials, Metric metric, double best) {}

    /** How long all of the training may take, reading included. A little is left over for saving. */
    public SearchOptions time(Duration limit) {
        if (limit.isNegative() || limit.isZero() || limit.compareTo(LONGEST) > 0) {
            throw new IllegalArgumentException("the time must be above 0 and at most a year");
        }
        time = limit;
        return this;
    }

    /** How many models to try. Without a time, the result depends on neither the machine nor its load. */
    public SearchOptions trials(int count) {
        if (count < 1) {
            throw new IllegalArgumentException("the number of trials must be 1 or more, not " + count);
        }
        trials = count;
        return this;
    }

    /** The most that the whole model file may take. */
    public SearchOptions maxBytes(long bytes) {
        if (bytes < 1) {
            throw new IllegalArgumentException("the size limit must be 1 byte or more");
        }
        maxBytes = bytes;
        return this;
    }

    /** The default is accuracy or RMSE. */
    public SearchOptions metric(Metric value) {
        metric = value;
        return this;
    }

    /** Fixes the method, and any of its settings: {@code boost}, or {@code votes:shift=1,mirror=1}. See docs/best.md. */
    public SearchOptions method(String spec) {
        method = MethodSpec.parse(spec);
        return this;
    }

    /** Asked often, from any thread. Once it says true, the search ends with the best model so far. */
    public SearchOptions stopWhen(BooleanSupplier wish) {
        stop = wish;
        return this;
    }

    /** Told often, by one thread at a time, from when the one-pass model is ready. */
    public SearchOptions listener(Consumer<Status> value) {
        listener = value;
        return this;
    }
}
