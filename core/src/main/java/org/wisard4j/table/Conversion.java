package org.wisard4j.table;

import java.util.HashMap;
import java.util.Map;
import org.wisard4j.WisardException;

/** Gives a column in memory the type that a model expects of it. */
final class Conversion {
    private Conversion() {}

    static Column convert(Table table, int position, Field wanted) {
        Column column = table.column(position);
        Field found = table.schema().field(position);
        boolean plain = wanted.shape().equals(Shape.NONE);
        if (column instanceof NumberColumn numbers && plain) {
            return wanted.type().isNumeric() ? column : toText(numbers, found.type());
        }
        if (column instanceof TextColumn text && plain) {
            if (wanted.type().isNumeric()) {
                return toNumbers(table, position, text, wanted.type());
            }
            return wanted.type() == ColumnType.CATEGORY ? toCategories(text) : column;
        }
        if (found.type() != wanted.type() || !found.shape().equals(wanted.shape())) {
            throw new WisardException("column '" + found.name() + "' holds " + describe(found)
                    + " values, but the model takes " + describe(wanted) + " values");
        }
        return column;
    }

    private static String describe(Field field) {
        return (field.shape().equals(Shape.NONE) ? "" : field.shape() + " ") + field.type();
    }

    private static TextColumn toText(NumberColumn numbers, ColumnType type) {
        Map<Double, String> known = new HashMap<>();
        double[] values = numbers.values();
        String[] text = new String[values.length];
        for (int row = 0; row < text.length; row++) {
            text[row] = type == ColumnType.BOOLEAN && !numbers.isMissing(row)
                    ? String.valueOf(values[row] != 0)
                    : known.computeIfAbsent(values[row], Values::category);
        }
        return new TextColumn(text);
    }

    private static TextColumn toCategories(TextColumn text) {
        Map<String, String> known = new HashMap<>();
        String[] categories = new String[text.size()];
        for (int row = 0; row < categories.length; row++) {
            categories[row] = known.computeIfAbsent(text.get(row), Values::category);
        }
        return new TextColumn(categories);
    }

    private static NumberColumn toNumbers(Table table, int position, TextColumn text, ColumnType type) {
        double[] values = new double[text.size()];
        for (int row = 0; row < values.length; row++) {
            String cell = Values.strip(text.get(row));
            values[row] = switch (type) {
                case BOOLEAN -> Values.truth(cell);
                case TIME -> Values.time(cell);
                default -> Values.number(cell);
            };
            if (Double.isNaN(values[row]) && !Values.isMissingQuantity(cell)) {
                throw table.error(row, position, Values.mismatch(cell, type));
            }
        }
        return new NumberColumn(values);
    }
}
