package org.wisard4j.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.wisard4j.WisardException;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.encode.Digits;
import org.wisard4j.table.Column;
import org.wisard4j.table.NumberColumn;
import org.wisard4j.table.Selection;
import org.wisard4j.table.Table;
import org.wisard4j.table.TableSource;
import org.wisard4j.table.TextColumn;
import org.wisard4j.testing.Shared;

class WpkdsTest {
    @TempDir
    Path folder;

    private static Table read(Path file) throws IOException {
        List<Table> batches = new ArrayList<>();
        try (TableSource source = DataFiles.open(file)) {
            source.read(Selection.all(source.schema()), batches::add);
        }
        return Table.concat(batches);
    }

    private Table read(String name, String content) throws IOException {
        return read(Files.writeString(folder.resolve(name), content));
    }

    private static BitMatrix bits(Table table, int width) {
        return new Digits(width, 2)
                .encode(table.selectColumns(IntStream.range(0, width).toArray()));
    }

    private static String write(BitMatrix rows, Column labels) {
        StringWriter text = new StringWriter();
        new Wpkds(text).write(rows, labels);
        return text.toString();
    }

    @ParameterizedTest
    @ValueSource(strings = {"v1-labelled", "v2-labelled", "v2-regression", "v2-unlabelled"})
    void readsAndWritesWhatWisardpkgWrote(String name) throws IOException {
        Path file = Shared.path("conformance/" + name + ".wpkds");
        List<String> lines = Files.readAllLines(file.resolveSibling(name + ".txt"));
        int width = lines.get(0).indexOf(',');
        Table table = read(file);
        BitMatrix bits = bits(table, width);
        Column labels = table.schema().size() > width ? table.column(width) : null;
        assertThat(table.rows()).isEqualTo(lines.size());
        for (int row = 0; row < table.rows(); row++) {
            String line = lines.get(row);
            for (int position = 0; position < width; position++) {
                assertThat(bits.digit(row, position)).isEqualTo(line.charAt(position) - '0');
            }
            String label = line.substring(width + 1);
            if (labels instanceof NumberColumn numbers) {
                assertThat(numbers.values()[row]).isEqualTo(Double.parseDouble(label));
            } else {
                assertThat(labels == null ? "" : ((TextColumn) labels).get(row)).isEqualTo(label);
            }
        }
        if (name.startsWith("v2")) {
            assertThat(file).hasContent(write(bits, labels));
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 7, 8, 9, 64, 65})
    void rowsOfAnyWidthComeBackAcrossBatches(int width) throws IOException {
        Random random = new Random(width);
        byte[] digits = new byte[17_000 * width];
        for (int i = 0; i < digits.length; i++) {
            digits[i] = (byte) random.nextInt(2);
        }
        BitMatrix rows = BitMatrix.ofFlat(digits, width, 2);
        assertThat(bits(read("rows.wpkds", write(rows, null)), width)).isEqualTo(rows);
    }

    @Test
    void isKnownByItsContentAndMayBePartlyLabelled() throws IOException {
        Table table = read("piped", "#BoA=.YQ==#BsA=\r\n");
        assertThat(((TextColumn) table.column(2)).values()).containsExactly("", "a");
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 3})
    void rowsThatWereSavedAgainAreReadOnce(int saves) throws IOException {
        Table table = read("again.wpkds", "C$YQ==#BoA=.Yg==#BsA=.Yw==#BsA=".repeat(saves));
        assertThat(((TextColumn) table.column(2)).values()).containsExactly("a", "b", "c");
    }

    @ParameterizedTest
    @CsvSource({
        "C$YQ==#BoA=.YQ==#Bs, 'row 2: it is damaged or cut short'",
        "C$YQ==#BoA=., 'row 2: it is damaged or cut short'",
        "C$YQ==#BoA=.YQ==#AP8=, 'row 2: it has 8 bits, but row 1 has 2'",
        "R$YQ==#BoA=, 'row 1: it is damaged'",
        "U$#BoA=U$#BoA=, 'a second data set'",
        "U$#BoA=.#BsA=U$#BoA=.#BoA=, 'a second data set'",
        "C$, 'no rows'"
    })
    void namesWhatIsWrong(String content, String message) {
        assertThatThrownBy(() -> read("bad.wpkds", content))
                .isInstanceOf(WisardException.class)
                .hasMessageContaining(message);
    }
}
