package org.wisard4j.table;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Rows of whole numbers from 0 to 255, kept as the bytes that they came in. Its columns behave as any others, but take
 * an eighth of the memory until their values are asked for, and an encoder can read all of them at once.
 */
public final class ByteRows {
    private final ByteBuffer bytes;
    private final int width;

    /** Wraps rows of {@code width} unsigned bytes that lie one after another, on the heap or off it. */
    public ByteRows(ByteBuffer bytes, int width) {
        if (width < 1 || bytes.remaining() % width != 0) {
            throw new IllegalArgumentException(bytes.remaining() + " bytes are no whole number of rows of " + width);
        }
        this.bytes = bytes.slice();
        this.width = width;
    }

    /** A table's rows as bytes, if it has the columns of one {@code ByteRows}, in order, and no others. */
    public static Optional<ByteBuffer> behind(Table table) {
        ByteRows source = table.column(0) instanceof NumberColumn first ? first.source() : null;
        if (source == null || source.width != table.schema().size()) {
            return Optional.empty();
        }
        for (int position = 0; position < source.width; position++) {
            if (!(table.column(position) instanceof NumberColumn column && column.isColumnOf(source, position))) {
                return Optional.empty();
            }
        }
        return Optional.of(source.bytes.asReadOnlyBuffer());
    }

    public List<NumberColumn> columns() {
        return IntStream.range(0, width)
                .mapToObj(position -> new NumberColumn(this, position))
                .toList();
    }

    int size() {
        return bytes.limit() / width;
    }

    ByteRows select(int[] rows) {
        byte[] selected = new byte[Math.multiplyExact(rows.length, width)];
        for (int i = 0; i < rows.length; i++) {
            bytes.get(rows[i] * width, selected, i * width, width);
        }
        return new ByteRows(ByteBuffer.wrap(selected), width);
    }

    int get(int row, int position) {
        return bytes.get(row * width + position) & 0xFF;
    }

    double[] values(int position) {
        double[] values = new double[size()];
        for (int row = 0; row < values.length; row++) {
            values[row] = get(row, position);
        }
        return values;
    }
}
