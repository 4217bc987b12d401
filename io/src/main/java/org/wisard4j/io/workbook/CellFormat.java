package org.wisard4j.io.workbook;

import java.math.BigDecimal;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.wisard4j.io.source.Input;
import org.wisard4j.io.text.StoredNumber;

/** What a cell's number format says that its number means. Dates and times are stored as counts of days. */
enum CellFormat {
    NUMBER,
    DATE,
    /** Hours, minutes or seconds with no date. */
    CLOCK,
    /** Elapsed time, as in {@code [h]:mm}. */
    DURATION;

    private static final double LAST_DAY = 2_958_465;
    /** Excel counts a 29 February 1900. */
    private static final int DAY_THAT_NEVER_WAS = 60;
    /** Under a clock's format, fewer days are a sum of hours, and more are a date that is not shown. */
    private static final int DAYS_OF_A_SUM = 1000;

    private static final long MILLIS_PER_DAY = 86_400_000;
    /** Excel's own limit is 255 characters. */
    private static final int LONGEST_CODE = 1000;

    /** Quoted and escaped text, colours, locales and conditions, and fractions of a second. */
    private static final Pattern DECORATION =
            Pattern.compile("\"[^\"]*\"|[\\\\_*].|\\[(?![hms]+])[^]]*]|general|am/pm|a/p|(?<=s|s])[.,]0+");

    /** The meaning of a format's code, or if it has none, of the built-in format with this number. */
    static CellFormat of(int id, @Nullable String code) {
        if (code == null) {
            return builtIn(id);
        }
        if (code.length() > LONGEST_CODE) {
            return NUMBER;
        }
        String letters =
                DECORATION.matcher(code.toLowerCase(Locale.ROOT)).replaceAll("").split(";", 2)[0];
        if (hasAny(letters, "0#?")) {
            return NUMBER;
        }
        if (hasAny(letters, "[")) {
            return DURATION;
        }
        if (hasAny(letters, "hs") && !hasAny(letters, "yd")) {
            return CLOCK;
        }
        return hasAny(letters, "ymd") ? DATE : NUMBER;
    }

    /** ECMA-376, part 1, 18.8.30. From 27 on, most are East Asian and Thai. */
    private static CellFormat builtIn(int id) {
        return switch (id) {
            case 18, 19, 20, 21, 32, 33, 45, 47, 75, 76, 78, 80 -> CLOCK;
            case 46, 79 -> DURATION;
            default ->
                (id >= 14 && id <= 22) || (id >= 27 && id <= 36) || (id >= 50 && id <= 58) || (id >= 71 && id <= 81)
                        ? DATE
                        : NUMBER;
        };
    }

    private static boolean hasAny(String text, String characters) {
        return text.chars().anyMatch(c -> characters.indexOf(c) >= 0);
    }

    /** This format as the input's model knows it: those of file format 1 learned durations as dates. */
    CellFormat forModelOf(Input input) {
        return this != NUMBER && input.options.notation.hasLegacyTimes() ? DATE : this;
    }

    /** A stored number as text: digits, an ISO 8601 date, or hours, minutes and seconds. */
    String text(double number, boolean from1904) {
        if (this == NUMBER || !(Math.abs(number) <= LAST_DAY) || (this == DATE && number < 0)) {
            return StoredNumber.text(number);
        }
        Duration time = Duration.ofMillis(Math.round(number * MILLIS_PER_DAY));
        if (this == DURATION || number < (this == CLOCK ? DAYS_OF_A_SUM : 1)) {
            return (time.isNegative() ? "-" : "") + hours(time.abs());
        }
        LocalDate origin =
                from1904 ? LocalDate.of(1904, 1, 1) : LocalDate.of(1899, 12, number < DAY_THAT_NEVER_WAS ? 31 : 30);
        LocalDateTime date = origin.atStartOfDay().plus(time);
        return number == Math.rint(number)
                ? date.toLocalDate().toString()
                : date.format(DateTimeFormatter.ISO_LOCAL_DATE_TIME);
    }

    /** As in 25:00:00, for a duration does not start again at midnight. */
    private static String hours(Duration time) {
        BigDecimal fraction = BigDecimal.valueOf(time.toMillisPart(), 3).stripTrailingZeros();
        return twoDigits(time.toHours()) + ":" + twoDigits(time.toMinutesPart()) + ":" + twoDigits(time.toSecondsPart())
                + fraction.toPlainString().substring(1);
    }

    private static String twoDigits(long number) {
        return (number < 10 ? "0" : "") + number;
    }
}
