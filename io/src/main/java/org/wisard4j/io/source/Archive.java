package org.wisard4j.io.source;

import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import org.wisard4j.WisardException;

/** A zip file: a workbook, NumPy's .npz, or one data file packed for download. */
public final class Archive implements Closeable {
    private final Input input;
    private final ZipFile zip;
    private final List<String> names;

    public Archive(Input input) throws IOException {
        this.input = input;
        try {
            zip = new ZipFile(input.unpackedFile().toFile());
        } catch (ZipException | EOFException e) {
            throw input.damaged(e);
        }
        try {
            names = zip.stream()
                    .filter(entry -> !entry.isDirectory() && !entry.getName().startsWith("__MACOSX/"))
                    .map(ZipEntry::getName)
                    .toList();
            double unpacked = zip.stream().mapToDouble(ZipEntry::getSize).sum();
            Limits.checkUnpacked(input.name, Files.size(input.path()), (long) unpacked);
        } catch (IOException | RuntimeException e) {
            zip.close();
            throw e instanceof WisardException refusal ? refusal : input.damaged(e);
        }
    }

    public List<String> names() {
        return names;
    }

    /** Unpacks one entry to a temporary file, which goes when the input is closed. */
    public Path extract(String name) throws IOException {
        Path file = input.temporaryFile();
        try (InputStream bytes = open(name);
                OutputStream out = input.writeTo(file)) {
            bytes.transferTo(out);
        }
        return file;
    }

    /** The bytes of one entry. They never exceed its stated size, and their checksum is compared at their end. */
    public InputStream open(String name) throws IOException {
        ZipEntry entry = zip.getEntry(name);
        return new CheckedInputStream(zip.getInputStream(entry), new CRC32()) {
            private long left = entry.getSize();

            @Override
            public int read() throws IOException {
                byte[] one = new byte[1];
                return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
            }

            @Override
            public int read(byte[] buffer, int offset, int length) throws IOException {
                try {
                    int read = super.read(buffer, offset, length);
                    left -= Math.max(0, read);
                    if (left < 0 || (read < 0 && getChecksum().getValue() != entry.getCrc())) {
                        throw new ZipException("wrong size or checksum of " + name);
                    }
                    input.progress(1 - left / (entry.getSize() + 1.0));
                    return read;
                } catch (ZipException | EOFException e) {
                    throw input.damaged(e);
                }
            }
        };
    }

    @Override
    public void close() throws IOException {
        zip.close();
    }
}
