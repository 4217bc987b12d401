package org.wisard4j.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.wisard4j.WisardException;
import org.wisard4j.table.Column;
import org.wisard4j.table.ImageColumn;
import org.wisard4j.table.Layout;
import org.wisard4j.table.NumberColumn;
import org.wisard4j.table.Selection;
import org.wisard4j.table.SeriesColumn;
import org.wisard4j.table.Table;
import org.wisard4j.table.TableSource;
import org.wisard4j.table.TextColumn;
import org.wisard4j.table.text.Values;

/** All that reading a file gives, in a form that is easy to compare. With a model's layout, its inputs alone. */
record Read(Table table, int label, String notes) {
    static ReadOptions.Builder with() {
        return ReadOptions.builder();
    }

    static Read file(Path file, ReadOptions.Builder builder) {
        List<String> notes = new ArrayList<>();
        List<Table> batches = new ArrayList<>();
        ReadOptions options = builder.notes(notes::add).build();
        try (TableSource source = DataFiles.open(file, options)) {
            source.read(
                    options.settings.expected == null
                            ? Selection.all(source.schema())
                            : options.settings.expected.inputsIn(source),
                    batches::add);
            return new Read(Table.concat(batches), source.defaultLabel(), String.join("\n", notes));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static Read bytes(byte[] content, ReadOptions.Builder options) {
        try {
            Path file = Files.createTempFile("read", "");
            try {
                return file(Files.write(file, content), options);
            } finally {
                Files.delete(file);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static Read text(String content, ReadOptions.Builder options) {
        return bytes(content.getBytes(UTF_8), options);
    }

    static Read text(String content) {
        return text(content, with());
    }

    /** The message with which a reading is refused. */
    static String refusal(Runnable reading) {
        WisardException refusal = catchThrowableOfType(WisardException.class, reading::run);
        return refusal == null ? "it was not refused" : refusal.getMessage();
    }

    static String refusal(String content) {
        return refusal(() -> text(content));
    }

    /** Options that read a file for a model that was trained on this one. */
    ReadOptions.Builder expected() {
        return with().expect(new Layout(table.schema(), label));
    }

    /** Each column as name:type. */
    String columns() {
        return String.join(
                " ",
                table.schema().fields().stream()
                        .map(field -> field.name() + ":" + field.type())
                        .toList());
    }

    /** Each row, with bars between its cells. */
    List<String> rows() {
        return IntStream.range(0, table.rows())
                .mapToObj(row -> String.join(
                        "|",
                        IntStream.range(0, table.schema().size())
                                .mapToObj(column -> cell(table.column(column), row))
                                .toList()))
                .toList();
    }

    private static String cell(Column column, int row) {
        if (column instanceof ImageColumn images) {
            byte[] pixels = images.select(new int[] {row}).pixels();
            return Arrays.toString(
                    IntStream.range(0, pixels.length).map(i -> pixels[i] & 0xff).toArray());
        }
        if (column instanceof SeriesColumn series) {
            return Arrays.deepToString(series.get(row));
        }
        return column instanceof NumberColumn numbers
                ? Values.category(numbers.values()[row])
                : ((TextColumn) column).get(row);
    }
}
