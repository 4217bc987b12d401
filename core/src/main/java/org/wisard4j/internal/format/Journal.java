package org.wisard4j.internal.format;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.wisard4j.WisardException;
import org.wisard4j.internal.file.AtomicFile;
import org.wisard4j.internal.file.NamedOutput;
import org.wisard4j.internal.file.WriterLock;

/**
 * The changes that a model file does not hold yet, in the side file {@code NAME-journal}. See docs/model-file.md.
 *
 * <p>A journal names the file that it continues by checksum, and counts for no other. So saving the model and dropping
 * the journal need not be one step: whichever of them makes the journal stop counting is the one that commits.
 */
public final class Journal implements Closeable {
    /** What replaying a record costs beyond its size, counted in bytes of a model file to load. */
    private static final int RECORD_COST = 4096;

    private static final long LEAST_COST_TO_FOLD = 8 << 20;

    private final Path model;
    private final Path file;
    private final WriterLock lock;
    private @Nullable FileChannel channel;
    private long modelBytes;
    private long size;
    private long cost;

    private Journal(Path model, Path file, WriterLock lock) {
        this.model = model;
        this.file = file;
        this.lock = lock;
    }

    /** Becomes the model's one writer. Records that a killed writer left must be loaded, then {@link #fold}ed. */
    public static Journal open(Path model) throws IOException {
        Path real = model.toRealPath();
        AtomicFile.checkWritable(real);
        Path file = fileOf(real);
        if (Files.exists(file) && !isJournal(file)) {
            throw new WisardException(file + ": the model's journal needs this name; move the file away");
        }
        return new Journal(real, file, WriterLock.forServing(model));
    }

    /** Loads a model file as {@link ModelFile#load} does, and hands {@code replay} each record that continues it. */
    public static <T> T load(Path model, int threads, Function<ModelInput, T> reader, BiConsumer<T, ModelInput> replay)
            throws IOException {
        // The journal comes first: if a writer folds it meanwhile, the model that is read next holds all of it.
        Path file = fileOf(model);
        byte[] journal = read(file);
        return ModelFile.load(model, threads, in -> {
            T content = reader.apply(in);
            for (ModelInput record : JournalFormat.records(journal, in.identity(), file)) {
                replay.accept(content, record);
                record.expectEnd();
            }
            return content;
        });
    }

    /** Replaces a model file, and with it any journal. It is refused while a journal is open. */
    static void replace(Path model, AtomicFile.Content content) throws IOException {
        Path file = fileOf(model);
        if (!isJournal(file)) {
            AtomicFile.write(model, content);
            return;
        }
        try (WriterLock unused = WriterLock.unlessChanging(model)) {
            AtomicFile.write(model, content);
            delete(file);
        }
    }

    /** Whether the next {@link #append} should wait for a {@link #fold}, because replaying would be slow. */
    public boolean needsFold() {
        return channel == null || cost > Math.max(LEAST_COST_TO_FOLD, modelBytes);
    }

    /** Saves {@code content}, which holds every record, unless there are none; then starts the journal anew. */
    public void fold(Storable content, int threads) throws IOException {
        closeChannel();
        save(content, threads);
        modelBytes = Files.size(model);
        byte[] header = JournalFormat.header(ModelFile.identity(model));
        AtomicFile.write(file, out -> out.write(header));
        // Records are raw rows, so no more people may read them than may read the model.
        AtomicFile.copyPermissions(model, file);
        channel = FileChannel.open(file, StandardOpenOption.WRITE).position(header.length);
        size = header.length;
        cost = 0;
    }

    /** Returns once the record is on disk. After a failure the record is gone, as far as the disk allows. */
    public void append(byte[] record) throws IOException {
        FileChannel out = Objects.requireNonNull(channel, "fold first");
        ByteBuffer frame = JournalFormat.frame(record);
        try {
            while (frame.hasRemaining()) {
                out.write(frame);
            }
            out.force(false);
        } catch (IOException e) {
            channel = null;
            // Not through the channel, which an interrupt will have closed.
            try (out;
                    RandomAccessFile same = new RandomAccessFile(file.toFile(), "rw")) {
                same.setLength(size);
            } catch (IOException also) {
                e.addSuppressed(also);
            }
            throw NamedOutput.failure(file.toString(), e);
        }
        size += frame.limit();
        cost += record.length + RECORD_COST;
    }

    /** Saves {@code content}, which holds every record, and leaves no journal. */
    public void finish(Storable content, int threads) throws IOException {
        closeChannel();
        save(content, threads);
        delete(file);
    }

    /** Lets other writers in. Records stay in the journal unless {@link #finish} came first. */
    @Override
    public void close() throws IOException {
        try (lock) {
            closeChannel();
        }
    }

    private void save(Storable content, int threads) throws IOException {
        if (cost > 0 || (isJournal(file) && Files.size(file) > JournalFormat.HEADER)) {
            AtomicFile.write(model, ModelFile.content(content, threads));
        }
    }

    private void closeChannel() throws IOException {
        FileChannel open = channel;
        channel = null;
        if (open != null) {
            open.close();
        }
    }

    private static Path fileOf(Path model) throws IOException {
        Path real = Files.isRegularFile(model) ? model.toRealPath() : model.toAbsolutePath();
        return real.resolveSibling(real.getFileName() + "-journal");
    }

    private static byte[] read(Path file) throws IOException {
        try {
            return isJournal(file) ? Files.readAllBytes(file) : new byte[0];
        } catch (NoSuchFileException folded) {
            return new byte[0];
        }
    }

    private static boolean isJournal(Path file) throws IOException {
        if (!Files.isRegularFile(file)) {
            return false;
        }
        try (InputStream in = Files.newInputStream(file)) {
            return JournalFormat.hasHeader(in.readNBytes(JournalFormat.HEADER));
        }
    }

    private static void delete(Path file) throws IOException {
        Files.deleteIfExists(file);
        AtomicFile.syncFolder(Objects.requireNonNull(file.getParent()));
    }
}
