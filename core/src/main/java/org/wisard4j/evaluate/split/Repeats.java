package org.wisard4j.evaluate.split;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import java.util.zip.Checksum;
import org.wisard4j.internal.util.Hashes;
import org.wisard4j.table.ByteRows;
import org.wisard4j.table.Column;
import org.wisard4j.table.ColumnType;
import org.wisard4j.table.ImageColumn;
import org.wisard4j.table.NumberColumn;
import org.wisard4j.table.SeriesColumn;
import org.wisard4j.table.Table;
import org.wisard4j.table.TextColumn;

/**
 * Finds rows that repeat an earlier one, answer and all, more often than chance explains. Such a copy gives its row's
 * answer away. But where the columns allow only a few rows, new rows repeat too, and the repeats are the data.
 */
public final class Repeats {
    /** Fewer copies than this share of the rows cannot move an estimate by more, and are not worth a second model. */
    private static final double FEWEST_COPIES = 0.02;

    /** Columns depend on each other, so rows repeat up to so many times as often as independent columns would. */
    private static final int MOST_TIMES_CHANCE = 4;

    /** A row with so many copies, which are also such a share of all rows, is a usual case that new rows will meet. */
    private static final int COPIES_OF_A_USUAL_ROW = 10;

    private static final double SHARE_OF_A_USUAL_ROW = 0.01;

    private Repeats() {}

    /** For each row its first copy; itself if it has none, or chance explains them. */
    static int[] firstCopies(long[] hashes, Table someInputs) {
        Map<Long, Integer> seen = new HashMap<>();
        int[] first = new int[hashes.length];
        int[] copies = new int[hashes.length];
        for (int row = 0; row < first.length; row++) {
            first[row] = Objects.requireNonNullElse(seen.putIfAbsent(hashes[row], row), row);
            copies[first[row]]++;
        }
        double usual = Math.max(COPIES_OF_A_USUAL_ROW, SHARE_OF_A_USUAL_ROW * first.length);
        Arrays.setAll(first, row -> copies[first[row]] >= usual ? row : first[row]);
        double share = IntStream.range(0, first.length)
                        .filter(row -> first[row] != row)
                        .count()
                / (double) first.length;
        boolean explained =
                share < FEWEST_COPIES || share < MOST_TIMES_CHANCE * chanceOfAMatch(someInputs) * first.length / 2;
        return explained ? IntStream.range(0, first.length).toArray() : first;
    }

    /** How likely two rows are to be equal if the columns are independent. No text, image or series repeats by chance. */
    private static double chanceOfAMatch(Table inputs) {
        double chance = 1;
        for (int position = 0; position < inputs.schema().size() && chance > 1e-15; position++) {
            ColumnType type = inputs.schema().field(position).type();
            if (type == ColumnType.TEXT || type == ColumnType.IMAGE || type == ColumnType.SERIES) {
                return 0;
            }
            Map<Long, Long> counts = new HashMap<>();
            for (long value : hashes(inputs.selectColumns(position))) {
                counts.merge(value, 1L, Long::sum);
            }
            chance *= counts.values().stream().mapToLong(count -> count * count).sum()
                    / ((double) inputs.rows() * inputs.rows());
        }
        return chance;
    }

    /** A hash of each row, where the tables hold different columns of the same rows. */
    public static long[] hashes(Table... tables) {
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
        return hashes;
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

    static int hash(Column column, int row) {
        if (column instanceof ImageColumn images) {
            int size = images.shape().size();
            return ByteBuffer.wrap(images.pixels(), row * size, size).hashCode();
        }
        return column instanceof SeriesColumn series
                ? Arrays.deepHashCode(series.get(row))
                : ((TextColumn) column).get(row).hashCode();
    }
}
