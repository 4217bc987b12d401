package org.wisard4j.web.api;

import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.wisard4j.WisardException;
import org.wisard4j.pipeline.LivePipeline;
import org.wisard4j.pipeline.Pipeline;

/**
 * A model file to serve, which is loaded again whenever it is replaced. The model before it answers until the new one
 * has loaded, and for as long as that fails. See {@link ModelApi#routes(WatchedModel)}.
 */
public final class WatchedModel implements Closeable {
    private static final int VERSION_BYTES = 6;

    /** A file that failed to load and has not changed is tried this seldom, since each try may read all of it. */
    private static final long NANOS_BETWEEN_TRIES = TimeUnit.SECONDS.toNanos(10);

    private final Path file;
    private final boolean learn;
    private final int threads;
    private final Consumer<String> notes;
    private final ScheduledExecutorService watcher = Executors.newSingleThreadScheduledExecutor(task -> {
        Thread thread = new Thread(task, "wisard4j-reload");
        thread.setDaemon(true);
        return thread;
    });

    private volatile ServedModel model;
    private volatile boolean stale;
    private List<?> stamp;
    private long triedAt;

    private WatchedModel(Path file, boolean learn, int threads, Consumer<String> notes) throws IOException {
        this.file = file;
        this.learn = learn;
        this.threads = threads;
        this.notes = notes;
        this.stamp = stampOf(file);
        this.model = load();
    }

    /**
     * Loads a model, and from then on looks at its file once a second.
     *
     * @param learn whether to open it as a {@link LivePipeline}, so that it takes changes
     * @param threads how many threads one request may use
     * @param notes hears, on any thread, of each new model and each failure to load or save one
     * @throws WisardException if the model is damaged or, to learn, cannot learn or is held by another writer
     * @throws IOException if the file cannot be read
     */
    public static WatchedModel open(Path file, boolean learn, int threads, Consumer<String> notes) throws IOException {
        WatchedModel watched = new WatchedModel(file, learn, threads, notes);
        // A pipe can be read only once.
        if (Files.isRegularFile(file)) {
            var unused = watched.watcher.scheduleWithFixedDelay(watched::refresh, 1, 1, TimeUnit.SECONDS);
        }
        return watched;
    }

    ServedModel model() {
        return model;
    }

    /** Whether the file holds another model than the one that answers, and that one would not load. */
    boolean isStale() {
        return stale;
    }

    synchronized void refresh() {
        List<?> found = stampOf(file);
        boolean changed = !found.equals(stamp);
        // A learner rewrites the file itself, so only it can tell a newcomer.
        boolean due = stale
                ? changed || System.nanoTime() - triedAt > NANOS_BETWEEN_TRIES
                : learn ? model.isClosed() : changed;
        if (!due || watcher.isShutdown()) {
            return;
        }
        try {
            model = load();
            stale = false;
            notes.accept(file + ": now serving version " + model.version);
        } catch (IOException | RuntimeException | OutOfMemoryError e) {
            if (changed || !stale) {
                notes.accept(file + " cannot be loaded, so version " + model.version + " goes on answering: "
                        + (e instanceof WisardException ? e.getMessage() : e));
            }
            stale = true;
        }
        stamp = found;
        triedAt = System.nanoTime();
    }

    private ServedModel load() throws IOException {
        String version = Files.isRegularFile(file) ? versionOf(file) : "";
        return learn
                ? ServedModel.of(LivePipeline.open(file, threads, notes), version)
                : ServedModel.of(Pipeline.load(file, threads), version);
    }

    /** The start of the file's SHA-256, which a user can compare with that of any copy. */
    private static String versionOf(Path file) throws IOException {
        try (DigestInputStream in =
                new DigestInputStream(Files.newInputStream(file), MessageDigest.getInstance("SHA-256"))) {
            in.transferTo(OutputStream.nullOutputStream());
            return HexFormat.of().formatHex(in.getMessageDigest().digest(), 0, VERSION_BYTES);
        } catch (NoSuchAlgorithmException e) {
            throw new AssertionError("every JDK has SHA-256", e);
        }
    }

    private static List<?> stampOf(Path file) {
        try {
            BasicFileAttributes found = Files.readAttributes(file, BasicFileAttributes.class);
            return Arrays.asList(found.fileKey(), found.lastModifiedTime(), found.size());
        } catch (IOException gone) {
            return List.of();
        }
    }

    /**
     * Stops looking at the file, and saves what was learned.
     *
     * @throws IOException if the model cannot be saved; its journal then stays
     */
    @Override
    public synchronized void close() throws IOException {
        watcher.shutdown();
        LivePipeline live = model.live;
        if (live != null) {
            live.close();
        }
    }
}
