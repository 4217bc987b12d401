package org.wisard4j.internal.file;

import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Temporary files that do not pile up. Each names its process, so that a later one can tell what a kill has left. */
public final class TemporaryFiles {
    private static final String MARK = "wisard4j-";
    private static final String SUFFIX = ".tmp";
    private static final Pattern NAME = Pattern.compile("(?s)(.*)" + MARK + "(\\d{1,18})-\\d+\\.tmp");

    /** A process in another container, or on another host, looks gone while it writes to a folder that is shared. */
    private static final Duration SURELY_ABANDONED = Duration.ofHours(1);

    /** Listing a folder for each of the many files that go into it would take quadratic time. */
    private static final long NANOS_BETWEEN_SWEEPS = 1_000_000_000;

    private static @Nullable Path lastSwept;
    private static long lastSweep;

    private TemporaryFiles() {}

    /** A new file in Java's temporary folder that only this user can read. The caller deletes it. */
    public static Path create() throws IOException {
        sweep(Path.of(System.getProperty("java.io.tmpdir")), "");
        return deletedOnExit(Files.createTempFile(owner(), SUFFIX));
    }

    /** An unused hidden name beside a file, which is given by its absolute path. */
    static Path nameBeside(Path file, Path folder) {
        String prefix = "." + file.getFileName() + ".";
        sweep(folder, prefix);
        return deletedOnExit(
                folder.resolve(prefix + owner() + ThreadLocalRandom.current().nextInt(Integer.MAX_VALUE) + SUFFIX));
    }

    private static String owner() {
        return MARK + ProcessHandle.current().pid() + "-";
    }

    /** For Ctrl-C, which runs no {@code finally}. */
    private static Path deletedOnExit(Path file) {
        if (file.getFileSystem().equals(FileSystems.getDefault())) {
            file.toFile().deleteOnExit();
        }
        return file;
    }

    /** Deletes what killed processes left: at once under this prefix, and under others when it is old. */
    private static synchronized void sweep(Path folder, String prefix) {
        if (folder.equals(lastSwept) && System.nanoTime() - lastSweep < NANOS_BETWEEN_SWEEPS) {
            return;
        }
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder)) {
            for (Path entry : entries) {
                String name = String.valueOf(entry.getFileName());
                if (name.endsWith(SUFFIX)) {
                    deleteIfLeft(entry, NAME.matcher(name), prefix);
                }
            }
        } catch (IOException | DirectoryIteratorException ignored) {
            // A folder that cannot be listed may still be written to.
        }
        lastSwept = folder;
        lastSweep = System.nanoTime();
    }

    private static void deleteIfLeft(Path file, Matcher name, String prefix) {
        if (!name.matches()) {
            return;
        }
        try {
            Instant written = Files.getLastModifiedTime(file).toInstant();
            boolean due = name.group(1).equals(prefix)
                    || written.plus(SURELY_ABANDONED).isBefore(Instant.now());
            if (due && isGone(Long.parseLong(name.group(2)), written)) {
                Files.delete(file);
            }
        } catch (IOException ignored) {
            // It is another user's, or another process was quicker.
        }
    }

    /** In a container, the killed writer may well have had this process's id. */
    private static boolean isGone(long pid, Instant written) {
        ProcessHandle self = ProcessHandle.current();
        return pid == self.pid()
                ? self.info().startInstant().orElse(Instant.MIN).isAfter(written)
                : ProcessHandle.of(pid).isEmpty();
    }
}
