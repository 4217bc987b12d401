package org.wisard4j.io;

import java.io.Closeable;
import java.io.IOException;
import java.io.Reader;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import org.wisard4j.WisardException;
import org.wisard4j.table.Values;

/** One pass over the rows of a {@link Wpkds} file, of 2.0.0a7 or, with no kind at its start, of 1.6.3. */
final class WpkdsRows implements Closeable {
    private final Input input;
    private final Reader text;
    private final char[] buffer = new char[1 << 16];
    private int at;
    private int end;
    private byte[] label = {};

    /** C, R or U as the file starts, or 0. */
    char kind;

    /** How many rows have been read. */
    long count;

    int width;
    byte[] packed = {};

    WpkdsRows(Input input) throws IOException {
        this.input = input;
        this.text = input.text();
    }

    /** Turns to the next row, if there is one. */
    boolean next() throws IOException {
        if (end < 0) {
            return false;
        }
        String row = untilDot();
        if (row.indexOf('#') != row.lastIndexOf('#')) {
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
        label = decode(row.substring(0, mark));
        packed = decode(row.substring(mark + 1));
        if (packed.length < 2 || packed[0] < 0 || packed[0] >= Byte.SIZE) {
            throw damaged();
        }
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
        return label.length > 0;
    }

    String label() {
        try {
            return StandardCharsets.UTF_8
                    .newDecoder()
                    .decode(ByteBuffer.wrap(label))
                    .toString();
        } catch (CharacterCodingException e) {
            throw error("its label is not UTF-8 text");
        }
    }

    double target() {
        if (hasLabel() && label.length != Double.BYTES) {
            throw damaged();
        }
        return hasLabel()
                ? ByteBuffer.wrap(label).order(ByteOrder.LITTLE_ENDIAN).getDouble()
                : Double.NaN;
    }

    private String untilDot() throws IOException {
        StringBuilder row = new StringBuilder();
        while (end >= 0) {
            int start = at;
            while (at < end && buffer[at] != '.') {
                at++;
            }
            row.append(buffer, start, at - start);
            if (at < end) {
                at++;
                break;
            }
            if (row.length() > Limits.CELL_CHARACTERS) {
                throw input.error("a row has more than " + Limits.CELL_CHARACTERS + " characters, which is the limit");
            }
            at = 0;
            end = text.read(buffer);
        }
        return Values.strip(row.toString());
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
