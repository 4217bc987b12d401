package org.wisard4j.io.grid;

import java.util.function.Consumer;

/** Counts how often the label changes from one row to the next. */
final class LabelRuns implements Consumer<RowBuffer> {
    /** Shorter runs, and fewer rows, hold too little to cut into pieces. */
    private static final int SHORTEST_RUN = 64;

    private static final int FEWEST_ROWS = 512;

    private final int cell;
    private String label = "";
    private long rows;
    private long runs;

    LabelRuns(int cell) {
        this.cell = cell;
    }

    @Override
    public void accept(RowBuffer row) {
        if (rows++ == 0 || !row.is(cell, label)) {
            label = row.get(cell);
            runs++;
        }
    }

    boolean areLong() {
        return rows >= FEWEST_ROWS && rows >= SHORTEST_RUN * runs;
    }
}
