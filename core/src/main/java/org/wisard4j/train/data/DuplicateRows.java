package org.wisard4j.train.data;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import java.util.zip.Checksum;
import org.wisard4j.internal.util.Hashes;
import org.wisard4j.table.ByteRows;
import org.wisard4j.table.Column;
import org.wisard4j.table.ImageColumn;
import org.wisard4j.table.NumberColumn;
import org.wisard4j.table.SeriesColumn;
import org.wisard4j.table.Table;
import org.wisard4j.table.TextColumn;

/** Finds rows that repeat an earlier row, by hash. Such twins flatter leave-one-out. */
final class DuplicateRows {
    private DuplicateRows() {}

    /** The first row of each kind, where the tables hold different columns of the same rows. */
    static int[] firstRows(Table... tables) {
        long[] hashes = new long[tables[0].rows()];
        long salt = 0;
        for (Table table : tables) {
            ByteBuffer bytes = ByteRows.behind(table).orElse(null);
            if (bytes != null) {
                addRows(bytes, table.schema().size(), ++salt, hashes);
                continue;
            }
            for (int position = 0; position < table.schema().size(); position++) {
                add(table.column(position), ++salt, hashes);
            }
        }
        Set<Long> seen = new HashSet<>();
        return IntStream.range(0, hashes.length)
                .filter(row -> seen.add(hashes[row]))
                .toArray();
    }

    /** Rows of bytes are read as they lie. Two different checksums give 64 bits. */
    private static void addRows(ByteBuffer bytes, int width, long salt, long[] hashes) {
        byte[] one = new byte[width];
        for (int row = 0; row < hashes.length; row++) {
            bytes.get(row * width, one);
            hashes[row] += Hashes.combine(Hashes.mix(salt), sum(new CRC32(), one) << 32 | sum(new CRC32C(), one));
        }
    }

    private static long sum(Checksum checksum, byte[] bytes) {
        checksum.update(bytes);
        return checksum.getValue();
    }

    /** A 0 adds nothing, so that sparse columns are quick; the salt tells the columns apart. */
    private static void add(Column column, long salt, long[] hashes) {
        if (column instanceof NumberColumn numbers) {
            numbers.forEachNonZero(
                    (row, value) -> hashes[row] += Hashes.combine(Hashes.mix(salt), Double.doubleToLongBits(value)));
        } else {
            for (int row = 0; row < hashes.length; row++) {
                hashes[row] += Hashes.combine(Hashes.mix(salt), hash(column, row));
            }
        }
    }

    private static int hash(Column column, int row) {
        if (column instanceof ImageColumn images) {
            int size = images.shape().size();
            return ByteBuffer.wrap(images.pixels(), row * size, size).hashCode();
        }
        return column instanceof SeriesColumn series
                ? Arrays.deepHashCode(series.get(row))
                : ((TextColumn) column).get(row).hashCode();
    }
}
