package org.wisard4j.io.source;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;
import org.wisard4j.table.Table;

/** Reads the next batch on another thread while the caller works on the last. */
final class ReadAhead implements Batches {
    private final Batches batches;
    private @Nullable FutureTask<@Nullable Table> ahead;

    /** The other thread. */
    static final class Reader extends Thread {
        private Reader(Runnable task) {
            super(task, "wisard4j-reader");
            setDaemon(true);
        }
    }

    ReadAhead(Batches batches) {
        this.batches = batches;
    }

    @Override
    public @Nullable Table next() throws IOException {
        Table batch = ahead == null ? batches.next() : await(ahead);
        ahead = null;
        if (batch != null) {
            ahead = new FutureTask<>(batches::next);
            new Reader(ahead).start();
        }
        return batch;
    }

    private static @Nullable Table await(FutureTask<@Nullable Table> task) throws IOException {
        try {
            return task.get();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("reading was interrupted");
        } catch (ExecutionException e) {
            if (e.getCause() instanceof IOException cause) {
                throw cause;
            }
            if (e.getCause() instanceof RuntimeException cause) {
                throw cause;
            }
            throw e.getCause() instanceof Error cause ? cause : new AssertionError(e);
        }
    }

    @Override
    public void close() throws IOException {
        try (batches) {
            if (ahead != null) {
                ahead.get();
            }
        } catch (ExecutionException e) {
            // The caller has already been told, or has stopped for a reason of its own.
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
