package org.wisard4j.memory;

import java.util.Locale;

/**
 * The size of a Bloom RAM, which does not grow with the rows or the tuple size.
 *
 * @param entries how many entries each RAM has for each class
 * @param hashes how many of them stand for one address
 */
public record Bloom(int entries, int hashes) {
    /** The spellings of a Bloom memory, for help texts. */
    public static final String FORMS = "bloom[:ENTRIES[:HASHES]]";

    /**
     * The hashes where none are given. More of them make a sparse filter err less, but fill it sooner and take longer.
     */
    public static final int DEFAULT_HASHES = 2;

    private static final int MAX_ENTRIES = 1 << 24;
    private static final int MAX_HASHES = 16;

    /**
     * Checks the sizes.
     *
     * @throws IllegalArgumentException if there are not 1 to 2^24 entries and 1 to 16 hashes
     */
    public Bloom {
        if (entries < 1 || entries > MAX_ENTRIES || hashes < 1 || hashes > MAX_HASHES) {
            throw new IllegalArgumentException("a Bloom RAM has 1 to " + MAX_ENTRIES + " entries and 1 to " + MAX_HASHES
                    + " hashes, not " + entries + " and " + hashes);
        }
    }

    /**
     * Reads {@code bloom:ENTRIES} or {@code bloom:ENTRIES:HASHES}.
     *
     * @throws IllegalArgumentException if the text has another form, or a size is out of range
     */
    public static Bloom parse(String text) {
        String[] words = text.strip().toLowerCase(Locale.ROOT).split(":", -1);
        try {
            if (!words[0].equals("bloom") || words.length < 2 || words.length > 3) {
                throw new NumberFormatException();
            }
            return new Bloom(
                    Integer.parseInt(words[1]), words.length == 3 ? Integer.parseInt(words[2]) : DEFAULT_HASHES);
        } catch (NumberFormatException e) {
            throw new IllegalArgumentException("'" + text + "' is no kind of memory; use exact or " + FORMS, e);
        }
    }

    @Override
    public String toString() {
        return "bloom:" + entries + ":" + hashes;
    }
}
