package org.wisard4j.table;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Categories, labels, ids or free text; the empty string is a missing value, and so is null. */
public final class TextColumn implements Column {
    private static final int BYTES_PER_STRING = 48;

    private final String[] values;

    /** Copies the values. */
    public TextColumn(@Nullable String... values) {
        this.values = new String[values.length];
        Arrays.setAll(this.values, row -> Objects.requireNonNullElse(values[row], ""));
    }

    /** A column of a copy of these values. */
    public static TextColumn of(List<String> values) {
        return new TextColumn(values.toArray(new String[0]));
    }

    /** One row's value. */
    public String get(int row) {
        return values[row];
    }

    /** All values, in order. */
    public List<String> values() {
        return Collections.unmodifiableList(Arrays.asList(values));
    }

    @Override
    public int size() {
        return values.length;
    }

    @Override
    public boolean isMissing(int row) {
        return values[row].isEmpty();
    }

    @Override
    public TextColumn select(int[] rows) {
        String[] selected = new String[rows.length];
        Arrays.setAll(selected, i -> values[rows[i]]);
        return new TextColumn(selected);
    }

    @Override
    public TextColumn append(List<Column> others) {
        List<String> all = new ArrayList<>(Arrays.asList(values));
        others.forEach(other -> all.addAll(Arrays.asList(((TextColumn) other).values)));
        return of(all);
    }

    @Override
    public long sizeInBytes() {
        long bytes = 0;
        for (String value : values) {
            bytes += BYTES_PER_STRING + value.length();
        }
        return bytes;
    }
}
