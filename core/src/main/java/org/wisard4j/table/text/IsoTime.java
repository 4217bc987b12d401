package org.wisard4j.table.text;

import java.time.LocalDate;
import java.time.Month;
import java.time.Year;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/**
 * An ISO 8601 month, date, time of day or both, and the one rule for offsets from UTC: {@link #secondsAt}. It scans
 * the text itself, since a regular expression or a date formatter would take longer than the rest of a row.
 */
public final class IsoTime {
    private static final int SECONDS_PER_DAY = 86_400;
    private static final int NO_OFFSET = Integer.MAX_VALUE;
    private static final int LENGTH_OF_A_MONTH = "2024-01".length();

    private final String text;
    private final boolean dated;
    private final double written;
    private int offsetSeconds = NO_OFFSET;
    private int at;
    private boolean failed;

    private IsoTime(String text) {
        this.text = text;
        dated = text.length() > 4 && text.charAt(4) == '-' && text.charAt(1) != ':' && text.charAt(2) != ':';
        long midnight = dated ? day() * SECONDS_PER_DAY : 0;
        boolean timed = !dated || ((skip('T') || skip('t') || skip(' ')) && !atEnd());
        written = timed ? clock(midnight) : (double) midnight;
    }

    /** The time, or null if the text is none. A month stands for its first day. */
    public static @Nullable IsoTime parse(String text) {
        IsoTime time = new IsoTime(text);
        return time.failed || !time.atEnd() ? null : time;
    }

    /** The offset that is written after the time, or null. */
    public @Nullable ZoneOffset offset() {
        return offsetSeconds == 0 ? ZoneOffset.UTC : hasOffset() ? ZoneOffset.ofTotalSeconds(offsetSeconds) : null;
    }

    private boolean hasOffset() {
        return Math.abs(offsetSeconds) <= ZoneOffset.MAX.getTotalSeconds();
    }

    /**
     * The seconds since 1970, or since midnight if there is no date, that a clock with this offset shows. Where the
     * clock or the text has no offset, the time is read as written.
     */
    public double secondsAt(@Nullable ZoneOffset clock) {
        if (clock == null || !hasOffset() || clock.getTotalSeconds() == offsetSeconds) {
            return written;
        }
        double moved = written + (clock.getTotalSeconds() - offsetSeconds);
        return dated ? moved : moved - SECONDS_PER_DAY * Math.floor(moved / SECONDS_PER_DAY);
    }

    private long day() {
        int year = number(4, 4, 9999);
        failed |= !skip('-');
        int month = number(1, 2, 12);
        boolean wholeMonth = at == LENGTH_OF_A_MONTH && atEnd();
        failed |= !(wholeMonth || skip('-')) || month == 0;
        int day = wholeMonth ? 1 : number(1, 2, failed ? 0 : Month.of(month).length(Year.isLeap(year)));
        failed |= day == 0;
        return failed ? 0 : LocalDate.of(year, month, day).toEpochDay();
    }

    private double clock(long midnight) {
        int hours = number(1, 2, 24);
        failed |= !skip(':');
        int minutes = number(2, 2, 59);
        double seconds = skip(':') ? seconds() : 0;
        skip(' ');
        boolean west = skip('-');
        if (west || skip('+')) {
            int size = 3600 * number(2, 2, 99) + (skip(':') || !atEnd() ? 60 * number(2, 2, 99) : 0);
            offsetSeconds = west ? -size : size;
        } else if (skip('Z') || skip("UTC") || skip("GMT")) {
            offsetSeconds = 0;
        }
        return (double) (midnight + hours * 3600L + minutes * 60L) + seconds;
    }

    private double seconds() {
        int start = at;
        int whole = number(2, 2, 59);
        if (!skip('.')) {
            return whole;
        }
        failed |= !atDigit();
        while (atDigit()) {
            at++;
        }
        return failed ? 0 : Double.parseDouble(text.substring(start, at));
    }

    private int number(int fewestDigits, int mostDigits, int largest) {
        int start = at;
        int value = 0;
        int next = start;
        for (int end = Math.min(text.length(), start + mostDigits); next < end; next++) {
            int digit = text.charAt(next) - '0';
            if (digit < 0 || digit > 9) {
                break;
            }
            value = 10 * value + digit;
        }
        at = next;
        failed |= at < start + fewestDigits || value > largest;
        return value;
    }

    private boolean skip(char mark) {
        boolean found = !atEnd() && text.charAt(at) == mark;
        at += found ? 1 : 0;
        return found;
    }

    private boolean skip(String mark) {
        boolean found = text.startsWith(mark, at);
        at += found ? mark.length() : 0;
        return found;
    }

    private boolean atDigit() {
        return !atEnd() && text.charAt(at) >= '0' && text.charAt(at) <= '9';
    }

    private boolean atEnd() {
        return at == text.length();
    }
}
