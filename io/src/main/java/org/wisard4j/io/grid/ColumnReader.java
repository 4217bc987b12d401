package org.wisard4j.io.grid;

import java.util.Arrays;
import org.wisard4j.WisardException;
import org.wisard4j.io.infer.ColumnFormat;
import org.wisard4j.io.infer.NumberText;
import org.wisard4j.io.infer.TimeText;
import org.wisard4j.io.source.Input;
import org.wisard4j.table.Column;
import org.wisard4j.table.ColumnType;
import org.wisard4j.table.Field;
import org.wisard4j.table.NumberColumn;
import org.wisard4j.table.TextColumn;
import org.wisard4j.table.text.Values;

/** Parses one cell of each row into a column of a batch. */
abstract sealed class ColumnReader {
    final Input input;
    final int cell;
    final Field field;
    final ColumnFormat style;

    private ColumnReader(Input input, int cell, Field field, ColumnFormat style) {
        this.input = input;
        this.cell = cell;
        this.field = field;
        this.style = style;
    }

    static ColumnReader of(Input input, int cell, Field field, ColumnFormat style) {
        if (field.type() == ColumnType.IMAGE || field.type() == ColumnType.SERIES) {
            throw input.error("the model takes " + (field.type() == ColumnType.IMAGE ? "images" : "series")
                    + ", but this is a table");
        }
        return field.type().isNumeric()
                ? new Quantities(input, cell, field, style)
                : new Texts(input, cell, field, style);
    }

    /** Makes room for this many rows in the current batch. */
    abstract void reserve(int rows);

    abstract void read(RowBuffer row, int index);

    /** Ends the batch. */
    abstract Column take(int rows);

    final WisardException error(RowBuffer row, String cause) {
        return new WisardException(input.name + ", line " + row.line() + ", column '" + field.name() + "': " + cause);
    }

    private static final class Quantities extends ColumnReader {
        private static final double[] NONE = {};

        private final boolean plainNumbers;
        private final boolean pointIsDecimal;
        private double[] values = NONE;

        Quantities(Input input, int cell, Field field, ColumnFormat style) {
            super(input, cell, field, style);
            plainNumbers = field.type() == ColumnType.NUMBER && style.notation().marksOnlyNumbers();
            pointIsDecimal = style.decimalMark() == '.';
        }

        @Override
        void reserve(int rows) {
            values = Arrays.copyOf(values, rows);
        }

        @Override
        void read(RowBuffer row, int index) {
            double value = plainNumbers ? plain(row) : Double.NaN;
            values[index] =
                    Double.isNaN(value) ? written(row) : style.notation().unlessMissing(value);
        }

        private double plain(RowBuffer row) {
            double value = NumberText.plain(row.text(), row.from(cell), row.to(cell));
            boolean sure = pointIsDecimal
                    || Double.isNaN(value)
                    || !NumberText.isDoubtful(row.text(), row.from(cell), row.to(cell));
            return sure ? value : Double.NaN;
        }

        private double written(RowBuffer row) {
            String text = row.get(cell);
            if (text.isEmpty() || style.notation().isMissing(text)) {
                return Double.NaN;
            }
            double value = switch (field.type()) {
                case BOOLEAN -> Values.truth(text);
                case TIME -> time(row, text);
                default -> number(row, text);
            };
            if (Double.isNaN(value) && !Values.isMissingQuantity(text)) {
                throw error(
                        row,
                        Values.mismatch(text, field.type()) + "; correct it, or add --missing " + Values.quote(text)
                                + (input.options.expected == null ? " or --type '" + field.name() + "=category'" : ""));
            }
            return field.type() == ColumnType.NUMBER ? style.notation().unlessMissing(value) : value;
        }

        private double number(RowBuffer row, String text) {
            double plain = plain(row);
            NumberText number = Double.isNaN(plain) ? NumberText.parse(text) : null;
            if (number == null || !(number.unit().isEmpty() || number.unit().equals(style.unit()))) {
                return plain;
            }
            if (number.isDoubtful() && style.decimalMark() == '\0') {
                throw error(
                        row,
                        "the mark in " + Values.quote(text) + " could be a decimal mark or a thousands mark; "
                                + "name the decimal mark with --decimal point or --decimal comma");
            }
            return pointIsDecimal ? number.ifPoint() : number.ifComma();
        }

        private double time(RowBuffer row, String text) {
            TimeText time = TimeText.parse(text);
            if (time == null) {
                return style.quantities() ? TimeText.ofNumber(number(row, text)) : Double.NaN;
            }
            Boolean dayFirst = style.dayFirst();
            if (dayFirst != null) {
                return dayFirst ? time.ifDayFirst() : time.ifMonthFirst();
            }
            if (time.isDoubtful()) {
                throw error(
                        row,
                        Values.quote(text) + " could have the day or the month first; "
                                + "add --dates day-first or --dates month-first");
            }
            return Double.isNaN(time.ifDayFirst()) ? time.ifMonthFirst() : time.ifDayFirst();
        }

        @Override
        Column take(int rows) {
            Column column = new NumberColumn(rows == values.length ? values : Arrays.copyOf(values, rows));
            values = NONE;
            return column;
        }
    }

    private static final class Texts extends ColumnReader {
        private static final String[] NONE = {};
        private static final int FEWEST_SLOTS = 16;
        private static final int MOST_SLOTS = 4096;

        /** Categories repeat, so each spelling is kept with its meaning: at 2i and 2i + 1, by its hash. */
        private String[] recent = new String[2 * FEWEST_SLOTS];

        private int misses;
        private String[] values = NONE;

        Texts(Input input, int cell, Field field, ColumnFormat style) {
            super(input, cell, field, style);
        }

        @Override
        void reserve(int rows) {
            values = Arrays.copyOf(values, rows);
        }

        @Override
        void read(RowBuffer row, int index) {
            values[index] = field.type() == ColumnType.CATEGORY ? category(row) : row.get(cell);
        }

        private String category(RowBuffer row) {
            char[] text = row.text();
            int hash = 0;
            for (int at = row.from(cell), end = row.to(cell); at < end; at++) {
                hash = 31 * hash + text[at];
            }
            int slot = 2 * hash & (recent.length - 1);
            String spelling = recent[slot];
            return spelling != null && row.is(cell, spelling) ? recent[slot + 1] : learn(row, hash);
        }

        private String learn(RowBuffer row, int hash) {
            if (++misses > recent.length / 2 && recent.length < 2 * MOST_SLOTS) {
                recent = new String[4 * recent.length];
                misses = 0;
            }
            int slot = 2 * hash & (recent.length - 1);
            recent[slot] = row.get(cell);
            recent[slot + 1] = meaning(recent[slot]);
            return recent[slot + 1];
        }

        private String meaning(String text) {
            if (style.notation().isMissing(text) || (style.quantities() && Values.isMissingMark(text))) {
                return "";
            }
            NumberText number = style.quantities() && text.indexOf(',') > 0 ? NumberText.parse(text) : null;
            return number != null && number.unit().isEmpty() && style.decimalMark() == ','
                    ? Values.category(style.notation().unlessMissing(number.ifComma()))
                    : Values.category(text);
        }

        @Override
        Column take(int rows) {
            Column column = new TextColumn(rows == values.length ? values : Arrays.copyOf(values, rows));
            values = NONE;
            return column;
        }
    }
}
