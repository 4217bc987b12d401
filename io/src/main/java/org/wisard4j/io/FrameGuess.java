package org.wisard4j.io;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.wisard4j.table.Field;
import org.wisard4j.table.Layout;
import org.wisard4j.table.NameIndex;
import org.wisard4j.table.Values;

/** Tells the titles, the header and a row of units from the data, by the first rows of a grid. */
final class FrameGuess {
    private static final int NONE = -1;
    private static final int MOST_ROWS_ABOVE = 100;
    private static final int ROWS_FOR_KINDS = 30;
    private static final int COLUMNS_TO_INSPECT = 2000;

    private final Input input;
    private final List<Row> rows;
    private final int width;
    /** Which columns hold numbers or times, going by the last rows. */
    private final boolean[] quantity;

    private FrameGuess(Input input, List<Row> rows) {
        this.input = input;
        this.rows = rows;
        this.width = usualWidth(rows);
        this.quantity = new boolean[Math.min(width, COLUMNS_TO_INSPECT)];
        List<Row> body = rows.subList(Math.max(rows.size() / 3, rows.size() - ROWS_FOR_KINDS), rows.size());
        for (int column = 0; column < quantity.length; column++) {
            int balance = 0;
            boolean any = false;
            for (Row row : body) {
                String cell = row.cell(column);
                if (row.cells().size() == width && !Values.isMissingQuantity(cell)) {
                    boolean isQuantity = isQuantity(cell);
                    balance += isQuantity ? 1 : -1;
                    any |= isQuantity;
                }
            }
            quantity[column] = any && balance >= 0;
        }
    }

    static Frame of(Input input, List<Row> head) {
        if (head.isEmpty()) {
            throw input.error("the file is empty");
        }
        return new FrameGuess(input, head).guess();
    }

    /** The most frequent number of cells in a row; among equals, the largest. Comments have no say. */
    static int usualWidth(List<Row> rows) {
        Map<Integer, Integer> votes = new HashMap<>();
        int usual = 0;
        int most = 0;
        for (Row row : rows) {
            int size = row.cells().size();
            int count = votes.getOrDefault(size, 0) + (isComment(row) ? 1 : 1000);
            votes.put(size, count);
            if (count > most || (count == most && size > usual)) {
                most = count;
                usual = size;
            }
        }
        return usual;
    }

    /** The first row that holds half or more of the names of a model's inputs, or -1. */
    static int expectedHeader(List<Row> rows, @Nullable Layout expected) {
        if (expected == null || !expected.columns().named()) {
            return NONE;
        }
        Set<String> names = new HashSet<>();
        for (Field field : expected.inputs().fields()) {
            names.add(NameIndex.fold(field.name()));
        }
        for (int i = 0; i < Math.min(rows.size(), MOST_ROWS_ABOVE); i++) {
            Set<String> found = new HashSet<>();
            boolean words = false;
            for (String cell : rows.get(i).cells()) {
                if (names.contains(NameIndex.fold(cell))) {
                    found.add(cell);
                    words |= !NumberText.isNumber(cell);
                }
            }
            // Names that are numbers could as well be data, unless all of them are there.
            if (words ? 2 * found.size() >= names.size() : i == 0 && found.size() == names.size()) {
                return i;
            }
        }
        return NONE;
    }

    private Frame guess() {
        Boolean given = input.options.header;
        int top = input.options.skipRows != null ? 0 : firstRowOfTable();
        int header = Boolean.FALSE.equals(given) ? NONE : expectedHeader(rows, input.options.expected);
        if (header == NONE && !Boolean.FALSE.equals(given)) {
            header = input.options.skipRows != null ? NONE : namesAboveNumbers(top);
            if (header == NONE && (given != null || looksLikeNames(top))) {
                header = top;
                if (given == null && input.options.skipRows == null) {
                    input.note("line " + rows.get(top).line() + " is taken for the header (--no-header)");
                }
            }
        }
        int first = header == NONE ? top : header + 1;
        noteSkipped(0, header == NONE ? top : header, "above the table (--skip-rows)");
        if (header != NONE && first + 1 < rows.size() && holdsUnits(first)) {
            noteSkipped(first, ++first, "as a row of units");
        }
        if (header == NONE && given == null) {
            input.note("there is no header, so columns go by position (--header)");
        }
        return frame(header, first);
    }

    private Frame frame(int header, int first) {
        List<String> names = header == NONE ? null : names(rows.get(header), first);
        List<Row> table = new ArrayList<>(rows.subList(first, rows.size()));
        table.removeIf(row -> row.cells().size() != width);
        if (names != null) {
            table.add(new Row(0, names));
        }
        int end = 0;
        int offset = Integer.MAX_VALUE;
        for (Row row : table) {
            end = Math.max(end, row.extent());
            int empty = 0;
            while (empty < row.extent() && row.cell(empty).isEmpty()) {
                empty++;
            }
            offset = Math.min(offset, empty);
        }
        if (table.isEmpty() || (names == null && hasExpectedWidth())) {
            offset = 0;
            end = width;
        }
        long firstLine = first < rows.size()
                ? rows.get(first).line()
                : rows.get(first - 1).line() + 1;
        if (names == null) {
            return new Frame(firstLine, offset, end - offset, null, false);
        }
        while (names.size() < end) {
            names.add("");
        }
        offset = Math.min(offset, end);
        return new Frame(firstLine, offset, end - offset, List.copyOf(names.subList(offset, end)), false);
    }

    /** Then an empty first or last column is one of the model's, with its values missing. */
    private boolean hasExpectedWidth() {
        Layout expected = input.options.expected;
        return expected != null
                && (width == expected.columns().size()
                        || width == expected.columns().size() - 1);
    }

    private List<String> names(Row header, int first) {
        List<String> names = new ArrayList<>(header.cells());
        if (names.get(0).equals("#") && names.size() == width + 1) {
            names.remove(0);
        } else if (names.get(0).startsWith("# ") && !names.get(0).startsWith("# of ")) {
            names.set(0, names.get(0).substring(2));
        }
        if (names.size() == width - 1 && first < rows.size() && rows.get(first).extent() == width) {
            Set<String> rowNames = new HashSet<>();
            for (Row row : rows.subList(first, rows.size())) {
                rowNames.add(row.cell(0));
            }
            if (rowNames.size() < rows.size() - first) {
                throw input.error(
                        header.line(),
                        "the header has " + names.size() + " names, but the rows have " + width + " cells");
            }
            input.note("the header is one name short, so the first column is taken to name the rows, as R writes them");
            names.add(0, "");
        }
        return names;
    }

    private int firstRowOfTable() {
        int top = 0;
        while (top + 1 < rows.size() && top < MOST_ROWS_ABOVE && isTitle(top)) {
            top++;
        }
        return top;
    }

    private boolean isTitle(int index) {
        Row row = rows.get(index);
        int size = row.cells().size();
        if (isComment(row)) {
            boolean names = row.filled() == width || (row.cell(0).equals("#") && size == width + 1);
            return !names || (width == 1 && row.cell(0).startsWith("# ")) || isAboveWords(index);
        }
        if (size == width) {
            boolean sparse = row.filled() == 1 ? !isData(row) : rows.get(index + 1).filled() == width;
            return sparse && 2 * row.filled() <= width && isAboveWords(index) && (row.filled() == 1 || hasQuantities());
        }
        boolean tableLike = row.filled() > 1 && (isData(row) || row.extent() >= width - 1);
        return !tableLike || isAboveWords(index);
    }

    /** Whether the row is followed by one that could be the header instead. */
    private boolean isAboveWords(int index) {
        Row next = rows.get(index + 1);
        if (!hasQuantities()) {
            return next.filled() > rows.get(index).filled()
                    || next.filled() == 1 && width > 1
                    || looksLikeNames(index + 1);
        }
        return !isData(next) && !holdsUnits(index + 1);
    }

    /** Among the rows above the first with numbers in it, the one with most different cells. */
    private int namesAboveNumbers(int top) {
        int best = NONE;
        int most = 0;
        for (int i = top; hasQuantities() && i < Math.min(rows.size(), top + MOST_ROWS_ABOVE); i++) {
            if (isData(rows.get(i))) {
                return best;
            }
            Set<String> names = new HashSet<>();
            boolean overNumbers = false;
            for (int column = 0; column < rows.get(i).cells().size(); column++) {
                String cell = rows.get(i).cell(column);
                if (!Values.isMissingQuantity(cell)) {
                    names.add(cell);
                    overNumbers |= column >= quantity.length || quantity[column];
                }
            }
            if (overNumbers && names.size() > most) {
                most = names.size();
                best = i;
            }
        }
        return NONE;
    }

    /** Whether a row that could be data is the header all the same. */
    private boolean looksLikeNames(int index) {
        Row row = rows.get(index);
        String label = input.options.label;
        Set<String> distinct = new HashSet<>();
        int numbers = 0;
        int wordsOverNumbers = 0;
        int strangers = 0;
        int members = 0;
        for (int column = 0; column < quantity.length; column++) {
            String cell = row.cell(column);
            if (Values.isMissingQuantity(cell)) {
                continue;
            }
            distinct.add(cell);
            if (isQuantity(cell)) {
                numbers++;
            } else if (label != null && NameIndex.fold(cell).equals(NameIndex.fold(label))) {
                return true;
            } else if (quantity[column]) {
                wordsOverNumbers++;
            } else {
                int familiarity = familiarity(index, column);
                members += familiarity > 0 ? 1 : 0;
                strangers += familiarity < 0 ? 1 : 0;
            }
        }
        if (numbers > 0) {
            boolean unique = distinct.size() >= Math.min(row.filled(), quantity.length);
            return members == 0
                    && unique
                    && (countsColumns(index)
                            || ((wordsOverNumbers > 0 || strangers > 0) && numbers > 1 && ascends(row)));
        }
        if (wordsOverNumbers > 0 || strangers + members > 0) {
            return wordsOverNumbers > 0
                    || (strangers > members && 2 * distinct.size() > Math.min(row.filled(), quantity.length));
        }
        // Nothing tells: a model's own header would have been recognised, and other files tend to have one.
        return !hasQuantities() && input.options.expected == null;
    }

    /** 1 if the cell recurs below, -1 if it does not although the values below repeat, else 0. */
    private int familiarity(int index, int column) {
        Set<String> below = new HashSet<>();
        for (Row row : rows.subList(index + 1, rows.size())) {
            if (!row.cells().equals(rows.get(index).cells())) {
                below.add(row.cell(column));
            }
        }
        if (below.contains(rows.get(index).cell(column))) {
            return 1;
        }
        return !below.isEmpty() && 2 * below.size() <= rows.size() - index - 1 ? -1 : 0;
    }

    /** Names such as 0, 1, 2, which pandas gives to columns that have none. */
    private boolean countsColumns(int index) {
        Row row = rows.get(index);
        int start = row.cell(0).equals("0") ? 0 : 1;
        int run = 0;
        while (row.cell(start + run).equals(Integer.toString(run))) {
            run++;
        }
        if (run >= 2 && run == width - 1) {
            return !isQuantity(row.cell(start == 0 ? run : 0)) && (run >= 4 || !hasSmallWholeNumbers(index + 1));
        }
        return run >= 5 && run >= width - 2 || (run >= 3 && run == width && !hasSmallWholeNumbers(index + 1));
    }

    private boolean hasSmallWholeNumbers(int index) {
        return index >= rows.size() || rows.get(index).cell(1).length() == 1;
    }

    /** Names such as years or wavelengths. */
    private boolean ascends(Row row) {
        double last = Double.NEGATIVE_INFINITY;
        int count = 0;
        for (String cell : row.cells()) {
            double number = Values.number(cell);
            if (number <= last) {
                return false;
            }
            count += Double.isNaN(number) ? 0 : 1;
            last = Double.isNaN(number) ? last : number;
        }
        return count >= 5 || (count >= 2 && last >= 1900 && last <= 2100 && last == Math.rint(last));
    }

    /** Words or dashes over the numbers, and nothing over the text. */
    private boolean holdsUnits(int index) {
        int units = 0;
        for (int column = 0; column < quantity.length; column++) {
            String cell = rows.get(index).cell(column);
            if (quantity[column] ? isQuantity(cell) : !cell.matches("|-+|\\[.*]|\\(.*\\)")) {
                return false;
            }
            units += Values.isMissingMark(cell) ? 0 : 1;
        }
        return units > 0 && hasQuantities() && width > 1;
    }

    /** Whether the columns of numbers mostly have numbers in this row. */
    private boolean isData(Row row) {
        int numbers = 0;
        int words = 0;
        for (int column = 0; column < quantity.length; column++) {
            String cell = row.cell(column);
            if (quantity[column] && !Values.isMissingQuantity(cell)) {
                boolean isQuantity = isQuantity(cell);
                numbers += isQuantity ? 1 : 0;
                words += isQuantity ? 0 : 1;
            }
        }
        boolean metadata = row.cell(0).endsWith(":") && row.filled() <= 2;
        return numbers > 0 && numbers >= words && !metadata;
    }

    private boolean hasQuantities() {
        for (boolean isQuantity : quantity) {
            if (isQuantity) {
                return true;
            }
        }
        return false;
    }

    private static boolean isQuantity(String cell) {
        return NumberText.isNumber(cell) || TimeText.isTime(cell);
    }

    private static boolean isComment(Row row) {
        return row.cell(0).startsWith("#") || row.cell(0).startsWith("```");
    }

    private void noteSkipped(int from, int to, String why) {
        if (from < to) {
            String lines = to - from == 1
                    ? "line " + rows.get(from).line()
                    : "lines " + rows.get(from).line() + " to "
                            + rows.get(to - 1).line();
            input.note("left out " + lines + ", "
                    + Values.quote(String.join(" ", rows.get(from).cells()).strip()) + ", " + why);
        }
    }
}
