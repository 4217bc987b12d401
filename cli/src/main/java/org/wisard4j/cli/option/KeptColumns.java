package org.wisard4j.cli.option;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.wisard4j.WisardException;
import org.wisard4j.pipeline.Batch;
import org.wisard4j.table.ColumnType;
import org.wisard4j.table.Field;
import org.wisard4j.table.Schema;
import org.wisard4j.table.Segments;
import org.wisard4j.table.Selection;
import org.wisard4j.table.Shape;
import org.wisard4j.table.TableSource;
import org.wisard4j.table.TextColumn;
import picocli.CommandLine.Option;

/** Columns of the input that are copied, as written, to the end of each line of output. */
public final class KeptColumns {
    private final Selection selection;

    /** The option that names them. */
    public static final class Flag {
        @Option(
                names = {"--keep", "--id"},
                paramLabel = "COLUMN",
                description = "Copy this column, such as an id, to the end of each line. Repeatable.")
        public List<String> columns = new ArrayList<>();
    }

    /** Images and series keep the column that names them unasked, since they have no line number to go by. Pieces of a recording always keep their first and last line. */
    public KeptColumns(TableSource source, List<String> columns) {
        Schema schema = source.schema();
        Set<Integer> positions = new LinkedHashSet<>();
        boolean pieces = Segments.of(schema.notation()) != null && schema.hasImagesOrSeries();
        for (int position = 0; pieces && schema.field(position).type() == ColumnType.ID; position++) {
            positions.add(position);
        }
        for (String column : columns) {
            int position = schema.find(column);
            if (!schema.field(position).shape().equals(Shape.NONE)) {
                throw new WisardException("the column '" + column + "' holds no text or number to keep");
            }
            positions.add(position);
        }
        if (columns.isEmpty() && schema.field(0).type() == ColumnType.ID && schema.hasImagesOrSeries()) {
            positions.add(0);
        }
        selection =
                positions.stream().map(position -> asWritten(schema, position)).reduce(Selection.NONE, Selection::and);
    }

    private static Selection asWritten(Schema schema, int position) {
        return new Selection(new int[] {position}, schema.select(position).withType(0, ColumnType.ID));
    }

    public Selection selection() {
        return selection;
    }

    /** The output's own columns, then the kept ones. A name that is taken gets "input_" before it. */
    public List<String> after(List<String> own) {
        List<String> names = new ArrayList<>(own);
        for (Field field : selection.schema().fields()) {
            String name = field.name();
            while (names.contains(name)) {
                name = "input_" + name;
            }
            names.add(name);
        }
        return names;
    }

    /** Takes the output's lines for a batch, in order, and passes them on with the kept cells. */
    public Consumer<List<@Nullable Object>> appending(Batch batch, Consumer<List<@Nullable Object>> out) {
        int[] row = {0};
        return selection.schema().size() == 0
                ? out
                : own -> {
                    List<@Nullable Object> line = new ArrayList<>(own);
                    for (int column = 0; column < selection.schema().size(); column++) {
                        line.add(((TextColumn) batch.extra(column)).get(row[0]));
                    }
                    row[0]++;
                    out.accept(line);
                };
    }
}
