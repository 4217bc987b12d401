package org.wisard4j.table;

import java.lang.reflect.Method;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.wisard4j.WisardException;
import org.wisard4j.table.text.Values;

/**
 * Makes a table of Java objects. The class of a column's values gives its type: a number, a boolean, a time for those
 * of {@code java.time} and JDBC, an id for a UUID, and else a category. Strings are numbers if all of them are, and free
 * text if they are varied phrases. Null, NaN and an empty {@code Optional} are missing values.
 */
public final class Tables {
    /** Shorter strings, such as names and places, say more as a whole than word by word. */
    private static final int WORDS_OF_FREE_TEXT = 3;

    private Tables() {}

    /**
     * A table of records, or of maps from names to values. A column that only some rows have is missing in the others.
     *
     * @throws WisardException if there are no rows, one is neither a record nor a map, or a value is a list
     */
    public static Table of(Iterable<?> rows) {
        return of(rows, Map.of());
    }

    /**
     * The same with the types of some columns given. One of type {@link ColumnType#ID} is left out of a model.
     *
     * @throws WisardException if one of those is no column, or has a value of another type
     */
    public static Table of(Iterable<?> rows, Map<String, ColumnType> types) {
        Map<String, List<@Nullable Object>> columns = new LinkedHashMap<>();
        int count = 0;
        for (Object row : rows) {
            if (row instanceof Record) {
                for (Method accessor : Components.accessors(row.getClass())) {
                    padded(columns, accessor.getName(), count).add(Cells.plain(Components.read(accessor, row)));
                }
            } else if (row instanceof Map<?, ?> map) {
                // The order of most maps' keys means nothing, and that of Map.of changes from run to run.
                List<Map.Entry<?, ?>> entries = new ArrayList<>(map.entrySet());
                if (!(map instanceof LinkedHashMap)) {
                    entries.sort(Comparator.comparing(entry -> String.valueOf(entry.getKey())));
                }
                for (Map.Entry<?, ?> entry : entries) {
                    padded(columns, String.valueOf(entry.getKey()), count).add(Cells.plain(entry.getValue()));
                }
            } else {
                throw new WisardException("row " + (count + 1) + " is neither a record nor a map");
            }
            count++;
        }
        for (String name : columns.keySet()) {
            padded(columns, name, count);
        }
        return ofColumns(columns, types);
    }

    /** A column's values, with a missing one for each of the first {@code rows} rows that had none. */
    private static List<@Nullable Object> padded(Map<String, List<@Nullable Object>> columns, String name, int rows) {
        List<@Nullable Object> values = columns.computeIfAbsent(name, unused -> new ArrayList<>());
        while (values.size() < rows) {
            values.add(null);
        }
        return values;
    }

    static Table ofColumns(Map<String, List<@Nullable Object>> columns, Map<String, ColumnType> types) {
        if (columns.values().stream().allMatch(List::isEmpty)) {
            throw new WisardException("there are no rows");
        }
        List<Field> fields = new ArrayList<>();
        Map<String, ZoneOffset> offsets = new HashMap<>();
        columns.forEach((name, values) -> {
            List<Object> present = values.stream().filter(Objects::nonNull).toList();
            fields.add(new Field(name, typeOf(present)));
            Set<ZoneOffset> found = present.stream()
                    .map(Cells::offsetOf)
                    .filter(Objects::nonNull)
                    .collect(Collectors.toSet());
            if (found.size() == 1) {
                offsets.put(name, found.iterator().next());
            }
        });
        Schema schema = new Schema(fields, true, Notation.PLAIN.withOffsets(offsets));
        for (Map.Entry<String, ColumnType> given : types.entrySet()) {
            if (given.getValue() == ColumnType.IMAGE || given.getValue() == ColumnType.SERIES) {
                throw new IllegalArgumentException("a column of images or series needs a shape; use Table.builder()");
            }
            schema = schema.withType(schema.find(given.getKey()), given.getValue());
        }
        List<Column> built = new ArrayList<>();
        for (List<@Nullable Object> values : columns.values()) {
            built.add(column(values, schema.field(built.size()), schema.notation()));
        }
        return new Table(schema, built);
    }

    private static ColumnType typeOf(List<Object> present) {
        if (!present.isEmpty() && present.stream().allMatch(String.class::isInstance)) {
            return typeOfStrings(present.stream()
                    .map(value -> Values.strip((String) value))
                    .filter(text -> !Values.isMissingMark(text))
                    .toList());
        }
        Set<ColumnType> found = EnumSet.noneOf(ColumnType.class);
        present.stream()
                .filter(value -> !(value instanceof String text && Values.isMissingMark(text)))
                .forEach(value -> found.add(Cells.typeOf(value)));
        // A stray string among numbers is then an error that names its row, unless it spells a number.
        if (found.size() > 1) {
            found.remove(ColumnType.CATEGORY);
        }
        return found.isEmpty() ? ColumnType.CATEGORY : found.iterator().next();
    }

    private static ColumnType typeOfStrings(List<String> texts) {
        if (texts.isEmpty()) {
            return ColumnType.CATEGORY;
        }
        if (texts.stream().allMatch(text -> !Double.isNaN(Values.number(text)) && !Values.isCode(text))) {
            return ColumnType.NUMBER;
        }
        long spaces = texts.stream()
                .flatMapToInt(String::chars)
                .filter(Character::isWhitespace)
                .count();
        boolean phrases = spaces >= (WORDS_OF_FREE_TEXT - 1L) * texts.size();
        return phrases && 2 * texts.stream().distinct().count() > texts.size() ? ColumnType.TEXT : ColumnType.CATEGORY;
    }

    private static Column column(List<@Nullable Object> values, Field field, Notation notation) {
        boolean numeric = field.type().isNumeric();
        double[] numbers = new double[numeric ? values.size() : 0];
        String[] texts = new String[numeric ? 0 : values.size()];
        for (int row = 0; row < values.size(); row++) {
            try {
                if (numeric) {
                    numbers[row] = Cells.number(values.get(row), field, notation);
                } else {
                    texts[row] = Cells.text(values.get(row), field, notation);
                }
            } catch (WisardException e) {
                throw new WisardException("row " + (row + 1) + ", column '" + field.name() + "': " + e.getMessage(), e);
            }
        }
        return numeric ? new NumberColumn(numbers) : new TextColumn(texts);
    }
}
