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
import org.apache.spark.ml.linalg.SparseVector;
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
import org.wisard4j.table.SparseRows;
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

    /** That of the last table; vectors may have millions of places. */
    private transient @Nullable Schema schema;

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

    /** The label of a row that is read with one. */
    @Nullable
    Object label(Row row) {
        return row.get(positions[positions.length - 1]);
    }

    /** How many values a row gives, not counting the zeros of one that stays sparse. */
    int width(Row row) {
        if (!vector) {
            return fields.length;
        }
        Vector features = vectorOf(row);
        return fields.length - 1 + (staysSparse(features) ? features.numActives() + 1 : features.size());
    }

    private static boolean staysSparse(Vector features) {
        return features instanceof SparseVector && features.size() > SparseRows.FEW_COLUMNS;
    }

    /** The next rows, at least one, and no more than make a table of bounded size. */
    List<Row> nextBatch(Iterator<Row> rows) {
        List<Row> batch = new ArrayList<>();
        long values = 0;
        do {
            Row row = rows.next();
            batch.add(row);
            values += width(row);
        } while (batch.size() < ROWS_PER_BATCH && values < VALUES_PER_BATCH && rows.hasNext());
        return batch;
    }

    Table toTable(List<Row> rows) {
        List<Column> columns = new ArrayList<>(
                vector ? columnsOf(rows.stream().map(this::vectorOf).toList()) : List.of());
        Schema names = schemaFor(columns.size());
        int first = vector ? 1 : 0;
        double[][] numbers = new double[fields.length][];
        String[][] texts = new String[fields.length][];
        for (int i = first; i < fields.length; i++) {
            if (typeOf(fields[i]).isNumeric()) {
                numbers[i] = new double[rows.size()];
            } else {
                texts[i] = new String[rows.size()];
            }
        }
        // Row by row, since a row's boxed values lie together in memory.
        for (int index = 0; index < rows.size(); index++) {
            Row row = rows.get(index);
            for (int i = first; i < fields.length; i++) {
                Object value = row.get(positions[i]);
                if (numbers[i] != null) {
                    numbers[i][index] = number(value);
                } else {
                    texts[i][index] = value == null ? "" : (String) value;
                }
            }
        }
        for (int i = first; i < fields.length; i++) {
            columns.add(numbers[i] != null ? new NumberColumn(numbers[i]) : new TextColumn(texts[i]));
        }
        return new Table(names, columns, row -> "a row of the data set");
    }

    private Schema schemaFor(int vectorSize) {
        int first = vector ? 1 : 0;
        if (schema == null || schema.size() != vectorSize + fields.length - first) {
            List<Field> names = new ArrayList<>(Schema.numbers(vectorSize).fields());
            Arrays.stream(fields).skip(first).forEach(field -> names.add(new Field(field.name(), typeOf(field))));
            schema = new Schema(names, !vector);
        }
        return schema;
    }

    private List<NumberColumn> columnsOf(List<Vector> vectors) {
        int size = vectors.get(0).size();
        for (Vector features : vectors) {
            if (features.size() != size) {
                throw new WisardException("column '" + fields[0].name() + "' holds vectors of both " + size + " and "
                        + features.size() + " values");
            }
        }
        if (vectors.stream().anyMatch(RowReader::staysSparse)) {
            SparseRows.Builder sparse = new SparseRows.Builder(size);
            for (Vector features : vectors) {
                SparseVector own = features instanceof SparseVector already ? already : features.toSparse();
                for (int entry = 0; entry < own.numActives(); entry++) {
                    sparse.add(own.indices()[entry], own.values()[entry]);
                }
                sparse.endRow();
            }
            return sparse.build().columns();
        }
        double[][] values = new double[size][vectors.size()];
        for (int row = 0; row < vectors.size(); row++) {
            double[] features = vectors.get(row).toArray();
            for (int column = 0; column < size; column++) {
                values[column][row] = features[column];
            }
        }
        return Arrays.stream(values).map(NumberColumn::new).toList();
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
