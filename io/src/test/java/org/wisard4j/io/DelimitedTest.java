package org.wisard4j.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.wisard4j.io.Read.refusal;
import static org.wisard4j.io.Read.with;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.wisard4j.io.grid.Grid;
import org.wisard4j.io.grid.Row;
import org.wisard4j.io.grid.RowBuffer;
import org.wisard4j.io.source.Input;
import org.wisard4j.io.source.Limits;
import org.wisard4j.io.text.DelimitedGrid;
import org.wisard4j.table.text.Values;

class DelimitedTest {
    private static final String CLEAN = """
            weight,width,town,kind
            1200.5,3,Malmö,a
            -7.25,,Umeå,b
            15,4,Malmö,a
            8,5,Umeå,b
            """;
    private static final List<String> ROWS = List.of("1200.5|3|Malmö|a", "-7.25||Umeå|b", "15|4|Malmö|a", "8|5|Umeå|b");

    static Stream<String> savedOtherwise() {
        String semicolons = CLEAN.replace(',', ';');
        return Stream.of(
                CLEAN,
                CLEAN.strip(),
                CLEAN.replace("\n", "\r\n"),
                CLEAN.replace('\n', '\r'),
                CLEAN.replace(',', '\t'),
                CLEAN.replace(',', '|'),
                CLEAN.replace(",,", ",?,").replace(",", "  \t"),
                CLEAN.replace(",", " , "),
                CLEAN.replace("\n", ",\n"),
                CLEAN.replaceAll("(?m)^", ",").replace("\n", ",,\n"),
                CLEAN.replaceAll("[^,\n]+", "\"$0\""),
                CLEAN.replaceAll("[^,\n]+", " \"$0\""),
                CLEAN.replaceAll("[^,\n]+", "'$0'"),
                CLEAN.replace(",,", ",NA,"),
                CLEAN.replace(",,", ",null,"),
                CLEAN.replace(",,", ",#DIV/0!,"),
                CLEAN.replace("Umeå,b\n15", "Umea\u030a\u00a0,b\n15"),
                CLEAN.replace("1200.5", "\"1,200.5\"").replace("-7.25", "(7.25)"),
                CLEAN.replace("1200.5", "1.2005E+03")
                        .replace("-7.25", "\u22127.25")
                        .replace("15", "$15"),
                semicolons.replace('.', ','),
                semicolons.replace("1200.5", "1.200,5").replace("-7.25", "7,25-"),
                semicolons.replace("1200.5", "1\u00a0200,5").replace('.', ','),
                CLEAN.replace(",,", ",?,").replace(',', ' ').replace('.', ','),
                "sep=;\n" + semicolons,
                "# " + CLEAN,
                "Towns, 2024\n\n" + CLEAN,
                "Towns,2024,,\n" + CLEAN,
                "Towns,,,\n,,,\nExported:,2024-01-31,,\n" + CLEAN,
                "# a, b, c, d, e\n# f\n" + CLEAN,
                "Size,,Other,\n" + CLEAN,
                "```csv\n" + CLEAN + "```\n",
                CLEAN.replace("kind\n", "kind\nkg,cm,,\n"),
                CLEAN.replace("b\n15", "b\n\n  \n# more\nweight,width,town,kind\n15"),
                CLEAN + "Total,12,,\n\nSource: a survey\n");
    }

    @ParameterizedTest
    @MethodSource("savedOtherwise")
    void readsAsTheCleanFileInTrainingAndForAModel(String text) {
        Read read = Read.text(text);
        assertThat(read.columns()).isEqualTo("weight:number width:number town:category kind:category");
        assertThat(read.rows()).isEqualTo(ROWS);
        assertThat(Read.text(text, Read.text(CLEAN).expected()).rows())
                .containsExactly("1200.5|3|Malmö", "-7.25||Umeå", "15|4|Malmö", "8|5|Umeå");
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE", "windows-1252"})
    void findsTheEncoding(String encoding) throws IOException {
        byte[] bytes = ((encoding.startsWith("UTF") ? "\ufeff" : "") + CLEAN).getBytes(Charset.forName(encoding));
        for (byte[] packed : List.of(bytes, Samples.gzip(bytes), Samples.zip("a.csv", bytes))) {
            Read read = Read.bytes(packed, with());
            assertThat(read.rows()).isEqualTo(ROWS);
            assertThat(read.columns()).startsWith("weight:");
        }
    }

    @Test
    void theAdviceForTextThatFitsNoEncodingWorks() {
        byte[] stray = "who,x\nZo\u00eb,1\nK\u0081\u00e2o,2\nAl \u0080,3\n".getBytes(StandardCharsets.ISO_8859_1);
        List<String> rows = List.of("Zoë|1", "K\ufffdâo|2", "Al €|3");
        assertThat(refusal(() -> Read.bytes(stray, with()))).contains("`encoding=windows-1252`");
        assertThat(Read.bytes(stray, with().encoding(Charset.forName("windows-1252")))
                        .rows())
                .isEqualTo(rows);
    }

    @Test
    void aBackslashEscapesWhereThatMendsRows() {
        Read commas = Read.text("what,x,y\nfog,1,a\nhail\\, then fog,2,b\nsun\\\\,3,a\n");
        assertThat(commas.rows()).containsExactly("fog|1|a", "hail, then fog|2|b", "sun\\|3|a");
        assertThat(commas.notes()).contains("`escapes=false`");
        assertThat(Read.text("what,x\nfog,1\n\"say \\\"hi\\\", twice\",2\nsun,3\n")
                        .rows())
                .containsExactly("fog|1", "say \"hi\", twice|2", "sun|3");
        assertThat(Read.text("path,x\nC:\\,1\nD:\\tmp\\,2\n\"E:\\\",3\n").rows())
                .containsExactly("C:\\|1", "D:\\tmp\\|2", "E:\\|3");

        String late = "what,x\n" + "fog,1\n".repeat(200_000) + "a\\,b,2\n";
        assertThat(refusal(late)).contains("line 200002", "add `escapes`");
        assertThat(Read.text(late, with().escapes(true)).table().rows()).isEqualTo(200_001);
    }

    @Test
    void saysWhatItLeftOut() {
        assertThat(Read.text("Towns\n" + CLEAN.replace("b\n15", "b\n\n15") + "Total,12,,\n")
                        .notes())
                .contains("line 1, 'Towns', above", "1 blank line, first at line 5", "line 8, 'Total 12', below");
    }

    @Test
    void keepsRowsThatOnlyLookLikeAFooter() {
        assertThat(Read.text("op,x\nsum,1\nmax,2\nsum,3\n").rows()).containsExactly("sum|1", "max|2", "sum|3");
    }

    @Test
    void tellsAHeaderFromAFirstRow() {
        assertThat(Read.text("1,2,a\n3,4,b\n").rows()).hasSize(2);
        assertThat(Read.text("x,s\ny,t\nx,t\ny,s\nx,s\n").rows()).hasSize(5);
        assertThat(Read.text("colour,size\ny,t\nx,t\ny,s\nx,s\n").columns()).startsWith("colour:");
        assertThat(Read.text("0,1,label\n0.5,2.5,a\n0.7,1.5,b\n").rows()).hasSize(2);
        assertThat(Read.text("town,2019,2020,kind\nx,5,7,a\ny,9,3,a\nx,1,1,a\n").rows())
                .hasSize(3);
        assertThat(Read.text("\"x\" \"y\"\n\"r1\" 1.5 \"a\"\n\"r2\" 2.5 \"b\"\n")
                        .columns())
                .endsWith("x:number y:category");
        assertThat(Read.text("1,2\n3,4\n", with().header(true)).rows()).containsExactly("3|4");
        assertThat(Read.text("a,b\nc,d\n", with().header(false)).rows()).hasSize(2);
        assertThat(Read.text("9,9\na,b\n1,2\n", with().skipRows(1)).rows()).containsExactly("1|2");
    }

    @Test
    void readsOneRowAsTheModelWould() {
        ReadOptions.Builder model = Read.text(CLEAN).expected();
        assertThat(Read.text("TOWN,extra,Width,weight\nLund,x,2,1\n", model).rows())
                .containsExactly("1|2|Lund");
        assertThat(Read.text("1,2,Lund", model).rows()).containsExactly("1|2|Lund");
        assertThat(Read.text(",2,", model).rows()).containsExactly("|2|");
        assertThat(refusal(() -> Read.text("weight,town\n1,Lund\n", model))).contains("needs the column 'width'");
    }

    @Test
    void readsBareLinesForAModelOfText() {
        ReadOptions.Builder model = Read.text(
                        "one two three\tx\nfour five six\ty\nseven or eight\tx\n", with().header(false))
                .expected();
        assertThat(Read.text("hello, you\nsee you, then\n", model).rows())
                .containsExactly("hello, you", "see you, then");
    }

    @Test
    void strayQuotesSwallowNoLines() {
        assertThat(Read.text("kind\ttext\na\t\"so it\nb\tgoes on\"\na\tto 5\" long\n")
                        .rows())
                .containsExactly("a|\"so it", "b|goes on\"", "a|to 5\" long");
        assertThat(Read.text("kind,text\na,\"two\nlines, \"\"x\"\"\"\nb,c\n").rows())
                .containsExactly("a|two\nlines, \"x\"", "b|c");
    }

    @Test
    void namesThePlaceAndCause() {
        assertThat(refusal("")).contains("empty");
        assertThat(refusal("a,b\n")).contains("no rows below the header");
        assertThat(refusal("a b c\n1 2 3\n4 5 6\n7 8\n9 1 2\n"))
                .contains("line 4: it has 2 cells, but the table has 3");
        assertThat(refusal(CLEAN + "1,2,x,y,z\n")).contains("line 6: it has 5 cells");
        assertThat(refusal(CLEAN + "oops\n1,2,x,y\n")).contains("line 6: it has 1 cell");
        assertThat(refusal(() -> Read.text(CLEAN + "1,2,\"x,y\n", with().quotes(true))))
                .contains("line 6: a quote is not closed");
        assertThat(refusal(() -> Read.bytes(new byte[] {'a', ',', -1, '\n'}, with().encoding(UTF_8))))
                .contains("`encoding=windows-1252`");
        assertThat(refusal(() -> Read.text(CLEAN, with().label("price")))).contains("no column 'price'");
    }

    @Test
    void refusesWhatIsPastTheLimits() throws IOException {
        assertThat(refusal("a,b\n1," + "x".repeat(Limits.CELL_CHARACTERS + 1))).contains("limit");
        assertThat(refusal(() -> Read.text("1,".repeat(Limits.COLUMNS + 1), with().delimiter(','))))
                .contains("limit");
        byte[] packed = Samples.gzip(CLEAN.repeat(50).getBytes(UTF_8));
        assertThat(refusal(() -> Read.bytes(Arrays.copyOf(packed, packed.length - 9), with())))
                .contains("cut short");
        assertThat(refusal(() -> Limits.checkUnpacked("a.gz", 1 << 20, 1 << 30)))
                .contains("limit");
    }

    /** FastCSV alone is the oracle for the cutting of plain lines, and for the hand-over at the first quote. */
    @Test
    void cutsAsFastCsvDoes(@TempDir Path folder) throws IOException {
        String[] cells = {"", "1", "22", "abcdefghi", "a b", "?", "é", "北", " x", "y\u00a0", "😀", "\"q,\r\n\"\"\""};
        String[] ends = {"\n", "\r\n", "\r"};
        Random random = new Random(1);
        for (int trial = 0; trial < 24; trial++) {
            int kinds = 1 + trial % cells.length;
            StringBuilder text = new StringBuilder();
            for (int line = 0; line < 3000; line++) {
                for (int left = random.nextInt(line == 1500 ? 16_000 : 12); left >= 0; left--) {
                    text.append(cells[random.nextInt(line < 2000 ? Math.min(kinds, 8) : kinds)]);
                    text.append(left > 0 ? "," : ends[random.nextInt(3)]);
                }
            }
            List<Row> expected = new ArrayList<>();
            CsvReader.builder()
                    .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                    .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                    .ofCsvRecord(text.toString())
                    .forEach(row -> expected.add(new Row(
                            row.getStartingLineNumber(),
                            row.getFields().stream().map(Values::strip).toList())));
            expected.removeIf(row -> row.extent() == 0);
            assertThat(rows(Files.writeString(folder.resolve("random.csv"), text)))
                    .isEqualTo(expected);
        }
    }

    private static List<Row> rows(Path file) throws IOException {
        Input input = new Input(file, with().encoding(UTF_8).build().settings);
        RowBuffer cells = new RowBuffer(input);
        List<Row> rows = new ArrayList<>();
        try (Grid.Cursor cursor = new DelimitedGrid(input, ',', DelimitedGrid.Quoting.STANDARD, 0).open(cells)) {
            while (cursor.advance()) {
                if (cells.length() > 0) {
                    rows.add(cells.toRow());
                }
            }
        }
        return rows;
    }
}
