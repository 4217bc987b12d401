package org.wisard4j.table.text;

import java.time.LocalDate;
import java.time.Month;
import java.time.Year;

/** Reads {@link Values#time}. A regular expression or a date formatter would take longer than the rest of a row. */
final class IsoTime {
    private static final int SECONDS_PER_DAY = 86_400;

    private final String text;
    private int at;
    private boolean failed;

    private IsoTime(String text) {
        this.text = text;
    }

    static double parse(String text) {
        IsoTime reader = new IsoTime(text);
        boolean dated = text.length() > 4 && text.charAt(4) == '-' && Values.isDigits(text.substring(0, 4));
        long midnight = dated ? reader.day() * SECONDS_PER_DAY : 0;
        boolean timed = !dated || ((reader.skip("T") || reader.skip("t") || reader.skip(" ")) && !reader.atEnd());
        double seconds = timed ? reader.clock(midnight) : (double) midnight;
        return reader.failed || !reader.atEnd() ? Double.NaN : seconds;
    }

    private long day() {
        int year = number(4, 4, 9999);
        failed |= !skip("-");
        int month = number(1, 2, 12);
        failed |= !skip("-") || month == 0;
        int day = number(1, 2, failed ? 0 : Month.of(month).length(Year.isLeap(year)));
        failed |= day == 0;
        return failed ? 0 : LocalDate.of(year, month, day).toEpochDay();
    }

    private double clock(long midnight) {
        int hours = number(1, 2, 24);
        failed |= !skip(":");
        int minutes = number(2, 2, 59);
        double seconds = skip(":") ? seconds() : 0;
        skip(" ");
        if (skip("+") || skip("-")) {
            number(2, 2, 99);
            if (skip(":") || !atEnd()) {
                number(2, 2, 99);
            }
        } else if (!skip("Z") && !skip("UTC")) {
            skip("GMT");
        }
        return (double) (midnight + hours * 3600L + minutes * 60L) + seconds;
    }

    private double seconds() {
        int start = at;
        int whole = number(2, 2, 59);
        if (!skip(".")) {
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
        while (at < start + mostDigits && atDigit()) {
            value = 10 * value + text.charAt(at++) - '0';
        }
        failed |= at < start + fewestDigits || value > largest;
        return value;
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
