package org.wisard4j.io.wpkds;

import java.io.Closeable;
import java.io.IOException;
import java.io.Reader;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;
import org.wisard4j.WisardException;
import org.wisard4j.io.PackedRows;
import org.wisard4j.io.Wpkds;
import org.wisard4j.io.source.Input;
import org.wisard4j.io.source.Limits;
import org.wisard4j.table.NumberColumn;
import org.wisard4j.table.TextColumn;
import org.wisard4j.table.text.Values;

/** One pass over the rows of a {@link Wpkds} file, of 2.0.0a7 or, with no kind at its start, of 1.6.3. */
public final class WpkdsRows implements Closeable {
    private final Input input;
    private final Reader text;
    private final char[] buffer = new char[1 << 16];
    private String chunk = "";
    private int at;
    private int end;
    private String label = "";
    private byte[] packed = {};

    /** The labels that have been decoded, so that the rows of a class share one. */
    private final Map<String, String> known = new HashMap<>();

    /** C, R or U as the file starts, or 0. */
    char kind;

    /** How many rows have been read. */
    long count;

    int width;

    public WpkdsRows(Input input) throws IOException {
        this.input = input;
        this.text = input.asciiText();
    }

    /** The next rows, or null if there are none. */
    public Wpkds.@Nullable Content next(int most) throws IOException {
        ByteBuffer bytes = ByteBuffer.allocate(0);
        List<String> labels = new ArrayList<>();
        DoubleStream.Builder targets = DoubleStream.builder();
        known.clear();
        int rows = 0;
        for (; rows < most && next(); rows++) {
            int size = PackedRows.bytesPerRow(width);
            if (bytes.capacity() - rows * size < size) {
                long room = Math.max(rows + 1L, Math.min(2L * rows, PackedBytes.MOST_BYTES / size));
                bytes = PackedBytes.allocate(room, width).put(0, bytes, 0, rows * size);
            }
            bytes.put(rows * size, packed, 1, packed.length - 1);
            if (kind == 'R') {
                targets.add(target());
            } else {
                labels.add(known.computeIfAbsent(label, this::text));
            }
        }
        if (rows == 0) {
            return null;
        }
        return new Wpkds.Content(
                new PackedRows(bytes.limit(rows * PackedRows.bytesPerRow(width)), width),
                kind == 'R' ? new NumberColumn(targets.build().toArray()) : TextColumn.of(labels));
    }

    /** Turns to the next row, if there is one. */
    boolean next() throws IOException {
        if (end < 0) {
            return false;
        }
        String row = untilDot();
        if (row.indexOf('#', row.indexOf('#') + 1) >= 0) {
            row = lastOfFirstCopy(row);
        }
        if (count == 0 && row.matches("(?s)[CRU]\\$.*")) {
            kind = row.charAt(0);
            row = row.substring(2);
        }
        if (count == 0 && row.isEmpty() && end < 0) {
            return false;
        }
        count++;
        int mark = row.indexOf('#');
        if (mark < 0) {
            throw damaged();
        }
        label = row.substring(0, mark);
        packed = decode(row.substring(mark + 1));
        if (packed.length < 2 || packed[0] < 0 || packed[0] >= Byte.SIZE) {
            throw damaged();
        }
        packed[packed.length - 1] &= (byte) (-1 << packed[0]);
        int bits = Limits.checkColumns(input.name, (packed.length - 1L) * Byte.SIZE - packed[0]);
        if (count > 1 && bits != width) {
            throw error("it has " + bits + " bits, but row 1 has " + width);
        }
        width = bits;
        return true;
    }

    /**
     * wisardpkg appends when it saves to a file that exists, so a script that ran twice leaves its rows twice, with no
     * dot at the seam. Equal copies are read once; which of different ones is meant cannot be known.
     */
    private String lastOfFirstCopy(String seam) throws IOException {
        try (WpkdsRows start = new WpkdsRows(input)) {
            String first = start.untilDot();
            if (count > 0 && seam.endsWith(first)) {
                String last = seam.substring(0, seam.length() - first.length());
                String here;
                String there;
                do {
                    here = untilDot();
                    there = start.untilDot();
                } while (end >= 0 && here.equals(there));
                if (end < 0 && here.equals(last) && there.equals(seam)) {
                    input.note("wisardpkg saved the same rows to it more than once; they are read once");
                    return last;
                }
            }
        }
        throw input.error("a second data set starts after row " + (count + 1)
                + ", as wisardpkg appends to a file that exists; delete the file and save again");
    }

    boolean hasLabel() {
        return !label.isEmpty();
    }

    private String text(String base64) {
        try {
            return StandardCharsets.UTF_8
                    .newDecoder()
                    .decode(ByteBuffer.wrap(decode(base64)))
                    .toString();
        } catch (CharacterCodingException e) {
            throw error("its label is not UTF-8 text");
        }
    }

    private double target() {
        if (!hasLabel()) {
            return Double.NaN;
        }
        byte[] bytes = decode(label);
        if (bytes.length != Double.BYTES) {
            throw damaged();
        }
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).getDouble();
    }

    private String untilDot() throws IOException {
        int dot = chunk.indexOf('.', at);
        while (dot < 0 && end >= 0) {
            String rest = chunk.substring(at);
            if (rest.length() > Limits.CELL_CHARACTERS) {
                throw input.error("a row has more than " + Limits.CELL_CHARACTERS + " characters, which is the limit");
            }
            end = text.read(buffer);
            chunk = rest.concat(String.valueOf(buffer, 0, Math.max(0, end)));
            at = 0;
            dot = chunk.indexOf('.', rest.length());
        }
        String row = chunk.substring(at, dot < 0 ? chunk.length() : dot);
        at = dot < 0 ? chunk.length() : dot + 1;
        return Values.strip(row);
    }

    private byte[] decode(String base64) {
        try {
            if (base64.length() % 4 == 0) {
                return Base64.getDecoder().decode(base64);
            }
        } catch (IllegalArgumentException e) {
            throw damaged();
        }
        throw damaged();
    }

    private WisardException damaged() {
        return error("it is damaged or cut short, or this is no .wpkds file");
    }

    private WisardException error(String cause) {
        return new WisardException(input.name + ", row " + count + ": " + cause);
    }

    @Override
    public void close() throws IOException {
        text.close();
    }
}
