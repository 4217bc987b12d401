package org.wisard4j.io.parquet;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.function.ToLongFunction;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TimeUnit;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;
import org.wisard4j.io.array.ArrayHeader;
import org.wisard4j.io.grid.RowBuffer;
import org.wisard4j.io.text.StoredNumber;
import org.wisard4j.table.ColumnType;
import tools.jackson.core.io.NumberOutput;

/**
 * What the values of a stored column mean.
 *
 * @param declared the column's type, or null where its values show it, as those of whole numbers may be ids
 * @param stored the type whose values {@code number} gives; for any other, a value is read as its {@code text}
 */
record ValueType(
        @Nullable ColumnType declared,
        @Nullable ColumnType stored,
        ToDoubleFunction<ColumnReader> number,
        Function<ColumnReader, String> text) {
    static final ValueType STRING =
            text(ColumnType.TEXT, value -> value.getBinary().toStringUsingUTF8());

    /** Bytes that the schema does not call text, although older writers store text so. */
    static final ValueType BYTES = text(ColumnType.TEXT, STRING.text);

    private static final long SECONDS_PER_DAY = 86_400;
    private static final long JULIAN_DAY_OF_1970 = 2_440_588;
    private static final int MILLIS = 3;
    private static final int MICROS = 6;
    private static final int NANOS = 9;
    /** Far more than the 76 digits that Arrow allows. */
    private static final int MOST_DIGITS = 1000;

    /** The type of a leaf, or null if it holds no number, time or text. */
    static @Nullable ValueType of(SchemaElement leaf, FrameMetadata.Hint hint) {
        LogicalType logical = leaf.isSetLogicalType() ? leaf.getLogicalType() : new LogicalType();
        if (logical.isSetDECIMAL() || leaf.getConverted_type() == ConvertedType.DECIMAL) {
            return decimal(leaf, logical.isSetDECIMAL() ? logical.getDECIMAL().getScale() : leaf.getScale());
        }
        return switch (leaf.getType()) {
            case BOOLEAN ->
                new ValueType(
                        null,
                        ColumnType.BOOLEAN,
                        value -> value.getBoolean() ? 1 : 0,
                        value -> String.valueOf(value.getBoolean()));
            case FLOAT -> number(value -> asPrinted(value.getFloat()));
            case DOUBLE -> number(ColumnReader::getDouble);
            case INT32, INT64 -> ofWhole(leaf, logical, hint);
            case INT96 -> timestamp(ValueType::julianInstant, hint.zone().equals(ZoneOffset.UTC) ? null : hint.zone());
            case BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY -> ofBytes(leaf, logical, hint);
        };
    }

    private static @Nullable ValueType ofBytes(SchemaElement leaf, LogicalType logical, FrameMetadata.Hint hint) {
        if (logical.isSetFLOAT16()) {
            return number(value -> ArrayHeader.halfPrecision(littleEndian(value).getShort()));
        }
        if (logical.isSetUUID()) {
            return text(ColumnType.TEXT, value -> {
                ByteBuffer bytes = ByteBuffer.wrap(value.getBinary().getBytes());
                return new UUID(bytes.getLong(), bytes.getLong()).toString();
            });
        }
        if (logical.isSetSTRING() || logical.isSetENUM() || logical.isSetJSON() || is(leaf, "UTF8|ENUM|JSON")) {
            return hint.categorical() ? text(ColumnType.CATEGORY, STRING.text) : STRING;
        }
        return leaf.isSetLogicalType() || leaf.isSetConverted_type() ? null : BYTES;
    }

    /** Older writers give only a converted type, and newer ones a logical type, or both. */
    private static ValueType ofWhole(SchemaElement leaf, LogicalType logical, FrameMetadata.Hint hint) {
        ToLongFunction<ColumnReader> whole = whole(leaf);
        int olderDigits = is(leaf, ".*_MILLIS") ? MILLIS : MICROS;
        if (logical.isSetTIMESTAMP() || is(leaf, "TIMESTAMP_.*")) {
            int digits =
                    logical.isSetTIMESTAMP() ? digits(logical.getTIMESTAMP().getUnit()) : olderDigits;
            boolean zoned = !logical.isSetTIMESTAMP() || logical.getTIMESTAMP().isIsAdjustedToUTC();
            return timestamp(instant(whole, digits), zoned ? hint.zone() : null);
        }
        if (logical.isSetTIME() || is(leaf, "TIME_.*")) {
            var instant = instant(
                    whole, logical.isSetTIME() ? digits(logical.getTIME().getUnit()) : olderDigits);
            return time(
                    instant,
                    time -> LocalTime.ofInstant(time, ZoneOffset.UTC).format(DateTimeFormatter.ISO_LOCAL_TIME));
        }
        if (logical.isSetDATE() || is(leaf, "DATE")) {
            return date(value -> LocalDate.ofEpochDay(whole.applyAsLong(value)));
        }
        if (hint.period() != '\0') {
            return period(whole, hint.period());
        }
        if (hint.durationDigits() >= 0) {
            double perSecond = StrictMath.pow(10, hint.durationDigits());
            return number(value -> whole.applyAsLong(value) / perSecond);
        }
        boolean unsigned = logical.isSetINTEGER() ? !logical.getINTEGER().isIsSigned() : is(leaf, "UINT_.*");
        return integer(leaf, unsigned, hint.categorical() ? ColumnType.CATEGORY : null);
    }

    private static ValueType integer(SchemaElement leaf, boolean unsigned, @Nullable ColumnType declared) {
        ToLongFunction<ColumnReader> whole = unsigned && leaf.getType() == Type.INT32
                ? value -> Integer.toUnsignedLong(value.getInteger())
                : whole(leaf);
        Function<ColumnReader, String> text = unsigned
                ? value -> Long.toUnsignedString(whole.applyAsLong(value))
                : value -> Long.toString(whole.applyAsLong(value));
        ToDoubleFunction<ColumnReader> number = value -> {
            long bits = whole.applyAsLong(value);
            return unsigned && bits < 0 ? Double.parseDouble(Long.toUnsignedString(bits)) : (double) bits;
        };
        return new ValueType(declared, ColumnType.NUMBER, number, text);
    }

    private static ValueType decimal(SchemaElement leaf, int scale) {
        if (scale < 0 || scale > MOST_DIGITS) {
            throw new IllegalArgumentException("a decimal has the scale " + scale);
        }
        ToLongFunction<ColumnReader> whole = whole(leaf);
        Function<ColumnReader, BigDecimal> exact = leaf.getType() == Type.INT32 || leaf.getType() == Type.INT64
                ? value -> BigDecimal.valueOf(whole.applyAsLong(value), scale)
                : value -> new BigDecimal(unscaled(value.getBinary().getBytes()), scale);
        return new ValueType(
                scale == 0 ? null : ColumnType.NUMBER,
                ColumnType.NUMBER,
                value -> exact.apply(value).doubleValue(),
                value -> RowBuffer.unmistakable(exact.apply(value).toPlainString()));
    }

    private static BigInteger unscaled(byte[] bytes) {
        if (bytes.length > MOST_DIGITS) {
            throw new IllegalArgumentException("a decimal has " + bytes.length + " bytes");
        }
        return new BigInteger(bytes);
    }

    private static ValueType number(ToDoubleFunction<ColumnReader> number) {
        return new ValueType(
                ColumnType.NUMBER, ColumnType.NUMBER, number, value -> StoredNumber.text(number.applyAsDouble(value)));
    }

    private static ValueType text(ColumnType declared, Function<ColumnReader, String> text) {
        return new ValueType(declared, null, value -> Double.NaN, text);
    }

    /** An instant in a zone goes as text with its offset, so that it is read by the one rule for offsets. */
    private static ValueType timestamp(Function<ColumnReader, Instant> instant, @Nullable ZoneId zone) {
        if (zone == null) {
            return time(instant, time -> DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time.atOffset(ZoneOffset.UTC)));
        }
        return text(
                ColumnType.TIME,
                value -> DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(
                        instant.apply(value).atZone(zone)));
    }

    private static ValueType time(Function<ColumnReader, Instant> instant, Function<Instant, String> text) {
        ToDoubleFunction<ColumnReader> seconds = value -> {
            Instant time = instant.apply(value);
            return time.getEpochSecond() + time.getNano() / 1e9;
        };
        return new ValueType(ColumnType.TIME, ColumnType.TIME, seconds, instant.andThen(text));
    }

    private static ValueType date(Function<ColumnReader, LocalDate> date) {
        return new ValueType(
                ColumnType.TIME,
                ColumnType.TIME,
                value -> (double) (date.apply(value).toEpochDay() * SECONDS_PER_DAY),
                date.andThen(LocalDate::toString));
    }

    /** A period is the day on which it starts; or where a number is wanted, its count since 1970. */
    private static ValueType period(ToLongFunction<ColumnReader> count, char length) {
        ChronoUnit unit =
                length == 'D' ? ChronoUnit.DAYS : length == 'Y' || length == 'A' ? ChronoUnit.YEARS : ChronoUnit.MONTHS;
        int units = length == 'Q' ? 3 : 1;
        return new ValueType(
                ColumnType.TIME,
                ColumnType.NUMBER,
                value -> (double) count.applyAsLong(value),
                value -> LocalDate.EPOCH
                        .plus(units * count.applyAsLong(value), unit)
                        .toString());
    }

    private static boolean is(SchemaElement leaf, String convertedTypes) {
        return leaf.isSetConverted_type() && leaf.getConverted_type().name().matches(convertedTypes);
    }

    private static ToLongFunction<ColumnReader> whole(SchemaElement leaf) {
        return leaf.getType() == Type.INT32 ? ColumnReader::getInteger : ColumnReader::getLong;
    }

    private static int digits(TimeUnit unit) {
        return unit.isSetMILLIS() ? MILLIS : unit.isSetMICROS() ? MICROS : NANOS;
    }

    /** Reads a count of seconds that has this many decimal places. */
    private static Function<ColumnReader, Instant> instant(ToLongFunction<ColumnReader> whole, int digits) {
        long perSecond = BigInteger.TEN.pow(digits).longValue();
        long nanosEach = BigInteger.TEN.pow(NANOS - digits).longValue();
        return value -> {
            long count = whole.applyAsLong(value);
            return Instant.ofEpochSecond(count / perSecond, count % perSecond * nanosEach);
        };
    }

    /** The timestamps of Impala, Hive and Spark: nanoseconds of the day, then its Julian number. */
    private static Instant julianInstant(ColumnReader value) {
        ByteBuffer bytes = littleEndian(value);
        long nanos = bytes.getLong();
        return Instant.ofEpochSecond((bytes.getInt() - JULIAN_DAY_OF_1970) * SECONDS_PER_DAY, nanos);
    }

    private static ByteBuffer littleEndian(ColumnReader value) {
        return ByteBuffer.wrap(value.getBinary().getBytes()).order(ByteOrder.LITTLE_ENDIAN);
    }

    /** The float 0.1 is read as 0.1, not 0.10000000149, so that it meets a threshold as it does in a text file. */
    private static double asPrinted(float number) {
        return number == (int) number && Math.abs(number) < 1e7
                ? number
                : JavaDoubleParser.parseDouble(NumberOutput.toString(number, true));
    }
}
