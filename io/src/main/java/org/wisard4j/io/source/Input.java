package org.wisard4j.io.source;

import java.io.Closeable;
import java.io.EOFException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.PushbackReader;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Queue;
import java.util.Set;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;
import org.mozilla.universalchardet.UniversalDetector;
import org.wisard4j.WisardException;
import org.wisard4j.internal.file.NamedOutput;
import org.wisard4j.internal.file.TemporaryFiles;

/** A file that can be read again and again, as bytes or text, gzipped or not; and the options to read it by. */
public final class Input implements Closeable {
    private static final int BUFFER = 1 << 16;
    private static final int BYTES_THAT_SHOW_THE_ENCODING = 8 << 20;
    private static final int BYTES_OF_A_MARK = 4;
    private static final Charset WINDOWS_1252 = Charset.forName("windows-1252");

    public final String name;
    public final ReadSettings options;

    private final List<Path> temporary = new ArrayList<>();
    private final Set<String> noted = new HashSet<>();
    private final Queue<String> undelivered = new ArrayDeque<>();
    private Path file;
    private boolean gzipped;
    private @Nullable Charset charset;
    private volatile double progress;

    public Input(Path path, ReadSettings options) throws IOException {
        this(path.toString().equals("-") ? "standard input" : path.toString(), path, options);
    }

    public Input(String name, Path path, ReadSettings options) throws IOException {
        this.name = name;
        this.options = options;
        this.file = path;
        this.charset = options.encoding;
        if (path.toString().equals("-")) {
            spool(System.in);
        } else if (!Files.exists(path)) {
            throw error("there is no such file");
        } else if (!Files.isRegularFile(path) && !Files.isDirectory(path)) {
            try (InputStream pipe = Files.newInputStream(path)) {
                spool(pipe);
            }
        }
        if (!Files.isDirectory(file)) {
            byte[] magic = head(2);
            gzipped = magic.length == 2 && magic[0] == 0x1f && magic[1] == (byte) 0x8b;
        }
    }

    public Path path() {
        return file;
    }

    /** The name's extension in lower case, not counting a last ".gz". */
    String extension() {
        String plain = name.toLowerCase(Locale.ROOT);
        plain = plain.endsWith(".gz") ? plain.substring(0, plain.length() - 3) : plain;
        return plain.substring(plain.lastIndexOf('.') + 1);
    }

    /** The content as a file that is not gzipped, for readers that need to seek. */
    public Path unpackedFile() throws IOException {
        if (gzipped) {
            try (InputStream bytes = bytes()) {
                spool(bytes);
            }
            gzipped = false;
        }
        return file;
    }

    /** A new file that only this user can read, and that goes when this input is closed. */
    public Path temporaryFile() throws IOException {
        Path path = TemporaryFiles.create();
        temporary.add(path);
        return path;
    }

    /** Opens a {@link #temporaryFile}. */
    OutputStream writeTo(Path copy) throws IOException {
        return new NamedOutput(Files.newOutputStream(copy), "the copy of " + name + " in " + copy.getParent());
    }

    /** Copies a stream to disk, and reads that from now on. */
    private void spool(InputStream bytes) throws IOException {
        Path copy = temporaryFile();
        try (OutputStream out = writeTo(copy)) {
            bytes.transferTo(out);
        } catch (IOException | RuntimeException e) {
            Files.deleteIfExists(copy);
            throw e;
        }
        file = copy;
    }

    /** Reads another file from now on, under the same name. A null encoding is to be found. */
    public void replaceWith(Path plainFile, @Nullable Charset encoding) {
        file = plainFile;
        charset = encoding;
    }

    /** The options for a file of labels beside this one. */
    public ReadSettings forLabels() {
        return options.forLabels();
    }

    public byte[] head(int length) throws IOException {
        try (InputStream bytes = bytes()) {
            if (gzipped) {
                return bytes.readNBytes(length);
            }
            // One array of the known size spares readNBytes its thousand small reads and copies.
            byte[] head = new byte[(int) Math.min(length, Files.size(file))];
            int read = bytes.readNBytes(head, 0, head.length);
            return read == head.length ? head : Arrays.copyOf(head, read);
        }
    }

    public InputStream bytes() throws IOException {
        double size = Files.size(file);
        Counted packed = new Counted(Files.newInputStream(file)) {
            @Override
            void counted() {
                progress = count / size;
            }
        };
        if (!gzipped) {
            return packed;
        }
        try {
            return new Counted(new GZIPInputStream(packed, BUFFER)) {
                @Override
                void counted() {
                    Limits.checkUnpacked(name, packed.count, count);
                }
            };
        } catch (ZipException | EOFException e) {
            packed.close();
            throw damaged(e);
        }
    }

    /** The text, without a byte-order mark. Bytes that are not of the encoding are an error. */
    public Reader text() throws IOException {
        Charset encoding = charset();
        // Windows leaves five bytes without a character, and reads them all the same.
        CodingErrorAction unmapped =
                encoding.equals(WINDOWS_1252) ? CodingErrorAction.REPLACE : CodingErrorAction.REPORT;
        PushbackReader text = new PushbackReader(
                new InputStreamReader(bytes(), encoding.newDecoder().onUnmappableCharacter(unmapped)));
        try {
            int first = text.read();
            if (first >= 0 && first != '\ufeff') {
                text.unread(first);
            }
            return text;
        } catch (IOException | RuntimeException e) {
            text.close();
            throw e;
        }
    }

    /** The same for a format that has only ASCII characters, whose encoding only a byte-order mark can show. */
    public Reader asciiText() throws IOException {
        detectCharset(BYTES_OF_A_MARK);
        return text();
    }

    Charset charset() throws IOException {
        return detectCharset(BYTES_THAT_SHOW_THE_ENCODING);
    }

    private Charset detectCharset(int bytes) throws IOException {
        if (charset == null) {
            UniversalDetector detector = new UniversalDetector();
            detector.handleData(head(bytes));
            detector.dataEnd();
            String found = detector.getDetectedCharset();
            boolean unicode = found == null || found.equals("US-ASCII") || !Charset.isSupported(found);
            charset = unicode ? StandardCharsets.UTF_8 : Charset.forName(found);
            if (!charset.equals(StandardCharsets.UTF_8)) {
                note("read as " + charset + " text (`encoding`)");
            }
        }
        return charset;
    }

    double progress() {
        return progress;
    }

    public void progress(double share) {
        progress = share;
    }

    /** Tells the user something about this file, once however often it is read. */
    public void note(String note) {
        if (noted.add(note)) {
            undelivered.add(name + ": " + note);
        }
        if (!(Thread.currentThread() instanceof ReadAhead.Reader)) {
            deliverNotes();
        }
    }

    /** Notes that were made while reading ahead wait for this call, so that the caller gets all on its own thread. */
    void deliverNotes() {
        for (String note = undelivered.poll(); note != null; note = undelivered.poll()) {
            options.notes.accept(note);
        }
    }

    public WisardException error(String cause) {
        return new WisardException(name + ": " + cause);
    }

    public WisardException error(long line, String cause) {
        return new WisardException(name + ", line " + line + ": " + cause);
    }

    public WisardException damaged(Exception cause) {
        return new WisardException(name + ": the file is damaged or cut short", cause);
    }

    public WisardException wrongEncoding() {
        return error("this is not " + charset + " text; name its encoding, as in `encoding=windows-1252`");
    }

    @Override
    public void close() throws IOException {
        for (Path path : temporary) {
            Files.deleteIfExists(path);
        }
    }

    /** Counts the bytes that pass. */
    private abstract class Counted extends FilterInputStream {
        long count;

        Counted(InputStream in) {
            super(in);
        }

        abstract void counted();

        @Override
        public int read(byte[] buffer, int offset, int length) throws IOException {
            try {
                int read = in.read(buffer, offset, length);
                count += Math.max(0, read);
                counted();
                return read;
            } catch (ZipException | EOFException e) {
                throw damaged(e);
            }
        }
    }
}
