package org.wisard4j.io;

import java.nio.charset.Charset;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.wisard4j.io.infer.NumberText;
import org.wisard4j.io.source.Limits;
import org.wisard4j.io.source.ReadSettings;
import org.wisard4j.table.ColumnType;
import org.wisard4j.table.Layout;
import org.wisard4j.table.Segments;
import org.wisard4j.table.Shape;
import org.wisard4j.table.text.Values;

/** How to read a file. Whatever is left unset, or set to null, is found from the file itself. Immutable. */
public final class ReadOptions {
    /** Leaves everything to be found from the file. */
    public static final ReadOptions DEFAULTS = builder().build();

    final ReadSettings settings;

    private ReadOptions(ReadSettings settings) {
        this.settings = settings;
    }

    /** Starts with every option unset. */
    public static Builder builder() {
        return new Builder();
    }

    /** Collects the options. */
    public static final class Builder {
        private final ReadSettings settings = new ReadSettings();
        private final Set<String> missing = new HashSet<>();

        private Builder() {}

        /** The label column, by name or number from 1; for IDX and .npy, the file of labels; for .npz, their array. */
        public Builder label(@Nullable String label) {
            settings.label = label;
            return this;
        }

        /** A table's last column is an input like the others. */
        public Builder unlabelled(boolean none) {
            settings.unlabelled = none;
            return this;
        }

        /** The columns of the model that the rows are for, so that a file of one row is read as in training. */
        public Builder expect(@Nullable Layout layout) {
            settings.expected = layout;
            return this;
        }

        /** Receives each guess and each line left out, once, as a sentence for the user. */
        public Builder notes(Consumer<String> notes) {
            settings.notes = notes;
            return this;
        }

        /**
         * With more than one thread, the next batch is read while the last one is being used.
         *
         * @throws IllegalArgumentException if the number is below 1
         */
        public Builder threads(int threads) {
            require(threads >= 1, "the number of threads must be at least 1, not " + threads);
            settings.threads = threads;
            return this;
        }

        /** The format, where the content of the file does not show it. */
        public Builder format(@Nullable Format format) {
            settings.format = format;
            return this;
        }

        /**
         * What separates cells. A space stands for any run of spaces and tabs.
         *
         * @throws IllegalArgumentException if it is a line end or a double quote
         */
        public Builder delimiter(@Nullable Character delimiter) {
            require(
                    delimiter == null || "\r\n\"".indexOf(delimiter) < 0,
                    "the delimiter cannot be a line end or a quote");
            settings.delimiter = delimiter;
            return this;
        }

        /** Whether double quotes enclose cells, or are ordinary text. */
        public Builder quotes(@Nullable Boolean quotes) {
            settings.quotes = quotes;
            return this;
        }

        /** Whether a backslash makes text of the delimiter, quote or backslash after it. */
        public Builder escapes(@Nullable Boolean escapes) {
            settings.escapes = escapes;
            return this;
        }

        /** Whether every row below the header is data, though it may look like units, a header, totals or a note. */
        public Builder allRows(boolean all) {
            settings.allRows = all;
            return this;
        }

        /** The encoding of text. */
        public Builder encoding(@Nullable Charset encoding) {
            settings.encoding = encoding;
            return this;
        }

        /** Whether the table's first row names its columns. */
        public Builder header(@Nullable Boolean header) {
            settings.header = header;
            return this;
        }

        /**
         * A point or a comma: what the mark in 1.234 or 1,234 has to be for the number to have a fraction.
         *
         * @throws IllegalArgumentException if it is any other character
         */
        public Builder decimalMark(@Nullable Character mark) {
            require(mark == null || mark == '.' || mark == ',', "the decimal mark must be '.' or ',', not " + mark);
            settings.decimalMark = mark;
            return this;
        }

        /** Whether 01/02/2024 is in February. */
        public Builder dayFirst(@Nullable Boolean dayFirst) {
            settings.dayFirst = dayFirst;
            return this;
        }

        /**
         * How many lines stand above the table and its header.
         *
         * @throws IllegalArgumentException if the number is negative
         */
        public Builder skipRows(@Nullable Integer rows) {
            require(rows == null || rows >= 0, "the number of rows to skip cannot be negative");
            settings.skipRows = rows;
            return this;
        }

        /** The sheet of a workbook, by name or number from 1; the array of an .npz file; or the list in a JSON object. */
        public Builder sheet(@Nullable String sheet) {
            settings.sheet = sheet;
            return this;
        }

        /** The column that says which series a line belongs to, in a table with one line for each time step. */
        public Builder seriesId(@Nullable String column) {
            settings.seriesId = column;
            return this;
        }

        /**
         * Cuts a table with a line for each step, or sound, into pieces that are each one series. For a model of pieces
         * only the hop may differ from its own, or {@link #build} refuses it.
         */
        public Builder segment(@Nullable Segments pieces) {
            settings.segments = pieces;
            return this;
        }

        /** The column that puts the steps of a series in order. */
        public Builder seriesTime(@Nullable String column) {
            settings.seriesTime = column;
            return this;
        }

        /**
         * The size to which image files are scaled, with 1 channel or 3. It makes the rows of a table images too.
         *
         * @throws IllegalArgumentException if it has no pixels, too many, or another number of channels
         */
        public Builder imageShape(@Nullable Shape shape) {
            require(
                    shape == null
                            || (shape.height() > 0
                                    && shape.width() > 0
                                    && (long) shape.height() * shape.width() <= Limits.COLUMNS
                                    && (shape.channels() == 1 || shape.channels() == 3)),
                    "images must have 1 to " + Limits.COLUMNS + " pixels, and 1 or 3 channels");
            settings.imageShape = shape;
            return this;
        }

        /**
         * Reads a column, given by name or number from 1, as this type. {@link ColumnType#ID} leaves it out.
         *
         * @throws IllegalArgumentException if the type is that of images or series
         */
        public Builder type(String column, ColumnType type) {
            require(type != ColumnType.IMAGE && type != ColumnType.SERIES, "a column cannot be retyped as " + type);
            settings.types.put(column, type);
            return this;
        }

        /** One more way to write "no value", such as -999, which covers -999.0 too. A model remembers it. */
        public Builder missing(String mark) {
            NumberText number = mark.contains(",") ? NumberText.parse(mark.strip()) : null;
            boolean sure =
                    number != null && !number.isAmbiguous() && number.unit().isEmpty();
            missing.add(number != null && sure ? Values.category(number.ifPoint()) : mark);
            return this;
        }

        /** The options so far. The builder may be used further. */
        public ReadOptions build() {
            return new ReadOptions(settings.snapshot(missing));
        }

        private static void require(boolean condition, String message) {
            if (!condition) {
                throw new IllegalArgumentException(message);
            }
        }
    }
}
