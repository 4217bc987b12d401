package org.wisard4j.python;

import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.encode.Digits;
import org.wisard4j.format.AtomicFile;
import org.wisard4j.io.DataFiles;
import org.wisard4j.io.Format;
import org.wisard4j.io.ReadOptions;
import org.wisard4j.io.Wpkds;
import org.wisard4j.table.Column;
import org.wisard4j.table.ColumnType;
import org.wisard4j.table.Layout;
import org.wisard4j.table.NumberColumn;
import org.wisard4j.table.Selection;
import org.wisard4j.table.TableSource;
import org.wisard4j.table.TextColumn;

/** A whole {@code .wpkds} file: its bits row by row, and labels or targets for all rows or for none. */
@SuppressWarnings("ArrayRecordComponent")
public record DataSetFile(byte[] bits, int width, List<String> labels, double[] targets) {
    public static DataSetFile read(String path) throws IOException {
        List<BitMatrix> parts = new ArrayList<>();
        List<String> labels = new ArrayList<>();
        DoubleStream.Builder targets = DoubleStream.builder();
        ReadOptions options = ReadOptions.builder().format(Format.WPKDS).build();
        try (TableSource source = DataFiles.open(Path.of(path), options)) {
            boolean labelled = source.defaultLabel() != Layout.NO_LABEL;
            int width = source.schema().size() - (labelled ? 1 : 0);
            int[] inputs = IntStream.range(0, width).toArray();
            // As ids, labels keep their exact spelling.
            Selection all = Selection.all(
                    labelled && source.schema().field(width).type() == ColumnType.CATEGORY
                            ? source.schema().withType(width, ColumnType.ID)
                            : source.schema());
            source.read(all, batch -> {
                parts.add(new Digits(width, 2).encode(batch.selectColumns(inputs)));
                if (labelled && batch.column(width) instanceof NumberColumn numbers) {
                    Arrays.stream(numbers.values()).forEach(targets);
                } else if (labelled) {
                    labels.addAll(((TextColumn) batch.column(width)).values());
                }
            });
            return new DataSetFile(
                    Flat.digits(BitMatrix.concat(parts)),
                    width,
                    labels,
                    targets.build().toArray());
        }
    }

    public static void write(String path, BitMatrix rows, @Nullable Column labels) throws IOException {
        AtomicFile.write(Path.of(path), bytes -> {
            Writer text = new OutputStreamWriter(bytes, StandardCharsets.UTF_8);
            new Wpkds(text).write(rows, labels);
            text.flush();
        });
    }
}
