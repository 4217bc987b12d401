package org.wisard4j.io.parquet;

import io.airlift.compress.Decompressor;
import io.airlift.compress.lz4.Lz4Decompressor;
import io.airlift.compress.lz4.Lz4HadoopStreams;
import io.airlift.compress.snappy.SnappyDecompressor;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.zip.CRC32;
import java.util.zip.GZIPInputStream;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.page.DataPage;
import org.apache.parquet.column.page.DataPageV1;
import org.apache.parquet.column.page.DataPageV2;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.page.PageReader;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Util;
import org.brotli.dec.BrotliInputStream;
import org.jspecify.annotations.Nullable;

/** The pages of one column in one row group, read and decompressed one at a time. */
final class Pages implements PageReader {
    private final Part part;
    private final ColumnMetaData chunk;
    private final InputStream bytes;
    /** The header whose page comes next, if it has been read. */
    private @Nullable PageHeader pending;

    Pages(Part part, ColumnMetaData chunk) {
        this.part = part;
        this.chunk = chunk;
        long dictionary = chunk.getDictionary_page_offset();
        long data = chunk.getData_page_offset();
        bytes = part.bytesFrom(dictionary > 0 && dictionary < data ? dictionary : data);
    }

    @Override
    public long getTotalValueCount() {
        return chunk.getNum_values();
    }

    @Override
    public @Nullable DictionaryPage readDictionaryPage() {
        try {
            PageHeader header = nextHeader();
            if (header.getType() != PageType.DICTIONARY_PAGE) {
                pending = header;
                return null;
            }
            int size = header.getUncompressed_page_size();
            int values = header.getDictionary_page_header().getNum_values();
            if (values > size) {
                throw new IOException("a dictionary has more values than bytes");
            }
            return new DictionaryPage(decompress(body(header), 0, size), values, Encoding.PLAIN);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public DataPage readPage() {
        try {
            while (true) {
                PageHeader header = nextHeader();
                byte[] body = body(header);
                int size = header.getUncompressed_page_size();
                DataPageHeader first = header.getData_page_header();
                DataPageHeaderV2 second = header.getData_page_header_v2();
                if (first != null && first.getNum_values() > 0) {
                    return page(first, body, size);
                }
                if (second != null && second.getNum_values() > 0) {
                    return page(second, body, size);
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private DataPage page(DataPageHeader header, byte[] body, int size) throws IOException {
        return new DataPageV1(
                decompress(body, 0, size),
                header.getNum_values(),
                size,
                null,
                encoding(header.getRepetition_level_encoding()),
                encoding(header.getDefinition_level_encoding()),
                encoding(header.getEncoding()));
    }

    /** In the second version of a page, the levels come first and are not compressed. */
    private DataPage page(DataPageHeaderV2 header, byte[] body, int size) throws IOException {
        int repetition = header.getRepetition_levels_byte_length();
        int definition = header.getDefinition_levels_byte_length();
        int levels = repetition + definition;
        return DataPageV2.uncompressed(
                header.getNum_rows(),
                header.getNum_nulls(),
                header.getNum_values(),
                BytesInput.from(body, 0, repetition),
                BytesInput.from(body, repetition, definition),
                encoding(header.getEncoding()),
                header.isIs_compressed()
                        ? decompress(body, levels, size - levels)
                        : BytesInput.from(body, levels, body.length - levels),
                null);
    }

    private static Encoding encoding(org.apache.parquet.format.Encoding stored) {
        return Encoding.valueOf(stored.name());
    }

    private PageHeader nextHeader() throws IOException {
        PageHeader header = pending != null ? pending : Util.readPageHeader(bytes);
        pending = null;
        return header;
    }

    private byte[] body(PageHeader header) throws IOException {
        int length = part.checkLength(header.getCompressed_page_size());
        byte[] body = new byte[length];
        if (bytes.readNBytes(body, 0, length) < length) {
            throw new EOFException();
        }
        if (header.isSetCrc()) {
            CRC32 checksum = new CRC32();
            checksum.update(body);
            if ((int) checksum.getValue() != header.getCrc()) {
                throw new IOException("wrong checksum of a page");
            }
        }
        return body;
    }

    private BytesInput decompress(byte[] body, int from, int size) throws IOException {
        int length = body.length - from;
        if (chunk.getCodec() == CompressionCodec.UNCOMPRESSED || length == 0) {
            return BytesInput.from(body, from, length);
        }
        byte[] plain = new byte[part.countUnpacked(size)];
        InputStream stream = new ByteArrayInputStream(body, from, length);
        int got = switch (chunk.getCodec()) {
            case SNAPPY -> fill(plain, new SnappyDecompressor(), body, from);
            case ZSTD -> fill(plain, part.zstd(), body, from);
            case LZ4_RAW -> fill(plain, new Lz4Decompressor(), body, from);
            case LZ4 ->
                hasHadoopFrame(ByteBuffer.wrap(body, from, length), size)
                        ? fill(plain, new Lz4HadoopStreams().createInputStream(stream))
                        : fill(plain, new Lz4Decompressor(), body, from);
            case GZIP -> fill(plain, new GZIPInputStream(stream, length));
            case BROTLI -> fill(plain, new BrotliInputStream(stream));
            default ->
                throw part.error(
                        "it is compressed with " + chunk.getCodec() + ", which is not read; save it with Snappy");
        };
        if (got < size) {
            throw new EOFException();
        }
        return BytesInput.from(plain);
    }

    /** Under the old name LZ4, Hadoop puts each block's two sizes before it, and other writers do not. */
    private static boolean hasHadoopFrame(ByteBuffer page, int size) {
        return page.remaining() >= 2 * Integer.BYTES
                && Integer.toUnsignedLong(page.getInt()) <= size
                && Integer.toUnsignedLong(page.getInt()) <= page.remaining();
    }

    private static int fill(byte[] plain, Decompressor codec, byte[] body, int from) {
        return codec.decompress(body, from, body.length - from, plain, 0, plain.length);
    }

    private static int fill(byte[] plain, InputStream decompressed) throws IOException {
        try (decompressed) {
            return decompressed.readNBytes(plain, 0, plain.length);
        }
    }
}
