package org.wisard4j.io.infer;

import java.util.Collection;
import java.util.HashSet;
import java.util.Set;
import org.wisard4j.table.text.Values;

/** Tells which columns of categories must stay as written: see {@link org.wisard4j.table.Notation#verbatim}. */
public final class VerbatimColumns {
    private VerbatimColumns() {}

    /**
     * Whether values that a format declares to be text would be changed or merged. Whole numbers such as +1 and 1.0
     * still get their one spelling unless they stand side by side, so that labels agree among formats.
     */
    public static boolean declaredTextNeedsIt(Collection<String> values) {
        Set<String> categories = new HashSet<>();
        for (String value : new HashSet<>(values)) {
            String category = Values.category(value);
            if (!categories.add(category)
                    || (isDecimal(category) && !category.equals(value))
                    || (!value.isEmpty() && Values.isMissingMark(value))) {
                return true;
            }
        }
        return false;
    }

    /** Whether a column shows two codes that are the same fraction, as 731.1 and 731.10 are. */
    static boolean showsBothSpellings(Set<String> values) {
        Set<String> fractions = new HashSet<>();
        for (String value : values) {
            if (isDecimal(value)) {
                String category = Values.category(value);
                if (isDecimal(category) && !fractions.add(category)) {
                    return true;
                }
            }
        }
        return false;
    }

    private static boolean isDecimal(String text) {
        int point = text.indexOf('.');
        return point > 0 && Values.isDigits(text.substring(0, point)) && Values.isDigits(text.substring(point + 1));
    }
}
