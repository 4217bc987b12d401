package org.wisard4j.table;

import java.text.Normalizer;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.wisard4j.WisardException;

/** Finds columns by name: exactly if it can, else in any letter case and spacing. */
public final class NameIndex {
    private static final int SEVERAL = -2;

    private final Map<String, Integer> exact = new HashMap<>();
    private final Map<String, Integer> folded = new HashMap<>();

    public NameIndex(Schema schema) {
        for (int position = 0; position < schema.size(); position++) {
            add(exact, schema.field(position).name(), position);
            add(folded, fold(schema.field(position).name()), position);
        }
    }

    /** The column's position, or -1. */
    public int positionOf(String name) {
        Integer position = exact.get(name);
        int found = position != null ? position : folded.getOrDefault(fold(name), -1);
        if (found == SEVERAL) {
            throw new WisardException("several columns are called '" + name + "'; rename all but one");
        }
        return found;
    }

    private static void add(Map<String, Integer> index, String name, int position) {
        if (index.putIfAbsent(name, position) != null) {
            index.put(name, SEVERAL);
        }
    }

    /** The form in which names that differ only in letter case, spaces, underscores or the width of characters are equal. */
    public static String fold(String name) {
        return Normalizer.normalize(Values.strip(name), Normalizer.Form.NFKC)
                .toLowerCase(Locale.ROOT)
                .replace("_", "")
                .replace(" ", "");
    }
}
