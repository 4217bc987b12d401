package org.wisard4j.io.infer;

/** Counts the signs that the numbers of a column are codes: addresses, account numbers or postcodes. */
final class CodeProfile {
    /** A double holds every whole number of this many digits, but not of more. */
    private static final int EXACT_DIGITS = 15;

    /** Shorter numbers with a leading zero are mostly months, days or times such as 0830, whose order matters. */
    private static final int SHORTEST_POSTCODE = 5;

    /** More zeros than this pad an amount to a fixed width. */
    private static final int MOST_ZEROS_OF_A_CODE = 2;

    private int grouped;
    private int tooLong;
    private int withLeadingZero;
    private int mostZeros;
    private boolean likeTimestamps = true;

    /** Adds a whole number as programs write it. */
    void addWhole(char[] text, int from, int to, double value) {
        if (to - from < SHORTEST_POSTCODE || (text[from] != '0' && to - from <= EXACT_DIGITS)) {
            return;
        }
        int zeros = 0;
        for (int at = from; at < to; at++) {
            if (text[at] < '0' || text[at] > '9') {
                return;
            }
            zeros += text[at] == '0' && zeros == at - from ? 1 : 0;
        }
        withLeadingZero += zeros > 0 ? 1 : 0;
        mostZeros = Math.max(mostZeros, zeros);
        if (to - from - zeros > EXACT_DIGITS) {
            tooLong++;
            // Microseconds or nanoseconds since 1970, from 2001 to 2039.
            likeTimestamps &= (value >= 1e15 && value < 2.2e15) || (value >= 1e18 && value < 2.2e18);
        }
    }

    /** Adds a number with thousands marks. */
    void addGrouped(String text) {
        grouped += NumberText.isGroupedLikeCode(text) ? 1 : 0;
    }

    /** Whether the numbers of this profile's column are codes. */
    boolean areCodes(ColumnProfile column) {
        boolean timestamps = likeTimestamps && column.variety() > 0.5;
        return 2 * grouped > column.numbers
                || (!column.sawFraction && 2 * tooLong > column.numbers && !timestamps)
                || (!column.sawFraction && withLeadingZero > 0 && mostZeros <= MOST_ZEROS_OF_A_CODE);
    }
}
