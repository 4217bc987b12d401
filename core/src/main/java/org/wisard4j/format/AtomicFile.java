package org.wisard4j.format;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Replaces a file so that a crash or an error leaves the old content or the new, never a mixture. */
public final class AtomicFile {
    private static final AtomicLong WRITES = new AtomicLong();

    private AtomicFile() {}

    /** Writes a file's content, and leaves the stream open. */
    @FunctionalInterface
    public interface Content {
        void writeTo(OutputStream out) throws IOException;
    }

    public static void write(Path file, Content content) throws IOException {
        checkWritable(file);
        if (Files.exists(file) && !Files.isRegularFile(file)) {
            // A rename would replace the device or pipe itself.
            try (OutputStream out = Files.newOutputStream(file)) {
                content.writeTo(out);
            }
            return;
        }
        Path target = resolve(file);
        Path folder = Objects.requireNonNull(target.getParent());
        removeLeftovers(folder, target);
        Path temporary = beside(target, ProcessHandle.current().pid() + "-" + WRITES.incrementAndGet() + ".tmp");
        try {
            try (FileChannel channel =
                    FileChannel.open(temporary, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
                copyPermissions(target, temporary);
                OutputStream out = new BufferedOutputStream(Channels.newOutputStream(channel), 1 << 16);
                content.writeTo(out);
                out.flush();
                channel.force(true);
            }
            Files.move(temporary, target, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(temporary);
        }
        syncFolder(folder);
    }

    /** Fails now if {@link #write} surely would, so that long work is not done in vain. */
    public static void checkWritable(Path file) throws IOException {
        Path folder = file.toAbsolutePath().getParent();
        if (folder == null || Files.isDirectory(file)) {
            throw new FileSystemException(file.toString(), null, "this is a folder; name a file");
        }
        if (!Files.isDirectory(folder)) {
            throw new FileSystemException(file.toString(), null, "its folder does not exist");
        }
        if (!Files.isWritable(Files.exists(file) ? file : folder)) {
            throw new FileSystemException(file.toString(), null, "no permission to write it");
        }
    }

    /** The hidden side file {@code .NAME.suffix} of a file, beside the real file if that is a link. */
    public static Path beside(Path file, String suffix) throws IOException {
        Path target = resolve(file);
        return target.resolveSibling("." + target.getFileName() + "." + suffix);
    }

    /** Makes a new or renamed entry of the folder survive a power cut. Windows has no such call, and needs none. */
    public static void syncFolder(Path folder) throws IOException {
        if (folder.getFileSystem().supportedFileAttributeViews().contains("posix")) {
            try (FileChannel channel = FileChannel.open(folder)) {
                channel.force(true);
            }
        }
    }

    private static Path resolve(Path file) throws IOException {
        return Files.exists(file) ? file.toRealPath() : file.toAbsolutePath();
    }

    static void copyPermissions(Path from, Path to) throws IOException {
        PosixFileAttributeView view = Files.getFileAttributeView(from, PosixFileAttributeView.class);
        if (view != null && Files.exists(from)) {
            Files.setPosixFilePermissions(to, view.readAttributes().permissions());
        }
    }

    /** Deletes the temporary files of killed writers, one of which may have had this process's id. */
    private static void removeLeftovers(Path folder, Path target) throws IOException {
        Pattern name = Pattern.compile(Pattern.quote("." + target.getFileName() + ".") + "(\\d{1,18})-\\d+\\.tmp");
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder)) {
            for (Path entry : entries) {
                Matcher match = name.matcher(entry.getFileName().toString());
                if (match.matches() && isGone(Long.parseLong(match.group(1)))) {
                    Files.deleteIfExists(entry);
                }
            }
        }
    }

    private static boolean isGone(long pid) {
        return pid == ProcessHandle.current().pid()
                ? WRITES.get() == 0
                : ProcessHandle.of(pid).isEmpty();
    }
}
