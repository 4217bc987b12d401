package org.wisard4j.benchmarks;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.awt.image.BufferedImage;
import java.io.BufferedOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import javax.imageio.ImageIO;
import org.wisard4j.internal.util.Hashes;

/** Writes rows of noisy classes in each format. Files with other seeds have other rows of the same classes. */
record Generated(int rows, int columns, int classes, long seed) {
    private static final int CHANNELS = 3;

    private int label(int row) {
        return row % classes;
    }

    /** From 0 to 255: a third comes from the class, and the rest is noise. */
    private int value(int row, int column) {
        long noise = Hashes.combine(Hashes.combine(seed, row), column);
        return (int) (Math.floorMod(Hashes.combine(label(row), column), 86) + Math.floorMod(noise, 171));
    }

    private String real(int row, int column) {
        return Double.toString(value(row, column) / 16.0);
    }

    private static String join(int count, String between, IntFunction<String> part) {
        return IntStream.range(0, count).mapToObj(part).collect(Collectors.joining(between));
    }

    private void lines(OutputStream out, String head, IntFunction<String> line) throws IOException {
        out.write(head.getBytes(US_ASCII));
        for (int row = 0; row < rows; row++) {
            out.write((line.apply(row) + "\n").getBytes(US_ASCII));
        }
    }

    private interface Content {
        void write(OutputStream out) throws IOException;
    }

    private interface Cell {
        String at(int row, int column);
    }

    private void csv(OutputStream out, Cell cell) throws IOException {
        lines(out, join(columns, ",", column -> "x" + column) + ",label\n", row -> cells(row, cell));
    }

    private String cells(int row, Cell cell) {
        return join(columns, ",", column -> cell.at(row, column)) + ",c" + label(row);
    }

    /** Writes the file, or the folder, of a kind that {@link Breadth} lists. */
    void write(String kind, Path path) throws IOException {
        if (kind.equals("png")) {
            images(path);
            return;
        }
        Content content = switch (kind) {
            case "csv" -> out -> csv(out, this::real);
            case "digits.csv" -> out -> csv(out, (row, column) -> Integer.toString(value(row, column) / 26));
            case "quoted.csv" -> out -> csv(out, (row, column) -> '"' + real(row, column) + '"');
            case "categories.csv" -> out -> csv(out, (row, column) -> "kind" + value(row, column) / 4);
            case "times.csv" -> out -> csv(out, this::time);
            case "text.csv" -> out -> csv(out, (row, column) -> join(20, " ", word -> word(row, word)));
            case "target.csv" -> out -> lines(out, join(columns, ",", column -> "x" + column) + ",y\n", this::target);
            case "jsonl" -> out -> lines(out, "", this::json);
            case "arff" -> out -> lines(out, arffHead(), row -> cells(row, this::real));
            case "libsvm" ->
                out -> lines(
                        out, "", row -> label(row) + join(columns, "", at -> " " + (at + 1) + ":" + real(row, at)));
            case "sparse.libsvm" -> out -> lines(out, "", row -> label(row) + " " + pairs(row, 1, ":", " "));
            case "sparse.arff" ->
                out -> lines(
                        out,
                        arffHead(),
                        row -> "{" + pairs(row, 0, " ", ",") + "," + columns + " c" + label(row) + "}");
            case "ts" -> out -> lines(out, "@problemName made\n@classLabel true\n@data\n", this::series);
            case "steps.csv" -> out -> lines(out, "run,time,x,y,z,label\n", this::steps);
            case "bytes.npy", "doubles.npy" -> out -> npy(out, kind.startsWith("b"));
            case "npz" -> out -> zip(out, "rows.npy", entry -> npy(entry, false));
            case "idx" -> this::idx;
            case "xlsx" -> this::xlsx;
            default -> throw new IllegalArgumentException(kind);
        };
        try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(path))) {
            content.write(out);
        }
    }

    private String time(int row, int column) {
        return LocalDateTime.ofEpochSecond(
                        1_600_000_000 + value(row, column) * 86_400L + row % 86_400, 0, ZoneOffset.UTC)
                .toString();
    }

    private String word(int row, int word) {
        return Long.toString(Hashes.combine(word, value(row, word)) >>> 36, Character.MAX_RADIX);
    }

    private String target(int row) {
        return join(columns, ",", column -> real(row, column)) + ","
                + (value(row, 0) * value(row, 1) / 64.0 + value(row, 2));
    }

    private String json(int row) {
        return "{" + join(columns, ",", column -> "\"x" + column + "\":" + real(row, column)) + ",\"label\":\"c"
                + label(row) + "\"}";
    }

    private String arffHead() {
        return "@relation made\n" + join(columns, "", column -> "@attribute x" + column + " numeric\n")
                + "@attribute label {" + join(classes, ",", label -> "c" + label) + "}\n@data\n";
    }

    /** A thousandth of the columns, drawn by Zipf's law as words are. One in ten follows the class's own ranking. */
    private String pairs(int row, int first, String within, String between) {
        SplittableRandom random = new SplittableRandom(Hashes.combine(seed, row));
        return IntStream.generate(() -> {
                    int rank = (int) Math.pow(columns, random.nextDouble());
                    return Math.floorMod(Hashes.combine(random.nextInt(10) == 0 ? label(row) : -1, rank), columns);
                })
                .distinct()
                .limit(columns / 1000)
                .sorted()
                .mapToObj(column -> (first + column) + within + (1 + random.nextInt(64)) / 64.0)
                .collect(Collectors.joining(between));
    }

    private String series(int row) {
        return join(CHANNELS, ":", channel -> join(columns, ",", step -> real(row, step * CHANNELS + channel))) + ":c"
                + label(row);
    }

    private String steps(int row) {
        return join(
                columns,
                "\n",
                step -> "r" + row + "," + step + ","
                        + join(CHANNELS, ",", channel -> real(row, step * CHANNELS + channel)) + ",c" + label(row));
    }

    private void npy(OutputStream out, boolean bytes) throws IOException {
        String header = "{'descr': '" + (bytes ? "|u1" : ">f8") + "', 'fortran_order': False, 'shape': (" + rows + ", "
                + (columns + 1) + "), }\n";
        out.write(new byte[] {(byte) 0x93, 'N', 'U', 'M', 'P', 'Y', 1, 0, (byte) header.length(), 0});
        out.write(header.getBytes(US_ASCII));
        elements(out, bytes);
    }

    private void idx(OutputStream out) throws IOException {
        for (int number : new int[] {0x802, rows, columns + 1}) {
            new DataOutputStream(out).writeInt(number);
        }
        elements(out, true);
    }

    private void elements(OutputStream out, boolean bytes) throws IOException {
        DataOutputStream data = new DataOutputStream(new BufferedOutputStream(out));
        for (int row = 0; row < rows; row++) {
            for (int column = 0; column <= columns; column++) {
                int value = column < columns ? value(row, column) : label(row);
                if (bytes) {
                    data.write(value);
                } else {
                    data.writeDouble(value);
                }
            }
        }
        data.flush();
    }

    private static void zip(OutputStream out, String name, Content content, String... namesAndTexts)
            throws IOException {
        ZipOutputStream zip = new ZipOutputStream(out);
        zip.setLevel(1);
        for (int i = 0; i < namesAndTexts.length; i += 2) {
            zip.putNextEntry(new ZipEntry(namesAndTexts[i]));
            zip.write(namesAndTexts[i + 1].getBytes(US_ASCII));
        }
        zip.putNextEntry(new ZipEntry(name));
        content.write(zip);
        zip.finish();
    }

    private void xlsx(OutputStream out) throws IOException {
        String office = "application/vnd.openxmlformats-officedocument.spreadsheetml.";
        String relations = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
        zip(
                out,
                "xl/worksheets/sheet1.xml",
                sheet -> {
                    lines(
                            sheet,
                            "<worksheet><sheetData>",
                            row -> "<row r='" + (row + 1) + "'>"
                                    + join(
                                            columns + 1,
                                            "",
                                            column -> "<c r='" + (char) ('A' + column) + (row + 1) + "'><v>"
                                                    + (column < columns ? real(row, column) : label(row)) + "</v></c>")
                                    + "</row>");
                    sheet.write("</sheetData></worksheet>".getBytes(US_ASCII));
                },
                "[Content_Types].xml",
                "<Types><Override PartName='/xl/workbook.xml' ContentType='" + office + "sheet.main+xml'/></Types>",
                "xl/workbook.xml",
                "<workbook xmlns:r='" + relations
                        + "'><sheets><sheet name='a' sheetId='1' r:id='s'/></sheets></workbook>",
                "xl/_rels/workbook.xml.rels",
                "<Relationships><Relationship Id='s' Type='" + relations
                        + "/worksheet' Target='worksheets/sheet1.xml'/></Relationships>");
    }

    private void images(Path folder) throws IOException {
        int side = (int) Math.sqrt(columns);
        for (int row = 0; row < rows; row++) {
            BufferedImage image = new BufferedImage(side, side, BufferedImage.TYPE_BYTE_GRAY);
            for (int pixel = 0; pixel < side * side; pixel++) {
                image.getRaster().setSample(pixel % side, pixel / side, 0, value(row, pixel));
            }
            Path own = Files.createDirectories(folder.resolve("c" + label(row)));
            ImageIO.write(image, "png", own.resolve(row + ".png").toFile());
        }
    }
}
