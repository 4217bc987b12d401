package org.wisard4j.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.wisard4j.io.Read.refusal;
import static org.wisard4j.io.Read.with;
import static org.wisard4j.io.Samples.idx;
import static org.wisard4j.io.Samples.npy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.wisard4j.table.Layout;
import org.wisard4j.table.Shape;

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
        assertThat(refusal(() -> Read.bytes(file, read.expected()))).contains("--array", "x_test");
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
