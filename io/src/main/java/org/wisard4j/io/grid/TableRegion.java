package org.wisard4j.io.grid;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.wisard4j.io.source.Input;
import org.wisard4j.table.Schema;

/**
 * Where the table lies in a grid.
 *
 * @param firstLine the line of its first row of data
 * @param offset how many empty columns stand to its left
 * @param header the cells that name the columns, or null if there are none
 * @param strict whether the format has no room for titles, totals or blank rows, so that every row is data
 * @param habits what the first rows show of how the others are written
 */
public record TableRegion(
        long firstLine, int offset, int width, @Nullable List<String> header, boolean strict, Habits habits) {
    /**
     * How the rows of a table are written.
     *
     * @param quantities the cells of a row that hold numbers or times
     * @param mayEndEarly whether a row may leave out its last cells, because others show that the header fits
     * @param doubleSpaced whether a blank line follows every line
     */
    public record Habits(List<Integer> quantities, boolean mayEndEarly, boolean doubleSpaced) {}

    /** A region of which no {@link Habits} are known. */
    public TableRegion(long firstLine, int offset, int width, @Nullable List<String> header, boolean strict) {
        this(firstLine, offset, width, header, strict, new Habits(List.of(), false, false));
    }

    /** The cell after the table's last. */
    int end() {
        return offset + width;
    }

    /** The region of a format that declares its columns. */
    public static TableRegion declared(List<String> names) {
        return new TableRegion(0, 0, names.size(), names, true);
    }

    /** A name of its own for each column. */
    public List<String> names(Input input) {
        List<String> names = new ArrayList<>(width);
        Set<String> taken = new HashSet<>();
        for (int column = 0; column < width; column++) {
            String written = header == null ? "" : header.get(column);
            String name = written.isEmpty() ? Schema.defaultName(column) : written;
            while (header != null && !taken.add(name)) {
                name += "_" + (column + 1);
            }
            if (!written.isEmpty() && !name.equals(written)) {
                input.note("several columns are called '" + written + "'; each repeat gets its number added, as in '"
                        + written + "_2'");
            }
            names.add(name);
        }
        return names;
    }
}
