package org.wisard4j.io.infer;

import java.util.HashSet;
import java.util.Set;
import org.wisard4j.io.grid.RowBuffer;

/**
 * Sees whether a column cuts a table into long runs of rows with one label each, as the id of a series does. A model
 * would learn that column by heart and seem perfect.
 */
public final class GroupLeakDetector {
    private static final int FEWEST_RUNS = 6;
    private static final int FEWEST_ROWS_A_RUN = 8;

    private final int cell;
    private final int labelCell;
    private final Set<String> ids = new HashSet<>();
    private final Set<String> labels = new HashSet<>();
    private String id = "";
    private String label = "";
    private long rows;
    private boolean broken;

    public GroupLeakDetector(int cell, int labelCell) {
        this.cell = cell;
        this.labelCell = labelCell;
    }

    public void add(RowBuffer row) {
        if (broken) {
            return;
        }
        if (rows++ == 0 || !row.is(cell, id)) {
            id = row.get(cell);
            label = row.get(labelCell);
            labels.add(label);
            broken = !ids.add(id) || (ids.size() > FEWEST_RUNS && !runsAreLong(ids.size() - 1));
        } else {
            broken = !row.is(labelCell, label);
        }
    }

    /** A column that merely spells the label another way has no more runs than there are labels. */
    public boolean sawSeries() {
        return !broken && ids.size() >= FEWEST_RUNS && ids.size() > labels.size() && runsAreLong(ids.size());
    }

    private boolean runsAreLong(int runs) {
        return rows >= (long) FEWEST_ROWS_A_RUN * runs;
    }
}
