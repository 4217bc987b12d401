package org.wisard4j.io.series;

import java.util.Arrays;
import java.util.Locale;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.wisard4j.io.source.FileSource;
import org.wisard4j.io.source.ModelNames;
import org.wisard4j.table.ColumnType;
import org.wisard4j.table.Field;
import org.wisard4j.table.Schema;
import org.wisard4j.table.Shape;

/**
 * Which columns of a table with a line for each step are the channels of its series. The series is named after them,
 * which is how a model finds them again in another file.
 */
final class Channels {
    private static final String BETWEEN = " & ";
    private static final Set<String> TIME_NAMES =
            Set.of("t", "time", "timestamp", "step", "timestep", "time_step", "timepoint", "frame");

    private Channels() {}

    /** Whether a column's type or name says that it counts the steps. */
    static boolean isTime(Field field) {
        return field.type() == ColumnType.TIME
                || (field.type() == ColumnType.NUMBER
                        && TIME_NAMES.contains(field.name().toLowerCase(Locale.ROOT)));
    }

    /** The columns that the model's series is named after, or null if there is no such model. */
    static int @Nullable [] ofModel(FileSource table) {
        Field expected = ModelNames.first(table.input.options, ColumnType.SERIES);
        if (expected == null || ModelNames.first(table.input.options, ColumnType.ID) == null) {
            return null;
        }
        String[] names = expected.name().split(BETWEEN, -1);
        return names.length != expected.shape().channels()
                ? null
                : Arrays.stream(names)
                        .mapToInt(name -> table.find(table.schema(), name))
                        .toArray();
    }

    /** The columns of numbers that have no other use. */
    static int[] amongRest(FileSource table, IntPredicate taken) {
        int[] columns = IntStream.range(0, table.schema().size())
                .filter(column ->
                        !taken.test(column) && isChannel(table, table.schema().field(column)))
                .toArray();
        if (columns.length == 0) {
            throw table.input.error("no column of numbers is left to be a channel of the series");
        }
        return columns;
    }

    private static boolean isChannel(FileSource table, Field field) {
        if (field.type() != ColumnType.NUMBER && field.type() != ColumnType.ID) {
            table.input.note("column '" + field.name() + "' holds no numbers, and is left out of the series");
        }
        return field.type() == ColumnType.NUMBER;
    }

    /** The column of the series that these columns make. */
    static Field series(FileSource table, int[] columns) {
        return new Field(
                ModelNames.series(table.input, names(table.schema(), columns, BETWEEN)),
                ColumnType.SERIES,
                new Shape(0, 0, columns.length));
    }

    static String names(Schema schema, int[] columns, String between) {
        return IntStream.of(columns)
                .mapToObj(column -> schema.field(column).name())
                .collect(Collectors.joining(between));
    }
}
