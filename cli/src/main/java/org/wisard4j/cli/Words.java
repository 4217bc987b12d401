package org.wisard4j.cli;

import java.util.Locale;

/** Numbers as people read them. */
final class Words {
    private Words() {}

    static String count(long number, String noun) {
        return String.format(Locale.ROOT, "%,d %s%s", number, noun, number == 1 ? "" : noun.endsWith("s") ? "es" : "s");
    }

    /** Four decimals, or four digits where that would show too few. */
    static String figure(double value) {
        return String.format(Locale.ROOT, value != 0 && Math.abs(value) < 0.01 ? "%.4g" : "%.4f", value);
    }

    static String bytes(long size) {
        if (size < 1000) {
            return count(size, "byte");
        }
        return size < 999_950
                ? String.format(Locale.ROOT, "%.1f KB", size / 1e3)
                : String.format(Locale.ROOT, "%.1f MB", size / 1e6);
    }
}
