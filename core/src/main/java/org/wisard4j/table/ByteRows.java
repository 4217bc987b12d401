package org.wisard4j.table;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Rows of whole numbers from 0 to 255, kept as the bytes that they came in. Its columns behave as any others, but take
 * an eighth of the memory until their values are asked for, and an encoder can read all of them at once.
 */
public final class ByteRows {
    /** Each row as an image of one line. */
    private final ImageColumn rows;

    /** Wraps rows of {@code width} unsigned bytes that lie one after another. */
    public ByteRows(byte[] values, int width) {
        this(new ImageColumn(new Shape(1, width, 1), values));
    }

    private ByteRows(ImageColumn rows) {
        this.rows = rows;
    }

    /** A table's rows as images of one line, if it has the columns of one {@code ByteRows}, in order, and no others. */
    public static Optional<ImageColumn> behind(Table table) {
        int width = table.schema().size();
        ByteRows source = table.column(0) instanceof NumberColumn first ? first.source() : null;
        if (source == null || source.width() != width) {
            return Optional.empty();
        }
        for (int position = 0; position < width; position++) {
            if (!(table.column(position) instanceof NumberColumn column && column.isColumnOf(source, position))) {
                return Optional.empty();
            }
        }
        return Optional.of(source.rows);
    }

    public List<NumberColumn> columns() {
        return IntStream.range(0, width())
                .mapToObj(position -> new NumberColumn(this, position))
                .toList();
    }

    int size() {
        return rows.size();
    }

    ByteRows select(int[] chosen) {
        return new ByteRows(rows.select(chosen));
    }

    int get(int row, int position) {
        return rows.pixels()[row * width() + position] & 0xFF;
    }

    double[] values(int position) {
        double[] values = new double[size()];
        for (int row = 0; row < values.length; row++) {
            values[row] = get(row, position);
        }
        return values;
    }

    private int width() {
        return rows.shape().width();
    }
}
