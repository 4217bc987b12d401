package org.wisard4j.io.wisardpkg;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Base64;
import org.wisard4j.io.output.Json;

/** One RAM's cells as wisardpkg stores them: little-endian records of one size, in Base64. */
final class Records {
    private Records() {}

    static ByteBuffer decode(String base64, int recordBytes, Node place, int ram) {
        byte[] bytes;
        try {
            bytes = Base64.getDecoder().decode(base64);
        } catch (IllegalArgumentException e) {
            throw damaged(place, ram);
        }
        if (bytes.length % recordBytes != 0) {
            throw damaged(place, ram);
        }
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }

    static RuntimeException damaged(Node place, int ram) {
        return place.error("the data of RAM " + ram + " is damaged or truncated");
    }

    static ByteBuffer allocate(int records, int recordBytes) {
        return ByteBuffer.allocate(Math.multiplyExact(records, recordBytes)).order(ByteOrder.LITTLE_ENDIAN);
    }

    /** The text of buffers from {@link #allocate}, joined by dots. */
    @SuppressWarnings("ByteBufferBackingArray")
    static Json.PlainText encode(ByteBuffer... rams) {
        long length = rams.length - 1L;
        for (ByteBuffer records : rams) {
            length += (records.limit() + 2L) / 3 * 4;
        }
        ByteBuffer text = ByteBuffer.allocate(Math.toIntExact(length));
        for (ByteBuffer records : rams) {
            text.put(Base64.getEncoder().encode(records.array()));
            if (text.hasRemaining()) {
                text.put((byte) '.');
            }
        }
        return new Json.PlainText(text.array());
    }
}
