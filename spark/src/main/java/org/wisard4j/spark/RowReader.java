package org.wisard4j.spark;

import java.io.Serializable;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.ml.linalg.SQLDataTypes;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.NumericType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import org.wisard4j.WisardException;
import org.wisard4j.table.Column;
import org.wisard4j.table.ColumnType;
import org.wisard4j.table.Field;
import org.wisard4j.table.NumberColumn;
import org.wisard4j.table.Schema;
import org.wisard4j.table.Table;
import org.wisard4j.table.TextColumn;

/** Turns Spark's rows into tables: the input columns or the features vector, then the label if it is wanted. */
final class RowReader implements Serializable {
    private static final long serialVersionUID = 1L;
    private static final int ROWS_PER_BATCH = 16_384;
    private static final int VALUES_PER_BATCH = 2_000_000;

    private final StructField[] fields;
    private final int[] positions;
    private final boolean vector;
    private final ZoneId zone;

    /** Refuses a column that is missing or of a type that cannot be learned. Instants are read in {@code zone}. */
    RowReader(WisardParams params, StructType schema, boolean withLabel, ZoneId zone) {
        String[] inputs = Settings.given(params, params.inputCols());
        List<String> names = new ArrayList<>(
                inputs == null ? List.of(Settings.column(params, params.featuresCol())) : List.of(inputs));
        if (withLabel) {
            names.add(Settings.column(params, params.labelCol()));
        }
        this.vector = inputs == null;
        this.zone = zone;
        this.positions = names.stream().mapToInt(schema::fieldIndex).toArray();
        this.fields = IntStream.of(positions).mapToObj(schema::apply).toArray(StructField[]::new);
        if (vector && !fields[0].dataType().equals(SQLDataTypes.VectorType())) {
            throw new IllegalArgumentException(
                    "column '" + names.get(0) + "' holds no vectors; use setInputCols for raw columns");
        }
        Arrays.stream(fields).skip(vector ? 1 : 0).forEach(RowReader::typeOf);
    }

    /** Refuses a schema that could not be read. */
    static void check(WisardParams params, StructType schema, boolean withLabel) {
        RowReader unused = new RowReader(params, schema, withLabel, ZoneOffset.UTC);
    }

    /** The names of the columns that are read. */
    String[] columns() {
        return Arrays.stream(fields).map(StructField::name).distinct().toArray(String[]::new);
    }

    /** How many values a row like this one gives. */
    int width(Row row) {
        return fields.length + (vector ? vectorOf(row).size() - 1 : 0);
    }

    /** The next rows, at least one, and no more than make a table of bounded size. */
    List<Row> nextBatch(Iterator<Row> rows) {
        List<Row> batch = new ArrayList<>(List.of(rows.next()));
        int most = Math.min(ROWS_PER_BATCH, VALUES_PER_BATCH / width(batch.get(0)));
        while (batch.size() < most && rows.hasNext()) {
            batch.add(rows.next());
        }
        return batch;
    }

    Table toTable(List<Row> rows) {
        List<Field> names = new ArrayList<>();
        List<Column> columns = new ArrayList<>();
        if (vector) {
            for (double[] values : unpackVectors(rows)) {
                names.add(new Field(Schema.defaultName(names.size()), ColumnType.NUMBER));
                columns.add(new NumberColumn(values));
            }
        }
        for (int i = vector ? 1 : 0; i < fields.length; i++) {
            ColumnType type = typeOf(fields[i]);
            int position = positions[i];
            names.add(new Field(fields[i].name(), type));
            columns.add(
                    type.isNumeric()
                            ? new NumberColumn(rows.stream()
                                    .mapToDouble(row -> number(row.get(position)))
                                    .toArray())
                            : new TextColumn(rows.stream()
                                    .map(row -> row.isNullAt(position) ? "" : row.getString(position))
                                    .toArray(String[]::new)));
        }
        return new Table(new Schema(names, !vector), columns, row -> "a row of the data set");
    }

    private double[][] unpackVectors(List<Row> rows) {
        double[][] values = new double[vectorOf(rows.get(0)).size()][rows.size()];
        for (int row = 0; row < rows.size(); row++) {
            double[] features = vectorOf(rows.get(row)).toArray();
            if (features.length != values.length) {
                throw new WisardException("column '" + fields[0].name() + "' holds vectors of both " + values.length
                        + " and " + features.length + " values");
            }
            for (int column = 0; column < features.length; column++) {
                values[column][row] = features[column];
            }
        }
        return values;
    }

    private Vector vectorOf(Row row) {
        if (row.isNullAt(positions[0])) {
            throw new WisardException("column '" + fields[0].name() + "' holds a null in place of a vector");
        }
        return row.getAs(positions[0]);
    }

    private static ColumnType typeOf(StructField field) {
        DataType type = field.dataType();
        if (type instanceof NumericType) {
            return ColumnType.NUMBER;
        }
        if (type instanceof StringType) {
            return ColumnType.CATEGORY;
        }
        if (type.equals(DataTypes.BooleanType)) {
            return ColumnType.BOOLEAN;
        }
        if (List.of(DataTypes.DateType, DataTypes.TimestampType, DataTypes.TimestampNTZType)
                .contains(type)) {
            return ColumnType.TIME;
        }
        throw new IllegalArgumentException("column '" + field.name() + "' holds " + type.simpleString()
                + "; cast it to a number, string, boolean, date or timestamp");
    }

    private double number(@Nullable Object value) {
        if (value instanceof Number number) {
            return number.doubleValue();
        }
        if (value instanceof Boolean truth) {
            return truth ? 1 : 0;
        }
        return value == null ? Double.NaN : (double) clockTime(value).toEpochSecond(ZoneOffset.UTC);
    }

    private LocalDateTime clockTime(Object value) {
        if (value instanceof Timestamp timestamp) {
            return clockTime(timestamp.toInstant());
        }
        if (value instanceof java.sql.Date date) {
            return clockTime(date.toLocalDate());
        }
        if (value instanceof Instant instant) {
            return LocalDateTime.ofInstant(instant, zone);
        }
        return value instanceof LocalDate date ? date.atStartOfDay() : (LocalDateTime) value;
    }
}
