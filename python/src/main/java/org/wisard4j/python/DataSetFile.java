package org.wisard4j.python;

import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.wisard4j.internal.file.AtomicFile;
import org.wisard4j.io.PackedRows;
import org.wisard4j.io.Wpkds;
import org.wisard4j.table.Column;
import org.wisard4j.table.NumberColumn;
import org.wisard4j.table.TextColumn;

/** A whole {@code .wpkds} file: its rows, and labels or targets for all of them or for none. */
@SuppressWarnings("ArrayRecordComponent")
public record DataSetFile(PackedRows rows, List<String> labels, double[] targets) {
    public static DataSetFile read(String path) throws IOException {
        Wpkds.Content content = Wpkds.read(Path.of(path));
        return content.labels() instanceof NumberColumn targets
                ? new DataSetFile(content.rows(), List.of(), targets.values())
                : new DataSetFile(content.rows(), ((TextColumn) content.labels()).values(), new double[0]);
    }

    public void copyRowsTo(ByteBuffer memory) {
        memory.put(0, rows.bytes(), 0, rows.bytes().limit());
    }

    public static void write(String path, PackedRows rows, @Nullable Column labels) throws IOException {
        AtomicFile.write(Path.of(path), bytes -> {
            Writer text = new OutputStreamWriter(bytes, StandardCharsets.UTF_8);
            new Wpkds(text).write(rows, labels);
            text.flush();
        });
    }
}
