package org.wisard4j.table.text;

import java.text.Normalizer;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.wisard4j.WisardException;
import org.wisard4j.table.Schema;

/** Finds columns by name: exactly if it can, else in any letter case and spacing. */
public final class NameIndex {
    private static final int SEVERAL = -2;

    private final Schema schema;
    private final Map<String, Integer> exact;

    /** Folding is slow, so this waits for the first name that is not found as it is. */
    private volatile @Nullable Map<String, Integer> folded;

    public NameIndex(Schema schema) {
        this.schema = schema;
        this.exact = index(UnaryOperator.identity());
    }

    /** The column's position, or -1. */
    public int positionOf(String name) {
        Integer position = exact.get(name);
        int found = position != null ? position : folded().getOrDefault(fold(name), -1);
        if (found == SEVERAL) {
            throw new WisardException("several columns are called '" + name + "'; rename all but one");
        }
        return found;
    }

    private Map<String, Integer> folded() {
        Map<String, Integer> known = folded;
        if (known == null) {
            known = index(NameIndex::fold);
            folded = known;
        }
        return known;
    }

    private Map<String, Integer> index(UnaryOperator<String> form) {
        Map<String, Integer> index = new HashMap<>(schema.size() / 3 * 4 + 4);
        for (int position = 0; position < schema.size(); position++) {
            index.merge(form.apply(schema.field(position).name()), position, (one, other) -> SEVERAL);
        }
        return index;
    }

    /** The form in which names that differ only in letter case, spaces, underscores or the width of characters are equal. */
    public static String fold(String name) {
        return Normalizer.normalize(Values.strip(name), Normalizer.Form.NFKC)
                .toLowerCase(Locale.ROOT)
                .replace("_", "")
                .replace(" ", "");
    }
}
