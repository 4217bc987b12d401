package org.wisard4j.io.grid;

import static org.wisard4j.io.infer.TypeInference.option;

import java.time.ZoneOffset;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.wisard4j.WisardException;
import org.wisard4j.io.infer.ColumnFormat;
import org.wisard4j.io.infer.DurationText;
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
    final ColumnFormat format;

    private ColumnReader(Input input, int cell, Field field, ColumnFormat format) {
        this.input = input;
        this.cell = cell;
        this.field = field;
        this.format = format;
    }

    static ColumnReader of(Input input, int cell, Field field, ColumnFormat format) {
        if (field.type() == ColumnType.IMAGE || field.type() == ColumnType.SERIES) {
            throw input.error("the model takes " + (field.type() == ColumnType.IMAGE ? "images" : "series")
                    + ", but this is a table");
        }
        return field.type().isNumeric()
                ? new Quantities(input, cell, field, format)
                : new Texts(input, cell, field, format);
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
        private final @Nullable ZoneOffset clock;
        private double[] values = NONE;
        private String lastMark = "";
        private boolean sawBound;

        Quantities(Input input, int cell, Field field, ColumnFormat format) {
            super(input, cell, field, format);
            plainNumbers =
                    field.type() == ColumnType.NUMBER && format.notation().marksOnlyNumbers();
            pointIsDecimal = format.decimalMark() == '.';
            clock = format.notation().offsets().get(field.name());
        }

        @Override
        void reserve(int rows) {
            values = Arrays.copyOf(values, rows);
        }

        @Override
        void read(RowBuffer row, int index) {
            double value = plainNumbers ? plain(row) : Double.NaN;
            values[index] =
                    Double.isNaN(value) ? written(row) : format.notation().unlessMissing(value);
        }

        private double plain(RowBuffer row) {
            double value = NumberText.plain(row.text(), row.from(cell), row.to(cell));
            boolean sure = pointIsDecimal
                    || Double.isNaN(value)
                    || !NumberText.isAmbiguous(row.text(), row.from(cell), row.to(cell));
            return sure ? value : Double.NaN;
        }

        private double written(RowBuffer row) {
            double stored = row.stored(cell);
            if (!Double.isNaN(stored)) {
                return field.type() == ColumnType.NUMBER ? format.notation().unlessMissing(stored) : stored;
            }
            String text = row.get(cell);
            if (text.isEmpty() || format.notation().isMissing(text)) {
                return Double.NaN;
            }
            double value = switch (field.type()) {
                case BOOLEAN -> Values.truth(text);
                case TIME -> time(row, text);
                default -> number(row, text);
            };
            if (Double.isNaN(value) && !text.equals(lastMark)) {
                requireMissing(row, text);
            }
            return field.type() == ColumnType.NUMBER ? format.notation().unlessMissing(value) : value;
        }

        private void requireMissing(RowBuffer row, String text) {
            if (!Values.isMissingQuantity(text)) {
                throw error(
                        row,
                        Values.mismatch(text, field.type()) + "; correct it, or add "
                                + option("missing", Values.quote(text))
                                + (input.options.expected == null
                                        ? " or " + option("type", "'" + field.name() + "=category'")
                                        : ""));
            }
            if (!Values.isMissingMark(text)) {
                input.note(Values.quote(text) + " is read as a missing value among numbers, booleans and times");
            }
            lastMark = text;
        }

        private double number(RowBuffer row, String text) {
            double plain = plain(row);
            if (!Double.isNaN(plain)) {
                return plain;
            }
            String exact = NumberText.withoutBound(text);
            double value = quantity(row, exact);
            if (!sawBound && exact.length() < text.length() && !Double.isNaN(value)) {
                sawBound = true;
                input.note("column '" + field.name()
                        + "' has limits such as <5 or 5+, which are read as the number itself");
            }
            return value;
        }

        private double quantity(RowBuffer row, String text) {
            double seconds = format.unit().equals(DurationText.UNIT) ? DurationText.seconds(text) : Double.NaN;
            NumberText number = Double.isNaN(seconds) ? NumberText.parse(text) : null;
            boolean magnified = number != null && format.unit().equals(NumberText.MAGNITUDES) && number.magnitude() > 0;
            if (number == null
                    || !(magnified || number.unit().isEmpty() || number.unit().equals(format.unit()))) {
                return seconds;
            }
            if (number.isAmbiguous() && format.decimalMark() == '\0') {
                throw error(
                        row,
                        "the mark in " + Values.quote(text) + " could be a decimal mark or a thousands mark; "
                                + "name the decimal mark with `decimal=point` or `decimal=comma`");
            }
            double value = pointIsDecimal ? number.ifPoint() : number.ifComma();
            return magnified ? number.magnified(value) : value;
        }

        private double time(RowBuffer row, String text) {
            double iso = text.length() > 4 && text.charAt(4) == '-' ? Values.time(text, clock) : Double.NaN;
            if (!Double.isNaN(iso)) {
                return iso;
            }
            TimeText time = TimeText.parse(text);
            if (time == null) {
                return format.quantities() ? TimeText.ofNumber(number(row, text)) : Double.NaN;
            }
            if (format.dayFirst() == null && time.isAmbiguous()) {
                throw error(
                        row,
                        Values.quote(text) + " could have the day or the month first; "
                                + "add `dates=day-first` or `dates=month-first`");
            }
            return time.seconds(format.dayFirst(), clock);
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

        Texts(Input input, int cell, Field field, ColumnFormat format) {
            super(input, cell, field, format);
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
            if (format.notation().isMissing(text) || (format.quantities() && Values.isMissingMark(text))) {
                return "";
            }
            NumberText number = format.quantities() && text.indexOf(',') > 0 ? NumberText.parse(text) : null;
            return number != null && number.unit().isEmpty() && format.decimalMark() == ','
                    ? Values.category(format.notation().unlessMissing(number.ifComma()))
                    : format.notation().category(field.name(), text);
        }

        @Override
        Column take(int rows) {
            Column column = new TextColumn(rows == values.length ? values : Arrays.copyOf(values, rows));
            values = NONE;
            return column;
        }
    }
}
