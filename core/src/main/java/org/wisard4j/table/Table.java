package org.wisard4j.table;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.wisard4j.WisardException;

/**
 * A batch of raw rows, held as typed columns. A table never changes. {@link #builder} and {@link #of} copy the values
 * that they are given. The constructors, which are for readers of large files, take their columns over without a copy, so
 * the arrays behind those must be left alone, as must any array that a column hands out.
 *
 * <pre>{@code
 * Table fruit = Table.builder()
 *         .numbers("grams", 150, 120)
 *         .categories("kind", "apple", "banana")
 *         .build();
 * }</pre>
 */
public final class Table implements TableSource {
    private final Schema schema;
    private final Columns columns;
    private final IntFunction<String> places;

    /**
     * A table of these columns, whose values are not copied.
     *
     * @throws IllegalArgumentException if there is not one column for each field
     * @throws WisardException if the columns differ in length
     */
    public Table(Schema schema, List<? extends Column> columns) {
        this(schema, columns, row -> "row " + (row + 1));
    }

    /**
     * A table whose errors name a row as {@code places} does, such as "iris.csv, line 12".
     *
     * @throws IllegalArgumentException if there is not one column for each field
     * @throws WisardException if the columns differ in length
     */
    public Table(Schema schema, List<? extends Column> columns, IntFunction<String> places) {
        this(schema, Columns.of(columns.size(), columns::get), places);
    }

    private Table(Schema schema, Columns columns, IntFunction<String> places) {
        if (columns.size() == 0 || columns.size() != schema.size()) {
            throw new IllegalArgumentException(columns.size() + " columns for " + schema.size() + " fields");
        }
        int odd = columns.firstOfAnotherLength();
        if (odd >= 0) {
            throw new WisardException("column '" + schema.field(odd).name() + "' has "
                    + columns.get(odd).size() + " rows, but the first column has "
                    + columns.get(0).size());
        }
        this.schema = schema;
        this.columns = columns;
        this.places = places;
    }

    /** Starts a table with no columns. */
    public static Builder builder() {
        return new Builder();
    }

    /**
     * Rows of numbers, whose columns have no names.
     *
     * @throws WisardException if there are no rows, or they differ in length
     */
    public static Table of(double[]... rows) {
        if (rows.length == 0) {
            throw new WisardException("there are no rows");
        }
        double[][] values = new double[rows[0].length][rows.length];
        for (int row = 0; row < rows.length; row++) {
            if (rows[row].length != values.length) {
                throw new WisardException(
                        "row " + (row + 1) + " has " + rows[row].length + " values, but row 1 has " + values.length);
            }
            for (int column = 0; column < values.length; column++) {
                values[column][row] = rows[row][column];
            }
        }
        return new Table(
                Schema.numbers(values.length),
                IntStream.range(0, values.length)
                        .mapToObj(column -> new NumberColumn(values[column]))
                        .toList());
    }

    /** The rows of several batches with the same columns, in order. */
    public static Table concat(List<Table> batches) {
        Table first = batches.get(0);
        if (batches.size() == 1) {
            return first;
        }
        Columns columns = first.columns.append(
                batches.stream().skip(1).map(Table::columns).toList());
        // Only the places are kept, so that the batches' values can be collected.
        int[] sizes = batches.stream().mapToInt(Table::rows).toArray();
        List<IntFunction<String>> places =
                batches.stream().map(batch -> batch.places).toList();
        return new Table(first.schema, columns, row -> {
            int batch = 0;
            int within = row;
            while (within >= sizes[batch]) {
                within -= sizes[batch++];
            }
            return places.get(batch).apply(within);
        });
    }

    /** How many rows there are. */
    public int rows() {
        return columns.get(0).size();
    }

    /** The column at a position, from 0. */
    public Column column(int position) {
        return columns.get(position);
    }

    Columns columns() {
        return columns;
    }

    /** Where a row came from, for a message. */
    public String place(int row) {
        return places.apply(row);
    }

    /** What names this table's rows, for a table that is made of the same rows. */
    public IntFunction<String> places() {
        return places;
    }

    /** An error about one cell. */
    public WisardException error(int row, int column, String cause) {
        return new WisardException(
                place(row) + ", column '" + schema.field(column).name() + "': " + cause);
    }

    /** These rows, in this order. */
    public Table selectRows(int[] rows) {
        IntFunction<String> original = places;
        int[] kept = rows.clone();
        return new Table(schema, columns.selectRows(rows), row -> original.apply(kept[row]));
    }

    /** The rows that are wanted, which is asked once about each, in order. */
    public Table filter(BooleanSupplier wanted) {
        int[] rows =
                IntStream.range(0, rows()).filter(row -> wanted.getAsBoolean()).toArray();
        return rows.length == rows() ? this : selectRows(rows);
    }

    /** These columns, in this order. */
    public Table selectColumns(int... positions) {
        return new Table(
                schema.select(positions), Columns.of(positions.length, i -> columns.get(positions[i])), places);
    }

    /** This table with one more column, at {@code position} of the {@code wider} schema. */
    public Table with(Schema wider, int position, Column column) {
        return new Table(
                wider,
                Columns.of(columns.size() + 1, i -> i == position ? column : columns.get(i < position ? i : i - 1)),
                places);
    }

    /** Roughly the heap that the values take. */
    public long sizeInBytes() {
        return columns.sizeInBytes();
    }

    @Override
    public String name() {
        return "the table";
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public void read(Selection selection, Consumer<Table> sink) {
        Schema wanted = selection.schema();
        Columns selected = Columns.of(
                wanted.size(),
                i -> Conversion.convert(this, selection.position(i), wanted.field(i), wanted.notation()));
        sink.accept(new Table(wanted, selected, places));
    }

    @Override
    public void close() {}

    /** Collects copies of named columns. */
    public static final class Builder {
        private final List<Field> fields = new ArrayList<>();
        private final List<Column> columns = new ArrayList<>();

        private Builder() {}

        /** Adds a column of numbers, in which NaN is a missing value. */
        public Builder numbers(String name, double... values) {
            return add(new Field(name, ColumnType.NUMBER), new NumberColumn(values));
        }

        /** Adds a column of categories or labels, in which null or the empty string is a missing value. */
        public Builder categories(String name, @Nullable String... values) {
            return add(new Field(name, ColumnType.CATEGORY), new TextColumn(values));
        }

        /** Adds a column of images. */
        public Builder images(String name, ImageColumn images) {
            return add(new Field(name, ColumnType.IMAGE, images.shape()), images);
        }

        /** Adds a column of any type. */
        public Builder add(Field field, Column column) {
            fields.add(field);
            columns.add(copyOf(column));
            return this;
        }

        private static Column copyOf(Column column) {
            IntStream rows = IntStream.range(0, column.size());
            if (column instanceof SeriesColumn series) {
                return new SeriesColumn(rows.mapToObj(row ->
                                Stream.of(series.get(row)).map(double[]::clone).toArray(double[][]::new))
                        .toList());
            }
            return column.select(rows.toArray());
        }

        /**
         * The table of the columns so far.
         *
         * @throws WisardException if they differ in length
         */
        public Table build() {
            return new Table(new Schema(fields, true), columns);
        }
    }
}
