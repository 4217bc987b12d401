package org.wisard4j.io.infer;

import java.time.Month;
import java.time.format.TextStyle;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The months by their lower-case names and abbreviations. */
final class MonthNames {
    private static final List<Month> MONTHS = List.of(Month.values());

    private MonthNames() {}

    /** The month from 1 to 12, or 0 if the word names none. */
    static int number(String word) {
        int english = inEnglish(word);
        return english > 0 ? english : OtherLanguages.NUMBERS.getOrDefault(word, 0);
    }

    /** The same for an English name, or three or more of its first letters. */
    static int inEnglish(String word) {
        for (Month month : MONTHS) {
            if (month.name().regionMatches(true, 0, word, 0, word.length())) {
                return month.getValue();
            }
        }
        return 0;
    }

    /** Loaded on first use, as the JDK's locale data takes longer to load than a small file to read. */
    private static final class OtherLanguages {
        static final Map<String, Integer> NUMBERS = new HashMap<>();

        static {
            for (String language : "cs da de es fi fr id it nb nl pl pt ru sv tr uk".split(" ", 0)) {
                Locale locale = Locale.forLanguageTag(language);
                for (Month month : MONTHS) {
                    for (TextStyle format : List.of(TextStyle.FULL, TextStyle.FULL_STANDALONE, TextStyle.SHORT)) {
                        String name = month.getDisplayName(format, locale).toLowerCase(Locale.ROOT);
                        // A word that is two months in two languages is none.
                        NUMBERS.merge(
                                name.replace(".", ""), month.getValue(), (one, other) -> one.equals(other) ? one : 0);
                    }
                }
            }
        }
    }
}
