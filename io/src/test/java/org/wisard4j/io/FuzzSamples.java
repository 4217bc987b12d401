package org.wisard4j.io;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.wisard4j.encode.Digits;
import org.wisard4j.table.Table;
import org.wisard4j.table.TextColumn;

/** What fuzzing starts from. */
final class FuzzSamples {
    static final String CSV = "Title\nid;size;day;ok;kind\n1;1.200,5;31/01/2024;yes;\"a\"\n2;(3) ;1 Feb 24 3pm;no;b\n";

    private static final String QUANTITIES = """
            at,took,cost,y
            2024-01-31T10:20+01:00,7h 16m,$9K,a
            2024-02,25:00:00,<0.5,b\\,c
            2024年1月2日,PT1H,3,a
            Total,,9003.5,
            """;

    private static final Map<String, String> WORKBOOK = Workbooks.parts(
            Workbooks.column(
                    "<c s='1'><v>1.25</v></c>",
                    "<c r='A3' t='b'><f>1=1</f><v>0</v></c>",
                    "<c t='d'><v>2024-01-31</v></c>",
                    "<c t='s'><v>2</v></c>"),
            "[h]:mm");

    private FuzzSamples() {}

    static List<byte[]> of(Format format) throws IOException {
        return switch (format) {
            case CSV ->
                List.of(
                        CSV.getBytes(UTF_8),
                        "1 2 a\n3 4 b\n".getBytes(UTF_8),
                        QUANTITIES.getBytes(UTF_8),
                        Samples.gzip(CSV.getBytes(UTF_8)));
            case ARFF -> texts(Samples.ARFF);
            case LIBSVM -> texts(Samples.LIBSVM);
            case JSONL ->
                texts(Samples.JSON, "{\"n\": 2, \"rows\": [{\"x\": 1, \"y\": \"a\"}, {\"x\": 2, \"y\": \"b\"}]}");
            case TS -> texts(Samples.TS);
            case WPKDS -> List.of(wpkds());
            case IDX -> List.of(Samples.idx(2, 2, 2));
            case NPY ->
                List.of(
                        Samples.npy("<f2", true, "2, 1, 2", "003c 0038 0000 003c"),
                        Samples.npy("<U1", false, "1, 2", "61000000 62000000"));
            case NPZ ->
                List.of(Samples.zip("x.npy", Samples.npy("|u1", false, "1, 2", "0102"), "y.npy", Samples.idx(1)));
            case XLSX -> texts(String.join("\0", WORKBOOK.values()));
            case XLS -> List.of(Workbooks.xls());
            case PARQUET ->
                Stream.of("snappy", "gzip", "brotli", "lz4", "zstd-v2", "delta", "types", "int96", "nested", "frame")
                        .map(ParquetTest::file)
                        .toList();
            case IMAGES -> images();
            case WAV -> List.of(SoundTest.wav(20, 16, 1, 2, Math::sin), SoundTest.wav(30, 32, 3, 1, Math::sin));
        };
    }

    /** The file that an input stands for. A workbook's parts are zipped only now, or no change would pass their checksums. */
    static byte[] file(Format format, byte[] input) throws IOException {
        if (format != Format.XLSX) {
            return input;
        }
        List<String> names = List.copyOf(WORKBOOK.keySet());
        String[] parts = new String(input, ISO_8859_1).split("\0", names.size());
        List<Object> entries = new ArrayList<>();
        for (int i = 0; i < parts.length; i++) {
            entries.addAll(List.of(names.get(i), parts[i].getBytes(ISO_8859_1)));
        }
        return Samples.zip(entries.toArray());
    }

    private static List<byte[]> texts(String... texts) {
        return Stream.of(texts).map(text -> text.getBytes(UTF_8)).toList();
    }

    private static byte[] wpkds() throws IOException {
        StringWriter text = new StringWriter();
        Table bits = Read.text("p,q,r\n0,1,1\n1,0,1\n").table();
        new Wpkds(text).write(new Digits(3, 2).encode(bits), new TextColumn("a", "b"));
        return text.toString().getBytes(UTF_8);
    }

    private static List<byte[]> images() throws IOException {
        List<byte[]> files = new ArrayList<>();
        for (String kind : List.of("png", "jpg", "gif", "bmp", "tif")) {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            ImageIO.write(new BufferedImage(2, 2, BufferedImage.TYPE_3BYTE_BGR), kind, bytes);
            files.add(bytes.toByteArray());
        }
        files.add(WideImagesTest.tiff(1, 1, 32, 3, "bf800000 40800000"));
        files.add(WideImagesTest.tiff(1, 1, 16, 2, "fc18 03e8"));
        files.add(WideImagesTest.tiff(5, 4, 8, 1, "37c3e133"));
        return files;
    }
}
