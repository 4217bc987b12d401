package org.wisard4j.io;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import org.jspecify.annotations.Nullable;
import org.wisard4j.WisardException;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.table.Column;
import org.wisard4j.table.NumberColumn;
import org.wisard4j.table.TextColumn;

/**
 * Writes wisardpkg 2.0.0a7's {@code .wpkds} data sets, which {@link DataFiles} reads.
 *
 * <pre>{@code
 * new Wpkds(out).write(bits, new TextColumn("cold", "hot"));
 * }</pre>
 *
 * <p>A file is one line: {@code C$}, {@code R$} or {@code U$} for classes, numbers or no labels, then the rows, joined
 * by dots, each {@code base64(label)#base64(bits)}. The first byte of the bits is the number of unused bits at the end.
 */
public final class Wpkds {
    public static final String EXTENSION = "wpkds";

    private final Writer out;
    private boolean started;

    /** A writer that neither flushes nor closes {@code out}. */
    public Wpkds(Writer out) {
        this.out = out;
    }

    /**
     * Adds rows. A failure is an {@link UncheckedIOException}.
     *
     * @param labels text, numbers or null, and the same kind in every call
     */
    public void write(BitMatrix rows, @Nullable Column labels) {
        if (rows.base() != 2) {
            throw new WisardException("a .wpkds file holds bits, not digits in base " + rows.base());
        }
        String kind = labels == null ? "U$" : labels instanceof NumberColumn ? "R$" : "C$";
        Base64.Encoder base64 = Base64.getEncoder();
        try {
            for (int row = 0; row < rows.rows(); row++) {
                out.write(started ? "." : kind);
                started = true;
                out.write(labels == null || labels.isMissing(row) ? "" : base64.encodeToString(label(labels, row)));
                out.write('#');
                out.write(base64.encodeToString(pack(rows.row(row))));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Whether a file that starts so is one, for those that come through a pipe. */
    static boolean looksLike(String start) {
        return start.indexOf('#') >= 0 && start.matches("([CRU]\\$)?[A-Za-z0-9+/=]*#[AB][A-Za-z0-9+/=#.]{3,}\\s*");
    }

    private static byte[] label(Column labels, int row) {
        if (labels instanceof NumberColumn numbers) {
            return ByteBuffer.allocate(Double.BYTES)
                    .order(ByteOrder.LITTLE_ENDIAN)
                    .putDouble(numbers.values()[row])
                    .array();
        }
        return ((TextColumn) labels).get(row).getBytes(StandardCharsets.UTF_8);
    }

    private static byte[] pack(byte[] bits) {
        byte[] packed = new byte[1 + (bits.length + 7) / 8];
        packed[0] = (byte) Math.floorMod(-bits.length, 8);
        for (int position = 0; position < bits.length; position++) {
            packed[1 + position / 8] |= (byte) (bits[position] << (7 - position % 8));
        }
        return packed;
    }

    static int bit(byte[] packed, int position) {
        return (packed[1 + position / 8] >> (7 - position % 8)) & 1;
    }
}
