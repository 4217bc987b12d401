package org.wisard4j.internal.file;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import org.wisard4j.WisardException;

/**
 * Keeps two writers from changing one model file at once. The lock is on a side file, because one on the model would
 * not survive its rename. The side file stays: deleting it would let two writers lock two different files.
 */
public final class WriterLock implements Closeable {
    private static final long WRITING = 0;
    private static final long SERVING = 1;
    private static final long RETRY_NANOS = 20_000_000;

    /**
     * The files that this process holds, and whether for serving. Closing any channel to a file drops all of the
     * process's locks on it, so a process opens each only once.
     */
    private static final Map<Path, Boolean> HELD = new ConcurrentHashMap<>();

    private final Path file;
    private final FileChannel channel;

    private WriterLock(Path file, FileChannel channel) {
        this.file = file;
        this.channel = channel;
    }

    /** For a change that ends: waits for others like it, and is refused while a server holds the model. */
    public static WriterLock forChange(Path model) throws IOException {
        return acquire(model, false);
    }

    /** For a server, which holds the model until it stops, so that other writers are refused and do not wait. */
    public static WriterLock forServing(Path model) throws IOException {
        return acquire(model, true);
    }

    /** As {@link #forChange}, or null if this process has called that already. */
    public static @Nullable WriterLock unlessChanging(Path model) throws IOException {
        return HELD.getOrDefault(AtomicFile.beside(model, "lock"), true) ? forChange(model) : null;
    }

    private static WriterLock acquire(Path model, boolean serving) throws IOException {
        Path file = AtomicFile.beside(model, "lock");
        if (HELD.putIfAbsent(file, serving) != null) {
            throw refusal(model);
        }
        FileChannel channel = null;
        try {
            channel = FileChannel.open(
                    file, StandardOpenOption.CREATE, StandardOpenOption.READ, StandardOpenOption.WRITE);
            while (channel.tryLock(WRITING, 1, false) == null) {
                try (FileLock probe = channel.tryLock(SERVING, 1, true)) {
                    if (probe == null) {
                        throw refusal(model);
                    }
                }
                LockSupport.parkNanos(RETRY_NANOS);
            }
            if (serving) {
                channel.lock(SERVING, 1, false);
            }
            return new WriterLock(file, channel);
        } catch (IOException | RuntimeException e) {
            if (channel != null) {
                channel.close();
            }
            HELD.remove(file);
            throw e;
        }
    }

    private static WisardException refusal(Path model) {
        return new WisardException(
                model + ": another writer, such as serve --learn, holds this model; stop it or send the rows to it");
    }

    @Override
    public void close() throws IOException {
        if (channel.isOpen()) {
            channel.close();
            HELD.remove(file);
        }
    }
}
