package org.wisard4j.pipeline;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import org.wisard4j.WisardException;
import org.wisard4j.internal.format.Journal;
import org.wisard4j.table.Table;

/**
 * A model file that goes on learning while it answers. Any number of threads may use it.
 *
 * <pre>{@code
 * try (LivePipeline live = LivePipeline.open(Path.of("fruit.wisard"), 2)) {
 *     live.train(newRows);
 *     List<String> answers = live.read(pipeline -> pipeline.classify(basket));
 * }
 * }</pre>
 *
 * <p>A change that has returned is on disk, in the model's {@link Journal}, and {@link Pipeline#load} sees it. One that
 * throws has changed nothing. Other writers of the file are refused until {@link #close}.
 */
public final class LivePipeline implements Closeable {
    private final Path file;
    private final int threads;
    private final Journal journal;

    /** Held for the change in memory alone, so that answers never wait for the disk. */
    private final ReadWriteLock memory = new ReentrantReadWriteLock();

    private volatile Pipeline pipeline;
    private boolean aheadOfDisk;
    private boolean closed;

    /** Uses a pipeline without changing it. */
    @FunctionalInterface
    public interface Reading<T> {
        T from(Pipeline pipeline) throws IOException;
    }

    private LivePipeline(Path file, int threads, Journal journal, Pipeline pipeline) {
        this.file = file;
        this.threads = threads;
        this.journal = journal;
        this.pipeline = pipeline;
    }

    /** Refuses a model that cannot learn more rows, and one that another writer holds. */
    public static LivePipeline open(Path file, int threads) throws IOException {
        Journal journal = Journal.open(file);
        try {
            Pipeline pipeline = Pipeline.load(file, threads);
            Change.online(pipeline.model(), "learn more rows");
            journal.fold(pipeline, threads);
            return new LivePipeline(file, threads, journal, pipeline);
        } catch (IOException | RuntimeException e) {
            journal.close();
            throw e;
        }
    }

    /** Runs {@code reading} while no change is under way. */
    public <T> T read(Reading<T> reading) throws IOException {
        memory.readLock().lock();
        try {
            return reading.from(pipeline);
        } finally {
            memory.readLock().unlock();
        }
    }

    /** Learns rows that have the label column, and returns how many there were. */
    public long train(Table rows) throws IOException {
        return change(new JournalEntry(true, rows));
    }

    public long untrain(Table rows) throws IOException {
        return change(new JournalEntry(false, rows));
    }

    private synchronized long change(JournalEntry entry) throws IOException {
        if (closed) {
            throw new IOException(file + ": the model has been closed");
        }
        byte[] record = entry.toBytes();
        goBackToDisk();
        if (journal.needsFold()) {
            journal.fold(pipeline, threads);
        }
        try {
            // The model goes first, since only it can tell whether it takes the rows.
            long rows = apply(entry);
            journal.append(record);
            aheadOfDisk = false;
            return rows;
        } finally {
            goBackToDisk();
        }
    }

    private long apply(JournalEntry entry) {
        memory.writeLock().lock();
        try {
            aheadOfDisk = true;
            return entry.apply(pipeline);
        } catch (WisardException refused) {
            aheadOfDisk = false;
            throw refused;
        } finally {
            memory.writeLock().unlock();
        }
    }

    /** Forgets a change that did not reach the disk, or that broke off halfway. */
    private void goBackToDisk() throws IOException {
        if (aheadOfDisk) {
            pipeline = Pipeline.load(file, threads);
            aheadOfDisk = false;
        }
    }

    /** Folds the journal into the model file. */
    @Override
    public synchronized void close() throws IOException {
        if (!closed) {
            closed = true;
            try (journal) {
                goBackToDisk();
                journal.finish(pipeline, threads);
            }
        }
    }
}
