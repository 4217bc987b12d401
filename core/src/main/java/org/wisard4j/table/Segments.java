package org.wisard4j.table;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How a long recording is cut into pieces, each of which is one series. A model remembers it in its {@link Notation}.
 *
 * @param length how many lines a piece has
 * @param hop how many lines after the start of one piece the next one starts
 */
public record Segments(int length, int hop) {
    /** The longest piece, and the longest hop. */
    public static final int MAX_LINES = 1 << 22;

    /** The column that says where a piece starts. How it advances is noted as its unit. */
    public static final String FIRST_LINE = "first_line";

    /** The column that says where a piece ends. */
    public static final String LAST_LINE = "last_line";

    private static final String UNIT = "of pieces cut by ";

    /**
     * Checks the sizes.
     *
     * @throws IllegalArgumentException if a piece has fewer than two lines, the hop is 0, or either passes the limit
     */
    public Segments {
        if (length < 2 || hop < 1 || length > MAX_LINES || hop > MAX_LINES) {
            throw new IllegalArgumentException("a piece has 2 to " + MAX_LINES + " lines and a hop 1 to " + MAX_LINES
                    + ", not " + length + " and " + hop);
        }
    }

    /**
     * Reads {@code LENGTH:HOP}, or {@code LENGTH} for pieces that follow each other with no overlap.
     *
     * @throws IllegalArgumentException for any other text, or sizes out of range
     */
    public static Segments parse(String text) {
        if (!text.matches("\\d{1,9}(:\\d{1,9})?")) {
            throw new IllegalArgumentException(
                    "pieces are given as LINES or LINES:HOP, such as 128 or 128:64, not '" + text + "'");
        }
        String[] numbers = text.split(":", -1);
        return new Segments(Integer.parseInt(numbers[0]), Integer.parseInt(numbers[numbers.length - 1]));
    }

    /** How rows with this notation were cut, or null if they are no pieces of a recording. */
    public static @Nullable Segments of(Notation notation) {
        String unit = notation.units().getOrDefault(FIRST_LINE, "");
        return unit.startsWith(UNIT) ? parse(unit.substring(UNIT.length())) : null;
    }

    /** The notation from which {@link #of} reads this. */
    public Notation notation() {
        return new Notation(List.of(), null, null, Map.of(FIRST_LINE, UNIT + this));
    }

    /** How many of the pieces after a piece share lines with it. */
    public int overlapping() {
        return (length - 1) / hop;
    }

    @Override
    public String toString() {
        return length + ":" + hop;
    }
}
