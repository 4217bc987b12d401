package org.wisard4j.train.search;

import org.wisard4j.train.Metric;
import org.wisard4j.train.SearchOptions;
import org.wisard4j.train.option.Option;
import org.wisard4j.train.option.Options;

/** The time and the trials that a search has left. Without a time limit, no answer here depends on the clock. */
public final class Budget {
    /** Work ends at this share of the time, less a fixed part, so that the model can be built and saved. */
    private static final double WORKING_SHARE = 0.97;

    /** A final training may run this far past the limit, which is better than losing it. */
    private static final double LAST_SHARE = 1.02;

    private static final double SAVING_SECONDS = 0.15;

    private final Options options;
    private final long start = System.nanoTime();
    private int allowed;
    private int trials;
    private double mostDone;

    public Budget(Options options) {
        this.options = options;
        int usual = options.has(Option.METHOD) ? 1 : SearchOptions.DEFAULT_TRIALS;
        this.allowed = options.get(Option.TRIALS, options.has(Option.TIME) ? Integer.MAX_VALUE : usual);
    }

    public boolean isTimed() {
        return options.has(Option.TIME);
    }

    /** The whole limit in seconds; infinite if there is none. */
    public double seconds() {
        return isTimed() ? options.get(Option.TIME).toNanos() / 1e9 : Double.POSITIVE_INFINITY;
    }

    public double elapsed() {
        return (System.nanoTime() - start) / 1e9;
    }

    /** The seconds left for work: none once the user has asked to stop. */
    public double left() {
        return isStopped() ? 0 : WORKING_SHARE * seconds() - SAVING_SECONDS - elapsed();
    }

    public boolean isStopped() {
        return options.get(Option.STOP, () -> false).getAsBoolean();
    }

    /** Whether even a final training, which is worth a little lateness, must be given up. */
    public boolean isOverdue() {
        return isStopped() || elapsed() > LAST_SHARE * seconds();
    }

    /** Before a family's turn: unless the user set a limit, it gets the usual number of trials, whatever came before. */
    void renew() {
        if (!options.has(Option.TRIALS) && !isTimed() && !options.has(Option.METHOD)) {
            allowed = trials + SearchOptions.DEFAULT_TRIALS;
        }
    }

    int trials() {
        return trials;
    }

    public int trialsLeft() {
        return allowed - trials;
    }

    public void countTrial() {
        trials++;
    }

    /** Tells the user's listener how far the search is, and its {@code best} figure so far. */
    void report(Metric metric, double best) {
        options.get(Option.LISTENER, status -> {}).accept(new SearchOptions.Status(done(), trials, metric, best));
    }

    /** From 0 to 1, and never falling. */
    double done() {
        mostDone = Math.max(mostDone, Math.max(elapsed() / seconds(), trials / (allowed + 1.0)));
        return Math.min(1, mostDone);
    }
}
