package org.wisard4j.io.grid;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.wisard4j.io.source.Input;

/**
 * One of the first rows of a grid, from which its shape is guessed.
 *
 * @param gapLine the first of the blank rows right above it, or else its own line
 */
public record Row(long line, List<String> cells, long gapLine) {
    private static final int ROWS = 200;
    private static final int FEWEST_ROWS = 3;
    private static final int CHARACTERS = 1 << 17;

    /** A row with no blank rows above it. */
    public Row(long line, List<String> cells) {
        this(line, cells, line);
    }

    /** The cell, or the empty one if the row ends before it. */
    public String cell(int column) {
        return column < cells.size() ? cells.get(column) : "";
    }

    /** How many cells there are up to the last that is not empty. */
    public int extent() {
        int extent = cells.size();
        while (extent > 0 && cells.get(extent - 1).isEmpty()) {
            extent--;
        }
        return extent;
    }

    /** How many cells are not empty. */
    public int filled() {
        int filled = 0;
        for (String cell : cells) {
            filled += cell.isEmpty() ? 0 : 1;
        }
        return filled;
    }

    /** The first rows that are not blank. */
    public static List<Row> head(Input input, Grid grid) throws IOException {
        List<Row> rows = new ArrayList<>();
        RowBuffer cells = new RowBuffer(input);
        long characters = 0;
        long gapLine = Long.MAX_VALUE;
        try (Grid.Cursor cursor = grid.open(cells)) {
            while ((rows.size() < FEWEST_ROWS || (rows.size() < ROWS && characters < CHARACTERS)) && cursor.advance()) {
                gapLine = Math.min(gapLine, cells.line());
                if (cells.length() > 0) {
                    rows.add(new Row(cells.line(), cells.toRow().cells(), gapLine));
                    gapLine = Long.MAX_VALUE;
                    characters += cells.length() + cells.count();
                }
            }
        }
        return rows;
    }
}
