package org.wisard4j.io.output;

import java.util.Collection;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What a {@code describe()} method gives, for people to read. */
public final class FactText {
    private static final int MOST_ITEMS = 30;

    private FactText() {}

    /** A key such as tupleSize, as words. */
    public static String name(String key) {
        return key.equals("rocAuc")
                ? "ROC AUC"
                : key.replaceAll("([a-z])([A-Z])", "$1 $2").toLowerCase(Locale.ROOT);
    }

    /** On one line, with a long list cut short. */
    public static String show(@Nullable Object value) {
        if (value instanceof Map<?, ?> map) {
            return show(map.entrySet());
        }
        if (value instanceof Map.Entry<?, ?> entry) {
            return entry.getKey() + " (" + show(entry.getValue()) + ")";
        }
        if (value instanceof Collection<?> items) {
            return items.stream().limit(MOST_ITEMS).map(FactText::showItem).collect(Collectors.joining(", "))
                    + (items.size() > MOST_ITEMS ? " and " + (items.size() - MOST_ITEMS) + " more" : "");
        }
        return value instanceof Boolean yes ? (yes ? "yes" : "no") : String.valueOf(value);
    }

    /** A record in a list, such as a column, as its first value and then the rest in brackets. */
    private static String showItem(Object item) {
        if (item instanceof Map<?, ?> fields && fields.size() > 1) {
            return show(fields.values().iterator().next()) + " ("
                    + show(fields.values().stream().skip(1).toList()) + ")";
        }
        return show(item);
    }
}
