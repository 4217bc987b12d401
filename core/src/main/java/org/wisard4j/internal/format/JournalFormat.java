package org.wisard4j.internal.format;

import static org.wisard4j.internal.format.ModelFile.checksum;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.wisard4j.WisardException;

/** The bytes of a {@link Journal}: a header, then records, each behind its length and two checksums. */
final class JournalFormat {
    private static final byte[] MAGIC = "WISARDJ1".getBytes(StandardCharsets.US_ASCII);
    static final int HEADER = MAGIC.length + Long.BYTES;
    private static final int FRAME = 3 * Integer.BYTES;

    private JournalFormat() {}

    static byte[] header(long modelIdentity) {
        return view(new byte[HEADER]).put(MAGIC).putLong(modelIdentity).array();
    }

    static boolean hasHeader(byte[] bytes) {
        return bytes.length >= HEADER && Arrays.equals(MAGIC, 0, MAGIC.length, bytes, 0, MAGIC.length);
    }

    static ByteBuffer frame(byte[] record) {
        byte[] bytes = new byte[FRAME + record.length];
        ByteBuffer frame = view(bytes);
        frame.putInt(record.length).putInt(checksum(record, 0, record.length));
        return frame.putInt(checksum(bytes, 0, frame.position())).put(record).flip();
    }

    static boolean continues(byte[] bytes, long modelIdentity) {
        return hasHeader(bytes) && view(bytes).getLong(MAGIC.length) == modelIdentity;
    }

    /** The records, without a last one that a crash tore. */
    static List<ModelInput> records(byte[] bytes, Path file) {
        List<ModelInput> records = new ArrayList<>();
        int start = HEADER;
        for (int end = endOfRecord(bytes, start); end > 0; end = endOfRecord(bytes, start)) {
            records.add(new ModelInput(bytes, start + FRAME, end, 1));
            start = end;
        }
        // Each record is on disk before the next is written, so a sound one after a bad one is damage, not a crash.
        for (int later = start + 1; later < bytes.length; later++) {
            if (endOfRecord(bytes, later) > 0) {
                throw new WisardException("change " + (records.size() + 1) + " of its journal is damaged; restore "
                        + file + ", or delete it to go without its rows");
            }
        }
        return records;
    }

    /** Where the record that starts here ends, or -1 if no sound one does. */
    private static int endOfRecord(byte[] bytes, int start) {
        ByteBuffer journal = view(bytes);
        int room = journal.limit() - start - FRAME;
        if (room < 0) {
            return -1;
        }
        int length = journal.getInt(start);
        boolean sound = length > 0
                && length <= room
                && journal.getInt(start + 2 * Integer.BYTES) == checksum(bytes, start, 2 * Integer.BYTES)
                && journal.getInt(start + Integer.BYTES) == checksum(bytes, start + FRAME, length);
        return sound ? start + FRAME + length : -1;
    }

    private static ByteBuffer view(byte[] bytes) {
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }
}
