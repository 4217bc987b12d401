package org.wisard4j.io;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Base64;
import org.jspecify.annotations.Nullable;
import org.wisard4j.WisardException;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.io.source.Input;
import org.wisard4j.io.wpkds.WpkdsRows;
import org.wisard4j.table.Column;
import org.wisard4j.table.NumberColumn;
import org.wisard4j.table.TextColumn;

/**
 * Reads wisardpkg's {@code .wpkds} data sets, and writes them for 2.0.0a7.
 *
 * <pre>{@code
 * new Wpkds(out).write(bits, new TextColumn("cold", "hot"));
 * }</pre>
 *
 * <p>A file is one line: {@code C$}, {@code R$} or {@code U$} for classes, numbers or no labels, then the rows, joined
 * by dots, each {@code base64(label)#base64(bits)}. The first byte of the bits is the number of unused bits at the end.
 */
public final class Wpkds {
    /** What the name of such a file ends with, after the dot. */
    public static final String EXTENSION = "wpkds";

    private static final int CHARACTERS_PER_WRITE = 1 << 14;

    private final Writer out;
    private boolean started;

    /** Rows with their labels, of which any may be missing: numbers in a file of targets, and else text. */
    public record Content(PackedRows rows, Column labels) {}

    /**
     * A whole file, of either version, with each label spelled as it is there. {@link DataFiles} streams one.
     *
     * @throws WisardException if the file is absent, damaged or has no rows
     * @throws IOException if the file cannot be read
     */
    public static Content read(Path file) throws IOException {
        try (Input input = new Input(file, ReadOptions.DEFAULTS.settings);
                WpkdsRows rows = new WpkdsRows(input)) {
            Content all = rows.next(Integer.MAX_VALUE);
            if (all == null) {
                throw input.error("there are no rows");
            }
            return all;
        }
    }

    /** A writer that neither flushes nor closes {@code out}. */
    public Wpkds(Writer out) {
        this.out = out;
    }

    /**
     * Adds rows.
     *
     * @param labels text, numbers or null, and the same kind in every call
     * @throws WisardException if the rows hold digits other than bits
     * @throws UncheckedIOException if the writer fails
     */
    public void write(BitMatrix rows, @Nullable Column labels) {
        if (rows.base() != 2) {
            throw new WisardException("a .wpkds file holds bits, not digits in base " + rows.base());
        }
        write(PackedRows.of(rows), labels);
    }

    /**
     * The same for rows that are packed already.
     *
     * @throws UncheckedIOException if the writer fails
     */
    public void write(PackedRows rows, @Nullable Column labels) {
        String kind = labels == null ? "U$" : labels instanceof NumberColumn ? "R$" : "C$";
        Base64.Encoder base64 = Base64.getEncoder();
        byte[] packed = new byte[1 + (rows.width() + 7) / 8];
        packed[0] = (byte) Math.floorMod(-rows.width(), 8);
        StringBuilder text = new StringBuilder();
        for (int row = 0; row < rows.rows(); row++) {
            rows.bytes().get(row * PackedRows.bytesPerRow(rows.width()), packed, 1, packed.length - 1);
            text.append(started ? "." : kind)
                    .append(labels == null || labels.isMissing(row) ? "" : base64.encodeToString(label(labels, row)))
                    .append('#')
                    .append(base64.encodeToString(packed));
            started = true;
            if (text.length() >= CHARACTERS_PER_WRITE) {
                drain(text);
            }
        }
        drain(text);
    }

    private void drain(StringBuilder text) {
        try {
            out.append(text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        text.setLength(0);
    }

    /** Whether a file that starts so is one, for those that come through a pipe. */
    public static boolean looksLike(String start) {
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
}
