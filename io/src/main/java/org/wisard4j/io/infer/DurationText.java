package org.wisard4j.io.infer;

import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A length of time as people and programs write it: 7h 16m, 2 hours, 25:00:00, 1 days 02:03:04 or PT1H30M. */
public final class DurationText {
    /** The unit that a model remembers for a column of durations. No number can be followed by it. */
    public static final String UNIT = "h:mm:ss";

    private static final int LONGEST = 80;
    private static final Pattern PART =
            Pattern.compile("(\\d{1,9}(?:\\.\\d+|,\\d\\d?)?) ?(\\p{L}+)\\.?(?:,? (?:and )?)?");
    private static final Pattern CLOCK =
            Pattern.compile("\\+?(?:(\\d{1,6}):(?=[0-5]\\d:))?(\\d{1,4}):([0-5]\\d(?:[.,]\\d+)?)");
    private static final Pattern ISO = Pattern.compile("p(?=.)(\\d+[wd])?(?:t(\\d[\\d.,hms]*[hms]))?");
    private static final Map<String, ChronoUnit> UNITS = new HashMap<>();

    static {
        name(ChronoUnit.MILLIS, "ms msec millisecond milliseconds");
        name(ChronoUnit.SECONDS, "s sec secs second seconds sek \u79d2 \ucd08");
        name(ChronoUnit.MINUTES, "m mn min mins minute minutes \u5206 \u5206\u949f \ubd84");
        name(ChronoUnit.HOURS, "h hr hrs hour hours std \u6642\u9593 \u5c0f\u65f6 \uc2dc\uac04");
        name(ChronoUnit.DAYS, "d day days");
        name(ChronoUnit.WEEKS, "w wk wks week weeks");
        name(ChronoUnit.MONTHS, "mo mos month months");
        name(ChronoUnit.YEARS, "y yr yrs year years");
    }

    private DurationText() {}

    private static void name(ChronoUnit unit, String names) {
        for (String name : names.split(" ", 0)) {
            UNITS.put(name, unit);
        }
    }

    /** The seconds, or NaN if the cell is no duration. Two numbers around a colon are minutes and seconds. */
    public static double seconds(String cell) {
        // Capitals after a number, as in 3M or 2D, are more often codes or millions.
        if (cell.length() > LONGEST || cell.isEmpty() || isNumberAndCapital(cell)) {
            return Double.NaN;
        }
        boolean negative = cell.charAt(0) == '-';
        String text = cell.substring(negative ? 1 : 0).toLowerCase(Locale.ROOT);
        Matcher parts = ISO.matcher(text);
        if (parts.matches()) {
            text = (parts.group(1) == null ? "" : parts.group(1)) + (parts.group(2) == null ? "" : parts.group(2));
        }
        parts.reset(text).usePattern(PART);
        double seconds = 0;
        int at = 0;
        for (; at < text.length() && parts.region(at, text.length()).lookingAt(); at = parts.end()) {
            ChronoUnit unit = UNITS.get(parts.group(2));
            if (unit == null) {
                return Double.NaN;
            }
            seconds += number(parts.group(1)) * (double) unit.getDuration().toMillis() / 1000;
        }
        double clock = at > 0 && at == text.length() ? 0 : clock(text.substring(at));
        // pandas and Python write an hour before zero as minus one day plus 23 hours.
        return !negative ? seconds + clock : at > 0 ? clock - seconds : -clock;
    }

    private static boolean isNumberAndCapital(String cell) {
        int last = cell.length() - 1;
        return Character.isUpperCase(cell.charAt(last)) && !Double.isNaN(NumberText.plain(cell.toCharArray(), 0, last));
    }

    private static double clock(String text) {
        Matcher clock = CLOCK.matcher(text);
        if (!clock.matches()) {
            return Double.NaN;
        }
        return (clock.group(1) == null ? 0 : 3600 * number(clock.group(1)))
                + 60 * number(clock.group(2))
                + number(clock.group(3));
    }

    private static double number(String digits) {
        return Double.parseDouble(digits.replace(',', '.'));
    }
}
