package org.wisard4j.io.infer;

import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;
import org.wisard4j.table.text.IsoTime;
import org.wisard4j.table.text.Values;

/**
 * A date or time as people write it. Its two readings differ only for the likes of 01/02/2024, and one is null for the
 * likes of 31/01/2024.
 */
public record TimeText(
        @Nullable IsoTime ifDayFirst, @Nullable IsoTime ifMonthFirst) {
    private static final int LONGEST = 80;
    private static final int SPREADSHEET_DAY_OF_1970 = 25_569;

    static boolean isTime(String cell) {
        return parse(cell) != null;
    }

    /** The time in a cell, or null if it holds none. */
    public static @Nullable TimeText parse(String cell) {
        if (cell.length() < 4 || cell.length() > LONGEST || !endsLikeTime(cell)) {
            return null;
        }
        IsoTime iso = IsoTime.parse(cell);
        if (iso != null) {
            boolean code = cell.length() == "2024-01".length() && cell.charAt(4) == '-' && !isRecent(cell);
            return code ? null : new TimeText(iso, iso);
        }
        return TimeSpellings.read(cell);
    }

    /** With no day, only the year tells a month from a code such as 4711-02. */
    private static boolean isRecent(String month) {
        return month.compareTo("1700") >= 0 && month.compareTo("2200") < 0;
    }

    /** A time written as a number: a spreadsheet's day, yyyymmdd or Unix time, which differ in size. Else NaN. */
    public static double ofNumber(double number) {
        if (number >= 1e4 && number < 1e5) {
            return Math.rint((number - SPREADSHEET_DAY_OF_1970) * 86_400);
        }
        if (number >= 1e7 && number < 1e8 && number == Math.rint(number)) {
            int day = (int) number;
            return Values.time(day / 10_000 + "-" + day / 100 % 100 + "-" + day % 100);
        }
        return number >= 1e8 && number < 1e10 ? number : Double.NaN;
    }

    /** A time has a digit in its last eight characters, or a zone in brackets. This rules out most words at once. */
    private static boolean endsLikeTime(String cell) {
        for (int at = cell.length() - 1; at >= Math.max(0, cell.length() - 8); at--) {
            if (Character.isDigit(cell.charAt(at))) {
                return true;
            }
        }
        return (cell.endsWith("]") || cell.endsWith(")")) && cell.indexOf(':') > 0;
    }

    /** Whether there are two readings, and they differ. */
    public boolean isAmbiguous() {
        return ifDayFirst != null && ifMonthFirst != null && ifDayFirst.secondsAt(null) != ifMonthFirst.secondsAt(null);
    }

    /** The seconds on a clock with this offset, or NaN if the date cannot have this order. Null allows either order. */
    public double seconds(@Nullable Boolean dayFirst, @Nullable ZoneOffset clock) {
        IsoTime time = reading(dayFirst);
        return time == null ? Double.NaN : time.secondsAt(clock);
    }

    /** The offset that is written after the time, or null. */
    @Nullable
    ZoneOffset offset() {
        IsoTime time = reading(null);
        return time == null ? null : time.offset();
    }

    private @Nullable IsoTime reading(@Nullable Boolean dayFirst) {
        return (dayFirst == null ? ifDayFirst != null : dayFirst) ? ifDayFirst : ifMonthFirst;
    }
}
