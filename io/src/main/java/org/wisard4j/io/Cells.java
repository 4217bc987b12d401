package org.wisard4j.io;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.wisard4j.table.Values;

/** The cells of one row, without their padding, in a buffer that the next row reuses. */
final class Cells {
    private final Input input;
    private char[] text = new char[256];
    /** Cell i runs from {@code bounds[i]} to {@code bounds[i + 1]}. */
    private int[] bounds = new int[32];

    private int count;
    private long line;

    Cells(Input input) {
        this.input = input;
    }

    void begin(long startingLine) {
        line = startingLine;
        count = 0;
    }

    /** Adds a cell that has no padding. */
    void add(char[] source, int from, int to) {
        int start = reserve(to - from);
        if (to - from == 1) {
            text[start] = source[from];
        } else {
            System.arraycopy(source, from, text, start, to - from);
        }
    }

    void add(String cell) {
        String stripped = Values.strip(cell);
        int start = reserve(stripped.length());
        stripped.getChars(0, stripped.length(), text, start);
    }

    /** A number in a program's notation, spelled so that the point in 1.234 cannot be taken for a thousands mark. */
    static String unmistakable(String number) {
        return NumberText.isDoubtful(number.toCharArray(), 0, number.length()) ? number + '0' : number;
    }

    private int reserve(int length) {
        int start = bounds[count];
        if (length > text.length - start || count + 2 > bounds.length) {
            grow(start, length);
        }
        bounds[++count] = start + length;
        return start;
    }

    private void grow(int start, int length) {
        if (length > Limits.CELL_CHARACTERS || start + length > Limits.LINE_CHARACTERS) {
            throw input.error(
                    line,
                    "the limits are " + Limits.CELL_CHARACTERS + " characters a cell and " + Limits.LINE_CHARACTERS
                            + " a row");
        }
        if (length > text.length - start) {
            text = Arrays.copyOf(text, Math.min(Limits.LINE_CHARACTERS, Math.max(start + length, 2 * text.length)));
        }
        if (count + 2 > bounds.length) {
            Limits.checkColumns(input.name + ", line " + line, count + 1L);
            bounds = Arrays.copyOf(bounds, Math.min(Limits.COLUMNS + 1, 2 * bounds.length));
        }
    }

    long line() {
        return line;
    }

    int count() {
        return count;
    }

    char[] text() {
        return text;
    }

    int from(int cell) {
        return bounds[cell];
    }

    int to(int cell) {
        return bounds[cell + 1];
    }

    /** The characters of all cells together. */
    int length() {
        return bounds[count];
    }

    String get(int cell) {
        return to(cell) == from(cell) ? "" : new String(text, from(cell), to(cell) - from(cell));
    }

    boolean is(int cell, String other) {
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

    Row toRow() {
        List<String> cells = new ArrayList<>(count);
        for (int cell = 0; cell < count; cell++) {
            cells.add(get(cell));
        }
        return new Row(line, cells);
    }

    Cells copy() {
        Cells copy = new Cells(input);
        copy.text = Arrays.copyOf(text, length());
        copy.bounds = Arrays.copyOf(bounds, count + 1);
        copy.count = count;
        copy.line = line;
        return copy;
    }
}
