package org.wisard4j.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.wisard4j.io.Read.refusal;
import static org.wisard4j.io.Read.with;
import static org.wisard4j.io.Samples.idx;
import static org.wisard4j.io.Samples.npy;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.function.ToDoubleBiFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.wisard4j.table.Layout;
import org.wisard4j.table.Shape;
import org.wisard4j.table.text.Values;

class ArraysTest {
    @TempDir
    Path folder;

    private static List<String> rows(byte[] file) {
        return Read.bytes(file, with()).rows();
    }

    @ParameterizedTest
    @CsvSource({
        "|b1, 01, 1",
        "|i1, ff, -1",
        "|u1, ff, 255",
        "<i2, feff, -2",
        ">u2, fffe, 65534",
        ">i4, fffffffd, -3",
        "<u4, ffffffff, 4294967295",
        "<i8, fcffffffffffffff, -4",
        "<u8, 0000000000000080, 9223372036854776000",
        "<f2, 00c1, -2.5",
        "<f2, 007e, ''",
        ">f4, 3fc00000, 1.5",
        "<f8, 000000000000d03f, 0.25",
        "<U2, e900000000000000, é",
        "|S3, 616200, ab"
    })
    void readsEveryElementType(String type, String hex, String value) {
        assertThat(rows(npy(type, false, "1,", hex))).containsExactly(value);
    }

    @Test
    void readsBothOrders() {
        assertThat(rows(npy("|u1", false, "2, 3", "010203 040506"))).containsExactly("1|2|3", "4|5|6");
        assertThat(rows(npy("|u1", true, "2, 3", "0104 0205 0306"))).containsExactly("1|2|3", "4|5|6");
        assertThat(rows(npy("|u1", true, "2, 2, 2", "0105 0307 0206 0408")))
                .containsExactly("[1, 2, 3, 4]", "[5, 6, 7, 8]");
    }

    @Test
    void turnsOtherLayoutsIntoPixels() {
        assertThat(rows(npy("<f2", false, "1, 1, 2", "003c 0038"))).containsExactly("[255, 128]");
        assertThat(rows(npy("|u1", false, "1, 2, 1, 5", "0102030405 060708090a")))
                .containsExactly("[1, 6, 2, 7, 3, 8, 4, 9, 5, 10]");
        assertThat(rows(npy("|i1", false, "1, 1, 2", "ff02"))).containsExactly("-1|2");
    }

    /** Twenty arrays of doubles, each of which is given by its number and a place in it. */
    private static byte[] floats(int height, int width, ToDoubleBiFunction<Integer, Integer> value) {
        ByteBuffer bytes = ByteBuffer.allocate(20 * height * width * Double.BYTES);
        for (int i = 0; bytes.hasRemaining(); i++) {
            bytes.putDouble(value.applyAsDouble(i / (height * width), i % (height * width)));
        }
        return npy(">f8", false, "20, " + height + ", " + width, HexFormat.of().formatHex(bytes.array()));
    }

    @ParameterizedTest
    @CsvSource({"2, 6, 1.5", "2, 6, 1", "10, 10, 1", "10, 10, 200", "10, 10, 0.001"})
    void keepsMeasurementsExact(int height, int width, double most) {
        Random random = new Random(1);
        Read read = Read.bytes(floats(height, width, (row, at) -> most * random.nextDouble()), with());
        assertThat(read.table().schema().size()).isEqualTo(height * width);
        assertThat(read.rows().get(0)).startsWith(Values.category(most * new Random(1).nextDouble()) + "|");
    }

    @Test
    void roundsOnlyPicturesAndSaysSo() {
        ToDoubleBiFunction<Integer, Integer> shade = (row, at) -> row % 2 * 0.8 + at / 1000.0;
        Read pictures = Read.bytes(floats(10, 10, shade), with());
        assertThat(pictures.rows().get(1)).startsWith("[204, 204, 205,");
        assertThat(pictures.notes()).contains("rounded to 256 levels");
        Read sixteenths = Read.bytes(floats(2, 2, (row, at) -> (row + at) % 17 / 16.0), with());
        assertThat(sixteenths.rows().get(0)).isEqualTo("[0, 16, 32, 48]");
        assertThat(sixteenths.notes()).doesNotContain("rounded");
    }

    @Test
    void neverRoundsRowsOfPixelsInSilence() {
        ReadOptions.Builder options = with().imageShape(new Shape(1, 2, 1));
        assertThat(refusal(() -> Read.text("p,q,y\n0.25,1.5,a\n", options))).contains("would lose their fractions");
        assertThat(Read.text("p,q,y\n0.25,99.5,a\n", options).notes()).contains("rounded to whole pixels");
    }

    @Test
    void findsLabelsBesideTheImages() throws IOException {
        Path images = Files.write(folder.resolve("t10k-images-idx3-ubyte.gz"), Samples.gzip(idx(2, 1, 2)));
        assertThat(Read.file(images, with()).label()).isEqualTo(Layout.NO_LABEL);
        Files.write(folder.resolve("t10k-labels-idx1-ubyte"), idx(2));
        Read read = Read.file(images, with());
        assertThat(read.rows()).containsExactly("[0, 1]|0", "[2, 3]|1");
        assertThat(read.notes()).contains("t10k-labels-idx1-ubyte");
        assertThat(Read.text("9,8\n", read.expected()).rows()).containsExactly("[9, 8]");
    }

    @Test
    void takesLabelsAsTextOrOneHot() throws IOException {
        Path rows = Files.write(folder.resolve("rows.npy"), npy("|u1", false, "2, 1", "0708"));
        Path labels = folder.resolve("labels");
        ReadOptions.Builder options = with().label(labels.toString());
        for (String text : List.of("cat\nsea lion\n", "id,label\n1,cat\n2,sea lion\n")) {
            Files.writeString(labels, text);
            assertThat(Read.file(rows, options).rows()).containsExactly("7|cat", "8|sea lion");
        }
        Files.write(labels, npy("|u1", false, "2, 3", "000001 010000"));
        assertThat(Read.file(rows, options).rows()).containsExactly("7|2", "8|0");
        Files.write(labels, idx(3));
        assertThat(refusal(() -> Read.file(rows, options))).contains("it has 2 rows", "has 3 labels");
        Files.writeString(labels, "1\n");
        assertThat(refusal(() -> Read.file(rows, options))).contains("fewer labels");
    }

    @Test
    void keepsLabelsInStepOverManyBatches() throws IOException {
        Path rows = Files.write(folder.resolve("X_train"), idx(40_000, 1));
        Files.write(folder.resolve("y_train"), idx(40_000));
        assertThat(Read.file(rows, with()).rows()).hasSize(40_000).allMatch(row -> row.matches("(\\d+)\\|\\1"));
    }

    @Test
    void picksTheArraysOfAnNpzFile() throws IOException {
        byte[] file = Samples.zip(
                "x_test.npy", npy("|u1", false, "1, 2", "0102"),
                "y_test.npy", npy("|u1", false, "1,", "03"),
                "x_train.npy", npy("|u1", false, "1, 2", "0405"),
                "y_train.npy", npy("|u1", false, "1,", "06"));
        Read read = Read.bytes(file, with());
        assertThat(read.rows()).containsExactly("4|5|6");
        assertThat(Read.bytes(file, with().sheet("x_test")).rows()).containsExactly("1|2|3");
        assertThat(refusal(() -> Read.bytes(file, read.expected()))).contains("`array`", "x_test");
    }

    @Test
    void readsRowsOfPixelsAsImages() {
        Read read =
                Read.text("label,p0,p1\na,0,255\nb,7,9\n", with().label("label").imageShape(new Shape(1, 2, 1)));
        assertThat(read.rows()).containsExactly("a|[0, 255]", "b|[7, 9]");
        assertThat(Read.text("p0,p1\n0.5,1\n", read.expected()).rows()).containsExactly("[128, 255]");
        assertThat(refusal(() -> Read.text("3,256\n", read.expected()))).contains("'256' is no pixel");
    }

    @Test
    void refusesPicklesDamageAndAbsurdShapes() {
        byte[] whole = idx(3, 2, 2);
        assertThat(refusal(() -> rows(npy("|O", false, "1,", "8004")))).contains("pickled");
        assertThat(refusal(() -> rows(Arrays.copyOf(whole, whole.length - 1)))).contains("cut short");
        assertThat(refusal(() -> rows(Arrays.copyOf(whole, whole.length + 1)))).contains("more follows");
        assertThat(refusal(() -> rows(npy("<f8", false, "9, 99999, 99999", ""))))
                .contains("limit");
        assertThat(refusal(() -> rows(npy("<f8", true, "999999999999999999, 9", ""))))
                .contains("cut short");
    }
}
