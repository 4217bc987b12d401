package org.wisard4j.io.series;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.wisard4j.io.source.Batches;
import org.wisard4j.io.source.FileSource;
import org.wisard4j.io.source.Input;
import org.wisard4j.io.source.ModelNames;
import org.wisard4j.table.Column;
import org.wisard4j.table.ColumnType;
import org.wisard4j.table.Field;
import org.wisard4j.table.Layout;
import org.wisard4j.table.NumberColumn;
import org.wisard4j.table.Schema;
import org.wisard4j.table.Selection;
import org.wisard4j.table.SeriesColumn;
import org.wisard4j.table.Table;
import org.wisard4j.table.TextColumn;
import org.wisard4j.table.text.NameIndex;

/**
 * Series in long form: a table with one line for each time step, and a column that names its series. The lines of a
 * series need not be together: a first pass counts them, and each series is held only until it is complete.
 *
 * <p>The time column is kept as a second id, which is how a model finds it again in another file.
 */
public final class LongFormatSource extends FileSource {
    private final FileSource table;
    private final Schema schema;
    /** The id, the channels, then the time and the label if they are there. */
    private final Selection steps;

    private final int channels;
    /** Whether the file is one series for a model, and so needs no id. */
    private final boolean lone;

    private final boolean timed;
    private final boolean labelled;
    private final Map<String, int[]> lengths = new HashMap<>();

    public LongFormatSource(FileSource table, String idColumn) throws IOException {
        super(table.input);
        this.table = table;
        Schema found = table.schema();
        lone = input.options.seriesId == null && new NameIndex(found).positionOf(idColumn) < 0;
        int id = lone ? -1 : find(found, idColumn);
        int time = timeColumn(id);
        int label = table.defaultLabel() == id || table.defaultLabel() == time ? Layout.NO_LABEL : table.defaultLabel();
        timed = time >= 0;
        labelled =
                label >= 0 && (input.options.label != null || input.options.expected != null || isConstant(id, label));
        int[] values = channelColumns(id, time, labelled ? label : -1);
        channels = values.length;
        if (lone && found.size() > channels + (timed ? 1 : 0) + (labelled ? 1 : 0)) {
            throw input.error("there is no column '" + idColumn + "'; name the one that tells the series apart with"
                    + " `seriesId`, or for a single series leave out the columns that the model does not read");
        }
        Selection ids = column(lone ? values[0] : id, ColumnType.ID);
        Selection selection = ids;
        for (int channel : values) {
            selection = selection.and(column(channel, ColumnType.NUMBER));
        }
        List<Field> fields = new ArrayList<>(
                List.of(new Field(lone ? idColumn : found.field(id).name(), ColumnType.ID)));
        if (timed) {
            boolean dates = found.field(time).type() == ColumnType.TIME;
            selection = selection.and(column(time, dates ? ColumnType.TIME : ColumnType.NUMBER));
            fields.add(found.field(time).as(ColumnType.ID));
        }
        fields.add(Channels.series(table, values));
        if (labelled) {
            selection = selection.and(column(label, ColumnType.CATEGORY));
            fields.add(found.field(label));
        }
        steps = selection;
        schema = new Schema(fields, true, found.notation());
        table.read(ids, batch -> {
            for (int row = 0; row < batch.rows(); row++) {
                lengths.computeIfAbsent(idOf(batch, row), key -> new int[1])[0]++;
            }
        });
        input.note("read " + lengths.size() + " series of " + Channels.names(found, values, ", ") + ", in the order of "
                + (timed ? "'" + found.field(time).name() + "'" : "their lines") + " (`seriesTime`)");
    }

    /** The column that the user or the model names as the series' id, or null if this is an ordinary table. */
    public static @Nullable String idColumn(Input input) {
        if (input.options.seriesId != null || ModelNames.first(input.options, ColumnType.SERIES) == null) {
            return input.options.seriesId;
        }
        Field id = ModelNames.first(input.options, ColumnType.ID);
        if (id == null) {
            throw input.error("the model takes series; name the column that tells them apart with `seriesId`");
        }
        return id.name();
    }

    private String idOf(Table batch, int row) {
        return lone ? input.name : ((TextColumn) batch.column(0)).get(row);
    }

    private Selection column(int position, ColumnType type) {
        return Selection.of(table.schema(), position, type);
    }

    /** Whether the last column stays the same in a series, as a label does and a channel does not. */
    private boolean isConstant(int id, int label) throws IOException {
        if (table.schema().field(label).type() != ColumnType.NUMBER) {
            return true;
        }
        Map<String, String> labels = new HashMap<>();
        long[] changes = new long[2];
        table.read(column(id, ColumnType.ID).and(column(label, ColumnType.CATEGORY)), batch -> {
            for (int row = 0; row < batch.rows(); row++) {
                String value = ((TextColumn) batch.column(1)).get(row);
                String before = labels.put(((TextColumn) batch.column(0)).get(row), value);
                changes[before == null || before.equals(value) ? 0 : 1]++;
            }
        });
        return 10 * changes[1] < changes[0];
    }

    private int timeColumn(int id) {
        Schema found = table.schema();
        Layout expected = input.options.expected;
        if (input.options.seriesTime != null) {
            return find(found, input.options.seriesTime);
        }
        if (expected != null && expected.columns().field(0).type() == ColumnType.ID) {
            Field second = expected.columns().field(1);
            return second.type() == ColumnType.ID ? find(found, second.name()) : -1;
        }
        for (int column = 0; column < found.size(); column++) {
            if (column != id && Channels.isTime(found.field(column))) {
                return column;
            }
        }
        return -1;
    }

    private int[] channelColumns(int id, int time, int label) {
        int[] known = Channels.ofModel(table);
        return known != null
                ? known
                : Channels.amongRest(table, column -> column == id || column == time || column == label);
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public int defaultLabel() {
        return labelled ? schema.size() - 1 : Layout.NO_LABEL;
    }

    @Override
    public Batches open(Selection selection) throws IOException {
        Batches lines = table.open(steps);
        Map<String, SeriesBuffer> open = new LinkedHashMap<>();
        return Batches.of(lines, () -> {
            List<SeriesBuffer> complete = new ArrayList<>();
            for (Table batch = lines.next(); batch != null; batch = complete.isEmpty() ? lines.next() : null) {
                for (int row = 0; row < batch.rows(); row++) {
                    add(open, batch, row);
                }
                for (Iterator<SeriesBuffer> first = open.values().iterator(); first.hasNext(); first.remove()) {
                    SeriesBuffer series = first.next();
                    if (!series.isComplete()) {
                        break;
                    }
                    complete.add(series);
                }
            }
            return complete.isEmpty() ? null : select(table(complete), selection);
        });
    }

    private void add(Map<String, SeriesBuffer> open, Table batch, int row) {
        String id = idOf(batch, row);
        SeriesBuffer series = open.get(id);
        if (series == null) {
            int[] length = lengths.get(id);
            if (id.isEmpty() || length == null) {
                throw batch.error(row, 0, "the id of the series is missing");
            }
            series = new SeriesBuffer(id, batch.place(row), channels, timed, length[0]);
            open.put(id, series);
        }
        series.add(batch, row);
        if (labelled) {
            series.label(batch, row, batch.schema().size() - 1);
        }
    }

    private Table table(List<SeriesBuffer> series) {
        List<Column> columns = new ArrayList<>();
        columns.add(TextColumn.of(series.stream().map(SeriesBuffer::id).toList()));
        if (timed) {
            columns.add(new NumberColumn(
                    series.stream().mapToDouble(SeriesBuffer::start).toArray()));
        }
        columns.add(new SeriesColumn(series.stream().map(SeriesBuffer::inOrder).toList()));
        if (labelled) {
            columns.add(TextColumn.of(series.stream().map(SeriesBuffer::label).toList()));
        }
        return new Table(
                schema, columns, series.stream().map(SeriesBuffer::place).toList()::get);
    }

    @Override
    public void close() throws IOException {
        table.close();
    }
}
