package org.wisard4j.io.array;

import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.wisard4j.io.source.Input;
import org.wisard4j.io.source.Limits;
import org.wisard4j.table.text.Values;

/**
 * The start of an IDX or .npy file, which describes the array that follows.
 *
 * @param kind as in NumPy: b, i, u or f for numbers, S for bytes and U for Unicode text
 * @param size the bytes of one element
 */
public record ArrayHeader(char kind, int size, ByteOrder order, boolean columnMajor, List<Long> shape) {
    private static final int LONGEST_HEADER = 1 << 16;
    private static final int LONGEST_TEXT = 4096;

    public static boolean isNpy(byte[] head) {
        return new String(head, StandardCharsets.ISO_8859_1).startsWith("\u0093NUMPY");
    }

    public static boolean isIdx(byte[] head) {
        return head.length >= 4
                && head[0] == 0
                && head[1] == 0
                && (head[2] == 0x08 || head[2] == 0x09 || (head[2] >= 0x0b && head[2] <= 0x0e))
                && head[3] > 0;
    }

    /** Reads either kind of header, and leaves the stream at the first element. */
    static ArrayHeader read(Input input, InputStream bytes) throws IOException {
        try {
            byte[] magic = bytes.readNBytes(4);
            return isIdx(magic) ? idx(input, magic, new DataInputStream(bytes)) : npy(input, magic, bytes);
        } catch (EOFException e) {
            throw input.damaged(e);
        }
    }

    private static ArrayHeader idx(Input input, byte[] magic, DataInputStream bytes) throws IOException {
        List<Long> shape = new ArrayList<>();
        for (int i = 0; i < magic[3]; i++) {
            shape.add(Integer.toUnsignedLong(bytes.readInt()));
        }
        int type = magic[2] - 0x08;
        return new ArrayHeader("ui?iiff".charAt(type), "1102448".charAt(type) - '0', ByteOrder.BIG_ENDIAN, false, shape)
                .checked(input);
    }

    private static ArrayHeader npy(Input input, byte[] magic, InputStream bytes) throws IOException {
        ByteBuffer start = ByteBuffer.allocate(12).order(ByteOrder.LITTLE_ENDIAN);
        start.put(magic).put(bytes.readNBytes(4));
        if (!isNpy(start.array())) {
            throw input.error("this is neither an IDX nor a NumPy file");
        }
        int length = start.put(bytes.readNBytes(start.get(6) == 1 ? 2 : 4)).getInt(8);
        if (length < 0 || length > LONGEST_HEADER) {
            throw new EOFException();
        }
        String header = new String(bytes.readNBytes(length), StandardCharsets.ISO_8859_1);
        Matcher shape = Pattern.compile("'shape': *\\(([0-9L, ]{0,200})\\)").matcher(header);
        Matcher type = Pattern.compile("'descr': *(?:'([<>|=])([biufSU])(\\d{1,4})'|('[^']*'|\\[))")
                .matcher(header);
        if (!shape.find() || !type.find()) {
            throw new EOFException();
        }
        if (type.group(4) != null) {
            throw input.error(
                    type.group(4).contains("O")
                            ? "it holds pickled Python objects, which are never read; save it with .astype(float) or .astype(str)"
                            : "its elements are not plain numbers or text, but "
                                    + (type.group(4).equals("[")
                                            ? "records"
                                            : Values.quote(type.group(4).replace("'", ""))));
        }
        List<Long> lengths = new ArrayList<>();
        for (Matcher number = Pattern.compile("\\d{1,18}").matcher(shape.group(1)); number.find(); ) {
            lengths.add(Long.parseLong(number.group()));
        }
        char kind = type.group(2).charAt(0);
        return new ArrayHeader(
                        kind,
                        Integer.parseInt(type.group(3)) * (kind == 'U' ? 4 : 1),
                        type.group(1).equals(">") ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN,
                        lengths.size() > 1 && header.matches("(?s).*'fortran_order': *True.*"),
                        lengths)
                .checked(input);
    }

    private ArrayHeader checked(Input input) {
        boolean known = isText()
                ? size > 0 && size <= LONGEST_TEXT
                : Integer.bitCount(size) == 1 && size <= 8 && (kind != 'f' || size > 1);
        if (!known) {
            throw input.error("its elements have " + size + " bytes; save it with .astype(float)");
        }
        if (shape.isEmpty() || shape.size() > 4) {
            throw input.error("the array has " + shape.size() + " dimensions, but 1 to 4 are read");
        }
        if (shape.contains(0L)) {
            throw input.error("the array is empty");
        }
        long width = 1;
        for (long length : shape.subList(1, shape.size())) {
            width = Limits.checkColumns(input.name, width * Limits.checkColumns(input.name, length));
        }
        if (width * size > Limits.LINE_CHARACTERS) {
            throw input.error("a row has more than " + Limits.LINE_CHARACTERS + " bytes, which is the limit");
        }
        return this;
    }

    boolean isText() {
        return kind == 'S' || kind == 'U';
    }

    long rows() {
        return shape.get(0);
    }

    int length(int dimension) {
        return shape.get(dimension).intValue();
    }

    /** The elements of one row. */
    int width() {
        int width = 1;
        for (int dimension = 1; dimension < shape.size(); dimension++) {
            width *= length(dimension);
        }
        return width;
    }

    /** The number at a position of a buffer that has this array's byte order. */
    double number(ByteBuffer elements, int index) {
        boolean signed = kind == 'i';
        if (size == 1) {
            return signed ? elements.get(index) : elements.get(index) & 0xff;
        }
        if (size == 2) {
            short bits = elements.getShort(2 * index);
            return kind == 'f' ? halfPrecision(bits) : signed ? bits : bits & 0xffff;
        }
        if (size == 4) {
            int bits = elements.getInt(4 * index);
            return kind == 'f' ? Float.intBitsToFloat(bits) : (double) (signed ? bits : Integer.toUnsignedLong(bits));
        }
        long bits = elements.getLong(8 * index);
        return kind == 'f' ? Double.longBitsToDouble(bits) : (double) bits + (signed || bits >= 0 ? 0 : 0x1p64);
    }

    String text(ByteBuffer elements, int index) {
        Charset charset = kind == 'S'
                ? StandardCharsets.UTF_8
                : Charset.forName(order == ByteOrder.BIG_ENDIAN ? "UTF-32BE" : "UTF-32LE");
        return Values.strip(new String(elements.array(), elements.arrayOffset() + index * size, size, charset));
    }

    /** The value of an IEEE 754 number of 16 bits. */
    public static double halfPrecision(short bits) {
        int exponent = bits >> 10 & 0x1f;
        int fraction = bits & 0x3ff;
        double magnitude = exponent == 0x1f
                ? fraction == 0 ? Double.POSITIVE_INFINITY : Double.NaN
                : Math.scalb((double) (exponent == 0 ? fraction : fraction + 0x400), Math.max(exponent, 1) - 25);
        return bits < 0 ? -magnitude : magnitude;
    }
}
