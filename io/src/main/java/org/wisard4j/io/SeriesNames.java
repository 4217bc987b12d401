package org.wisard4j.io;

import org.jspecify.annotations.Nullable;
import org.wisard4j.table.ColumnType;
import org.wisard4j.table.Field;
import org.wisard4j.table.Layout;

/** A source of series takes its column names from the model, so that .ts files and tables of steps can be mixed. */
final class SeriesNames {
    private SeriesNames() {}

    static String series(Input input, String otherwise) {
        Field series = expected(input.options, ColumnType.SERIES);
        return series == null ? otherwise : series.name();
    }

    static String label(Input input) {
        Layout expected = input.options.expected;
        return expected == null || !expected.hasLabel()
                ? "label"
                : expected.columns().field(expected.label()).name();
    }

    /** The model's first column of a type, or null. */
    static @Nullable Field expected(ReadOptions options, ColumnType type) {
        if (options.expected != null) {
            for (Field field : options.expected.columns().fields()) {
                if (field.type() == type) {
                    return field;
                }
            }
        }
        return null;
    }
}
