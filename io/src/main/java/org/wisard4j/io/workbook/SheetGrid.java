package org.wisard4j.io.workbook;

import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.wisard4j.io.grid.Grid;
import org.wisard4j.io.grid.GridSource;
import org.wisard4j.io.grid.Row;
import org.wisard4j.io.grid.RowBuffer;
import org.wisard4j.io.source.FileSource;
import org.wisard4j.io.source.Input;
import org.wisard4j.io.workbook.Workbook.Cell;
import org.wisard4j.io.workbook.Workbook.Sheet;
import org.wisard4j.table.text.Values;

/** One sheet of a workbook, as rows of equal width. */
public final class SheetGrid implements Grid {
    /** A sheet with fewer filled cells may be a cover page, and gives way to a clearly larger one. */
    private static final int CELLS_OF_A_TABLE = 50;

    /** A longer run of empty rows is no part of a table, and would only cost time. */
    private static final int MOST_EMPTY_ROWS = 10_000;

    private final Input input;
    private final Workbook book;
    private final int sheet;
    /** A sheet leaves out empty cells, so short rows are filled up to this. */
    private int width;

    private SheetGrid(Input input, Workbook book, int sheet) {
        this.input = input;
        this.book = book;
        this.sheet = sheet;
    }

    /** Reads the sheet that the options name, else the first that shows a table. */
    public static FileSource source(Input input, Workbook book) throws IOException {
        List<Sheet> sheets = book.sheets();
        List<String> names = sheets.stream().map(Sheet::name).toList();
        String wanted = input.options.sheet;
        int named = wanted == null ? -1 : positionOf(names, wanted);
        SheetGrid best = null;
        int most = 0;
        for (int index = 0; index < sheets.size() && most < CELLS_OF_A_TABLE; index++) {
            if (wanted == null ? sheets.get(index).visible() : index == named) {
                SheetGrid grid = new SheetGrid(input, book, index);
                int filled = grid.measure();
                if (best == null || filled > 4 * most) {
                    best = grid;
                    most = filled;
                }
            }
        }
        if (best == null) {
            throw input.error("there is no sheet " + (wanted == null ? "to see" : Values.quote(wanted))
                    + "; the sheets are " + String.join(", ", names));
        }
        if (most == 0) {
            throw input.error("the sheet " + Values.quote(names.get(best.sheet)) + " is empty");
        }
        if (wanted == null && names.size() > 1) {
            input.note("read the sheet '" + names.get(best.sheet) + "', of " + String.join(", ", names) + " (`sheet`)");
        }
        return new GridSource(input, best);
    }

    /** Finds a sheet by its name, else by its number from 1. */
    private static int positionOf(List<String> names, String wanted) {
        for (int index = 0; index < names.size(); index++) {
            if (names.get(index).equalsIgnoreCase(wanted)) {
                return index;
            }
        }
        return wanted.matches("\\d{1,9}") ? Integer.parseInt(wanted) - 1 : -1;
    }

    /** Finds the width, and returns how many of the first cells are filled. */
    private int measure() throws IOException {
        int filled = 0;
        for (Row row : Row.head(input, this)) {
            width = Math.max(width, row.extent());
            filled += row.filled();
        }
        return filled;
    }

    @Override
    public Cursor open(RowBuffer cells) throws IOException {
        return new Rows(book.open(sheet), cells);
    }

    private final class Rows implements Cursor {
        private final Workbook.Cells source;
        private final RowBuffer cells;
        private boolean started;
        private @Nullable Cell next;
        private int row;

        Rows(Workbook.Cells source, RowBuffer cells) {
            this.source = source;
            this.cells = cells;
        }

        @Override
        public boolean advance() throws IOException {
            if (!started) {
                start();
            }
            if (next == null) {
                return false;
            }
            row = Math.max(row + 1, next.row() - MOST_EMPTY_ROWS);
            cells.begin(row);
            for (; next != null && next.row() == row; next = source.next()) {
                padTo(next.column());
                cells.add(next.text());
            }
            padTo(width);
            return true;
        }

        private void start() throws IOException {
            started = true;
            int skip = input.options.skipRows == null ? 0 : input.options.skipRows;
            do {
                next = source.next();
            } while (next != null && next.row() <= skip);
            row = next == null ? 0 : next.row() - 1;
        }

        private void padTo(int count) {
            while (cells.count() < count) {
                cells.add("");
            }
        }

        @Override
        public void close() throws IOException {
            source.close();
        }
    }
}
