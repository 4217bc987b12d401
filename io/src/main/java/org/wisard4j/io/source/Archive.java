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
        } catch (IllegalArgumentException e) {
            zip.close();
            throw input.damaged(e);
        }
    }

    public List<String> names() {
        return names;
    }

    /** Unpacks one entry to a temporary file, which goes when the input is closed. */
    public Path extract(String name) throws IOException {
        Path file = input.temporaryFile();
        try (OutputStream out = input.writeTo(file)) {
            copy(name, out, 0);
        }
        return file;
    }

    /** Unpacks everything to nowhere, so that a library is never handed damage or more than the limit. */
    public void verify() throws IOException {
        long unpacked = 0;
        for (String name : names) {
            unpacked = copy(name, OutputStream.nullOutputStream(), unpacked);
        }
    }

    private long copy(String name, OutputStream out, long unpackedBefore) throws IOException {
        ZipEntry entry = zip.getEntry(name);
        long packed = Files.size(input.path());
        long unpacked = unpackedBefore;
        CRC32 checksum = new CRC32();
        try (InputStream bytes = new CheckedInputStream(zip.getInputStream(entry), checksum)) {
            byte[] buffer = new byte[1 << 16];
            for (int read = bytes.read(buffer); read >= 0; read = bytes.read(buffer)) {
                unpacked += read;
                Limits.checkUnpacked(input.name, packed, Math.max(unpacked, entry.getSize()));
                out.write(buffer, 0, read);
            }
        } catch (ZipException | EOFException e) {
            throw input.damaged(e);
        }
        if (checksum.getValue() != entry.getCrc()) {
            throw input.damaged(new ZipException("wrong checksum of " + name));
        }
        return unpacked;
    }

    @Override
    public void close() throws IOException {
        zip.close();
    }
}
