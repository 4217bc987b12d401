package org.wisard4j.io.infer;

import java.text.Normalizer;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.wisard4j.table.text.IsoTime;

/** Respells the dates and times that people write in ISO 8601, so that all are read by {@link IsoTime}'s rule. */
final class TimeSpellings {
    /** Two-digit years below this are in the 2000s, as in POSIX. */
    private static final int CENTURY_PIVOT = 69;

    private static final String NAME = "\\p{L}{3,12}";
    private static final String RECENT_YEAR = "(?:1[7-9]|2[01])\\d\\d";

    /** 31/01/2024, January 31st, 2024 or 2024. 1. 31., between an optional weekday and time. */
    private static final Pattern DATE = Pattern.compile("(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? |[\\p{L}-]+\\.?, )?"
            + "(\\d{1,4}|" + NAME + ")(?:st|nd|rd|th|er)?\\.?([-/. ])(\\d\\d?|" + NAME + ")(?:st|nd|rd|th)?[.,]?\\2"
            + "(\\d{1,4})\\.?(?:(?:t|(?<=\\d{4}):|,? +(?:at )?)([\\d\u4e0a\u4e0b\u5348\uc624].*))?");

    /** 2024/1, 2024M01, 2024-Q1, 2024-W05 or 2024 Jan. */
    private static final Pattern YEAR_THEN_PERIOD =
            Pattern.compile("(?<year>" + RECENT_YEAR + ")(?:[-/ ]|(?=[mqw]))(?<period>[mqw]?\\d\\d?|" + NAME + ")");

    /** 01/2024, Q1 2024, January 2024, or Jan-24 as a spreadsheet shows a month. */
    private static final Pattern PERIOD_THEN_YEAR = Pattern.compile("(?<period>\\d\\d?(?=[-/])|q\\d|" + NAME
            + ")\\.?,?[-/ ](?<year>" + RECENT_YEAR + "|(?<=^[a-z]{3}-)\\d\\d)");

    /** Chinese, Japanese and Korean, in which a sign follows the year, the month and the day. */
    private static final Pattern EAST_ASIAN = Pattern.compile("(\\p{IsHan}{2})? ?(\\d{1,4}|\u5143) ?[\u5e74\ub144] ?"
            + "(\\d\\d?) ?[\u6708\uc6d4] ?(?:(\\d\\d?) ?[\u65e5\u53f7\uc77c])? ?(.*)");

    /** The year before the first of Reiwa, Heisei, Showa, Taisho and the Minguo calendar, in both its scripts. */
    private static final Map<String, Integer> ERAS = Map.of(
            "\u4ee4\u548c", 2018,
            "\u5e73\u6210", 1988,
            "\u662d\u548c", 1925,
            "\u5927\u6b63", 1911,
            "\u6c11\u570b", 1911,
            "\u6c11\u56fd", 1911);

    /** Wed Jan 31 22:00:01 UTC 2024, as C's ctime and Unix's date write it. */
    private static final Pattern YEAR_LAST =
            Pattern.compile("[a-z]{3} ([a-z]{3}) +(\\d\\d?) (\\d\\d:\\d\\d.*) (\\d{4})");

    /** 20240131T102030Z. */
    private static final Pattern COMPACT = Pattern.compile("(\\d{4})(\\d\\d)(\\d\\d)t(\\d\\d)(\\d\\d)(\\d\\d)(.*)");

    /** A zone's abbreviation, such as CET, can mean several offsets, so it is passed over. */
    private static final Pattern CLOCK =
            Pattern.compile("(\\d\\d?)((?::\\d\\d){0,2}(?:[.,]\\d+)?) ?(?:([ap])\\.?m\\.?)?"
                    + " ?(?:(?:utc|gmt)?([+-])(\\d\\d?)(:?\\d\\d)?|(z|utc|gmt)|[a-z]{2,3}t)?");

    private static final Pattern BRACKETS = Pattern.compile(" ?[\\[(][^\\])]*[\\])]");

    private TimeSpellings() {}

    /** The time in a cell that is not ISO 8601, or null if it holds none. */
    static @Nullable TimeText read(String cell) {
        String text = simplified(cell);
        Matcher parts = DATE.matcher(text);
        if (!text.isEmpty() && isName(text) && parts.usePattern(YEAR_LAST).matches()) {
            return only(time(parts.group(4), parts.group(1), parts.group(2), parts.group(3)));
        }
        if (parts.usePattern(DATE).matches()) {
            return date(parts);
        }
        if (parts.usePattern(YEAR_THEN_PERIOD).matches()
                || parts.usePattern(PERIOD_THEN_YEAR).matches()) {
            return period(parts.group("year"), parts.group("period"));
        }
        if (parts.usePattern(EAST_ASIAN).matches()) {
            return eastAsian(parts);
        }
        if (parts.usePattern(COMPACT).matches()) {
            String clock = parts.group(4) + ':' + parts.group(5) + ':' + parts.group(6) + parts.group(7);
            return only(time(parts.group(1), parts.group(2), parts.group(3), clock));
        }
        return only(IsoTime.parse(isoClock(text)));
    }

    /** In lower case, with ASCII digits and spaces, and with no weekday or zone in brackets. */
    private static String simplified(String cell) {
        char[] text = Normalizer.normalize(cell, Normalizer.Form.NFKC)
                .toLowerCase(Locale.ROOT)
                .toCharArray();
        for (int at = 0; at < text.length; at++) {
            if (text[at] > '9' && Character.isDigit(text[at])) {
                text[at] = Character.forDigit(Character.digit(text[at], 10), 10);
            }
        }
        String plain = new String(text).replace(" de ", " ");
        return plain.indexOf('(') > 0 || plain.indexOf('[') > 0
                ? BRACKETS.matcher(plain).replaceAll("")
                : plain;
    }

    private static @Nullable TimeText date(Matcher date) {
        String first = date.group(1);
        String separator = date.group(2);
        String second = date.group(3);
        String third = date.group(4);
        String clock = date.group(5) == null ? "" : date.group(5);
        if (isName(first)) {
            return only(time(third, first, second, clock));
        }
        if (first.length() == 4) {
            return only(time(first, second, third, clock));
        }
        if (!isName(second) && (separator.equals(" ") || (!separator.equals("/") && date.end(4) - date.start(1) < 8))) {
            // Lists and version numbers.
            return null;
        }
        IsoTime dayFirst = time(third, second, first, clock);
        if (isName(second) || separator.equals(".")) {
            return only(dayFirst);
        }
        IsoTime monthFirst = time(third, first, second, clock);
        return dayFirst == null && monthFirst == null ? null : new TimeText(dayFirst, monthFirst);
    }

    /** The first day of a month, a quarter or an ISO week. */
    private static @Nullable TimeText period(String year, String period) {
        char kind = period.charAt(0);
        if (!isName(period) || isName(period.substring(1))) {
            // Only English abbreviations are taken to come before a two-digit year, as codes look much the same.
            boolean code = year.length() == 2 && MonthNames.inEnglish(period) == 0;
            return code ? null : only(time(year, period, "1", ""));
        }
        int number = Integer.parseInt(period.substring(1));
        if (kind != 'w') {
            return only(time(year, Integer.toString(kind == 'q' ? 3 * number - 2 : number), "1", ""));
        }
        // The fourth of January always lies in week 1.
        LocalDate monday = LocalDate.of(Integer.parseInt(year), 1, 4).with(DayOfWeek.MONDAY);
        return number < 1 || number > 53
                ? null
                : only(IsoTime.parse(monday.plusWeeks(number - 1L).toString()));
    }

    private static @Nullable TimeText eastAsian(Matcher date) {
        String year = date.group(2).equals("\u5143") ? "1" : date.group(2);
        if (date.group(1) != null) {
            Integer before = ERAS.get(date.group(1));
            year = before == null ? "" : Integer.toString(before + Integer.parseInt(year));
        }
        return only(time(year, date.group(3), date.group(4) == null ? "1" : date.group(4), date.group(5)));
    }

    private static @Nullable IsoTime time(String year, String month, String day, String clock) {
        if (isName(day) || (year.length() != 2 && year.length() != 4)) {
            return null;
        }
        String century = year.length() == 4 ? "" : Integer.parseInt(year) < CENTURY_PIVOT ? "20" : "19";
        String date =
                century + year + '-' + (isName(month) ? Integer.toString(MonthNames.number(month)) : month) + '-' + day;
        String isoClock = clock.isEmpty() ? "00:00" : isoClock(clock);
        return isoClock.isEmpty() ? null : IsoTime.parse(date + 'T' + isoClock);
    }

    /** A time of day in ISO 8601, or the empty string. */
    private static String isoClock(String text) {
        char highest = 0;
        for (int at = 0; at < text.length(); at++) {
            highest = (char) Math.max(highest, text.charAt(at));
        }
        if (highest == ':' && IsoTime.parse(text) != null) {
            return text;
        }
        Matcher clock = CLOCK.matcher(highest > 0x7f ? westernClock(text) : text);
        if (!clock.matches() || (!clock.group(2).startsWith(":") && clock.group(3) == null)) {
            return "";
        }
        int hour = Integer.parseInt(clock.group(1));
        if (clock.group(3) != null) {
            hour = hour % 12 + (clock.group(3).equals("p") ? 12 : 0);
        }
        String offset = clock.group(7) == null ? "" : "Z";
        if (clock.group(4) != null) {
            offset = clock.group(4)
                    + (clock.group(5).length() == 1 ? "0" : "")
                    + clock.group(5)
                    + (clock.group(6) == null ? "" : clock.group(6));
        }
        return hour + (clock.group(2).isEmpty() ? ":00" : clock.group(2).replace(',', '.')) + offset;
    }

    /** Rewrites the East Asian signs for hours, minutes and seconds, and then those for morning and afternoon. */
    private static String westernClock(String text) {
        return text.replaceAll("[\u6642\u65f6\u70b9\uc2dc]$", ":00")
                .replaceAll("[\u5206\ubd84\u79d2\ucd08]$", "")
                .replaceAll("[\u6642\u65f6\u70b9\uc2dc\u5206\ubd84] ?", ":")
                .replaceAll(":(\\d)\\b", ":0$1")
                .replaceAll("^(?:\u5348\u524d|\u4e0a\u5348|\uc624\uc804) ?(.*)", "$1am")
                .replaceAll("^(?:\u5348\u5f8c|\u4e0b\u5348|\uc624\ud6c4) ?(.*)", "$1pm");
    }

    private static @Nullable TimeText only(@Nullable IsoTime time) {
        return time == null ? null : new TimeText(time, time);
    }

    private static boolean isName(String part) {
        return part.charAt(0) > '9';
    }
}
