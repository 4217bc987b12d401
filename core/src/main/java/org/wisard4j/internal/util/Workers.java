package org.wisard4j.internal.util;

import java.util.concurrent.CancellationException;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs numbered tasks on a given number of threads, the caller's among them. */
public final class Workers {
    /** Below about this many table look-ups, waking a thread costs more than it saves. */
    private static final long STEPS_PER_THREAD = 20_000;

    /** Very many tasks are taken several at a time, or threads would mostly queue for the counter. */
    private static final int TURNS_PER_THREAD = 512;

    private static final ThreadLocal<BooleanSupplier> CANCELLED = ThreadLocal.withInitial(() -> () -> false);

    private final BooleanSupplier cancelled = CANCELLED.get();
    private final AtomicLong next = new AtomicLong();
    private final int tasks;
    private final int tasksPerTurn;
    private @Nullable Throwable failure;
    private int failedTask = Integer.MAX_VALUE;

    private Workers(int tasks, int threads) {
        this.tasks = tasks;
        this.tasksPerTurn = 1 + tasks / Math.max(1, threads) / TURNS_PER_THREAD;
    }

    public static int allCores() {
        return Runtime.getRuntime().availableProcessors();
    }

    /** Returns {@code threads} if it is a valid setting. */
    public static int check(int threads) {
        return Checks.atLeast(1, threads, "threads");
    }

    /** How many of {@code threads} a job of this many small steps can keep busy. */
    public static int worthwhile(int threads, long steps) {
        return (int) Math.max(1, Math.min(threads, steps / STEPS_PER_THREAD));
    }

    /**
     * From now on, the calling thread's jobs, and the jobs within those, throw a {@link CancellationException} between
     * tasks once {@code wish} is true. Only for work that can be thrown away. An interrupt cancels nothing, since it
     * would leave a live model half changed.
     */
    public static void cancelWhen(BooleanSupplier wish) {
        CANCELLED.set(wish);
    }

    /** Whether the work that the calling thread does has been cancelled. */
    public static boolean cancelled() {
        return CANCELLED.get().getAsBoolean();
    }

    public static void forEach(int threads, int tasks, IntConsumer task) {
        forEachWithState(threads, tasks, () -> task);
    }

    /**
     * Each thread gets its own worker, which may hold scratch space. If tasks fail, the first of them in task order is
     * the one thrown, as it would be on one thread.
     */
    public static void forEachWithState(int threads, int tasks, Supplier<IntConsumer> workers) {
        Workers job = new Workers(tasks, threads);
        int helpers = Math.max(0, Math.min(threads, tasks) - 1);
        Semaphore done = new Semaphore(0);
        for (int i = 0; i < helpers; i++) {
            Pool.THREADS.execute(() -> {
                cancelWhen(job.cancelled);
                job.work(workers);
                CANCELLED.remove();
                done.release();
            });
        }
        job.work(workers);
        done.acquireUninterruptibly(helpers);
        if (job.failure instanceof Error error) {
            throw error;
        }
        if (job.failure != null) {
            throw (RuntimeException) job.failure;
        }
    }

    private void work(Supplier<IntConsumer> workers) {
        int task = -1;
        try {
            IntConsumer worker = workers.get();
            for (long first; (first = next.getAndAdd(tasksPerTurn)) < tasks; ) {
                if (cancelled.getAsBoolean()) {
                    throw new CancellationException();
                }
                for (task = (int) first; task < Math.min(tasks, first + tasksPerTurn); task++) {
                    worker.accept(task);
                }
            }
        } catch (RuntimeException | Error e) {
            fail(task, e);
        }
    }

    private synchronized void fail(int task, Throwable cause) {
        next.set(tasks);
        if (task < failedTask) {
            failedTask = task;
            failure = cause;
        }
    }

    private static final class Pool {
        static final Executor THREADS = Executors.newCachedThreadPool(task -> {
            Thread thread = new Thread(task, "wisard4j-worker");
            thread.setDaemon(true);
            return thread;
        });
    }
}
