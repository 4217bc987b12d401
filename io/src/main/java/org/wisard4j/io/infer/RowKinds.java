package org.wisard4j.io.infer;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.wisard4j.io.grid.Row;
import org.wisard4j.io.source.ReadSettings;
import org.wisard4j.table.text.NameIndex;
import org.wisard4j.table.text.Values;

/** Judges whether one of the first rows holds data, names or units, by what the columns below it hold. */
final class RowKinds {
    private static final int ROWS_FOR_KINDS = 30;
    private static final int COLUMNS_TO_INSPECT = 2000;

    /** Where categories repeat less than this, a value that never recurs is no surprise. */
    private static final int ROWS_FOR_EACH_CATEGORY = 4;

    private final List<Row> rows;
    private final int width;
    private final ReadSettings options;
    /** Which columns hold numbers or times, going by the last rows. */
    private final boolean[] quantity;
    /** Which columns hold times. Above other numbers, a time such as 2024-01 is a name. */
    private final boolean[] time;

    RowKinds(List<Row> rows, int width, ReadSettings options) {
        this.options = options;
        this.rows = rows;
        this.width = width;
        this.quantity = new boolean[Math.min(width, COLUMNS_TO_INSPECT)];
        this.time = new boolean[quantity.length];
        List<Row> body = rows.subList(Math.max(rows.size() / 3, rows.size() - ROWS_FOR_KINDS), rows.size());
        for (int column = 0; column < quantity.length; column++) {
            int balance = 0;
            boolean any = false;
            for (Row row : body) {
                String cell = row.cell(column);
                if (row.cells().size() == width && !Values.isMissingQuantity(cell)) {
                    boolean isNumber = NumberText.isNumber(cell);
                    boolean isQuantity = isNumber || TimeText.isTime(cell);
                    time[column] |= isQuantity && !isNumber;
                    balance += isQuantity ? 1 : -1;
                    any |= isQuantity;
                }
            }
            quantity[column] = any && balance >= 0;
        }
    }

    /** Among the rows above the first with numbers in it, the one with most different cells. */
    int namesAboveNumbers(int top) {
        int best = HeaderSniffer.NONE;
        int most = 0;
        for (int i = top; hasQuantities() && i < Math.min(rows.size(), top + HeaderSniffer.MOST_ROWS_ABOVE); i++) {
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
        return HeaderSniffer.NONE;
    }

    /** Whether a row that could be data is the header all the same. */
    boolean looksLikeNames(int index) {
        Row row = rows.get(index);
        String label = options.label;
        Set<String> distinct = new HashSet<>();
        int numbers = 0;
        int wordsOverNumbers = 0;
        int unseen = 0;
        int recurring = 0;
        for (int column = 0; column < quantity.length; column++) {
            String cell = row.cell(column);
            if (Values.isMissingQuantity(cell)) {
                continue;
            }
            distinct.add(cell);
            if (isQuantity(cell, column)) {
                numbers++;
            } else if (label != null && NameIndex.fold(cell).equals(NameIndex.fold(label))) {
                return true;
            } else if (quantity[column]) {
                wordsOverNumbers++;
            } else {
                int recurrence = recurrence(index, column);
                recurring += recurrence > 0 ? 1 : 0;
                unseen += recurrence < 0 ? 1 : 0;
            }
        }
        if (numbers > 0) {
            boolean unique = distinct.size() >= Math.min(row.filled(), quantity.length);
            return recurring == 0
                    && unique
                    && (countsColumns(index) || ((wordsOverNumbers > 0 || unseen > 0) && numbers > 1 && ascends(row)));
        }
        if (wordsOverNumbers > 0 || unseen + recurring > 0) {
            return wordsOverNumbers > 0
                    || (unseen > recurring && 2 * distinct.size() > Math.min(row.filled(), quantity.length));
        }
        // Nothing tells: a model's own header would have been recognised, and other files tend to have one.
        return !hasQuantities() && options.expected == null;
    }

    /** 1 if the cell recurs below, -1 if it does not although the values below repeat, else 0. */
    private int recurrence(int index, int column) {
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
            return !isQuantity(row.cell(start == 0 ? run : 0), start == 0 ? run : 0)
                    && (run >= 4 || !hasSmallWholeNumbers(index + 1));
        }
        return (run >= 5 && run >= width - 2) || (run >= 3 && run == width && !hasSmallWholeNumbers(index + 1));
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
    boolean holdsUnits(int index) {
        int units = 0;
        for (int column = 0; column < quantity.length; column++) {
            String cell = rows.get(index).cell(column);
            if (quantity[column] ? isQuantity(cell, column) : !cell.matches("|-+|\\[.*]|\\(.*\\)")) {
                return false;
            }
            units += Values.isMissingMark(cell) ? 0 : 1;
        }
        return units > 0 && hasQuantities() && width > 1;
    }

    /**
     * Whether a row below the header is more of the header: it has no number where the rows have numbers, and where
     * they have a few categories, it has none of those.
     */
    boolean continuesHeader(int index) {
        Row row = rows.get(index);
        List<Row> below = rows.subList(index + 1, rows.size());
        int wordsOverNumbers = 0;
        int unseen = 0;
        for (int column = 0; column < quantity.length; column++) {
            String cell = row.cell(column);
            if (Values.isMissingQuantity(cell) || options.notation.isMissing(cell)) {
                continue;
            }
            if (quantity[column]) {
                if (isQuantity(NumberText.withoutBound(cell), column)) {
                    return false;
                }
                wordsOverNumbers++;
                continue;
            }
            Set<String> values = new HashSet<>();
            for (Row other : below) {
                values.add(other.cell(column));
            }
            if (values.contains(cell)) {
                return false;
            }
            unseen += ROWS_FOR_EACH_CATEGORY * values.size() <= below.size() ? 1 : 0;
        }
        boolean repeats = new HashSet<>(row.cells()).size() < row.filled();
        return wordsOverNumbers + unseen >= (hasQuantities() || repeats ? 2 : 3);
    }

    /** Whether the columns of numbers mostly have numbers in this row. */
    boolean isData(Row row) {
        int numbers = 0;
        int words = 0;
        for (int column = 0; column < quantity.length; column++) {
            String cell = row.cell(column);
            if (quantity[column] && !Values.isMissingQuantity(cell)) {
                boolean isQuantity = isQuantity(cell, column);
                numbers += isQuantity ? 1 : 0;
                words += isQuantity ? 0 : 1;
            }
        }
        boolean metadata = row.cell(0).endsWith(":") && row.filled() <= 2;
        return numbers > 0 && numbers >= words && !metadata;
    }

    boolean hasQuantities() {
        for (boolean isQuantity : quantity) {
            if (isQuantity) {
                return true;
            }
        }
        return false;
    }

    /** The columns below {@code end} that hold numbers or times. */
    List<Integer> quantities(int end) {
        List<Integer> columns = new ArrayList<>();
        for (int column = 0; column < Math.min(end, quantity.length); column++) {
            if (quantity[column]) {
                columns.add(column);
            }
        }
        return columns;
    }

    private boolean isQuantity(String cell, int column) {
        boolean overNumbers = column < quantity.length && quantity[column] && !time[column];
        return NumberText.isNumber(cell) || (!overNumbers && TimeText.isTime(cell));
    }
}
