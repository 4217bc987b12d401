package org.wisard4j.internal.file;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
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

    /** Refuses a file that a server holds. */
    static synchronized void checkNotServed(Path model) throws IOException {
        Path file = AtomicFile.beside(model, "lock");
        Boolean held = HELD.get(file);
        if (held != null ? held : Files.isReadable(file) && isLocked(file, SERVING)) {
            throw refusal(model);
        }
    }

    private static boolean isLocked(Path file, long position) throws IOException {
        try (FileChannel probe = FileChannel.open(file)) {
            return probe.tryLock(position, 1, true) == null;
        }
    }

    private static synchronized boolean hold(Path file, boolean serving) {
        return HELD.putIfAbsent(file, serving) == null;
    }

    /** Opens the side file, which belongs to those that the model belongs to. */
    private static FileChannel open(Path file, Path model) throws IOException {
        if (Files.exists(file) && !Files.isWritable(file)) {
            // The model has changed hands since it was made.
            if (Files.isReadable(file) && isLocked(file, WRITING)) {
                throw refusal(model);
            }
            Files.delete(file);
        }
        try {
            Permissions.copy(model, Files.createFile(file));
        } catch (FileAlreadyExistsException | NoSuchFileException ignored) {
            // An earlier writer made it, or there is no model to take after.
        }
        return FileChannel.open(file, StandardOpenOption.READ, StandardOpenOption.WRITE);
    }

    private static WriterLock acquire(Path model, boolean serving) throws IOException {
        Path file = AtomicFile.beside(model, "lock");
        if (!hold(file, serving)) {
            throw refusal(model);
        }
        FileChannel channel = null;
        try {
            channel = open(file, model);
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
        return new WisardException(model
                + ": another writer, such as a learning server, holds this model; stop it or send the rows to it");
    }

    @Override
    public void close() throws IOException {
        if (channel.isOpen()) {
            channel.close();
            HELD.remove(file);
        }
    }
}
