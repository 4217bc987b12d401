package org.wisard4j.table;

import java.util.Locale;
import java.util.stream.IntStream;

/** Leaves out the rows that have no label, which can be neither learned nor judged. */
public final class LabelledRows {
    private LabelledRows() {}

    /** The rows whose last column, the label or the number to predict, is not missing. */
    public static Table withLabel(Table rows) {
        Column labels = rows.column(rows.schema().size() - 1);
        int count = 0;
        while (count < rows.rows() && !labels.isMissing(count)) {
            count++;
        }
        return count == rows.rows()
                ? rows
                : rows.selectRows(IntStream.range(0, rows.rows())
                        .filter(row -> !labels.isMissing(row))
                        .toArray());
    }

    /** Tells a source's user how many rows were left out, if any. */
    public static void noteLeftOut(TableSource source, long rows) {
        if (rows > 0) {
            source.note(String.format(Locale.ROOT, "left out %,d %s with no label", rows, rows == 1 ? "row" : "rows"));
        }
    }
}
