package org.wisard4j.io.parquet;

import io.airlift.compress.Decompressor;
import io.airlift.compress.zstd.ZstdDecompressor;
import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Util;
import org.jspecify.annotations.Nullable;
import org.wisard4j.WisardException;
import org.wisard4j.io.source.Limits;

/** One open Parquet file, with what its footer says. */
final class Part implements Closeable {
    /** The footer's length, then PAR1. */
    private static final int TAIL = 8;

    /** Enough for the header of a page. Each column has a buffer of its own, so it is small. */
    private static final int BUFFER = 512;

    final String name;
    final List<RowGroup> groups;
    final List<Leaf> leaves;
    final FrameMetadata frame;

    private final RandomAccessFile file;
    private final long size;
    private long unpacked;
    private @Nullable Decompressor zstd;

    /** With {@code plainTypes}, Arrow's zones and units are not used, as models of file format 1 learned without them. */
    Part(Path path, String name, boolean plainTypes) throws IOException {
        this.name = name;
        file = new RandomAccessFile(path.toFile(), "r");
        try {
            size = file.length();
            FileMetaData footer = footer();
            groups = footer.getRow_groups().stream()
                    .filter(group -> group.getNum_rows() > 0)
                    .toList();
            frame = new FrameMetadata(footer, plainTypes);
            leaves = Leaf.allOf(footer.getSchema(), frame);
            checkValueCount();
        } catch (IOException | RuntimeException e) {
            file.close();
            throw damaged(e);
        }
    }

    private FileMetaData footer() throws IOException {
        file.seek(size - TAIL);
        int length = Integer.reverseBytes(file.readInt());
        String magic = new String(bytesFrom(size - 4).readNBytes(4), StandardCharsets.ISO_8859_1);
        if (!magic.equals("PAR1")) {
            throw magic.equals("PARE") ? encrypted() : damaged(new EOFException());
        }
        FileMetaData footer = Util.readFileMetaData(bytesFrom(size - TAIL - checkLength(length)), length);
        if (footer.isSetEncryption_algorithm()) {
            throw encrypted();
        }
        return footer;
    }

    private WisardException encrypted() {
        return error("it is encrypted; save a copy that is not");
    }

    /** A few bytes can stand for any number of equal values. */
    private void checkValueCount() {
        double values = 0;
        for (RowGroup group : groups) {
            values += group.getNum_rows();
            for (ColumnChunk chunk : group.getColumns()) {
                values += Math.max(0, chunk.getMeta_data().getNum_values());
            }
        }
        Limits.checkUnpacked(name, size, (long) values);
    }

    /** The file from a position on. Many such streams can be read in turn. */
    InputStream bytesFrom(long start) {
        InputStream bytes = new InputStream() {
            private long position = start;

            @Override
            public int read() throws IOException {
                file.seek(position++);
                return file.read();
            }

            @Override
            public int read(byte[] buffer, int offset, int length) throws IOException {
                file.seek(position);
                int read = file.read(buffer, offset, length);
                position += Math.max(0, read);
                return read;
            }
        };
        return new BufferedInputStream(bytes, BUFFER);
    }

    /** A length that the file states for a piece of itself, before memory is taken for that. */
    int checkLength(int length) throws EOFException {
        if (length < 0 || length > size) {
            throw new EOFException();
        }
        return length;
    }

    /** The same for the size of a page once it is decompressed. */
    int countUnpacked(int length) {
        unpacked += length;
        Limits.checkUnpacked(name, size, unpacked);
        return length;
    }

    /** It has large tables, so the columns share one. */
    Decompressor zstd() {
        zstd = zstd == null ? new ZstdDecompressor() : zstd;
        return zstd;
    }

    WisardException error(String cause) {
        return new WisardException(name + ": " + cause);
    }

    /** A refusal as it is; any other failure of the decoders, as damage. */
    WisardException damaged(Throwable failure) {
        // Apache's decoders take the counts inside a page on trust, so a damaged one can ask for any amount of memory.
        String cause = failure instanceof OutOfMemoryError
                ? "the file is damaged, or needs more memory than Java has"
                : "the file is damaged or cut short";
        return failure instanceof WisardException refusal ? refusal : new WisardException(name + ": " + cause, failure);
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
