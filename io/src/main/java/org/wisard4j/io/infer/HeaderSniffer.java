package org.wisard4j.io.infer;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.wisard4j.io.grid.Row;
import org.wisard4j.io.grid.TableRegion;
import org.wisard4j.io.source.Input;
import org.wisard4j.table.Field;
import org.wisard4j.table.Layout;
import org.wisard4j.table.text.NameIndex;
import org.wisard4j.table.text.Values;

/** Tells the titles, the header and a row of units from the data, by the first rows of a grid. */
public final class HeaderSniffer {
    static final int NONE = -1;
    static final int MOST_ROWS_ABOVE = 100;

    /** Surveys are exported with up to two more rows below the names: the questions and their ids. */
    private static final int MOST_FURTHER_HEADER_ROWS = 2;

    /** Two rows of names are looked for this far down, below a title or two. */
    private static final int ROWS_FOR_A_JOINED_HEADER = 10;

    private final Input input;
    private final List<Row> rows;
    private final int width;
    private final RowKinds kinds;

    private HeaderSniffer(Input input, List<Row> rows) {
        this.input = input;
        this.rows = rows;
        this.width = usualWidth(rows);
        this.kinds = new RowKinds(rows, width, input.options);
    }

    public static TableRegion of(Input input, List<Row> head) {
        if (head.isEmpty()) {
            throw input.error("the file is empty");
        }
        return new HeaderSniffer(input, head).guess();
    }

    /** The most frequent number of cells in a row; among equals, the largest. Comments have no say. */
    public static int usualWidth(List<Row> rows) {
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
    public static int expectedHeader(List<Row> rows, @Nullable Layout expected) {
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

    private TableRegion guess() {
        Boolean given = input.options.header;
        int top = input.options.skipRows != null ? 0 : firstRowOfTable();
        int header = Boolean.FALSE.equals(given) ? NONE : expectedHeader(rows, input.options.expected);
        if (header == NONE && !Boolean.FALSE.equals(given)) {
            header = input.options.skipRows != null ? NONE : kinds.namesAboveNumbers(top);
            if (header == NONE && (given != null || kinds.looksLikeNames(top))) {
                header = top;
                if (given == null && input.options.skipRows == null) {
                    input.note("line " + rows.get(top).line() + " is taken for the header (`header=false`)");
                }
            }
        }
        int upper = Boolean.FALSE.equals(given) || input.options.allRows ? NONE : upperOfTwo(header, top);
        header = upper == NONE ? header : upper;
        noteSkipped(0, header == NONE ? top : header, "above the table (`skipRows`)");
        if (header == NONE) {
            if (given == null) {
                input.note("there is no header, so columns go by position (`header`)");
            }
            return region(null, top);
        }
        if (upper != NONE) {
            input.note("lines " + rows.get(upper).line() + " and "
                    + rows.get(upper + 1).line() + " name the columns together (`skipRows`, `allRows`)");
        }
        int first = belowHeader(header + (upper == NONE ? 1 : 2));
        return region(names(upper == NONE ? rows.get(header) : joined(upper), first), first);
    }

    /** The first row of data, at or after this one. */
    private int belowHeader(int start) {
        int first = start;
        while (!input.options.allRows && first + 1 < rows.size() && first < start + MOST_FURTHER_HEADER_ROWS) {
            if (first == start && kinds.holdsUnits(first)) {
                noteSkipped(first, ++first, "as a row of units (`allRows`)");
            } else if (kinds.continuesHeader(first)
                    && !rows.get(first).cells().equals(rows.get(start - 1).cells())) {
                noteSkipped(first, ++first, "as another row of the header (`allRows`)");
            } else {
                break;
            }
        }
        return first;
    }

    /** The upper of two rows that name the columns only together, or {@link #NONE}. */
    private int upperOfTwo(int header, int top) {
        Layout expected = input.options.expected;
        if (expected != null) {
            int most = header == NONE ? 0 : TwoRowHeader.namesOf(expected, rows.get(header));
            boolean lacking =
                    expected.columns().named() && most < expected.columns().size() - 1;
            for (int i = 0; lacking && i + 2 < rows.size() && i < ROWS_FOR_A_JOINED_HEADER; i++) {
                int alone = Math.max(most, TwoRowHeader.namesOf(expected, rows.get(i + 1)));
                if (TwoRowHeader.namesOf(expected, joined(i)) > alone) {
                    return i;
                }
            }
            return NONE;
        }
        if (header == NONE) {
            // Years above names look like data.
            return top + 2 < rows.size() && kinds.hasQuantities() && kinds.continuesHeader(top + 1) ? top : NONE;
        }
        Row names = rows.get(header);
        int distinct = TwoRowHeader.distinctNames(names);
        if (header > 0
                && distinct < names.filled()
                && rows.get(header - 1).filled() > 1
                && TwoRowHeader.distinctNames(joined(header - 1)) > distinct) {
            return header - 1;
        }
        boolean continued = header + 2 < rows.size()
                && distinct < width
                && TwoRowHeader.distinctNames(joined(header)) > distinct
                && kinds.continuesHeader(header + 1);
        return continued ? header : NONE;
    }

    private Row joined(int upper) {
        return TwoRowHeader.join(rows.get(upper), rows.get(upper + 1));
    }

    private TableRegion region(@Nullable List<String> names, int first) {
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
        // Empty rows between the header and the first values belong to the table; those below a title do not.
        long firstLine = first == rows.size()
                ? rows.get(first - 1).line() + 1
                : names != null || first == 0
                        ? rows.get(first).gapLine()
                        : rows.get(first).line();
        if (names == null) {
            return new TableRegion(firstLine, offset, end - offset, null, false, habits(first, end, false));
        }
        while (names.size() < end) {
            names.add("");
        }
        offset = Math.min(offset, end);
        return new TableRegion(
                firstLine,
                offset,
                end - offset,
                List.copyOf(names.subList(offset, end)),
                false,
                habits(first, end, true));
    }

    private TableRegion.Habits habits(int first, int end, boolean named) {
        boolean anyFull = false;
        for (Row row : rows.subList(first, rows.size())) {
            anyFull |= row.cells().size() >= end;
        }
        boolean doubleSpaced = rows.size() > 3;
        for (Row row : rows.subList(1, rows.size())) {
            doubleSpaced &= row.gapLine() == row.line() - 1;
        }
        return new TableRegion.Habits(kinds.quantities(end), named && anyFull, doubleSpaced);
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
            boolean sparse =
                    row.filled() == 1 ? !kinds.isData(row) : rows.get(index + 1).filled() == width;
            return sparse
                    && 2 * row.filled() <= width
                    && isAboveWords(index)
                    && (row.filled() == 1 || kinds.hasQuantities());
        }
        boolean tableLike = row.filled() > 1 && (kinds.isData(row) || row.extent() >= width - 1);
        return !tableLike || isAboveWords(index);
    }

    /** Whether the row is followed by one that could be the header instead. */
    private boolean isAboveWords(int index) {
        Row next = rows.get(index + 1);
        if (!kinds.hasQuantities()) {
            return next.filled() > rows.get(index).filled()
                    || (next.filled() == 1 && width > 1)
                    || kinds.looksLikeNames(index + 1);
        }
        return !kinds.isData(next) && !kinds.holdsUnits(index + 1);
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
