package org.wisard4j.table;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;

/**
 * Rows of whole numbers from 0 to 255, kept as the bytes that they came in. They take an eighth of the memory of other
 * numbers, and an encoder can read all columns at once.
 */
public final class ByteRows extends NumberRows {
    private final ByteBuffer bytes;

    /**
     * Wraps rows of {@code width} unsigned bytes that lie one after another, on the heap or off it.
     *
     * @throws IllegalArgumentException if the bytes are no whole number of rows
     */
    public ByteRows(ByteBuffer bytes, int width) {
        super(width);
        if (bytes.remaining() % width != 0) {
            throw new IllegalArgumentException(bytes.remaining() + " bytes are no whole number of rows of " + width);
        }
        this.bytes = bytes.slice();
    }

    /** A table's rows as bytes, if it has the columns of one {@code ByteRows}, in order, and no others. */
    public static Optional<ByteBuffer> behind(Table table) {
        return table.columns().shared() instanceof ByteRows rows
                        && table.columns().areJustTheShared()
                ? Optional.of(rows.bytes.asReadOnlyBuffer())
                : Optional.empty();
    }

    @Override
    int size() {
        return bytes.limit() / width;
    }

    @Override
    double get(int row, int position) {
        return bytes.get(row * width + position) & 0xFF;
    }

    @Override
    ByteRows select(int[] rows) {
        byte[] selected = new byte[Math.multiplyExact(rows.length, width)];
        for (int i = 0; i < rows.length; i++) {
            bytes.get(rows[i] * width, selected, i * width, width);
        }
        return new ByteRows(ByteBuffer.wrap(selected), width);
    }

    @Override
    ByteRows append(List<NumberRows> others) {
        long more = others.stream().mapToLong(NumberRows::sizeInBytes).sum();
        ByteBuffer all = ByteBuffer.allocate(Math.toIntExact(sizeInBytes() + more));
        all.put(bytes.duplicate());
        others.forEach(other -> all.put(((ByteRows) other).bytes.duplicate()));
        return new ByteRows(all.flip(), width);
    }

    @Override
    long sizeInBytes() {
        return bytes.limit();
    }
}
