package org.wisard4j.internal.format;

import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.wisard4j.internal.file.AtomicFile;
import org.wisard4j.internal.file.NamedOutput;
import org.wisard4j.internal.file.Permissions;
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

    /** Loading holds the whole journal in memory, beside the model and its file. */
    private static final long MOST_COST = Runtime.getRuntime().maxMemory() / 16;

    /** The model as the user names it, perhaps through a link that can be pointed elsewhere. */
    private final Path name;

    private final Path model;
    private final Path file;
    private final WriterLock lock;
    private @Nullable FileChannel channel;
    private Stamp modelStamp;
    private @Nullable Stamp stamp;
    private long modelBytes;
    private long cost;
    private boolean learned;

    /** What tells a file from one that took its place: its inode, and a model's identity or a journal's size. */
    private record Stamp(@Nullable Object key, long content) {}

    private Journal(Path name, Path model, Path file, WriterLock lock) throws IOException {
        this.name = name;
        this.model = model;
        this.file = file;
        this.lock = lock;
        this.modelStamp = stampOfModel();
        JournalFile.setAsideIfForeign(model);
        this.cost = JournalFile.isJournal(file) ? Files.size(file) - JournalFormat.HEADER : 0;
        this.learned = cost > 0;
    }

    /** Becomes the model's one writer. Records that a killed writer left must be loaded, then {@link #fold}ed. */
    public static Journal open(Path model) throws IOException {
        Path real = model.toRealPath();
        AtomicFile.checkWritable(real);
        WriterLock lock = WriterLock.forServing(model);
        try {
            return new Journal(model, real, JournalFile.of(real), lock);
        } catch (IOException | RuntimeException e) {
            lock.close();
            throw e;
        }
    }

    /** Loads a model file as {@link ModelFile#load} does, and hands {@code replay} each record that continues it. */
    public static <T> T load(Path model, int threads, Function<ModelInput, T> reader, BiConsumer<T, ModelInput> replay)
            throws IOException {
        // The journal comes first: if a writer folds it meanwhile, the model that is read next holds all of it.
        Path file = JournalFile.of(model);
        byte[] journal = JournalFile.read(file);
        return ModelFile.load(model, threads, in -> {
            T content = reader.apply(in);
            if (JournalFormat.continues(journal, in.identity())) {
                for (ModelInput record : JournalFormat.records(journal, file)) {
                    replay.accept(content, record);
                    record.expectEnd();
                }
            }
            return content;
        });
    }

    /** Replaces a model file, and with it any journal of its own. It is refused while a journal is open. */
    static void replace(Path model, ModelOutput bytes, Path... sources) throws IOException {
        Path file = JournalFile.of(model);
        AtomicFile.Content content = out -> out.write(bytes.buffer(), 0, bytes.size());
        if (!JournalFile.isJournal(file)) {
            AtomicFile.write(model, content, sources);
            return;
        }
        try (WriterLock unused = WriterLock.unlessChanging(model)) {
            JournalFile.markFolded(model, ModelFile.identity(bytes));
            AtomicFile.write(model, content, sources);
            JournalFile.delete(file);
        }
    }

    /** Whether someone else has replaced, changed or removed the model file. */
    public boolean isReplaced() throws IOException {
        return !modelStamp.equals(stampOfModel());
    }

    /** Whether someone else has replaced, changed or removed the journal, whose records a {@link #fold} then saves. */
    public boolean isLost() throws IOException {
        return stamp != null
                && !stamp.equals(new Stamp(keyOf(file), file.toFile().length()));
    }

    /** Whether the next {@link #append} must wait for a {@link #fold}, or should, because replaying would be slow. */
    public boolean needsFold() throws IOException {
        return channel == null || isLost() || cost > Math.min(MOST_COST, Math.max(LEAST_COST_TO_FOLD, modelBytes));
    }

    /** Records are raw rows, so no more people may read them than may read the model. */
    public void copyPermissions() throws IOException {
        if (stamp != null && !isLost()) {
            Permissions.copy(model, file);
        }
    }

    /** Saves {@code content}, which holds every record, unless there are none; then starts the journal anew. */
    public void fold(Storable content, int threads) throws IOException {
        finish(content, threads);
        if (Files.exists(file)) {
            throw new IOException(file + ": the model's journal needs this name; move the file away");
        }
        modelBytes = Files.size(model);
        byte[] header = JournalFormat.header(modelStamp.content);
        AtomicFile.writeUnchecked(file, out -> out.write(header), model);
        stamp = new Stamp(keyOf(file), header.length);
        copyPermissions();
        channel = FileChannel.open(file, StandardOpenOption.WRITE).position(header.length);
    }

    /** Returns once the record is on disk. After a failure the record is gone, as far as the disk allows. */
    public void append(byte[] record) throws IOException {
        FileChannel out = Objects.requireNonNull(channel, "fold first");
        Stamp before = Objects.requireNonNull(stamp);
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
                same.setLength(before.content);
            } catch (IOException also) {
                e.addSuppressed(also);
            }
            throw NamedOutput.failure(file.toString(), e);
        }
        stamp = new Stamp(before.key, before.content + frame.limit());
        learned = true;
        cost += record.length + RECORD_COST;
    }

    /** Saves {@code content}, which holds every record, and leaves no journal. */
    public void finish(Storable content, int threads) throws IOException {
        closeChannel();
        checkNotReplaced();
        if (isLost() && JournalFile.isJournal(file)) {
            JournalFile.setAside(file);
        }
        if (cost > 0) {
            save(ModelFile.envelop(content, threads));
        }
        JournalFile.delete(file);
        stamp = null;
        cost = 0;
    }

    /**
     * Saves {@code content}, which holds every record, beside a model file that {@link #isReplaced}, and takes the
     * journal out of the newcomer's way.
     *
     * @return the new file, or null if nothing was learned
     */
    public @Nullable Path rescue(Storable content, int threads) throws IOException {
        Path rescued = null;
        if (learned) {
            rescued = JournalFile.withTime(model, "-rescued-");
            ModelFile.save(content, rescued, threads, file);
        }
        if (stamp != null && !isLost()) {
            JournalFile.delete(file);
        }
        return rescued;
    }

    /** Lets other writers in. Records stay in the journal unless {@link #finish} came first. */
    @Override
    public void close() throws IOException {
        try (lock) {
            closeChannel();
        }
    }

    private void save(ModelOutput bytes) throws IOException {
        long identity = ModelFile.identity(bytes);
        boolean lost = isLost();
        JournalFile.markFolded(model, identity);
        if (stamp != null && !lost) {
            stamp = new Stamp(stamp.key, file.toFile().length());
        }
        AtomicFile.writeUnchecked(model, new AtomicFile.Content() {
            @Override
            public void writeTo(OutputStream out) throws IOException {
                out.write(bytes.buffer(), 0, bytes.size());
            }

            @Override
            public void confirm() throws IOException {
                checkNotReplaced();
            }
        });
        modelStamp = new Stamp(keyOf(model), identity);
    }

    private void checkNotReplaced() throws IOException {
        if (isReplaced()) {
            throw new IOException(name + ": the model file was replaced or removed");
        }
    }

    private Stamp stampOfModel() throws IOException {
        return new Stamp(keyOf(name), ModelFile.identity(name));
    }

    private void closeChannel() throws IOException {
        FileChannel open = channel;
        channel = null;
        if (open != null) {
            open.close();
        }
    }

    private static @Nullable Object keyOf(Path file) throws IOException {
        try {
            return Files.readAttributes(file, BasicFileAttributes.class).fileKey();
        } catch (NoSuchFileException removed) {
            return null;
        }
    }
}
