package org.wisard4j.io.infer;

import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.wisard4j.table.text.Values;

/**
 * A date or time as people write it. Its two readings differ only for the likes of 01/02/2024, and one is NaN for the
 * likes of 31/01/2024.
 */
public record TimeText(double ifDayFirst, double ifMonthFirst) {
    private static final int LONGEST = 60;
    private static final int SPREADSHEET_DAY_OF_1970 = 25_569;
    /** Two-digit years below this are in the 2000s, as in POSIX. */
    private static final int CENTURY_PIVOT = 69;

    private static final List<String> MONTHS =
            List.of("january february march april may june july august september october november december".split(" "));

    /** Compiled on first use: most files hold no dates. */
    private static final class Patterns {
        static final Pattern DATE = Pattern.compile("(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?"
                + "(\\d{1,4}|[a-z]{3,9})(?:st|nd|rd|th)?\\.?([-/. ])(\\d\\d?|[a-z]{3,9})(?:st|nd|rd|th)?[.,]?\\2"
                + "(\\d{1,4})(?:(?:t|,? +)(\\d.*))?");
        static final Pattern HALF_DAY = Pattern.compile("(\\d\\d?)((?::\\d\\d){0,2}) ?([ap])\\.?m\\.?");
    }

    static boolean isTime(String cell) {
        return parse(cell) != null;
    }

    public static @Nullable TimeText parse(String cell) {
        if (cell.length() < 4 || cell.length() > LONGEST || !endsInDigits(cell)) {
            return null;
        }
        double iso = Values.time(cell);
        if (!Double.isNaN(iso)) {
            return new TimeText(iso, iso);
        }
        String text = cell.toLowerCase(Locale.ROOT).replace('\u202f', ' ').replace('\u00a0', ' ');
        Matcher date = Patterns.DATE.matcher(text);
        if (!date.matches()) {
            return either(clock(text), clock(text));
        }
        String first = date.group(1);
        String second = date.group(3);
        String third = date.group(4);
        double clock = date.group(5) == null ? 0 : clock(date.group(5));
        double only;
        if (isName(first)) {
            only = seconds(third, first, second);
        } else if (first.length() == 4) {
            only = seconds(first, second, third);
        } else if (isName(second)) {
            only = seconds(third, second, first);
        } else if (date.group(2).equals(" ") || (!date.group(2).equals("/") && date.end(4) - date.start(1) < 8)) {
            // Lists and version numbers.
            return null;
        } else if (date.group(2).equals(".")) {
            only = seconds(third, second, first);
        } else {
            return either(seconds(third, second, first) + clock, seconds(third, first, second) + clock);
        }
        return either(only + clock, only + clock);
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

    /** Every time has a digit in its last six characters, which rules out most words at once. */
    private static boolean endsInDigits(String cell) {
        for (int at = cell.length() - 1; at >= Math.max(0, cell.length() - 6); at--) {
            if (Character.isDigit(cell.charAt(at))) {
                return true;
            }
        }
        return false;
    }

    private static @Nullable TimeText either(double ifDayFirst, double ifMonthFirst) {
        return Double.isNaN(ifDayFirst) && Double.isNaN(ifMonthFirst) ? null : new TimeText(ifDayFirst, ifMonthFirst);
    }

    private static boolean isName(String part) {
        return part.charAt(0) > '9';
    }

    private static double seconds(String year, String month, String day) {
        if (isName(day) || (year.length() != 2 && year.length() != 4)) {
            return Double.NaN;
        }
        String century = year.length() == 4 ? "" : Integer.parseInt(year) < CENTURY_PIVOT ? "20" : "19";
        String number = month;
        for (int i = 0; i < MONTHS.size(); i++) {
            number = MONTHS.get(i).startsWith(month) ? Integer.toString(i + 1) : number;
        }
        return Values.time(century + year + '-' + number + '-' + day);
    }

    private static double clock(String text) {
        Matcher half = Patterns.HALF_DAY.matcher(text);
        if (!half.matches()) {
            return text.indexOf(':') > 0 ? Values.time(text.toUpperCase(Locale.ROOT)) : Double.NaN;
        }
        int hour = Integer.parseInt(half.group(1)) % 12 + (half.group(3).equals("p") ? 12 : 0);
        return Values.time(hour + (half.group(2).isEmpty() ? ":00" : half.group(2)));
    }

    public boolean isDoubtful() {
        return ifDayFirst != ifMonthFirst && !Double.isNaN(ifDayFirst) && !Double.isNaN(ifMonthFirst);
    }
}
