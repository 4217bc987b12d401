package org.wisard4j.table;

import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.wisard4j.WisardException;
import org.wisard4j.table.text.NameIndex;

/**
 * Finds a model's columns among a row's values: by name, in any letter case and spacing, or else in order. Any number
 * of threads may use one.
 */
public final class RowBinder {
    private final Schema all;
    private final Schema wanted;

    /** Where among all columns each wanted one is. */
    private final int[] positions;

    private final NameIndex wantedNames;
    private final NameIndex allNames;

    /** For each class of records, the accessor of each wanted column. */
    private final Map<Class<?>, Method[]> records = new ConcurrentHashMap<>();

    /** For the layout's inputs, and then its label if the rows are {@code labelled} and it has one. */
    public RowBinder(Layout layout, boolean labelled) {
        IntStream inputs = IntStream.of(layout.inputPositions());
        this.positions = (labelled && layout.hasLabel()
                        ? IntStream.concat(inputs, IntStream.of(layout.label()))
                        : inputs)
                .toArray();
        this.all = new Schema(layout.columns().fields(), false);
        this.wanted = layout.columns().select(positions);
        this.wantedNames = new NameIndex(wanted);
        this.allNames = new NameIndex(all);
    }

    /** The columns that a row is to have. */
    public Schema schema() {
        return wanted;
    }

    /**
     * The position in the {@link #schema} of the column with this name, or -1.
     *
     * @throws WisardException if several have it
     */
    public int positionOf(String name) {
        return wantedNames.positionOf(name);
    }

    /**
     * A map's values. A column that it lacks is a missing value, but only if each of its keys names some column, so that
     * a misspelt key is never passed over.
     *
     * @throws WisardException if it lacks a column otherwise, or a value does not suit its column
     */
    public Row bind(Map<String, ?> values) {
        Row row = new Row(wanted);
        for (int column = 0; column < positions.length; column++) {
            String name = wanted.field(column).name();
            Object value = values.get(name);
            if (value == null && !values.containsKey(name)) {
                return bindLoosely(values, row);
            }
            set(row, column, value);
        }
        return row;
    }

    private Row bindLoosely(Map<String, ?> values, Row row) {
        boolean[] found = new boolean[positions.length];
        List<String> unknown = new ArrayList<>();
        values.forEach((key, value) -> {
            int column = positionOf(key);
            if (column < 0) {
                unknown.add(key);
            } else if (found[column]) {
                throw error(column, "the row has this column twice");
            } else {
                found[column] = true;
                set(row, column, value);
            }
        });
        for (int column = 0; column < found.length; column++) {
            if (!found[column]) {
                for (String key : unknown) {
                    if (allNames.positionOf(key) < 0) {
                        throw error(
                                column,
                                "the row lacks it, and has '" + key + "', which is no column; rename that, or give"
                                        + " null or Optional.empty() for a missing value");
                    }
                }
                set(row, column, null);
            }
        }
        return row;
    }

    /**
     * A record's components. Only a name's letters and digits need match, so {@code hoursPerWeek} is {@code
     * hours-per-week}.
     *
     * @throws WisardException if it lacks a column, or a value does not suit its column
     */
    public Row bind(Record values) {
        Method[] accessors = records.get(values.getClass());
        if (accessors == null) {
            accessors = records.computeIfAbsent(values.getClass(), this::accessorsOf);
        }
        Row row = new Row(wanted);
        for (int column = 0; column < accessors.length; column++) {
            set(row, column, Components.read(accessors[column], values));
        }
        return row;
    }

    private Method[] accessorsOf(Class<?> type) {
        List<Method> accessors = Components.accessors(type);
        NameIndex names = new NameIndex(new Schema(
                accessors.stream()
                        .map(accessor -> new Field(accessor.getName(), ColumnType.ID))
                        .toList(),
                true));
        Method[] found = new Method[positions.length];
        for (int column = 0; column < found.length; column++) {
            String name = wanted.field(column).name();
            int at = names.positionOf(name);
            at = at >= 0 ? at : names.positionOf(name.replaceAll("[^\\p{L}\\p{N}]", ""));
            if (at < 0) {
                throw error(column, "the record " + type.getSimpleName() + " has no component of this name");
            }
            found[column] = accessors.get(at);
        }
        return found;
    }

    /**
     * Numbers in the order of the {@link #schema}.
     *
     * @throws WisardException if there is not one for each column
     */
    public Row bind(double[] values) {
        return bindFirst(values, positions.length);
    }

    /**
     * The same with the last column, which is the label, given apart.
     *
     * @throws WisardException if there is not one number for each other column, or the label does not suit its own
     */
    public Row bind(double[] values, Object last) {
        Row row = bindFirst(values, positions.length - 1);
        set(row, values.length, last);
        return row;
    }

    private Row bindFirst(double[] values, int count) {
        if (values.length != count) {
            throw new WisardException("the row has " + values.length + " values, but the model takes " + count);
        }
        Row row = new Row(wanted);
        for (int column = 0; column < count; column++) {
            set(row, column, values[column]);
        }
        return row;
    }

    private void set(Row row, int column, @Nullable Object value) {
        try {
            row.set(column, value);
        } catch (WisardException e) {
            throw error(column, Objects.toString(e.getMessage()));
        }
    }

    private WisardException error(int column, String cause) {
        return new WisardException("column '" + wanted.field(column).name() + "': " + cause);
    }

    /**
     * The table that a pipeline reads without matching names again. It has every column of the layout: these, which are
     * those of the {@link #schema}, and blanks for the others.
     */
    public Table table(List<? extends Column> columns) {
        return table(columns, row -> "row " + (row + 1));
    }

    /** The same with what its errors are to call each row. */
    public Table table(List<? extends Column> columns, IntFunction<String> places) {
        Column blank = new TextColumn(new String[columns.get(0).size()]);
        List<Column> wide = new ArrayList<>(Collections.nCopies(all.size(), blank));
        for (int column = 0; column < positions.length; column++) {
            wide.set(positions[column], columns.get(column));
        }
        return new Table(all, wide, places);
    }
}
