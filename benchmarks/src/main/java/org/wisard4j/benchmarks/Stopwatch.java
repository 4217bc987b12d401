package org.wisard4j.benchmarks;

import java.util.function.Consumer;
import java.util.function.Supplier;

/** Times a job as a peer's is timed: warm, the best of repeated runs. {@code -Dmillis} says for how long. */
final class Stopwatch {
    private static final long NANOS_PER_FIGURE = Long.getLong("millis", 1000) * 1_000_000;
    private static final int FEWEST_RUNS = 3;

    private Stopwatch() {}

    /** In nanoseconds. */
    static double best(Runnable job) {
        return best(() -> job, Runnable::run);
    }

    /** The same for a job that uses up what {@code setUp}, which is not timed, gives it. */
    static <T> double best(Supplier<T> setUp, Consumer<T> job) {
        long best = Long.MAX_VALUE;
        long end = System.nanoTime() + NANOS_PER_FIGURE;
        for (int runs = 0; runs < FEWEST_RUNS || System.nanoTime() < end; runs++) {
            T subject = setUp.get();
            long start = System.nanoTime();
            job.accept(subject);
            best = Math.min(best, System.nanoTime() - start);
        }
        return (double) best;
    }
}
