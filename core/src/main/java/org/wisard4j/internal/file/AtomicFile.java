package org.wisard4j.internal.file;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.Objects;

/** Replaces a file so that a crash or an error leaves the old content or the new, never a mixture. */
public final class AtomicFile {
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
            try (OutputStream out = new NamedOutput(Files.newOutputStream(file), file.toString())) {
                content.writeTo(out);
            }
            return;
        }
        Path target = resolve(file);
        Path folder = Objects.requireNonNull(target.getParent());
        Path temporary = TemporaryFiles.nameBeside(target, folder);
        try {
            try (FileChannel channel = create(temporary, file)) {
                copyPermissions(target, temporary);
                OutputStream out = new BufferedOutputStream(
                        new NamedOutput(Channels.newOutputStream(channel), file.toString()), 1 << 16);
                content.writeTo(out);
                out.flush();
                sync(channel, file);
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

    public static void copyPermissions(Path from, Path to) throws IOException {
        PosixFileAttributeView view = Files.getFileAttributeView(from, PosixFileAttributeView.class);
        if (view != null && Files.exists(from)) {
            Files.setPosixFilePermissions(to, view.readAttributes().permissions());
        }
    }

    private static FileChannel create(Path temporary, Path file) throws IOException {
        try {
            return FileChannel.open(temporary, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
        } catch (IOException e) {
            throw NamedOutput.failure(file.toString(), e);
        }
    }

    /** Some file systems report a full disk only here. */
    private static void sync(FileChannel channel, Path file) throws IOException {
        try {
            channel.force(true);
        } catch (IOException e) {
            throw NamedOutput.failure(file.toString(), e);
        }
    }
}
