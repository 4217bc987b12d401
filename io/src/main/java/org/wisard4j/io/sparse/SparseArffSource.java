package org.wisard4j.io.sparse;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.wisard4j.io.grid.TableRegion;
import org.wisard4j.io.infer.VerbatimColumns;
import org.wisard4j.io.source.Input;
import org.wisard4j.io.source.Lines;
import org.wisard4j.io.text.ArffGrid;
import org.wisard4j.table.ColumnType;
import org.wisard4j.table.Field;
import org.wisard4j.table.Notation;
import org.wisard4j.table.Schema;

/** ARFF with sparse rows of many numbers, whose zeros are never spelled out as they are in a grid. */
public final class SparseArffSource extends SparseSource {
    private final ArffGrid grid;
    private final Map<Integer, String> wordColumns = new HashMap<>();
    private final boolean[] numeric;
    private final Schema schema;

    /** For attributes of these types, which are all numbers or categories. */
    public SparseArffSource(Input input, ArffGrid grid, TableRegion frame, Map<Integer, ColumnType> types) {
        super(input);
        this.grid = grid;
        this.numeric = new boolean[frame.width()];
        List<Field> fields = new ArrayList<>();
        List<String> verbatim = new ArrayList<>();
        for (String name : frame.names(input)) {
            int column = fields.size();
            numeric[column] = types.get(column) == ColumnType.NUMBER;
            fields.add(new Field(name, numeric[column] ? ColumnType.NUMBER : ColumnType.CATEGORY));
            if (!numeric[column]) {
                wordColumns.put(column, grid.zero(column));
                if (input.options.expected == null
                        && VerbatimColumns.declaredTextNeedsIt(grid.declaredValues(column))) {
                    verbatim.add(name);
                }
            }
        }
        schema = retyped(new Schema(fields, true, input.options.notation.or(Notation.PLAIN.withVerbatim(verbatim))));
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public int defaultLabel() {
        return labelAmong(schema);
    }

    @Override
    @Nullable
    String nextRow(Lines lines) throws IOException {
        return grid.nextRow(lines);
    }

    @Override
    void parse(Lines lines, String line, SparseBatches row) {
        int count = grid.parse(lines, line, (value, column) -> {
            if (!numeric[column]) {
                row.word(column, grid.cell(lines, column, value));
            } else if (row.takes(column)) {
                row.number(column, lines.number(value.toCharArray(), 0, value.length()));
            }
        });
        if (count < numeric.length) {
            throw lines.error("it has " + count + " values, but there are " + numeric.length + " attributes");
        }
    }

    @Override
    Map<Integer, String> wordColumns() {
        return wordColumns;
    }
}
