package org.wisard4j.io.grid;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.wisard4j.io.infer.NumberText;
import org.wisard4j.io.infer.TimeText;
import org.wisard4j.table.text.Values;

/** Tells which rows would be totals or notes, should no data follow them. */
final class FooterRows {
    /** What a row looks like. */
    enum Kind {
        DATA,
        /** It has no text. */
        EMPTY,
        /** It is no data by its own look. */
        NOTE,
        /** It is too bare to tell: a note if it follows one, and otherwise data. */
        BARE,
        /** It is called a total, which its numbers have yet to show. */
        TOTAL,
        /** It is called an average, which its numbers have yet to show. */
        AVERAGE
    }

    private static final int MOST_CELLS_OF_A_NOTE = 3;
    private static final int LONGEST_WORD = 16;
    private static final Set<String> AVERAGES = Set.of("average", "mean", "avg", "overall", "all");
    private static final Set<String> TOTALS = Set.of(
            "total",
            "totals",
            "grand total",
            "sum",
            "totale",
            "totaal",
            "totalt",
            "total general",
            "gesamt",
            "summe",
            "insgesamt",
            "summa",
            "suma",
            "razem",
            "celkem",
            "toplam",
            "yhteens\u00e4",
            "\u0438\u0442\u043e\u0433\u043e",
            "\u0432\u0441\u0435\u0433\u043e",
            "\u5408\u8a08",
            "\u5408\u8ba1",
            "\u603b\u8ba1",
            "\ud569\uacc4");
    private static final List<String> NOTE_STARTS = List.of("source", "note", "copyright", "\u00a9", "* ", "```");

    /** A bit for the low six bits of each initial of those words, which rules out most rows with no string made. */
    private static final long INITIALS = initials(AVERAGES) | initials(TOTALS);

    private final TableRegion region;
    private final List<Integer> quantities;
    private final boolean startsWithQuantity;
    /** One cell that holds a number in nearly every row of data, or -1. */
    private final int probe;

    private boolean totalsAreData;

    FooterRows(TableRegion region) {
        this.region = region;
        quantities = region.habits().quantities();
        probe = quantities.isEmpty() ? -1 : quantities.get(0);
        startsWithQuantity = probe == region.offset();
    }

    private static long initials(Set<String> words) {
        long bits = 0;
        for (String word : words) {
            bits |= 1L << word.charAt(0);
        }
        return bits;
    }

    /** Records that data followed a row that was called a total, so that the word is a value like any other. */
    void totalsAreData() {
        totalsAreData = true;
    }

    /**
     * What a row that is not empty looks like.
     *
     * @param afterGap whether a blank row stands right above it
     */
    Kind kindOf(RowBuffer row, boolean afterGap) {
        if (region.width() == 1) {
            return Kind.DATA;
        }
        int first = Math.min(region.offset(), row.count() - 1);
        boolean numbered = probe >= 0 && probe < row.count() && startsWithDigit(row, probe);
        if (numbered && startsWithQuantity && row.count() >= region.end() && !row.isEmpty(region.end() - 1)) {
            return Kind.DATA;
        }
        Kind called = totalsAreData || probe < 0 ? Kind.DATA : calledTotal(row, first);
        if (called != Kind.DATA) {
            return startsWithQuantity && !row.isEmpty(first) ? Kind.NOTE : called;
        }
        if (row.isEmpty(first) && numbered && !totalsAreData) {
            return Kind.TOTAL;
        }
        return numbered && !startsWithQuantity ? Kind.DATA : remark(row, first, afterGap);
    }

    private static boolean startsWithDigit(RowBuffer row, int cell) {
        int at = row.from(cell);
        at += at + 1 < row.to(cell) && row.text()[at] == '-' ? 1 : 0;
        return at < row.to(cell) && row.text()[at] >= '0' && row.text()[at] <= '9';
    }

    private static Kind calledTotal(RowBuffer row, int first) {
        int cell = row.isEmpty(first) && first + 1 < row.count() ? first + 1 : first;
        int length = row.to(cell) - row.from(cell);
        if (length < 2
                || length > LONGEST_WORD
                || (INITIALS >>> Character.toLowerCase(row.text()[row.from(cell)]) & 1) == 0) {
            return Kind.DATA;
        }
        String word = row.get(cell).toLowerCase(Locale.ROOT);
        word = word.endsWith(":") ? word.substring(0, word.length() - 1) : word;
        return TOTALS.contains(word) ? Kind.TOTAL : AVERAGES.contains(word) ? Kind.AVERAGE : Kind.DATA;
    }

    private Kind remark(RowBuffer row, int first, boolean afterGap) {
        int filled = 0;
        int leading = -1;
        for (int cell = 0; cell < row.count() && filled <= MOST_CELLS_OF_A_NOTE; cell++) {
            leading = leading < 0 && !row.isEmpty(cell) ? cell : leading;
            filled += row.isEmpty(cell) ? 0 : 1;
        }
        if (filled > MOST_CELLS_OF_A_NOTE || (filled >= region.width() && !startsLikeNote(row, first))) {
            return Kind.DATA;
        }
        boolean wordsForNumbers = false;
        for (int cell : quantities) {
            if (cell < row.count() && !row.isEmpty(cell)) {
                if (isValue(row, cell)) {
                    return Kind.DATA;
                }
                wordsForNumbers = true;
            }
        }
        boolean cutShort = row.count() < region.end();
        boolean sure = startsLikeNote(row, leading)
                ? wordsForNumbers
                        || cutShort
                        || afterGap
                        || (filled < region.width() && row.get(leading).indexOf(':') > 0)
                : (afterGap && (wordsForNumbers || filled == 1))
                        || (filled == 1 && (wordsForNumbers || cutShort) && isSentence(row, leading));
        return sure ? Kind.NOTE : Kind.BARE;
    }

    /** One word alone may be a row that lacks its other cells. */
    private static boolean isSentence(RowBuffer row, int cell) {
        String text = row.get(cell);
        return text.indexOf(' ') > 0 || text.endsWith(":") || text.chars().anyMatch(Character::isIdeographic);
    }

    private static boolean startsLikeNote(RowBuffer row, int cell) {
        if (row.isEmpty(cell) || startsWithDigit(row, cell)) {
            return false;
        }
        String text = row.get(cell);
        for (String start : NOTE_STARTS) {
            if (text.regionMatches(true, 0, start, 0, start.length())) {
                return true;
            }
        }
        return text.endsWith(":");
    }

    private static boolean isValue(RowBuffer row, int cell) {
        if (!Double.isNaN(NumberText.plain(row.text(), row.from(cell), row.to(cell)))) {
            return true;
        }
        String text = row.get(cell);
        NumberText number = NumberText.parse(NumberText.withoutBound(text));
        // A count of rows, as database clients print it, is a number with a unit too.
        return (number != null && !number.unit().startsWith("row"))
                || Values.isMissingQuantity(text)
                || TimeText.parse(text) != null;
    }
}
