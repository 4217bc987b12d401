package org.wisard4j.io;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Small files of each format. */
final class Samples {
    static final String ARFF = """
            % a comment
            @RELATION 'a b'
            @attribute 'wind speed' REAL % in knots
            @attribute sky {clear, 'rain, heavy', "it\\'s"}
            @attribute day date "dd/MM/yyyy"
            @attribute class {0,1}
            @data
            1.234, 'rain, heavy', 02/01/1970, 1
            ?,'it\\'s',?,0.0,{2}
            {2 "03/01/1970", 3 1}
            """;
    static final String LIBSVM = "+1 1:0.5 3:2 # one\n-1.0 qid:4 2:-1e2\n1\n";
    static final String JSON = """
            {"size": {"w": 1.234}, "v": [1, 2], "kind": "a"}
            {"kind": "b", "late": true, "v": [3], "size": {"w": null}}
            """;
    static final String TS = """
            # a comment
            @problemName Two
            @classLabel true 1 b
            @data
            1,2,3:4,?,6:1.0
            7,8,NaN:9:b
            """;

    private Samples() {}

    static byte[] npy(String type, boolean fortran, String shape, String hex) {
        String header = "{'descr': '" + type + "', 'fortran_order': " + (fortran ? "True" : "False") + ", 'shape': ("
                + shape + "), }\n";
        byte[] elements = HexFormat.of().parseHex(hex.replace(" ", ""));
        return ByteBuffer.allocate(10 + header.length() + elements.length)
                .order(ByteOrder.LITTLE_ENDIAN)
                .put("\u0093NUMPY\1\0".getBytes(ISO_8859_1))
                .putShort((short) header.length())
                .put(header.getBytes(ISO_8859_1))
                .put(elements)
                .array();
    }

    /** Unsigned bytes that count up from 0. */
    static byte[] idx(int... shape) {
        int size = Arrays.stream(shape).reduce(1, (a, b) -> a * b);
        ByteBuffer bytes = ByteBuffer.allocate(4 + 4 * shape.length + size).putInt(0x0800 + shape.length);
        for (int length : shape) {
            bytes.putInt(length);
        }
        for (int i = 0; i < size; i++) {
            bytes.put((byte) i);
        }
        return bytes.array();
    }

    static byte[] gzip(byte[] content) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(packed)) {
            out.write(content);
        }
        return packed.toByteArray();
    }

    /** Takes names and contents in turn. */
    static byte[] zip(Object... entries) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (ZipOutputStream out = new ZipOutputStream(packed)) {
            for (int i = 0; i < entries.length; i += 2) {
                ZipEntry entry = new ZipEntry((String) entries[i]);
                entry.setTime(0);
                out.putNextEntry(entry);
                out.write((byte[]) entries[i + 1]);
            }
        }
        return packed.toByteArray();
    }
}
