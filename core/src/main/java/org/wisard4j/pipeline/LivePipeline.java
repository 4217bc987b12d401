package org.wisard4j.pipeline;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.wisard4j.WisardException;
import org.wisard4j.internal.format.Journal;
import org.wisard4j.model.Capability;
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
 * <p>A change that has returned is on disk, in the model's journal, and {@link Pipeline#load} sees it. One that throws
 * has changed nothing. Other writers of the file are refused until {@link #close}.
 *
 * <p>The files are checked before each change and once a second. If the model file was replaced or removed, what was
 * learned is saved beside it as {@code NAME-rescued-TIME}, and this object closes.
 */
public final class LivePipeline implements Closeable {
    /** Folds that no change is waiting for rest this many times as long as the last one took. */
    private static final int REST_PER_FOLD = 10;

    /** How long a reader stands back for a change. Longer speeds up the writer, and slows each answer. */
    private static final long READER_PAUSE_NANOS = 50_000;

    private final Path file;
    private final int threads;
    private final Journal journal;
    private final HeapLimit heap;
    private final Consumer<String> notes;
    private final ScheduledExecutorService watcher = Executors.newSingleThreadScheduledExecutor(task -> {
        Thread thread = new Thread(task, "wisard4j-live");
        thread.setDaemon(true);
        return thread;
    });

    /** Held for the change in memory alone, so that answers never wait for the disk. */
    private final ReentrantReadWriteLock memory = new ReentrantReadWriteLock();

    /** Null from dropping a failed change until the model is loaded again. */
    private @Nullable Pipeline pipeline;

    private volatile State state = State.LEARNING;
    private volatile boolean changing;
    private boolean aheadOfDisk;
    private boolean lackedMemory;
    private boolean holdsUntrainedRows;
    private long restsUntil = System.nanoTime();

    /** Whether changes are taken. Reading goes on in every state. */
    public enum State {
        /** Changes are taken. */
        LEARNING,
        /** The model has its share of the heap, or the last change was refused because it would have passed that. */
        FULL,
        /** The files could not be written, as on a full disk. That is tried again until it works. */
        FAILING,
        /** It was closed, or its file was replaced or removed. */
        CLOSED
    }

    /**
     * Uses a pipeline without changing it.
     *
     * @param <T> the result
     */
    @FunctionalInterface
    public interface Reading<T> {
        /**
         * Gets a result from the pipeline, which it must not keep.
         *
         * @throws IOException if a source of rows cannot be read
         */
        T from(Pipeline pipeline) throws IOException;
    }

    private LivePipeline(Path file, int threads, Journal journal, Consumer<String> notes) throws IOException {
        this.file = file;
        this.threads = threads;
        this.journal = journal;
        this.notes = notes;
        Pipeline loaded = Pipeline.load(file, threads);
        loaded.model().require(Capability.UPDATE);
        this.pipeline = loaded;
        this.heap = new HeapLimit(loaded);
    }

    /**
     * As {@link #open(Path, int, Consumer)}, with the notes as warnings of the system logger {@code org.wisard4j}.
     *
     * @throws IOException if the file cannot be read or its folder written
     */
    public static LivePipeline open(Path file, int threads) throws IOException {
        return open(file, threads, note -> System.getLogger("org.wisard4j").log(System.Logger.Level.WARNING, note));
    }

    /**
     * Loads a model, and becomes its one writer.
     *
     * @param threads how many threads one call may use
     * @param notes hears, on any thread, of files that were replaced, removed or could not be written
     * @throws WisardException if the model is damaged, cannot learn more rows, or is held by another writer
     * @throws IOException if the file cannot be read or its folder written
     */
    public static LivePipeline open(Path file, int threads, Consumer<String> notes) throws IOException {
        Journal journal = Journal.open(file);
        try {
            LivePipeline live = new LivePipeline(file, threads, journal, notes);
            live.fold();
            var unused = live.watcher.scheduleWithFixedDelay(live::watch, 1, 1, TimeUnit.SECONDS);
            return live;
        } catch (IOException | RuntimeException | OutOfMemoryError e) {
            journal.close();
            throw e;
        }
    }

    /**
     * Makes the changes of a journal that has lost its model, in order, in another pipeline with those columns.
     *
     * @return how many rows were learned or unlearned
     * @throws WisardException if the journal is damaged, or a change is refused; the earlier ones then stay
     * @throws IOException if the journal cannot be read
     */
    public static long replay(Path journal, Pipeline pipeline) throws IOException {
        return JournalEntry.replayByName(journal, pipeline);
    }

    /** Whether changes are taken, as of the last change or check. It never waits. */
    public State state() {
        return state;
    }

    /**
     * Runs {@code reading} while no change is under way in memory, and returns its result.
     *
     * @throws IOException if {@code reading} does, or the model could not be loaded again after a failed change
     */
    public <T> T read(Reading<T> reading) throws IOException {
        if (changing) {
            // Busy readers would hold every core, and the writer would queue for one after each wait for the disk.
            LockSupport.parkNanos(READER_PAUSE_NANOS);
        }
        memory.readLock().lock();
        try {
            return reading.from(loaded());
        } finally {
            memory.readLock().unlock();
        }
    }

    /**
     * Learns rows that have the label column, and returns how many there were.
     *
     * @throws ModelFullException if the model would outgrow its share of the heap
     * @throws WisardException if a row is refused
     * @throws IOException if the change cannot be kept on disk, or this is {@link State#CLOSED}
     * @throws IllegalStateException if it is called inside {@link #read}
     */
    public long train(Table rows) throws IOException {
        return change(new JournalEntry(true, rows));
    }

    /**
     * Takes out learned rows, and returns how many there were. Their values leave the journal soon after.
     *
     * @throws WisardException if a row is refused
     * @throws IOException if the change cannot be kept on disk, or this is {@link State#CLOSED}
     * @throws IllegalStateException if it is called inside {@link #read}
     */
    public long untrain(Table rows) throws IOException {
        return change(new JournalEntry(false, rows));
    }

    private long change(JournalEntry entry) throws IOException {
        checkNotReading();
        byte[] record = entry.toBytes();
        synchronized (this) {
            changing = true;
            try {
                if (!checkFiles()) {
                    throw new IOException(file + ": the model has been closed, or its file replaced or removed");
                }
                if (journal.needsFold() || heap.needsSave(loaded())) {
                    changing = false;
                    fold();
                }
                // The model goes first, since only it can tell whether it takes the rows.
                apply(entry);
                journal.append(record);
                aheadOfDisk = false;
                holdsUntrainedRows |= !entry.learn();
                updateState();
                return entry.rows().rows();
            } catch (IOException e) {
                // The file may have been replaced during a fold.
                if (checkFiles()) {
                    fail(e);
                }
                throw e;
            } finally {
                changing = false;
                goBackToDisk();
            }
        }
    }

    private void apply(JournalEntry entry) throws IOException {
        memory.writeLock().lock();
        try {
            lackedMemory = (entry.learn() && heap.isReached(loaded())) || !applyIfItFits(entry);
            if (lackedMemory) {
                goBackToDisk();
                updateState();
                throw new ModelFullException();
            }
        } finally {
            memory.writeLock().unlock();
        }
    }

    private boolean applyIfItFits(JournalEntry entry) throws IOException {
        entry.requireLabels(loaded());
        aheadOfDisk = true;
        try {
            if (entry.learn()) {
                return heap.train(loaded(), entry.rows());
            }
            loaded().untrain(entry.rows());
            return true;
        } catch (WisardException refused) {
            aheadOfDisk = false;
            throw refused;
        } catch (OutOfMemoryError e) {
            return false;
        }
    }

    private synchronized void watch() {
        try {
            if (checkFiles()) {
                boolean due =
                        holdsUntrainedRows || state == State.FAILING || journal.needsFold() || heap.needsSave(loaded());
                if (journal.isLost() || (due && System.nanoTime() - restsUntil > 0)) {
                    fold();
                }
            }
        } catch (IOException | RuntimeException | OutOfMemoryError e) {
            fail(e);
        }
    }

    /** Catches up with what was done to the files, and returns whether the model file is still this object's. */
    private boolean checkFiles() throws IOException {
        if (state != State.CLOSED && journal.isReplaced()) {
            Path rescued = pipeline == null ? null : journal.rescue(pipeline, threads);
            notes.accept(file
                    + (Files.exists(file) ? " was replaced" : " was removed")
                    + (rescued == null ? "" : "; the model with every row learned so far is in " + rescued));
            release();
        }
        if (state == State.CLOSED) {
            return false;
        }
        goBackToDisk();
        journal.copyPermissions();
        return true;
    }

    private void fold() throws IOException {
        if (journal.isLost()) {
            notes.accept("the journal of " + file + " was changed or removed; saving its rows in the model file");
        }
        long start = System.nanoTime();
        try {
            journal.fold(loaded(), threads);
            heap.saved(Files.size(file));
            holdsUntrainedRows = false;
            updateState();
        } finally {
            long end = System.nanoTime();
            restsUntil = end + REST_PER_FOLD * (end - start);
        }
    }

    /** Forgets a change that did not reach the disk, or that broke off halfway, unless memory has the only copy. */
    private void goBackToDisk() throws IOException {
        if (aheadOfDisk && !journal.isReplaced() && !journal.isLost()) {
            memory.writeLock().lock();
            try {
                // The heap may not hold both.
                pipeline = null;
                pipeline = Pipeline.load(file, threads);
                aheadOfDisk = false;
            } finally {
                memory.writeLock().unlock();
            }
        }
    }

    private Pipeline loaded() throws IOException {
        if (pipeline == null) {
            throw new IOException(file + ": the model could not be loaded again after a failed change");
        }
        return pipeline;
    }

    private void updateState() throws IOException {
        state = lackedMemory || heap.isReached(loaded()) ? State.FULL : State.LEARNING;
    }

    private void fail(Throwable cause) {
        if (state == State.LEARNING || state == State.FULL) {
            state = State.FAILING;
            notes.accept(file + " cannot keep changes: " + cause);
        }
    }

    private void checkNotReading() {
        if (memory.getReadHoldCount() > 0) {
            throw new IllegalStateException("a change inside read would wait for that read for ever; make it after");
        }
    }

    private void release() throws IOException {
        watcher.shutdown();
        try {
            journal.close();
        } finally {
            // Last, since whoever sees this may open the file again.
            state = State.CLOSED;
        }
    }

    /**
     * Folds the journal into the model file, and lets other writers in. Reading still works afterwards.
     *
     * @throws IOException if the model cannot be saved; the journal then stays
     * @throws IllegalStateException if it is called inside {@link #read}
     */
    @Override
    public void close() throws IOException {
        checkNotReading();
        synchronized (this) {
            try {
                if (checkFiles()) {
                    journal.finish(loaded(), threads);
                }
            } catch (IOException e) {
                if (checkFiles()) {
                    fail(e);
                    throw e;
                }
            } finally {
                release();
            }
        }
    }
}
