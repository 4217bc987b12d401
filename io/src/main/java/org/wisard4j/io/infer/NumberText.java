package org.wisard4j.io.infer;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import java.math.BigDecimal;
import java.text.Normalizer;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.wisard4j.table.text.Values;

/**
 * A number as people write it: 1,234.5 or 1 234,5, (12) or 12-, $5, 25% or 3 kg.
 *
 * @param ifPoint its value where the decimal mark is a point
 * @param ifComma its value where the decimal mark is a comma; the two differ only for the likes of 1.234 and 1,234
 * @param mark the decimal mark that this spelling proves, or 0
 * @param unit the letters after it, or the empty string
 * @param money whether it has a currency sign
 */
public record NumberText(double ifPoint, double ifComma, char mark, String unit, boolean money) {
    /** The unit that a model remembers for a column with the likes of 920K and 1.2M. No number can be followed by it. */
    public static final String MAGNITUDES = "K, M, B";

    /** What stands before a number that is only a limit or an estimate. */
    private static final String BOUNDS = "<>~\u2264\u2265\u2248";

    private static final int LONGEST = 400;
    private static final int EXACT_DIGITS = 15;
    private static final double[] POWERS_OF_TEN = {
        1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15
    };

    /** Compiled on first use: most files hold only plain numbers. */
    private static final class Patterns {
        static final Pattern PARTS = Pattern.compile(
                "(?<open>\\()?(?<sign>[+-])?(?<sum>[A-Z]{0,2}\\p{Sc} ?)?(?<inner>-)?"
                        + "(?<digits>[.,]?\\d(?:[\\d.,' ]*[\\d.])?)(?<power>[eE][+-]?\\d{1,3})?"
                        + " ?(?:(?<percent>%)|(?<unit>[\\p{L}\u00b0][\\p{L}/]{0,7}[23]?))?(?<coin> ?\\p{Sc})?(?<close>[)-])?");
        /** An IPv4 address, or groups of two digits, which among numbers only commas enclose, as in 12,34,567. */
        static final Pattern CODE =
                Pattern.compile("(?:(?:25[0-5]|2[0-4]\\d|1?\\d?\\d)(?:\\.|$)){4}|[\\d. ]*[. ]\\d\\d[. ][\\d. ]*");

        static final Pattern GROUPED = Pattern.compile("[1-9]\\d{0,2}([.,' ])(?:\\d{2,3}\\1){0,20}\\d{3}");
    }

    /** The value of a number as programs write it, or NaN. This is the fast path: it makes no objects. */
    public static double plain(char[] text, int from, int to) {
        if (to - from == 1) {
            int digit = text[from] - '0';
            return digit >= 0 && digit <= 9 ? digit : Double.NaN;
        }
        int at = from < to && (text[from] == '-' || text[from] == '+') ? from + 1 : from;
        int start = at;
        int point = -1;
        long digits = 0;
        for (; at < to; at++) {
            char c = text[at];
            if (c >= '0' && c <= '9') {
                digits = digits * 10 + (c - '0');
            } else if (c == '.' && point < 0) {
                point = at;
            } else {
                break;
            }
        }
        int count = at - start - (point < 0 ? 0 : 1);
        if (count == 0) {
            return Double.NaN;
        }
        if (at < to || count > EXACT_DIGITS) {
            return isPower(text, at, to) && to - from <= LONGEST
                    ? JavaDoubleParser.parseDouble(text, from, to - from)
                    : Double.NaN;
        }
        // Both operands are exact, so the quotient is correctly rounded.
        double value = point < 0 ? (double) digits : (double) digits / POWERS_OF_TEN[to - point - 1];
        return text[from] == '-' ? -value : value;
    }

    private static boolean isPower(char[] text, int from, int to) {
        if (from == to) {
            return true;
        }
        int at = from + 1 < to && (text[from + 1] == '-' || text[from + 1] == '+') ? from + 2 : from + 1;
        boolean power = (text[from] | 0x20) == 'e' && at < to && to - at <= 3;
        for (; power && at < to; at++) {
            power = text[at] >= '0' && text[at] <= '9';
        }
        return power;
    }

    /** Whether a plain number is like 1.234, whose point could be a thousands mark. */
    public static boolean isAmbiguous(char[] text, int from, int to) {
        int start = text[from] == '-' || text[from] == '+' ? from + 1 : from;
        return to - start >= 5
                && to - start <= 7
                && text[to - 4] == '.'
                && text[start] != '0'
                && text[to - 2] <= '9'
                && text[to - 3] <= '9';
    }

    /** Whether the cell is a number, leaving aside those with letters after them. */
    public static boolean isNumber(String cell) {
        if (!Double.isNaN(plain(cell.toCharArray(), 0, cell.length()))) {
            return true;
        }
        NumberText number = parse(cell);
        return number != null && (number.unit.isEmpty() || cell.indexOf(' ') > 0);
    }

    public static @Nullable NumberText parse(String cell) {
        if (cell.length() > LONGEST) {
            return null;
        }
        if (!startsLikeNumber(cell)) {
            double infinite = Values.number(cell);
            return Double.isNaN(infinite) ? null : new NumberText(infinite, infinite, '\0', "", false);
        }
        String text = Normalizer.normalize(cell, Normalizer.Form.NFKC)
                .replace('\u2212', '-')
                .replace('\u2013', '-')
                .replace('\u2019', '\'');
        Matcher parts = Patterns.PARTS.matcher(text);
        if (!parts.matches() || (parts.group("open") != null) != ")".equals(parts.group("close"))) {
            return null;
        }
        String digits = parts.group("digits");
        double ifPoint = value(parts, withDecimalMark(digits, '.'));
        double ifComma = value(parts, withDecimalMark(digits, ','));
        String unit = parts.group("unit") == null ? "" : parts.group("unit");
        boolean money = parts.group("sum") != null || parts.group("coin") != null;
        if (Double.isNaN(ifPoint) != Double.isNaN(ifComma)) {
            double only = Double.isNaN(ifPoint) ? ifComma : ifPoint;
            return new NumberText(only, only, Double.isNaN(ifPoint) ? ',' : '.', unit, money);
        }
        return Double.isNaN(ifPoint) ? null : new NumberText(ifPoint, ifComma, '\0', unit, money);
    }

    /** Whether digits that could be a number with thousands marks are more like an address or a telephone number. */
    static boolean isGroupedLikeCode(String cell) {
        return cell.length() >= "1.22.333".length()
                && cell.indexOf(',') < 0
                && Patterns.CODE.matcher(cell).matches();
    }

    /** The cell without the sign that makes it a limit, as in &lt;0.5, ~40 or 10+; or the cell itself. */
    public static String withoutBound(String cell) {
        if (cell.length() > 1 && BOUNDS.indexOf(cell.charAt(0)) >= 0) {
            return Values.strip(cell.substring(cell.charAt(1) == '=' ? 2 : 1));
        }
        int plus = cell.indexOf('+');
        boolean orMore = plus > 0
                && Character.isLetterOrDigit(cell.charAt(plus - 1))
                && (plus == cell.length() - 1 || cell.charAt(plus + 1) == ' ');
        return orMore ? cell.substring(0, plus) + cell.substring(plus + 1) : cell;
    }

    static boolean startsLikeNumber(String cell) {
        for (int i = 0; i < Math.min(cell.length(), 6); i++) {
            if (Character.isDigit(cell.charAt(i))) {
                return true;
            }
        }
        return false;
    }

    /** The digits without thousands marks and with a point, or null if they cannot be read with this mark. */
    private static @Nullable String withDecimalMark(String digits, char mark) {
        int at = digits.indexOf(mark);
        String whole = at < 0 ? digits : digits.substring(0, at);
        String fraction = at < 0 ? "" : digits.substring(at + 1);
        if (!Values.isDigits(fraction)) {
            return null;
        }
        if (Values.isDigits(whole)) {
            return whole + '.' + fraction;
        }
        Matcher groups = Patterns.GROUPED.matcher(whole);
        return groups.matches() ? whole.replace(groups.group(1), "") + '.' + fraction : null;
    }

    private static double value(Matcher parts, @Nullable String digits) {
        if (digits == null) {
            return Double.NaN;
        }
        int power = parts.group("power") == null
                ? 0
                : Integer.parseInt(parts.group("power").substring(1));
        double value =
                JavaDoubleParser.parseDouble(digits + 'e' + (parts.group("percent") == null ? power : power - 2));
        boolean negative =
                "-".equals(parts.group("sign")) || parts.group("inner") != null || parts.group("close") != null;
        return negative ? -value : value;
    }

    /** The power of ten that the letters after it stand for, or 0. A small m is metres or minutes, unless it is money. */
    public int magnitude() {
        return switch (unit.toLowerCase(Locale.ROOT)) {
            case "k", "thousand" -> 3;
            case "\u4e07", "\u842c" -> 4;
            case "lakh", "lakhs" -> 5;
            case "m" -> money || unit.equals("M") ? 6 : 0;
            case "mm", "mn" -> money ? 6 : 0;
            case "mio", "mln", "million" -> 6;
            case "crore", "crores" -> 7;
            case "\u4ebf", "\u5104" -> 8;
            case "b", "bn", "mrd", "billion" -> 9;
            case "t", "tn" -> money ? 12 : 0;
            case "trillion" -> 12;
            default -> 0;
        };
    }

    /** A reading of this number times its {@link #magnitude}, rounded as if its zeros had been written out. */
    public double magnified(double reading) {
        return Double.isFinite(reading)
                ? BigDecimal.valueOf(reading).scaleByPowerOfTen(magnitude()).doubleValue()
                : reading;
    }

    /** Whether its two readings differ. */
    public boolean isAmbiguous() {
        return ifPoint != ifComma;
    }
}
