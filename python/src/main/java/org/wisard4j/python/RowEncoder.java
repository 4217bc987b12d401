package org.wisard4j.python;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import org.wisard4j.encode.Encoder;

/**
 * Encodes the row in one piece of Python's memory into another. A call with no argument and no result is the cheapest
 * that JPype can make. For one thread at a time.
 */
public final class RowEncoder {
    private final Encoder encoder;
    private final ByteBuffer bytesIn;
    private final DoubleBuffer doublesIn;
    private final ByteBuffer out;
    private final byte[] bytes;
    private final double[] row;

    public RowEncoder(Encoder encoder, ByteBuffer in, ByteBuffer out) {
        this.encoder = encoder;
        this.bytesIn = in;
        this.doublesIn = in.order(ByteOrder.nativeOrder()).asDoubleBuffer();
        this.out = out;
        this.row = new double[doublesIn.limit()];
        this.bytes = new byte[row.length];
    }

    public void encodeDoubles() {
        doublesIn.get(0, row);
        out.put(0, encoder.transform(row));
    }

    public void encodeBytes() {
        bytesIn.get(0, bytes);
        for (int i = 0; i < row.length; i++) {
            row[i] = bytes[i] & 0xFF;
        }
        out.put(0, encoder.transform(row));
    }
}
