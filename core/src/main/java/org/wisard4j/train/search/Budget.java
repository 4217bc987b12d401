package org.wisard4j.train.search;

import org.wisard4j.train.SearchOptions;

/** The time and the trials that a search has left. Without a time limit, no answer here depends on the clock. */
public final class Budget {
    /** Work ends at this share of the time, less a fixed part, so that the model can be built and saved. */
    private static final double WORKING_SHARE = 0.97;

    private static final double LAST_SHARE = 1.02;
    private static final double SAVING_SECONDS = 0.15;

    private final SearchOptions options;
    private final long start = System.nanoTime();
    private final int allowed;
    private int trials;

    public Budget(SearchOptions options) {
        this.options = options;
        this.allowed = options.trials > 0
                ? options.trials
                : options.time != null ? Integer.MAX_VALUE : options.method != null ? 1 : SearchOptions.DEFAULT_TRIALS;
    }

    public boolean isTimed() {
        return options.time != null;
    }

    /** The whole limit in seconds; infinite if there is none. */
    public double seconds() {
        return options.time == null ? Double.POSITIVE_INFINITY : options.time.toNanos() / 1e9;
    }

    public double elapsed() {
        return (System.nanoTime() - start) / 1e9;
    }

    /** The seconds left for work: none once the user has asked to stop. */
    public double left() {
        return isStopped() ? 0 : WORKING_SHARE * seconds() - SAVING_SECONDS - elapsed();
    }

    public boolean isStopped() {
        return options.stop.getAsBoolean();
    }

    /** Whether even a final training, which is worth a little lateness, must be given up. */
    public boolean isOverdue() {
        return isStopped() || elapsed() > LAST_SHARE * seconds();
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

    /** From 0 to 1. */
    double done() {
        return Math.min(1, Math.max(elapsed() / seconds(), trials / (allowed + 1.0)));
    }
}
