package org.wisard4j.io.infer;

import java.time.ZoneOffset;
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

    /** How many different spellings of numbers are kept, to see whether two codes are the same number. */
    private static final int MOST_SPELLINGS = 5000;

    /** After this many words and nothing else, over a tenth of any sample, no cell is parsed as a number or time. */
    private static final int WORDS_THAT_SETTLE = 2000;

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
    /** Whether each number so far is one more than the last. */
    boolean countsUp = true;

    double firstNumber;
    int zeros;
    final CodeProfile codes = new CodeProfile();
    final QuantityProfile quantities = new QuantityProfile();

    /** Whether the format declares the cells to be text, so that none is a number, a boolean or a missing mark. */
    boolean declaredText;
    /** How many of those cells look like plain numbers. */
    int numerals;
    /** Whether the column may be read as categories even if it holds only numbers, as a label may. */
    boolean mayBeCategories;

    /** The first offset from UTC among the times, and whether another followed. */
    @Nullable
    ZoneOffset offset;

    boolean severalOffsets;

    /** Whether the numbers so far could be a spreadsheet's dates. */
    boolean likeSerialDates = true;

    /** Numbers that can be read only with a decimal point, and only with a decimal comma. */
    int pointEvidence;

    int commaEvidence;
    /** Whether a decimal comma was seen itself, and not merely inferred from the likes of 1.234.567. */
    boolean sawDecimalComma;
    /** Numbers like 1.234, and like 1,234. */
    int ambiguousPoints;

    int ambiguousCommas;
    boolean provesDayFirst;
    boolean provesMonthFirst;
    boolean ambiguousDates;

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
    private @Nullable Set<String> numberSpellings;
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

    /** The share of the first values that differ. */
    double variety() {
        return distinct().size() / (double) Math.max(1, remembered);
    }

    /** The first values, and later ones that are numbers, as they are written. */
    Set<String> spellings() {
        Set<String> all = new HashSet<>(distinct());
        all.addAll(numberSpellings == null ? Set.of() : numberSpellings);
        return all;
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
        double stored = row.stored(cell);
        double plain = Double.isNaN(stored) ? NumberText.plain(row.text(), from, to) : Double.NaN;
        if (!Double.isNaN(stored)) {
            addNumber(stored);
        } else if (Double.isNaN(plain)) {
            if (!addText(row.get(cell), row.line())) {
                return;
            }
        } else {
            if (mayBeCategories || words > 0) {
                rememberSpelling(row, cell);
            }
            if (declaredText) {
                numerals++;
                addWord(row.get(cell), row.line());
            } else {
                addPlain(row.text(), from, to, plain);
            }
        }
        if (remembered < memory) {
            remember(row.get(cell));
        }
    }

    /** Adds a cell that comes from no file. */
    void add(String cell) {
        char[] text = cell.toCharArray();
        double plain = NumberText.plain(text, 0, text.length);
        if (!Double.isNaN(plain)) {
            addPlain(text, 0, text.length, plain);
        } else if (cell.isEmpty() || !addText(cell, 0)) {
            return;
        }
        if (remembered < memory) {
            remember(cell);
        }
    }

    private void addPlain(char[] text, int from, int to, double number) {
        addNumber(number);
        if (NumberText.isAmbiguous(text, from, to)) {
            ambiguousPoints++;
        } else if (number != Math.rint(number)) {
            pointEvidence++;
        } else {
            sawHundreds |= to - from == 3 && number >= 100;
            codes.addWhole(text, from, to, number);
        }
    }

    private void rememberSpelling(RowBuffer row, int cell) {
        numberSpellings = numberSpellings == null ? new HashSet<>() : numberSpellings;
        if (numberSpellings.size() < MOST_SPELLINGS && row.to(cell) - row.from(cell) > 1) {
            numberSpellings.add(row.get(cell));
        }
    }

    private void remember(String cell) {
        remembered++;
        distinct = distinct == null ? new HashSet<>() : distinct;
        distinct.add(cell);
    }

    private void addNumber(double number) {
        firstNumber = numbers == 0 ? number : firstNumber;
        countsUp &= numbers == 0 || (number == last + 1 && number != last);
        zeros += number == 0 ? 1 : 0;
        sawFraction |= number != Math.rint(number);
        likeSerialDates &= number >= FIRST_SERIAL_DATE && number < LAST_SERIAL_DATE;
        last = number;
        numbers++;
    }

    private boolean addText(String text, long line) {
        if (times > words && numbers == 0 && addTime(text)) {
            return true;
        }
        boolean known = (words > WORDS_THAT_SETTLE && words == values() && !Values.isMissingQuantity(text))
                || (distinctWords != null && distinctWords.contains(text));
        if (declaredText) {
            if (known || !addTime(text)) {
                addWord(text, line);
            }
            return true;
        }
        if (!known && Values.isMissingQuantity(text)) {
            firstMark = firstMark.isEmpty() && Values.isMissingMark(text) ? text : firstMark;
            return false;
        }
        if (known || !(addTruth(text) || addWrittenNumber(text, line) || addTime(text))) {
            addWord(text, line);
            quantities.add(text);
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
            quantities.add(text);
            rememberFirstWord(text, line);
        }
        addNumber(number.ifPoint());
        codes.addGrouped(text);
        sawDecimalComma |= number.mark() == ',' && text.indexOf(',') >= 0;
        pointEvidence += number.mark() == '.' ? 1 : 0;
        commaEvidence += number.mark() == ',' ? 1 : 0;
        ambiguousCommas += number.isAmbiguous() && text.indexOf(',') >= 0 ? 1 : 0;
        ambiguousPoints += number.isAmbiguous() && text.indexOf(',') < 0 ? 1 : 0;
        return true;
    }

    private boolean addTime(String text) {
        TimeText time = TimeText.parse(text);
        if (time == null) {
            return false;
        }
        times++;
        provesDayFirst |= time.ifMonthFirst() == null;
        provesMonthFirst |= time.ifDayFirst() == null;
        ambiguousDates |= time.isAmbiguous();
        ZoneOffset written = time.offset();
        offset = offset == null ? written : offset;
        severalOffsets |= written != null && !written.equals(offset);
        // The likes of 9:30:00 are durations too, in a column that also holds 25:00:00.
        boolean clock =
                text.lastIndexOf(':', 2) > 0 && written == null && !Character.isLetter(text.charAt(text.length() - 1));
        quantities.durations += clock && !declaredText ? 1 : 0;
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

    /** Whether a later row could show that the times have a second offset, as summer time gives. UTC has none. */
    boolean mayChangeOffset() {
        return offset != null && !severalOffsets && !offset.equals(ZoneOffset.UTC) && times > words;
    }

    /** Whether more rows could still settle how this column is read. */
    boolean isUnsettled() {
        return values() == 0
                || (ambiguousDates && !provesDayFirst && !provesMonthFirst && times > words)
                || (ambiguousCommas > 0 && pointEvidence + commaEvidence == 0 && numbers > words);
    }
}
