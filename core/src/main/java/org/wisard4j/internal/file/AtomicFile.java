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
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Replaces a file so that a crash or an error leaves the old content or the new, never a mixture. */
public final class AtomicFile {
    /** What a model's name ends with to name its journal. */
    public static final String JOURNAL = "-journal";

    private static final Pattern SIDE_FILE = Pattern.compile("(?s)(.+)" + JOURNAL + "|\\.(.+)\\.lock");

    private AtomicFile() {}

    /** Writes a file's content, and leaves the stream open. */
    @FunctionalInterface
    public interface Content {
        void writeTo(OutputStream out) throws IOException;

        /** The last chance to give up, once the content is on disk and just before it takes the file's place. */
        default void confirm() throws IOException {}
    }

    /**
     * Writes a file that passes {@link #checkWritable}. One that is there keeps its owner, group and permissions, and a
     * new one is no more open than any of the {@code sources} of its content.
     */
    public static void write(Path file, Content content, Path... sources) throws IOException {
        checkWritable(file);
        writeUnchecked(file, content, sources);
    }

    /** As {@link #write}, for the one writer that may replace a served model and its journal. */
    public static void writeUnchecked(Path file, Content content, Path... sources) throws IOException {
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
            boolean exists = Files.exists(target);
            try (FileChannel channel = create(temporary, file, exists ? new Path[] {target} : sources)) {
                if (!exists) {
                    Permissions.limitGroup(temporary, sources);
                } else if (!Permissions.copy(target, temporary)) {
                    throw new FileSystemException(
                            file.toString(), null, "this user is not in its group, which a rewrite would shut out");
                }
                OutputStream out = new BufferedOutputStream(
                        new NamedOutput(Channels.newOutputStream(channel), file.toString()), 1 << 16);
                content.writeTo(out);
                out.flush();
                sync(channel, file);
            }
            content.confirm();
            Files.move(temporary, target, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(temporary);
        }
        syncFolder(folder);
    }

    /** Refuses what cannot be written, a model that is being served, and a model's journal or lock. */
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
        Path target = resolve(file);
        Matcher side = SIDE_FILE.matcher(String.valueOf(target.getFileName()));
        if (side.matches()) {
            Path model = target.resolveSibling(Objects.requireNonNullElse(side.group(1), side.group(2)));
            if (Files.isRegularFile(model)) {
                throw new FileSystemException(
                        file.toString(), null, "this name is kept for a side file of " + model + "; name another file");
            }
        }
        WriterLock.checkNotServed(file);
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

    private static FileChannel create(Path temporary, Path file, Path[] sources) throws IOException {
        try {
            return FileChannel.open(
                    temporary,
                    Set.of(StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE),
                    Permissions.atMost(sources));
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
