package org.wisard4j.python;

import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;
import org.wisard4j.internal.util.Workers;
import org.wisard4j.table.TableSource;
import org.wisard4j.train.SearchOptions;
import org.wisard4j.train.TrainOptions;
import org.wisard4j.train.Trainer;
import org.wisard4j.train.Training;

/** Trains on a thread of its own, since Python handles signals only while its main thread is outside Java. */
public final class Fit {
    /** The longest that Ctrl-C waits to be seen. A shorter time wakes Python more often. */
    private static final int MILLIS_PER_WAIT = 50;

    private final FutureTask<Training> task;
    private final Thread thread;
    private volatile boolean cancelled;
    private volatile boolean stopped;
    private volatile boolean succeeded;
    private volatile SearchOptions.@Nullable Status status;

    public Fit(TableSource source, TrainOptions options) {
        if (options.searches()) {
            options.search(
                    new SearchOptions().stopWhen(() -> stopped || cancelled).listener(latest -> status = latest));
        }
        task = new FutureTask<>(() -> {
            Workers.cancelWhen(() -> cancelled);
            Training training = Trainer.train(source, options);
            succeeded = true;
            return training;
        });
        thread = new Thread(task, "wisard4j-fit");
        thread.setDaemon(true);
    }

    public void start() {
        thread.start();
    }

    /** Waits a moment for the end. */
    public boolean stillRuns() throws InterruptedException {
        thread.join(MILLIS_PER_WAIT);
        return thread.isAlive();
    }

    /** How far a search is. Null until it has its first model. */
    public SearchOptions.@Nullable Status status() {
        return status;
    }

    /** Ends a search with the best model so far. */
    public void stopSearch() {
        stopped = true;
    }

    public boolean succeeded() {
        return succeeded;
    }

    public void cancel() {
        cancelled = true;
    }

    /** Returns or throws what training did. */
    public Training result() throws Throwable {
        try {
            return task.get();
        } catch (ExecutionException e) {
            throw Objects.requireNonNullElse(e.getCause(), e);
        }
    }
}
