package org.wisard4j.table.text;

import java.math.BigDecimal;
import java.text.Normalizer;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.wisard4j.table.ColumnType;

/** What the text of a cell means, whether it came from a file, a request or memory. */
public final class Values {
    private static final int LONGEST_NUMBER = 400;
    private static final int EXACT_DIGITS = 15;
    private static final int LONGEST_MARK = 8;

    private static final Set<String> MISSING = Set.of("", "?", "na", "n/a", "#n/a", "<na>", "nan", "null", "\\n");

    /** These can name a category, but cannot be a number, a boolean or a time. */
    private static final Set<String> NO_QUANTITY = Set.of(
            "none", "nil", "nat", "-nan", "n.a.", "n.a", "n.d.", "n/d", "missing", "unknown", "#div/0!", "#value!",
            "#ref!", "#name?", "#num!", "#null!");

    /** Statistical tables print one of these, or a run of one, where they have no figure. */
    private static final String PLACEHOLDERS = "-.*#?_/:\u2013\u2014\u2026";

    private Values() {}

    /** Compiled on first use, since most commands need none of them. */
    private static final class Patterns {
        static final Pattern NUMBER = Pattern.compile("[+-]?(?:\\d+\\.?\\d*|\\.\\d+)(?:[eE][+-]?\\d{1,3})?");
        static final Pattern CODE = Pattern.compile("[+-]?0\\d.*|\\d+[eE]\\d+");
    }

    /**
     * The one spelling of a category or class: without surrounding spaces, with accents composed, and with a number in
     * its shortest form, so that {@code 1}, {@code 1.0}, {@code +1} and {@code 1.000e+00} are the same.
     */
    public static String category(String raw) {
        String text = verbatim(raw);
        if (isDigits(text) || isShortest(text) || !isNumber(text) || isCode(text)) {
            return text;
        }
        BigDecimal number = new BigDecimal(text).stripTrailingZeros();
        return number.scale() <= 0 ? number.toPlainString() : category(number.doubleValue());
    }

    /** Whether this only looks like a number, as 007 and 2E3 do. */
    public static boolean isCode(String text) {
        return Patterns.CODE.matcher(text).matches();
    }

    /** The same for a category whose digits are a code, so that {@code 1.1} and {@code 1.10} stay apart. */
    public static String verbatim(String raw) {
        String text = strip(raw);
        return isAscii(text) ? text : Normalizer.normalize(text.replace('\u00a0', ' '), Normalizer.Form.NFC);
    }

    /** A number as a category or class; NaN is the missing one. */
    public static String category(double number) {
        if (number == Math.rint(number) && Math.abs(number) < 1e15) {
            return Long.toString((long) number);
        }
        if (!Double.isFinite(number)) {
            return Double.isNaN(number) ? "" : Double.toString(number);
        }
        return BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
    }

    /** What is left of a category when letter case, spacing, character width and a last full stop are set aside. */
    public static String loosely(String category) {
        String folded = NameIndex.fold(category);
        return folded.endsWith(".") ? folded.substring(0, folded.length() - 1) : folded;
    }

    /** Whether this is a usual way to write "no value": empty, {@code NA}, {@code ?}, {@code null} and the like. */
    public static boolean isMissingMark(String text) {
        return text.length() <= LONGEST_MARK && MISSING.contains(text.toLowerCase(Locale.ROOT));
    }

    /** The same where a number, boolean or time belongs: there {@code None}, dashes, stars and {@code #DIV/0!} count too. */
    public static boolean isMissingQuantity(String text) {
        return isMissingMark(text)
                || (PLACEHOLDERS.indexOf(text.charAt(0)) >= 0 && allBetween(text, text.charAt(0), text.charAt(0)))
                || (text.length() <= LONGEST_MARK && NO_QUANTITY.contains(text.toLowerCase(Locale.ROOT)));
    }

    /** The value of a number as programs write it, or NaN. */
    public static double number(String text) {
        if (isNumber(text)) {
            return Double.parseDouble(text);
        }
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "inf", "+inf", "infinity", "+infinity" -> Double.POSITIVE_INFINITY;
            case "-inf", "-infinity" -> Double.NEGATIVE_INFINITY;
            default -> Double.NaN;
        };
    }

    /** 1 for true or yes and 0 for false or no, in any letter case or as one letter or digit; else NaN. */
    public static double truth(String text) {
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "true", "t", "yes", "y", "1", "1.0" -> 1;
            case "false", "f", "no", "n", "0", "0.0" -> 0;
            default -> Double.NaN;
        };
    }

    /** An ISO 8601 month, date, time of day or both, as {@link ColumnType#TIME} holds it, or NaN. It is read as written. */
    public static double time(String text) {
        return time(text, null);
    }

    /** The same, moved to a clock with this offset: see {@link IsoTime#secondsAt}. */
    public static double time(String text, @Nullable ZoneOffset clock) {
        IsoTime time = IsoTime.parse(text);
        return time == null ? Double.NaN : time.secondsAt(clock);
    }

    /** Says that {@code text} is no value of a numeric {@code type}. */
    public static String mismatch(String text, ColumnType type) {
        return quote(text) + " is not "
                + switch (type) {
                    case BOOLEAN -> "true or false";
                    case TIME -> "a date or time";
                    default -> "a number";
                };
    }

    /** A user's text for a message: in quotes, short, on one line and free of control characters. */
    public static String quote(String text) {
        String shown = text.length() > 60 ? text.substring(0, 57) + "..." : text;
        StringBuilder quoted = new StringBuilder("'");
        for (int i = 0; i < shown.length(); i++) {
            quoted.append(Character.isISOControl(shown.charAt(i)) ? ' ' : shown.charAt(i));
        }
        return quoted.append('\'').toString();
    }

    /** Whether a character is padding around a value: any space, a control character or a stray byte-order mark. */
    public static boolean isPadding(char c) {
        return c <= ' ' || (c >= '\u00a0' && (Character.isSpaceChar(c) || c == '\ufeff' || c == '\u200b'));
    }

    /** The text without the padding around it. */
    public static String strip(String text) {
        int from = 0;
        int to = text.length();
        while (from < to && isPadding(text.charAt(from))) {
            from++;
        }
        while (from < to && isPadding(text.charAt(to - 1))) {
            to--;
        }
        return text.substring(from, to);
    }

    private static boolean isNumber(String text) {
        return !text.isEmpty()
                && text.length() <= LONGEST_NUMBER
                && text.charAt(0) <= '9'
                && Patterns.NUMBER.matcher(text).matches();
    }

    /** Whether this is a fraction such as 1.25, which no other spelling improves on. */
    private static boolean isShortest(String text) {
        int point = text.indexOf('.');
        return point > 0
                && text.length() <= EXACT_DIGITS
                && text.charAt(text.length() - 1) > '0'
                && isDigits(text.substring(0, point))
                && isDigits(text.substring(point + 1));
    }

    /** Whether the text holds nothing but the digits 0 to 9, as an empty one does. */
    public static boolean isDigits(String text) {
        return allBetween(text, '0', '9');
    }

    private static boolean isAscii(String text) {
        return allBetween(text, '\0', '\u007f');
    }

    private static boolean allBetween(String text, char first, char last) {
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) < first || text.charAt(i) > last) {
                return false;
            }
        }
        return true;
    }
}
