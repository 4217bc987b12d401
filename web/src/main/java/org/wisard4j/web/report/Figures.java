package org.wisard4j.web.report;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Locale;

/** Numbers as a report shows them. */
final class Figures {
    private Figures() {}

    static String whole(long number) {
        return String.format(Locale.ROOT, "%,d", number);
    }

    static String percent(double share) {
        return share > 0 && share < 0.0005 ? "< 0.1%" : String.format(Locale.ROOT, "%.1f%%", 100 * share);
    }

    static String rounded(double number) {
        return rounded(number, 4);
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
