package org.wisard4j.table;

import java.math.BigDecimal;
import java.util.Arrays;
import org.wisard4j.WisardException;

/** Gives a column in memory the type that a model expects of it. */
final class Conversion {
    private Conversion() {}

    static Column convert(Table table, int position, Field wanted) {
        Column column = table.column(position);
        Field found = table.schema().field(position);
        boolean plain = wanted.shape().equals(Shape.NONE);
        if (column instanceof NumberColumn numbers && plain) {
            return wanted.type().isNumeric() ? column : toText(numbers);
        }
        if (column instanceof TextColumn text && plain) {
            return wanted.type().isNumeric() ? toNumbers(table, position, text) : column;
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

    private static TextColumn toText(NumberColumn numbers) {
        return TextColumn.of(Arrays.stream(numbers.values())
                .mapToObj(value -> Double.isNaN(value)
                        ? ""
                        : Double.isInfinite(value)
                                ? Double.toString(value)
                                : BigDecimal.valueOf(value).stripTrailingZeros().toPlainString())
                .toList());
    }

    private static NumberColumn toNumbers(Table table, int position, TextColumn text) {
        double[] values = new double[text.size()];
        for (int row = 0; row < values.length; row++) {
            try {
                values[row] = text.isMissing(row)
                        ? Double.NaN
                        : new BigDecimal(text.get(row).strip()).doubleValue();
            } catch (NumberFormatException e) {
                throw table.error(row, position, "'" + text.get(row) + "' is not a number");
            }
        }
        return new NumberColumn(values);
    }
}
