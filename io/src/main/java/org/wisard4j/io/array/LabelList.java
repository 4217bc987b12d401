package org.wisard4j.io.array;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.wisard4j.io.grid.Grid;
import org.wisard4j.io.grid.GridSource;
import org.wisard4j.io.grid.Row;
import org.wisard4j.io.grid.RowBuffer;
import org.wisard4j.io.grid.TableRegion;
import org.wisard4j.io.infer.HeaderSniffer;
import org.wisard4j.io.infer.NumberText;
import org.wisard4j.io.source.FileSource;
import org.wisard4j.io.source.Input;
import org.wisard4j.io.text.DelimitedGrid;

/** Labels in a text file: the last cell of each line. The number of lines tells whether there is a header. */
public final class LabelList {
    private LabelList() {}

    public static FileSource of(Input input, long rows) throws IOException {
        Grid grid = new DelimitedGrid(input, ',', DelimitedGrid.Quoting.STANDARD, 0);
        List<Row> head = Row.head(input, grid);
        if (head.isEmpty()) {
            throw input.error("the file is empty");
        }
        long lines = 0;
        RowBuffer cells = new RowBuffer(input);
        try (Grid.Cursor cursor = grid.open(cells)) {
            while (cursor.advance()) {
                lines += cells.length() > 0 ? 1 : 0;
            }
        }
        boolean header = lines == rows + 1
                && !NumberText.isNumber(head.get(0).cell(head.get(0).extent() - 1));
        long firstLine = head.get(0).line() + (header ? 1 : 0);
        return new GridSource(
                input, grid, new TableRegion(firstLine, 0, HeaderSniffer.usualWidth(head), null, false), Map.of());
    }
}
