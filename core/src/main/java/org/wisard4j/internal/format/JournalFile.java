package org.wisard4j.internal.format;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.wisard4j.WisardException;
import org.wisard4j.internal.file.AtomicFile;

/** A {@link Journal} as any process finds it beside a model: whose it is, and what a save does with it. */
public final class JournalFile {
    private JournalFile() {}

    /** Where a model's journal is, if it has one. */
    public static Path of(Path model) throws IOException {
        Path real = Files.isRegularFile(model) ? model.toRealPath() : model.toAbsolutePath();
        return real.resolveSibling(real.getFileName() + AtomicFile.JOURNAL);
    }

    /** Whether a file is there and starts as a journal does. */
    public static boolean isJournal(Path file) throws IOException {
        if (!Files.isRegularFile(file)) {
            return false;
        }
        try (InputStream in = Files.newInputStream(file)) {
            return JournalFormat.hasHeader(in.readNBytes(JournalFormat.HEADER));
        } catch (NoSuchFileException folded) {
            return false;
        }
    }

    /** Whether the journal beside a model has records that neither continue that model nor were folded into it. */
    public static boolean isForeign(Path model) throws IOException {
        Path file = of(model);
        if (!isJournal(file)) {
            return false;
        }
        // Opened before the model is read and read after it, so that a fold meanwhile shows in its last bytes.
        try (RandomAccessFile in = new RandomAccessFile(file.toFile(), "r")) {
            byte[] own = JournalFormat.header(ModelFile.identity(model));
            long last = in.length() - JournalFormat.HEADER;
            return last > 0 && !holds(in, 0, own) && !holds(in, last, own);
        } catch (FileNotFoundException folded) {
            return false;
        }
    }

    /** The records of a journal of any model. */
    public static List<ModelInput> records(Path file) throws IOException {
        byte[] bytes = read(file);
        if (!JournalFormat.hasHeader(bytes)) {
            throw new WisardException(file + ": this is not a model's journal");
        }
        return JournalFormat.records(bytes, file);
    }

    /** The bytes of a journal, or none if there is no journal. */
    static byte[] read(Path file) throws IOException {
        try {
            return isJournal(file) ? Files.readAllBytes(file) : new byte[0];
        } catch (NoSuchFileException folded) {
            return new byte[0];
        }
    }

    /** Readies the journal for a save of the model: should a crash leave it behind, it is known as folded. */
    static void markFolded(Path model, long newIdentity) throws IOException {
        Path file = of(model);
        setAsideIfForeign(model);
        if (isJournal(file) && Files.isWritable(file) && Files.size(file) > JournalFormat.HEADER) {
            Files.write(file, JournalFormat.header(newIdentity), StandardOpenOption.APPEND, StandardOpenOption.DSYNC);
        }
    }

    /** Another model's journal may be the only copy of its rows, so it is renamed and never deleted. */
    static void setAsideIfForeign(Path model) throws IOException {
        if (isForeign(model)) {
            setAside(of(model));
        }
    }

    static void setAside(Path file) throws IOException {
        Files.move(file, withTime(file, "-"));
    }

    /** A name beside a file that ends with the present time. */
    static Path withTime(Path file, String infix) {
        return file.resolveSibling(file.getFileName() + infix + System.currentTimeMillis());
    }

    /** Deletes a journal for good, and leaves any other file alone. */
    static void delete(Path file) throws IOException {
        if (isJournal(file)) {
            Files.deleteIfExists(file);
            AtomicFile.syncFolder(Objects.requireNonNull(file.getParent()));
        }
    }

    private static boolean holds(RandomAccessFile in, long position, byte[] wanted) throws IOException {
        byte[] found = new byte[wanted.length];
        in.seek(position);
        return in.read(found) == found.length && Arrays.equals(found, wanted);
    }
}
