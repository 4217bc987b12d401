package org.wisard4j.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.wisard4j.io.Read.refusal;
import static org.wisard4j.io.Read.with;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.wisard4j.table.ColumnType;
import org.wisard4j.table.Field;
import org.wisard4j.table.Layout;
import org.wisard4j.table.Notation;
import org.wisard4j.table.Schema;
import org.wisard4j.table.Selection;
import org.wisard4j.table.Table;
import org.wisard4j.table.TableSource;
import org.wisard4j.table.text.Values;

/** The files are written by Arrow; see make.py beside them. */
class ParquetTest {
    private static final List<String> ROWS = IntStream.range(0, 50)
            .mapToObj(i ->
                    (i % 7 == 0 ? "" : Values.category(i / 4.0)) + "|" + (i * i % 11 - 5) + "|" + "abc".charAt(i % 3))
            .toList();

    @TempDir
    Path folder;

    static byte[] file(String name) {
        try (InputStream bytes = ParquetTest.class.getResourceAsStream("/parquet/" + name + ".parquet")) {
            return bytes.readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Read read(String name) {
        return Read.bytes(file(name), with());
    }

    private Path put(String path, byte[] content) throws IOException {
        Files.createDirectories(folder.resolve(path).getParent());
        return Files.write(folder.resolve(path), content);
    }

    @ParameterizedTest
    @ValueSource(strings = {"checked", "snappy", "gzip", "brotli", "lz4", "zstd-v2", "delta"})
    void readsEveryCodecAndEncoding(String name) {
        assertThat(read(name).rows()).isEqualTo(ROWS);
    }

    @Test
    void keepsDeclaredTypes() {
        Read read = read("types");
        assertThat(read.columns())
                .isEqualTo("single:number half:number unsigned:number price:number ok:boolean day:time clock:time"
                        + " seen:time key:category old:category zip:category version:category");
        String key = "00000000-0000-0000-0000-000000000001";
        assertThat(read.rows())
                .containsExactly(
                        "0.1|-2.5|4294967295|1.234|1|86400|3600.5|86460|" + key + "|a|01234|1.1",
                        "||1|-0.5|0||0|-86400|" + key + "|b|1234|1.10");
        assertThat(read("int96").rows()).containsExactly("86460|a");
    }

    @Test
    void readsAColumnAsTheTypeThatIsAskedFor() {
        Read read =
                Read.bytes(file("types"), with().type("zip", ColumnType.NUMBER).type("ok", ColumnType.CATEGORY));
        assertThat(read.rows().get(0)).contains("|true|").endsWith("|1234|1.1");
        assertThat(Read.bytes(file("types"), with().type("half", ColumnType.CATEGORY))
                        .rows()
                        .get(1))
                .startsWith("||1|");
        Read model = Read.text("n,x,y\n1,2,a\n", with().missing("-5"));
        assertThat(Read.bytes(file("snappy"), model.expected()).rows()).startsWith("|", "-4|0.25");
    }

    @Test
    void flattensStructsAndListsAndLeavesOutTheRest() {
        Read read = read("nested");
        assertThat(read.columns().replaceAll(":\\w+", ""))
                .isEqualTo("size.w v.0 v.1 grid.0.0 grid.0.1 grid.1.0 grid.1.1 points.0.x points.1.x y");
        assertThat(read.rows()).containsExactly("3|1|2|1|2|3||7||a", "|||||||||b", "4||5||||9||8|a");
        assertThat(read.notes()).contains("left out the column 'tags'", "left out the column 'photo'");
        assertThat(refusal(() -> read("sparse"))).contains("'features' holds Spark's sparse vectors");
    }

    @Test
    void readsAFrameAsItsTextFileWouldShowIt() {
        Read read = read("frame");
        assertThat(read.columns()).isEqualTo("customer:id at:time took:number month:time grade:category y:category");
        assertThat(read.rows()).containsExactly("7|118800|82800|2678400|1|a", "3|122400|90000|5097600|2|b");
        assertThat(read.label()).isEqualTo(5);
        assertThat(read.notes()).contains("'customer' is pandas' index");
        assertThat(read("shuffled").columns()).isEqualTo("x:number y:category");
    }

    @Test
    void givesAModelOfFormat1WhatItLearned() {
        Schema learned = new Schema(
                List.of(new Field("at", ColumnType.TIME), new Field("month", ColumnType.NUMBER)),
                true,
                Notation.PLAIN.withLegacyTimes());
        assertThat(Read.bytes(file("frame"), with().expect(new Layout(learned, Layout.NO_LABEL)))
                        .rows())
                .containsExactly("86400|1", "90000|2");
    }

    @Test
    void passesOverRowsThatAreNotWanted() throws IOException {
        for (String name : List.of("snappy", "delta", "nested")) {
            List<Table> batches = new ArrayList<>();
            int[] asked = {0};
            try (TableSource source = DataFiles.open(put(name, file(name)))) {
                source.read(Selection.all(source.schema()), () -> asked[0]++ % 2 == 0, batches::add);
            }
            List<String> all = read(name).rows();
            assertThat(new Read(Table.concat(batches), 0, "").rows())
                    .isEqualTo(IntStream.range(0, (all.size() + 1) / 2)
                            .mapToObj(i -> all.get(2 * i))
                            .toList());
        }
    }

    @Test
    void readsAFolderOfPartsAsOneTable() throws IOException {
        Path part = put("part-10.snappy.parquet", file("reordered"));
        put("part-9.snappy.parquet", file("snappy"));
        put("_SUCCESS", new byte[0]);
        put(".part-9.snappy.parquet.crc", new byte[8]);
        put("_temporary/part-1.parquet", file("gzip"));
        Read read = Read.file(folder, with());
        assertThat(read.rows())
                .hasSize(51)
                .startsWith(ROWS.toArray(String[]::new))
                .endsWith(ROWS.get(1));
        assertThat(DataFiles.reads(folder, part)).isTrue();
        put("part-11.parquet", file("int96"));
        assertThat(refusal(() -> Read.file(folder, with()))).contains("part-11.parquet: it lacks the column 'x'");
    }

    @Test
    void takesColumnsFromTheNamesOfFolders() throws IOException {
        Path part = put("town=a%2Fb+c/000000_0", file("shuffled"));
        put("town=__HIVE_DEFAULT_PARTITION__/000000_0", file("shuffled"));
        assertThat(Read.file(folder, with()).rows())
                .hasSize(6)
                .startsWith("|0.5|a")
                .endsWith("a/b+c|0.5|a");
        assertThat(Read.file(part, with()).columns()).isEqualTo("x:number y:category");
    }

    @Test
    void refusesFoldersThatAreNotOneTable() throws IOException {
        put("train-0.parquet", file("snappy"));
        put("test-0.parquet", file("snappy"));
        assertThat(refusal(() -> Read.file(folder, with()))).contains("training and test rows");
        put("_delta_log/0.json", new byte[0]);
        assertThat(refusal(() -> Read.file(folder, with()))).contains("deleted rows");
    }

    @Test
    void refusesAPageThatAsksForAllMemory() {
        // A delta page starts with its block size and count of miniblocks: 256 and 4 become 0 and 2^31 - 1.
        String hex = HexFormat.of().formatHex(file("delta")).replaceFirst("800204.{6}", "00ffffffff07");
        assertThat(refusal(() -> Read.bytes(HexFormat.of().parseHex(hex), with())))
                .contains("damaged, or needs more memory");
    }

    @Test
    void refusesDamage() {
        byte[] file = file("checked");
        assertThat(refusal(() -> Read.bytes(Arrays.copyOf(file, file.length - 1), with())))
                .contains("damaged or cut short");
        // This byte is in the first dictionary, so only the checksum shows the change.
        file[60]++;
        assertThat(refusal(() -> Read.bytes(file, with()))).contains("damaged or cut short");
    }
}
