package org.wisard4j.io.infer;

import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.wisard4j.io.grid.RowBuffer;
import org.wisard4j.table.Notation;
import org.wisard4j.table.text.Values;

/** Counts of what the cells of one column look like. */
public final class ColumnProfile {
    /** How many values are looked at to judge whether a column repeats itself. */
    static final int REMEMBERED = 1000;

    /** 1970 and 2064, as a spreadsheet counts days. */
    private static final int FIRST_SERIAL_DATE = 25_569;

    private static final int LAST_SERIAL_DATE = 60_000;

    /** Cells that are not missing, of each kind. */
    int numbers;

    int times;
    int truths;
    int words;

    boolean sawTrue;
    boolean sawFalse;
    boolean sawFraction;
    /** A whole number of three digits, as would stand beside 1,234 if that were one too. */
    boolean sawHundreds;
    /** Whether the numbers so far are 0, 1, 2... or 1, 2, 3... */
    boolean countsRows = true;

    /** Whether the numbers so far could be a spreadsheet's dates. */
    boolean likeSerialDates = true;

    int provePoint;
    int proveComma;
    /** Numbers like 1.234, and like 1,234. */
    int doubtfulPoints;

    int doubtfulCommas;
    boolean provesDayFirst;
    boolean provesMonthFirst;
    boolean doubtfulDates;

    /** What follows the first number with a unit, and how many numbers have it. */
    String unit = "";

    int withUnit;
    /** The first cell that says NA or the like. */
    String firstMark = "";

    String firstWord = "";
    long firstWordLine;
    long spaces;
    long letters;

    /** The first values, and how many of them differ. */
    int remembered;

    private @Nullable Set<String> distinct;
    private @Nullable Set<String> distinctWords;
    private final int memory;
    private double last;

    /** A profile that remembers up to {@code memory} values. */
    ColumnProfile(int memory) {
        this.memory = memory;
    }

    int values() {
        return numbers + times + truths + words;
    }

    Set<String> distinct() {
        return distinct == null ? Set.of() : distinct;
    }

    int distinctWords() {
        return distinctWords == null ? 0 : distinctWords.size();
    }

    void add(RowBuffer row, int cell, Notation notation) {
        int from = row.from(cell);
        int to = row.to(cell);
        if (from == to || (notation.hasMissingMarks() && notation.isMissing(row.get(cell)))) {
            return;
        }
        double plain = NumberText.plain(row.text(), from, to);
        if (!Double.isNaN(plain)) {
            addNumber(plain);
            if (NumberText.isDoubtful(row.text(), from, to)) {
                doubtfulPoints++;
            } else if (plain != Math.rint(plain)) {
                provePoint++;
            } else {
                sawHundreds |= to - from == 3 && plain >= 100;
            }
        } else if (!addText(row.get(cell), row.line())) {
            return;
        }
        if (remembered < memory) {
            remember(row.get(cell));
        }
    }

    /** Adds a cell that comes from no file. */
    void add(String cell) {
        if (!cell.isEmpty() && addText(cell, 0) && remembered < memory) {
            remember(cell);
        }
    }

    private void remember(String cell) {
        remembered++;
        distinct = distinct == null ? new HashSet<>() : distinct;
        distinct.add(cell);
    }

    private void addNumber(double number) {
        countsRows &= numbers == 0 ? number == 0 || number == 1 : number == last + 1;
        sawFraction |= number != Math.rint(number);
        likeSerialDates &= number >= FIRST_SERIAL_DATE && number < LAST_SERIAL_DATE;
        last = number;
        numbers++;
    }

    private boolean addText(String text, long line) {
        boolean known = distinctWords != null && distinctWords.contains(text);
        if (!known && Values.isMissingQuantity(text)) {
            firstMark = firstMark.isEmpty() && Values.isMissingMark(text) ? text : firstMark;
            return false;
        }
        if (known || !(addTruth(text) || addWrittenNumber(text, line) || addTime(text))) {
            addWord(text, line);
        }
        return true;
    }

    private boolean addTruth(String text) {
        String word = text.length() <= 5 ? text.toLowerCase(Locale.ROOT) : "";
        boolean yes = word.equals("true") || word.equals("yes");
        boolean no = word.equals("false") || word.equals("no");
        sawTrue |= yes;
        sawFalse |= no;
        truths += yes || no ? 1 : 0;
        return yes || no;
    }

    private boolean addWrittenNumber(String text, long line) {
        NumberText number = NumberText.parse(text);
        if (number == null) {
            return false;
        }
        if (!number.unit().isEmpty()) {
            unit = unit.isEmpty() ? number.unit() : unit;
            if (!unit.equals(number.unit())) {
                return false;
            }
            withUnit++;
            rememberFirstWord(text, line);
        }
        addNumber(number.ifPoint());
        provePoint += number.mark() == '.' ? 1 : 0;
        proveComma += number.mark() == ',' ? 1 : 0;
        doubtfulCommas += number.isDoubtful() && text.indexOf(',') >= 0 ? 1 : 0;
        doubtfulPoints += number.isDoubtful() && text.indexOf(',') < 0 ? 1 : 0;
        return true;
    }

    private boolean addTime(String text) {
        TimeText time = TimeText.parse(text);
        if (time == null) {
            return false;
        }
        times++;
        provesDayFirst |= Double.isNaN(time.ifMonthFirst());
        provesMonthFirst |= Double.isNaN(time.ifDayFirst());
        doubtfulDates |= time.isDoubtful();
        return true;
    }

    private void rememberFirstWord(String text, long line) {
        if (firstWord.isEmpty()) {
            firstWord = text;
            firstWordLine = line;
        }
    }

    private void addWord(String text, long line) {
        words++;
        rememberFirstWord(text, line);
        distinctWords = distinctWords == null ? new HashSet<>() : distinctWords;
        if (distinctWords.size() < memory) {
            distinctWords.add(text);
        }
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            // Scripts without spaces have about a word to two characters.
            spaces += c == ' ' ? 2 : c >= '\u0e00' && Character.isLetter(c) ? 1 : 0;
        }
        letters += text.length();
    }

    /** The mean number of words in a cell of text. */
    double wordsPerCell() {
        return 1 + spaces / 2.0 / Math.max(1, words);
    }

    /** Whether more rows could still settle how this column is read. */
    boolean isUnsettled() {
        return values() == 0
                || (doubtfulDates && !provesDayFirst && !provesMonthFirst && times > words)
                || (doubtfulCommas > 0 && provePoint + proveComma == 0 && numbers > words);
    }
}
