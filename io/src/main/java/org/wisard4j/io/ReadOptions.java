package org.wisard4j.io;

import java.nio.charset.Charset;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.wisard4j.io.infer.NumberText;
import org.wisard4j.io.source.Limits;
import org.wisard4j.table.ColumnType;
import org.wisard4j.table.Layout;
import org.wisard4j.table.Notation;
import org.wisard4j.table.Shape;
import org.wisard4j.table.text.Values;

/** How to read a file. Whatever is left unset, or set to null, is found from the file itself. Immutable. */
public final class ReadOptions {
    public static final ReadOptions DEFAULTS = builder().build();

    public final @Nullable String label;
    public final boolean unlabelled;
    public final @Nullable Layout expected;
    public final Consumer<String> notes;
    public final int threads;
    final @Nullable Format format;
    public final @Nullable Character delimiter;
    public final @Nullable Boolean quotes;
    public final @Nullable Charset encoding;
    public final @Nullable Boolean header;
    public final @Nullable Character decimalMark;
    public final @Nullable Boolean dayFirst;
    public final @Nullable Integer skipRows;
    public final @Nullable String sheet;
    public final @Nullable String seriesId;
    public final @Nullable String seriesTime;
    public final @Nullable Shape imageShape;
    public final Map<String, ColumnType> types;

    /** What the options say, and then what the model remembers. */
    public final Notation notation;

    private ReadOptions(Builder builder) {
        label = builder.label;
        unlabelled = builder.unlabelled;
        expected = builder.expected;
        notes = builder.notes;
        threads = builder.threads;
        format = builder.format;
        delimiter = builder.delimiter;
        quotes = builder.quotes;
        encoding = builder.encoding;
        header = builder.header;
        decimalMark = builder.decimalMark;
        dayFirst = builder.dayFirst;
        skipRows = builder.skipRows;
        sheet = builder.sheet;
        seriesId = builder.seriesId;
        seriesTime = builder.seriesTime;
        imageShape = builder.imageShape;
        types = new LinkedHashMap<>(builder.types);
        notation = new Notation(builder.missing, decimalMark, dayFirst, Map.of())
                .or(expected == null ? Notation.PLAIN : expected.columns().notation());
    }

    public static Builder builder() {
        return new Builder();
    }

    /** Collects the options. */
    public static final class Builder {
        private @Nullable String label;
        private boolean unlabelled;
        private @Nullable Layout expected;
        private Consumer<String> notes = note -> {};
        private int threads = Runtime.getRuntime().availableProcessors();
        private @Nullable Format format;
        private @Nullable Character delimiter;
        private @Nullable Boolean quotes;
        private @Nullable Charset encoding;
        private @Nullable Boolean header;
        private @Nullable Character decimalMark;
        private @Nullable Boolean dayFirst;
        private @Nullable Integer skipRows;
        private @Nullable String sheet;
        private @Nullable String seriesId;
        private @Nullable String seriesTime;
        private @Nullable Shape imageShape;
        private final Map<String, ColumnType> types = new LinkedHashMap<>();
        private final Set<String> missing = new HashSet<>();

        private Builder() {}

        /** The label column, by name or number from 1; for IDX and .npy, the file of labels; for .npz, their array. */
        public Builder label(@Nullable String label) {
            this.label = label;
            return this;
        }

        /** A table's last column is an input like the others. */
        public Builder unlabelled(boolean none) {
            unlabelled = none;
            return this;
        }

        /** The columns of the model that the rows are for, so that a file of one row is read as in training. */
        public Builder expect(@Nullable Layout layout) {
            expected = layout;
            return this;
        }

        /** Receives each guess and each line left out, once, as a sentence for the user. */
        public Builder notes(Consumer<String> notes) {
            this.notes = notes;
            return this;
        }

        /** With more than one thread, the next batch is read while the last one is being used. */
        public Builder threads(int threads) {
            require(threads >= 1, "the number of threads must be at least 1, not " + threads);
            this.threads = threads;
            return this;
        }

        public Builder format(@Nullable Format format) {
            this.format = format;
            return this;
        }

        /** What separates cells. A space stands for any run of spaces and tabs. */
        public Builder delimiter(@Nullable Character delimiter) {
            require(
                    delimiter == null || "\r\n\"".indexOf(delimiter) < 0,
                    "the delimiter cannot be a line end or a quote");
            this.delimiter = delimiter;
            return this;
        }

        /** Whether double quotes enclose cells, or are ordinary text. */
        public Builder quotes(@Nullable Boolean quotes) {
            this.quotes = quotes;
            return this;
        }

        public Builder encoding(@Nullable Charset encoding) {
            this.encoding = encoding;
            return this;
        }

        /** Whether the table's first row names its columns. */
        public Builder header(@Nullable Boolean header) {
            this.header = header;
            return this;
        }

        /** A point or a comma: what the mark in 1.234 or 1,234 has to be for the number to have a fraction. */
        public Builder decimalMark(@Nullable Character mark) {
            require(mark == null || mark == '.' || mark == ',', "the decimal mark must be '.' or ',', not " + mark);
            decimalMark = mark;
            return this;
        }

        /** Whether 01/02/2024 is in February. */
        public Builder dayFirst(@Nullable Boolean dayFirst) {
            this.dayFirst = dayFirst;
            return this;
        }

        /** How many lines stand above the table and its header. */
        public Builder skipRows(@Nullable Integer rows) {
            require(rows == null || rows >= 0, "the number of rows to skip cannot be negative");
            skipRows = rows;
            return this;
        }

        /** The sheet of a workbook, by name or number from 1, or the array of an .npz file. */
        public Builder sheet(@Nullable String sheet) {
            this.sheet = sheet;
            return this;
        }

        /** The column that says which series a line belongs to, in a table with one line for each time step. */
        public Builder seriesId(@Nullable String column) {
            seriesId = column;
            return this;
        }

        /** The column that puts the steps of a series in order. */
        public Builder seriesTime(@Nullable String column) {
            seriesTime = column;
            return this;
        }

        /** The size to which image files are scaled, with 1 channel or 3. It makes the rows of a table images too. */
        public Builder imageShape(@Nullable Shape shape) {
            require(
                    shape == null
                            || (shape.height() > 0
                                    && shape.width() > 0
                                    && (long) shape.height() * shape.width() <= Limits.COLUMNS
                                    && (shape.channels() == 1 || shape.channels() == 3)),
                    "images must have 1 to " + Limits.COLUMNS + " pixels, and 1 or 3 channels");
            imageShape = shape;
            return this;
        }

        /** Reads a column, given by name or number from 1, as this type. {@link ColumnType#ID} leaves it out. */
        public Builder type(String column, ColumnType type) {
            require(type != ColumnType.IMAGE && type != ColumnType.SERIES, "a column cannot be retyped as " + type);
            types.put(column, type);
            return this;
        }

        /** One more way in which the file writes "no value", such as -999, which covers -999.0 too. A model remembers it. */
        public Builder missing(String mark) {
            NumberText number = mark.contains(",") ? NumberText.parse(mark.strip()) : null;
            boolean sure =
                    number != null && !number.isDoubtful() && number.unit().isEmpty();
            missing.add(number != null && sure ? Values.category(number.ifPoint()) : mark);
            return this;
        }

        public ReadOptions build() {
            return new ReadOptions(this);
        }

        private static void require(boolean condition, String message) {
            if (!condition) {
                throw new IllegalArgumentException(message);
            }
        }
    }
}
