package org.wisard4j.io.grid;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.wisard4j.io.infer.NumberText;
import org.wisard4j.io.source.Input;
import org.wisard4j.io.source.Limits;
import org.wisard4j.io.source.LineBuffer;
import org.wisard4j.table.text.Values;

/** The cells of one row, without their padding, in a buffer that the next row reuses. */
public final class RowBuffer {
    /** The text of a cell that holds a value: a noncharacter, which is kept for a program's own use. */
    private static final char STORED = '\ufdef';

    private final Input input;
    private char[] own = new char[256];
    /** The buffer that the cells are in: this one's own, or a line's. */
    private char[] text = own;
    /** Cell i starts at {@code starts[i]}, and ends one character before the next. */
    private int[] starts = new int[32];

    /** By cell, the values of those whose text is {@link #STORED}. */
    private double[] values = {};

    private int count;
    private boolean quoted;
    private long line;
    private boolean needsTrimming;

    public RowBuffer(Input input) {
        this.input = input;
    }

    /** Empties the buffer for the row at this line. */
    public void begin(long startingLine) {
        quoted = false;
        line = startingLine;
        count = 0;
        text = own;
        starts[0] = 0;
    }

    /**
     * Makes these the cells of the current line, where they lie. It returns false, and adds nothing, if a cell has
     * padding or quotes around it.
     */
    public boolean split(LineBuffer line, char delimiter) {
        int length = line.to() - line.from();
        if (length >= Limits.COLUMNS || needsTrimming || !line.canFind(delimiter)) {
            return false;
        }
        if (length + 2 > starts.length) {
            starts = new int[Math.min(Limits.COLUMNS + 1, 2 * length + 2)];
        }
        text = line.text();
        count = line.cut(delimiter, starts);
        // A file that pads one cell pads them all, so it is not tried again.
        needsTrimming = line.mayHavePadding() && hasPadding();
        if (needsTrimming) {
            begin(this.line);
        }
        return !needsTrimming;
    }

    private boolean hasPadding() {
        for (int cell = 0; cell < count; cell++) {
            if (from(cell) < to(cell) && (isWrapping(text[from(cell)]) || Values.isPadding(text[to(cell) - 1]))) {
                return true;
            }
        }
        return false;
    }

    private static boolean isWrapping(char c) {
        return Values.isPadding(c) || isQuote(c);
    }

    private static boolean isQuote(char c) {
        return c == '"' || c == '\'';
    }

    /** Adds a cell without its padding, and if {@code unquote}, without a pair of quotes around it. */
    public void addTrimmed(char[] source, int start, int end, boolean unquote) {
        int from = start;
        int to = end;
        while (from < to && Values.isPadding(source[from])) {
            from++;
        }
        while (from < to && Values.isPadding(source[to - 1])) {
            to--;
        }
        if (unquote && to - from >= 2 && isQuote(source[from]) && source[from] == source[to - 1]) {
            addTrimmed(source, from + 1, to - 1, false);
        } else if (to - from == 1) {
            int at = reserve(1);
            text[at] = source[from];
        } else {
            int at = reserve(to - from);
            System.arraycopy(source, from, text, at, to - from);
        }
    }

    public void add(String cell) {
        String stripped = Values.strip(cell);
        int start = reserve(stripped.length());
        stripped.getChars(0, stripped.length(), text, start);
    }

    /** Adds a cell that holds a value and no text. NaN is an empty cell. */
    public void add(double value) {
        if (count >= values.length) {
            values = Arrays.copyOf(values, 2 * count + 2);
        }
        values[count] = value;
        int start = reserve(Double.isNaN(value) ? 0 : 1);
        text[start] = STORED;
    }

    /** The value that a cell was {@link #add(double) given}, or NaN if it holds text. */
    public double stored(int cell) {
        return cell < values.length && to(cell) - from(cell) == 1 && text[from(cell)] == STORED
                ? values[cell]
                : Double.NaN;
    }

    /** Adds empty cells until there are this many. */
    void padTo(int cells) {
        if (cells + 2 > starts.length) {
            starts = Arrays.copyOf(starts, cells + 2);
        }
        for (; count < cells; count++) {
            starts[count + 1] = starts[count] + 1;
        }
    }

    /** Records that a cell had quotes, by which an empty row differs from a blank line. */
    public void markQuoted() {
        quoted = true;
    }

    boolean hasQuotedCell() {
        return quoted;
    }

    /** Replaces a character in all cells. */
    public void replace(char old, char with) {
        for (int at = starts[0]; at < starts[count] - 1; at++) {
            text[at] = text[at] == old ? with : text[at];
        }
    }

    /** A number in a program's notation, spelled so that the point in 1.234 cannot be taken for a thousands mark. */
    public static String unmistakable(String number) {
        return NumberText.isAmbiguous(number.toCharArray(), 0, number.length()) ? number + '0' : number;
    }

    private int reserve(int length) {
        int start = starts[count];
        if (length >= text.length - start || count + 2 > starts.length) {
            grow(start, length);
        }
        starts[++count] = start + length + 1;
        return start;
    }

    private void grow(int start, int length) {
        if (length > Limits.CELL_CHARACTERS || start + length >= Limits.LINE_CHARACTERS) {
            throw input.error(
                    line,
                    "the limits are " + Limits.CELL_CHARACTERS + " characters a cell and " + Limits.LINE_CHARACTERS
                            + " a row");
        }
        if (length >= own.length - start) {
            own = Arrays.copyOf(own, Math.min(Limits.LINE_CHARACTERS, Math.max(start + length + 1, 2 * own.length)));
            text = own;
        }
        if (count + 2 > starts.length) {
            Limits.checkColumns(input.name + ", line " + line, count + 1L);
            starts = Arrays.copyOf(starts, Math.min(Limits.COLUMNS + 1, 2 * starts.length));
        }
    }

    public long line() {
        return line;
    }

    public int count() {
        return count;
    }

    public char[] text() {
        return text;
    }

    public int from(int cell) {
        return starts[cell];
    }

    public int to(int cell) {
        return starts[cell + 1] - 1;
    }

    /** The characters of all cells together. */
    public int length() {
        return length(0, count);
    }

    /** The characters of the cells from {@code first} up to, but not including, {@code end}. */
    int length(int first, int end) {
        return starts[end] - starts[first] - (end - first);
    }

    boolean isEmpty(int cell) {
        return to(cell) == from(cell);
    }

    /** The text of a cell. */
    public String get(int cell) {
        double value = stored(cell);
        if (!Double.isNaN(value)) {
            return Values.category(value);
        }
        return to(cell) == from(cell) ? "" : new String(text, from(cell), to(cell) - from(cell));
    }

    /** Whether a cell has this text. */
    public boolean is(int cell, String other) {
        if (!Double.isNaN(stored(cell))) {
            return get(cell).equals(other);
        }
        int from = from(cell);
        if (to(cell) - from != other.length()) {
            return false;
        }
        for (int i = 0; i < other.length(); i++) {
            if (text[from + i] != other.charAt(i)) {
                return false;
            }
        }
        return true;
    }

    public Row toRow() {
        List<String> cells = new ArrayList<>(count);
        for (int cell = 0; cell < count; cell++) {
            cells.add(get(cell));
        }
        return new Row(line, cells);
    }

    RowBuffer copy() {
        RowBuffer copy = new RowBuffer(input);
        copy.begin(line);
        for (int cell = 0; cell < count; cell++) {
            copy.add(get(cell));
        }
        return copy;
    }
}
