package org.wisard4j.io.wpkds;

import java.nio.ByteBuffer;
import org.wisard4j.WisardException;
import org.wisard4j.io.PackedRows;

/** The buffers behind {@link PackedRows}. */
public final class PackedBytes {
    static final int MOST_BYTES = Integer.MAX_VALUE - Long.BYTES;

    private PackedBytes() {}

    /** Room for rows, filled with zeros. */
    public static ByteBuffer allocate(long rows, int width) {
        if (rows * PackedRows.bytesPerRow(width) > MOST_BYTES) {
            throw new WisardException(rows + " rows of " + width + " bits are too many for one batch; split them");
        }
        return ByteBuffer.allocate((int) rows * PackedRows.bytesPerRow(width));
    }

    /** The rows one after another, with a byte for each bit. */
    static ByteBuffer unpack(PackedRows packed) {
        int width = packed.width();
        // Each row overwrites what the one before wrote past its end.
        ByteBuffer bits = ByteBuffer.allocate(Math.multiplyExact(packed.rows(), width) + Long.BYTES);
        for (int row = 0; row < packed.rows(); row++) {
            int first = row * PackedRows.bytesPerRow(width);
            for (int position = 0; position < width; position += Byte.SIZE) {
                bits.putLong(row * width + position, bitsAsBytes(packed.bytes().get(first + position / Byte.SIZE)));
            }
        }
        return bits.limit(packed.rows() * width);
    }

    /** Byte i of the result is bit i. The product has a copy of the bits in each byte, of which the mask keeps one. */
    private static long bitsAsBytes(byte bits) {
        long kept = ((bits & 0xFFL) * 0x0101010101010101L) & 0x8040201008040201L;
        return ((kept + 0x7F7F7F7F7F7F7F7FL) >>> 7) & 0x0101010101010101L;
    }
}
