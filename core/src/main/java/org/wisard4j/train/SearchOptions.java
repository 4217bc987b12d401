package org.wisard4j.train;

import java.time.Duration;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.wisard4j.train.option.Option;
import org.wisard4j.train.option.Options;

/**
 * The limits of a search for the best model, multi-pass ones included. With neither a time nor a number of trials, it
 * makes {@value #DEFAULT_TRIALS} trials.
 *
 * <pre>{@code
 * Trainer.train(table, new TrainOptions().search(new SearchOptions().time(Duration.ofSeconds(30))));
 * }</pre>
 */
public final class SearchOptions {
    /** How many models a search with no other limit tries. */
    public static final int DEFAULT_TRIALS = 8;

    private Options options = Options.NONE.with(Option.BEST, true);

    /**
     * How far a search has come.
     *
     * @param done from 0 to 1
     * @param best the metric of the best model so far; NaN before there is one
     */
    public record Status(double done, int trials, Metric metric, double best) {}

    /**
     * How long all of the training may take, reading included. A little is left over for saving.
     *
     * @throws IllegalArgumentException unless it is above 0 and at most a year
     */
    public SearchOptions time(Duration limit) {
        return use(options.with(Option.TIME, Option.checkTime(limit)));
    }

    /**
     * How many models to try. Without a time, the result depends on neither the machine nor its load.
     *
     * @throws IllegalArgumentException if it is below 1
     */
    public SearchOptions trials(int count) {
        return use(options.parse(Option.TRIALS, String.valueOf(count)));
    }

    /**
     * The most that the whole model file may take.
     *
     * @throws IllegalArgumentException if it is below 1
     */
    public SearchOptions maxBytes(long bytes) {
        return use(options.parse(Option.MAX_SIZE, String.valueOf(bytes)));
    }

    /**
     * Makes the model a classifier whose circuit takes at most so many look-up tables of an FPGA. See docs/chips.md.
     *
     * @throws IllegalArgumentException if it is below 1
     */
    public SearchOptions maxLuts(int count) {
        return use(options.parse(Option.MAX_LUTS, String.valueOf(count)));
    }

    /** What the search makes best. The default is accuracy or RMSE. */
    public SearchOptions metric(Metric value) {
        return use(options.with(Option.METRIC, value));
    }

    /**
     * Fixes the method, and any of its settings: {@code boost}, or {@code votes:shift=1,mirror=1}. See docs/best.md.
     *
     * @throws IllegalArgumentException if there is no such method, or it has no such setting
     */
    public SearchOptions method(String spec) {
        return use(options.parse(Option.METHOD, spec));
    }

    /** Asked often, from any thread. Once it says true, the search ends with the best model so far. */
    public SearchOptions stopWhen(BooleanSupplier wish) {
        return use(options.with(Option.STOP, wish));
    }

    /** Told often, by one thread at a time, from when the one-pass model is ready. */
    public SearchOptions listener(Consumer<Status> value) {
        return use(options.with(Option.LISTENER, value));
    }

    Options given() {
        return options;
    }

    private SearchOptions use(Options changed) {
        options = changed;
        return this;
    }
}
