package org.wisard4j.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.wisard4j.io.Read.with;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.wisard4j.table.Selection;
import org.wisard4j.table.Table;
import org.wisard4j.table.TableSource;

class StreamingTest {
    private static final int ROWS = 50_000;

    @TempDir
    Path folder;

    /** With every kind of line that passing over a row has to tell apart. */
    private Path untidy() throws IOException {
        StringBuilder text = new StringBuilder("x,y,kind\n");
        String[] extras = {"\n", "# c\n", "x,y,kind\n", ",,\n", "", "", "", ""};
        Random random = new Random(4);
        for (int row = 0; row < ROWS; row++) {
            text.append(extras[random.nextInt(extras.length)]);
            text.append(row % 7 == 0 ? "" : Integer.toString(row % 3 == 0 ? -row : row));
            text.append(',').append(row).append(row == 40_000 ? ",\"a\"\n" : ",b\n");
        }
        return Files.writeString(folder.resolve("untidy.csv"), text.append("Total,5,\n"));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void readingSomeRowsEqualsChoosingThemAfterwards(int threads) throws IOException {
        Path file = untidy();
        List<String> all = Read.file(file, with().threads(threads)).rows();
        assertThat(all).hasSize(ROWS);
        List<Table> batches = new ArrayList<>();
        int[] asked = {0};
        try (TableSource source = DataFiles.open(file, with().threads(threads).build())) {
            source.read(Selection.all(source.schema()), () -> asked[0]++ % 5 < 2, batches::add);
        }
        assertThat(asked[0]).isEqualTo(ROWS);
        assertThat(batches).hasSizeGreaterThan(1);
        assertThat(new Read(Table.concat(batches), 0, "").rows())
                .isEqualTo(IntStream.range(0, ROWS)
                        .filter(row -> row % 5 < 2)
                        .mapToObj(all::get)
                        .toList());
    }

    @Test
    void aSourceCanBeReadAgainAfterTheSinkFails() throws IOException {
        try (TableSource source = DataFiles.open(untidy(), with().threads(2).build())) {
            Selection all = Selection.all(source.schema());
            assertThatThrownBy(() -> source.read(all, batch -> {
                        throw new IllegalStateException("full");
                    }))
                    .hasMessage("full");
            List<Table> batches = new ArrayList<>();
            source.read(all, batches::add);
            assertThat(Table.concat(batches).rows()).isEqualTo(ROWS);
            assertThat(source.progress()).isEqualTo(1);
        }
    }

    @Test
    void readsVeryWideRows() {
        Read read = Read.text("0,1,".repeat(50_000) + "a\n" + "1,0,".repeat(50_000) + "b\n");
        assertThat(read.rows()).containsExactly("0|1|".repeat(50_000) + "a", "1|0|".repeat(50_000) + "b");
    }
}
