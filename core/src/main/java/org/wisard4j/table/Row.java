package org.wisard4j.table;

import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One row of typed values, which costs far less than a {@link Table} of one row. A {@link RowBinder} makes it. */
public final class Row {
    private final Schema schema;
    private final double[] numbers;

    /** A string for each text, and a column for each image or series. */
    private final @Nullable Object[] others;

    Row(Schema schema) {
        this.schema = schema;
        this.numbers = new double[schema.size()];
        this.others = new Object[schema.size()];
    }

    /** Refuses a value that does not suit the column, in a message with no place. */
    void set(int column, @Nullable Object given) {
        Field field = schema.field(column);
        Object value = Cells.plain(given);
        if (field.type().isNumeric()) {
            numbers[column] = Cells.number(value, field, schema.notation());
        } else if (field.type() == ColumnType.IMAGE || field.type() == ColumnType.SERIES) {
            others[column] = Cells.shaped(value, field, schema.notation());
        } else {
            others[column] = Cells.text(value, field, schema.notation());
        }
    }

    /** The value in a column of numbers, booleans or times. */
    public double number(int column) {
        return numbers[column];
    }

    /** The value in a column of categories or text. */
    public String text(int column) {
        return (String) Objects.requireNonNull(others[column]);
    }

    /** One value, of any type, as a column. */
    public Column column(int column) {
        Object other = others[column];
        if (other == null) {
            return new NumberColumn(numbers[column]);
        }
        return other instanceof String text ? new TextColumn(text) : (Column) other;
    }

    /** These columns, as a table. */
    public Table table(int... columns) {
        return new Table(
                schema.select(columns),
                Arrays.stream(columns).mapToObj(this::column).toList(),
                row -> "the row");
    }
}
