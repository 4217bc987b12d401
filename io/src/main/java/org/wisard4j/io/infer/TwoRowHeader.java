package org.wisard4j.io.infer;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.wisard4j.io.grid.Row;
import org.wisard4j.table.Field;
import org.wisard4j.table.Layout;
import org.wisard4j.table.text.NameIndex;

/** A header of two rows, such as years above groups, that name the columns only together. */
final class TwoRowHeader {
    private TwoRowHeader() {}

    /** The two rows as one. An empty cell above a name continues the one to its left, as merged cells are saved. */
    static Row join(Row upper, Row lower) {
        List<String> names = new ArrayList<>();
        String group = "";
        for (int column = 0;
                column < Math.max(upper.cells().size(), lower.cells().size());
                column++) {
            String name = lower.cell(column);
            group = upper.cell(column).isEmpty() && !name.isEmpty() ? group : upper.cell(column);
            names.add(group.equals(name) ? name : (group + ' ' + name).strip());
        }
        return new Row(upper.line(), names);
    }

    /** How many different names a row has. */
    static int distinctNames(Row row) {
        Set<String> names = new HashSet<>(row.cells());
        names.remove("");
        return names.size();
    }

    /** How many of a model's columns a row names. */
    static int namesOf(Layout model, Row row) {
        Set<String> names = new HashSet<>();
        for (String cell : row.cells()) {
            names.add(NameIndex.fold(cell));
        }
        int found = 0;
        for (Field field : model.columns().fields()) {
            found += names.contains(NameIndex.fold(field.name())) ? 1 : 0;
        }
        return found;
    }
}
