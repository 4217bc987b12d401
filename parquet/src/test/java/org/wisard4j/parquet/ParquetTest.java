package org.wisard4j.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.wisard4j.WisardException;
import org.wisard4j.io.DataFiles;
import org.wisard4j.table.NumberColumn;
import org.wisard4j.table.Selection;
import org.wisard4j.table.Table;
import org.wisard4j.table.TableSource;
import org.wisard4j.table.TextColumn;

class ParquetTest {
    @TempDir
    Path folder;

    private Path write(String query, String codec) throws Exception {
        Path file = folder.resolve("made.parquet");
        try (Connection database = DriverManager.getConnection("jdbc:duckdb:");
                Statement sql = database.createStatement()) {
            sql.execute("COPY (" + query + ") TO '" + file + "' (FORMAT parquet, COMPRESSION " + codec + ")");
        }
        return file;
    }

    private static Table read(Path file) throws Exception {
        List<Table> batches = new ArrayList<>();
        try (TableSource source = DataFiles.open(file)) {
            source.read(Selection.all(source.schema()), batches::add);
        }
        return Table.concat(batches);
    }

    @Test
    void keepsTypesMissingValuesAndNestedColumns() throws Exception {
        Table table = read(write("""
                SELECT * FROM (VALUES
                  (1.234::DOUBLE, true, TIMESTAMPTZ '1970-01-02 01:00:00+01', {'w': 3}, [1, 2], 'a,"b', 7),
                  (NULL, false, NULL, {'w': 4}, [5], 'c', 9))
                t("x ""y", ok, seen, size, v, label, __index_level_0__)""", "gzip"));
        assertThat(table.schema().fields())
                .extracting(field -> field.name() + ":" + field.type())
                .containsExactly(
                        "x \"y:number",
                        "ok:boolean",
                        "seen:time",
                        "size.w:number",
                        "v.0:number",
                        "v.1:number",
                        "label:category");
        assertThat(((NumberColumn) table.column(0)).values()).containsExactly(1.234, Double.NaN);
        assertThat(((NumberColumn) table.column(2)).values()).containsExactly(86_400, Double.NaN);
        assertThat(((NumberColumn) table.column(5)).values()).containsExactly(2, Double.NaN);
        assertThat(((TextColumn) table.column(6)).values()).containsExactly("a,\"b", "c");
    }

    @Test
    void readsOnlyTheFileThatIsNamedAndKeepsItsOrder() throws Exception {
        Path odd = Files.createDirectory(folder.resolve("year=2020"));
        Files.move(write("SELECT 1.5 AS x, 'other' AS y", "snappy"), odd.resolve("it's 1.parquet"));
        Path file = Files.move(
                write("SELECT i / 2 AS x, 'a' AS y FROM range(300000) t(i)", "zstd"), odd.resolve("it's [1].parquet"));
        Table table = read(file);
        assertThat(table.schema().size()).isEqualTo(2);
        assertThat(((NumberColumn) table.column(0)).values()).hasSize(300_000).isSorted();
    }

    @Test
    void refusesAFileThatIsCutShort() throws Exception {
        Path file = write("SELECT 1 AS x, 2 AS y", "snappy");
        Files.write(file, Arrays.copyOf(Files.readAllBytes(file), 40));
        assertThatThrownBy(() -> read(file))
                .isInstanceOf(WisardException.class)
                .hasMessageContaining("made.parquet: it cannot be read as Parquet");
    }
}
