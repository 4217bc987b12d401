package org.wisard4j.io.source;

import org.jspecify.annotations.Nullable;
import org.wisard4j.table.ColumnType;
import org.wisard4j.table.Field;
import org.wisard4j.table.Layout;

/** Series and images have no names of their own, so they take the model's, and formats can be mixed. */
public final class ModelNames {
    private ModelNames() {}

    public static String series(Input input, String otherwise) {
        Field series = first(input.options, ColumnType.SERIES);
        return series == null ? otherwise : series.name();
    }

    public static String label(Input input, String otherwise) {
        Layout expected = input.options.expected;
        return expected == null || !expected.hasLabel()
                ? otherwise
                : expected.columns().field(expected.label()).name();
    }

    /** The model's first column of a type, or null. */
    public static @Nullable Field first(ReadSettings options, ColumnType type) {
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
