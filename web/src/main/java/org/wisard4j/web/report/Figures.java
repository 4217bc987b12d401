package org.wisard4j.web.report;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Locale;
import org.wisard4j.io.output.FactText;

/** Numbers and their names as a report shows them. */
final class Figures {
    private Figures() {}

    static String title(String key) {
        return switch (key) {
            case "rmse" -> "RMSE";
            case "mae" -> "MAE";
            case "r2" -> "R²";
            case "macroF1" -> "macro F1";
            case "adjustedRandIndex" -> "adjusted Rand index";
            default -> FactText.name(key).replaceAll("\\bram(s?)\\b", "RAM$1");
        };
    }

    /** A share that may be far too small for a percentage. */
    static String share(double share) {
        if (share >= 0.001 || share == 0) {
            return percent(share);
        }
        long power = Math.round(-Math.log10(share));
        return "1 in " + (power < 6 ? whole(Math.round(1 / share)) : "10" + raised(power));
    }

    private static String raised(long number) {
        return (number < 10 ? "" : raised(number / 10)) + "⁰¹²³⁴⁵⁶⁷⁸⁹".charAt((int) (number % 10));
    }

    static String whole(long number) {
        return String.format(Locale.ROOT, "%,d", number);
    }

    static String count(long number, String noun) {
        return whole(number) + " " + noun + (number == 1 ? "" : "s");
    }

    /** Only none reads as 0%, and only all as 100%. */
    static String percent(double share) {
        if (share >= 0.9995 && share < 1) {
            return "> 99.9%";
        }
        return share > 0 && share < 0.0005 ? "< 0.1%" : String.format(Locale.ROOT, "%.1f%%", 100 * share);
    }

    static String rounded(double number) {
        return rounded(number, 4);
    }

    /** With enough digits to show a difference of this size from another number. */
    static String toShow(double number, double difference) {
        double finer = Math.ceil(Math.log10(Math.abs(number / difference)));
        return rounded(number, Double.isNaN(finer) ? 4 : (int) Math.max(4, Math.min(17, finer + 2)));
    }

    /** To this many significant digits, but with every digit before the point unless there are very many. */
    static String rounded(double number, int digits) {
        double size = Math.abs(number);
        if (!Double.isFinite(number) || size >= 1e15 || (size < 1e-5 && size > 0)) {
            return String.format(Locale.ROOT, "%." + (digits - 1) + "e", number).replaceFirst("\\.?0*e", "e");
        }
        BigDecimal exact = BigDecimal.valueOf(number);
        return exact.round(new MathContext(Math.max(digits, exact.precision() - exact.scale())))
                .stripTrailingZeros()
                .toPlainString();
    }
}
