package org.wisard4j.cli.print;

import java.util.Collection;
import java.util.Locale;
import java.util.stream.Collectors;
import org.wisard4j.table.text.Values;

/** Numbers as people read them. */
public final class Words {
    private static final int LABELS_IN_A_NOTE = 5;

    private Words() {}

    public static String few(Collection<String> labels) {
        return labels.stream().limit(LABELS_IN_A_NOTE).map(Values::quote).collect(Collectors.joining(", "))
                + (labels.size() > LABELS_IN_A_NOTE ? " and " + (labels.size() - LABELS_IN_A_NOTE) + " more" : "");
    }

    public static String count(long number, String noun) {
        return String.format(Locale.ROOT, "%,d %s%s", number, noun, number == 1 ? "" : noun.endsWith("s") ? "es" : "s");
    }

    /** Four decimals, or four digits where that would show too few. */
    public static String figure(double value) {
        return String.format(Locale.ROOT, value != 0 && Math.abs(value) < 0.01 ? "%.4g" : "%.4f", value);
    }

    public static String bytes(long size) {
        if (size < 1000) {
            return count(size, "byte");
        }
        return size < 999_950
                ? String.format(Locale.ROOT, "%.1f KB", size / 1e3)
                : String.format(Locale.ROOT, "%.1f MB", size / 1e6);
    }
}
