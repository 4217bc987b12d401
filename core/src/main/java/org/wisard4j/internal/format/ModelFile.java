package org.wisard4j.internal.format;

import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.io.RandomAccessFile;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.function.Function;
import java.util.zip.CRC32C;
import org.wisard4j.WisardException;
import org.wisard4j.internal.util.Workers;

/** The envelope of every saved thing: magic, version, one part, checksum. See docs/model-file.md. */
public final class ModelFile {
    /** The format that is written. Every earlier one is read too: see {@link ModelInput#version}. */
    public static final int VERSION = 2;

    static final int MAX_BYTES = 2_000_000_000;

    private static final byte[] MAGIC = "WISARD4J".getBytes(StandardCharsets.US_ASCII);
    private static final int HEADER = MAGIC.length + Integer.BYTES;

    /** Java reads through a native buffer as large as the request. */
    private static final int PIECE = 1 << 18;

    private ModelFile() {}

    public static void save(Storable content, Path file) throws IOException {
        save(content, file, Workers.allCores());
    }

    /** A new file is no more open than any of the {@code sources} that its content came from. */
    public static void save(Storable content, Path file, int threads, Path... sources) throws IOException {
        Journal.replace(file, envelop(content, threads), sources);
    }

    /** A file's length and checksum, by which a {@link Journal} knows it, or 0 if it has none. */
    static long identity(Path file) throws IOException {
        if (!Files.isRegularFile(file) || Files.size(file) < HEADER) {
            return 0;
        }
        try (RandomAccessFile in = new RandomAccessFile(file.toFile(), "r")) {
            in.seek(in.length() - Integer.BYTES);
            return identity(in.length(), Integer.reverseBytes(in.readInt()));
        }
    }

    static long identity(ModelOutput file) {
        return identity(file.size(), checksum(file.buffer(), 0, file.size() - Integer.BYTES));
    }

    static long identity(long length, int checksum) {
        return length << Integer.SIZE | Integer.toUnsignedLong(checksum);
    }

    /** The bytes that {@link #save} would write. */
    public static byte[] toBytes(Storable content) {
        return envelop(content, Workers.allCores()).toByteArray();
    }

    /** Loads a file that must hold this kind of part. */
    public static <T> T load(Path file, String kind, Function<ModelInput, T> reader) throws IOException {
        Function<ModelInput, T> ofKind = in -> {
            in.expectKind(kind);
            return reader.apply(in);
        };
        return Journal.load(file, Workers.allCores(), ofKind, (content, record) -> {
            throw new WisardException("its journal holds further rows; load it with Pipeline.load");
        });
    }

    /** Loads a file; {@code reader} starts at the part's kind. */
    public static <T> T load(Path file, int threads, Function<ModelInput, T> reader) throws IOException {
        try {
            return fromBytes(readBytes(file), threads, reader);
        } catch (WisardException e) {
            throw new WisardException(file + ": " + e.getMessage(), e);
        }
    }

    /** As {@link #load}, from the bytes of a file. */
    public static <T> T fromBytes(byte[] bytes, int threads, Function<ModelInput, T> reader) {
        checkMagic(bytes);
        int end = bytes.length - Integer.BYTES;
        ModelInput.require(end >= HEADER, "it ends early");
        checkChecksum(bytes, end, checksum(bytes, 0, end));
        long version = new ModelInput(bytes, MAGIC.length, end, 1).readFixed(Integer.BYTES);
        ModelInput.require(version > 0, "its format version is 0");
        if (version > VERSION) {
            throw new WisardException("the model file has format version " + version + ", and this release reads up to "
                    + VERSION + "; use a newer wisard4j");
        }
        ModelInput in = new ModelInput(bytes, HEADER, end, threads, (int) version);
        try {
            T content = reader.apply(in);
            in.expectEnd();
            return content;
        } catch (IllegalArgumentException | ArithmeticException e) {
            // Readers build through the public factories, whose checks then serve for files too.
            throw ModelInput.damaged(String.valueOf(e.getMessage()));
        }
    }

    static ModelOutput envelop(Storable content, int threads) {
        ModelOutput out = new ModelOutput(threads);
        out.append(MAGIC, MAGIC.length);
        out.writeFixed(VERSION, Integer.BYTES);
        out.writePart(content);
        out.writeFixed(checksum(out.buffer(), 0, out.size()), Integer.BYTES);
        return out;
    }

    /** A stream of another kind is refused at its first bytes. It is left open. */
    public static byte[] readBytes(InputStream in) throws IOException {
        byte[] magic = in.readNBytes(MAGIC.length);
        checkMagic(magic);
        PushbackInputStream whole = new PushbackInputStream(in, magic.length);
        whole.unread(magic);
        return whole.readNBytes(MAX_BYTES);
    }

    /** A large file that is damaged, or of another kind, is refused before it takes any memory. */
    private static byte[] readBytes(Path file) throws IOException {
        if (Files.isDirectory(file)) {
            throw new WisardException("this is a folder, not a model file");
        }
        if (!Files.isRegularFile(file)) {
            try (InputStream pipe = Files.newInputStream(file)) {
                return readBytes(pipe);
            }
        }
        // One channel throughout, since a writer may replace the file meanwhile.
        try (SeekableByteChannel channel = Files.newByteChannel(file)) {
            InputStream in = Channels.newInputStream(channel);
            checkMagic(in.readNBytes(MAGIC.length));
            long size = channel.size();
            ModelInput.require(size <= MAX_BYTES, "it is over the limit of 2 GB");
            if (size > Runtime.getRuntime().maxMemory() / 4) {
                channel.position(0);
                verify(in, (int) size);
            }
            channel.position(0);
            byte[] bytes = new byte[(int) size];
            for (int start = 0; start < size; start += PIECE) {
                in.readNBytes(bytes, start, Math.min(PIECE, bytes.length - start));
            }
            return bytes;
        }
    }

    private static void verify(InputStream in, int size) throws IOException {
        CRC32C crc = new CRC32C();
        byte[] piece = new byte[PIECE];
        for (int left = size - Integer.BYTES; left > 0; left -= PIECE) {
            crc.update(piece, 0, in.readNBytes(piece, 0, Math.min(PIECE, left)));
        }
        checkChecksum(in.readNBytes(Integer.BYTES), 0, (int) crc.getValue());
    }

    private static void checkChecksum(byte[] bytes, int position, int computed) {
        int stored = (int) new ModelInput(bytes, position, bytes.length, 1).readFixed(Integer.BYTES);
        ModelInput.require(stored == computed, "its checksum is wrong: it was cut short or changed");
    }

    private static void checkMagic(byte[] bytes) {
        if (!Arrays.equals(MAGIC, Arrays.copyOf(bytes, MAGIC.length))) {
            throw new WisardException(
                    bytes.length == 0 ? "the model file is empty" : "this is not a wisard4j model file");
        }
    }

    static int checksum(byte[] bytes, int start, int length) {
        CRC32C crc = new CRC32C();
        crc.update(bytes, start, length);
        return (int) crc.getValue();
    }
}
