package org.wisard4j.cli.print;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.wisard4j.io.output.CsvOutput;
import org.wisard4j.io.output.Json;
import org.wisard4j.io.output.Predictions;

/** Writes rows of strings, numbers and nulls as CSV or as JSON Lines. */
public final class RowWriter {
    private final Writer out;
    private final List<String> columns;
    private final boolean json;
    private @Nullable CsvOutput csv;

    public RowWriter(Writer out, List<String> columns, boolean json) {
        this.out = out;
        this.columns = columns;
        this.json = json;
    }

    public void write(List<@Nullable Object> row) {
        if (json) {
            try {
                Json.write(Predictions.toMap(columns, row), out);
                out.write('\n');
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            return;
        }
        csv().row(row);
    }

    public void finish() throws IOException {
        if (!json) {
            csv().flush();
        }
    }

    /** The header waits for the first row, so that a file that is refused at once prints nothing. */
    private CsvOutput csv() {
        if (csv == null) {
            csv = new CsvOutput(out);
            csv.row(columns);
        }
        return csv;
    }
}
