package org.wisard4j.table;

import java.util.HashMap;
import java.util.Map;
import org.wisard4j.WisardException;
import org.wisard4j.table.text.Values;

/** Gives a column in memory the type that a model expects of it. */
final class Conversion {
    private Conversion() {}

    static Column convert(Table table, int position, Field wanted, Notation notation) {
        Field found = table.schema().field(position);
        // A boolean or a time has been read already, so its 0 is no mark; and an id is copied as it is.
        boolean marked =
                found.type() != ColumnType.BOOLEAN && found.type() != ColumnType.TIME && wanted.type() != ColumnType.ID;
        Column column = marked ? notation.withGaps(table.column(position)) : table.column(position);
        boolean plain = wanted.shape().equals(Shape.NONE);
        if (column instanceof NumberColumn numbers && plain) {
            return wanted.type().isNumeric() ? column : toText(numbers, found.type());
        }
        if (column instanceof TextColumn text && plain) {
            if (wanted.type().isNumeric()) {
                return toNumbers(table, position, text, wanted, notation);
            }
            return wanted.type() == ColumnType.CATEGORY ? toCategories(text, wanted.name(), notation) : column;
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

    private static TextColumn toCategories(TextColumn text, String name, Notation notation) {
        Map<String, String> known = new HashMap<>();
        String[] categories = new String[text.size()];
        for (int row = 0; row < categories.length; row++) {
            categories[row] = known.computeIfAbsent(text.get(row), cell -> notation.category(name, cell));
        }
        return new TextColumn(categories);
    }

    private static NumberColumn toNumbers(Table table, int position, TextColumn text, Field wanted, Notation notation) {
        double[] values = new double[text.size()];
        for (int row = 0; row < values.length; row++) {
            try {
                values[row] = number(text.get(row), wanted, notation);
            } catch (WisardException e) {
                throw table.error(row, position, String.valueOf(e.getMessage()));
            }
        }
        return new NumberColumn(values);
    }

    /** Reads a cell of numbers, booleans or times, or refuses it in a message with no place. */
    static double number(String text, Field wanted, Notation notation) {
        ColumnType type = wanted.type();
        String cell = notation.isMissing(text) ? "" : Values.strip(text);
        double value = switch (type) {
            case BOOLEAN -> Values.truth(cell);
            case TIME -> Values.time(cell, notation.offsets().get(wanted.name()));
            default -> Values.number(cell);
        };
        if (Double.isNaN(value) && !Values.isMissingQuantity(cell)) {
            throw new WisardException(
                    Values.mismatch(cell, type) + (type == ColumnType.TIME ? " in the form 2024-01-31T10:20" : ""));
        }
        return value;
    }
}
