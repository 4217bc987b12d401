package org.wisard4j.io;

import java.io.IOException;
import java.util.List;
import java.util.Map;

/** Labels in a text file: the last cell of each line. The number of lines tells whether there is a header. */
final class LabelList {
    private LabelList() {}

    static FileSource of(Input input, long rows) throws IOException {
        Grid grid = new DelimitedGrid(input, ',', DelimitedGrid.Quoting.STANDARD, 0);
        List<Row> head = Row.head(input, grid);
        if (head.isEmpty()) {
            throw input.error("the file is empty");
        }
        long lines = 0;
        Cells cells = new Cells(input);
        try (Grid.Cursor cursor = grid.open(cells)) {
            while (cursor.advance()) {
                lines += cells.length() > 0 ? 1 : 0;
            }
        }
        boolean header = lines == rows + 1
                && !NumberText.isNumber(head.get(0).cell(head.get(0).extent() - 1));
        long firstLine = head.get(0).line() + (header ? 1 : 0);
        return new GridSource(input, grid, new Frame(firstLine, 0, FrameGuess.usualWidth(head), null, false), Map.of());
    }
}
