package org.wisard4j.table;

import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Collection;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.wisard4j.WisardException;
import org.wisard4j.table.text.Values;

/** What a Java value means as a cell. A value that does not suit its column is a {@link WisardException} with no place. */
final class Cells {
    private Cells() {}

    /** What an {@link Optional} holds, or else the value itself. */
    static @Nullable Object plain(@Nullable Object value) {
        return value instanceof Optional<?> optional ? optional.orElse(null) : value;
    }

    /** The type that a value's class suggests. */
    static ColumnType typeOf(Object value) {
        if (value instanceof Number) {
            return ColumnType.NUMBER;
        }
        if (value instanceof Boolean) {
            return ColumnType.BOOLEAN;
        }
        if (value instanceof UUID) {
            return ColumnType.ID;
        }
        boolean time = value instanceof Date
                || value instanceof LocalDate
                || value instanceof LocalDateTime
                || value instanceof LocalTime
                || value instanceof YearMonth
                || offsetOf(value) != null;
        return time ? ColumnType.TIME : ColumnType.CATEGORY;
    }

    /** The offset from UTC of a time that has one. */
    static @Nullable ZoneOffset offsetOf(Object value) {
        if (value instanceof ZonedDateTime zoned) {
            return zoned.getOffset();
        }
        if (value instanceof OffsetDateTime time) {
            return time.getOffset();
        }
        return value instanceof Instant ? ZoneOffset.UTC : null;
    }

    /** The value for a column of numbers, booleans or times. */
    static double number(@Nullable Object value, Field field, Notation notation) {
        if (value instanceof Number number) {
            return notation.unlessMissing(number.doubleValue());
        }
        if (value instanceof Boolean truth && field.type() != ColumnType.TIME) {
            return truth ? 1 : 0;
        }
        return Conversion.number(written(value), field, notation);
    }

    /** The value for a column of categories, text or ids. */
    static String text(@Nullable Object value, Field field, Notation notation) {
        String text = value instanceof Double number ? Values.category(number) : written(value);
        return field.type() == ColumnType.CATEGORY ? notation.category(field.name(), text) : text;
    }

    /** A column of one image or series. */
    static Column shaped(@Nullable Object value, Field field, Notation notation) {
        Shape shape = field.shape();
        if (field.type() == ColumnType.IMAGE) {
            if (value instanceof byte[] pixels && pixels.length == shape.size()) {
                return new ImageColumn(shape, pixels);
            }
            throw new WisardException("a " + shape + " image must be a byte[] of " + shape.size() + " values");
        }
        Object channels = value instanceof double[] lone ? new double[][] {lone} : value;
        if ((channels == null ? new double[shape.channels()][0] : channels) instanceof double[][] series
                && series.length == shape.channels()
                && List.of(series).stream().allMatch(channel -> channel.length == series[0].length)) {
            return notation.withGaps(new SeriesColumn(List.<double[][]>of(series)));
        }
        throw new WisardException("a series must be a double[" + shape.channels() + "][steps]");
    }

    /** A value as a file would hold it. */
    @SuppressWarnings("JavaUtilDate") // JDBC's dates and times are of this class, and on the local clock.
    private static String written(@Nullable Object value) {
        if (value instanceof String text) {
            return text;
        }
        if (value instanceof Enum<?> constant) {
            return constant.name();
        }
        if (value instanceof Date date) {
            return Instant.ofEpochMilli(date.getTime())
                    .atZone(ZoneId.systemDefault())
                    .toLocalDateTime()
                    .toString();
        }
        if (value instanceof ZonedDateTime zoned) {
            return zoned.toOffsetDateTime().toString();
        }
        if (value == null) {
            return "";
        }
        if (value instanceof Collection
                || value instanceof Map
                || value.getClass().isArray()) {
            throw new WisardException(
                    "it takes one value, not a " + value.getClass().getSimpleName());
        }
        return value.toString();
    }
}
