package org.wisard4j.io.grid;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.wisard4j.io.infer.ColumnFormat;
import org.wisard4j.io.infer.ColumnProfile;
import org.wisard4j.io.infer.ColumnProfiler;
import org.wisard4j.io.infer.ColumnProfiler.Given;
import org.wisard4j.io.infer.GroupLeakDetector;
import org.wisard4j.io.infer.HeaderSniffer;
import org.wisard4j.io.infer.TypeInference;
import org.wisard4j.io.infer.TypeInference.Place;
import org.wisard4j.io.source.Batches;
import org.wisard4j.io.source.FileSource;
import org.wisard4j.io.source.Input;
import org.wisard4j.io.source.Limits;
import org.wisard4j.io.source.Places;
import org.wisard4j.table.Column;
import org.wisard4j.table.ColumnType;
import org.wisard4j.table.Field;
import org.wisard4j.table.Schema;
import org.wisard4j.table.Selection;
import org.wisard4j.table.Table;

/** A grid of text, read as typed columns. */
public final class GridSource extends FileSource {
    private static final int FIRST_CAPACITY = 1024;

    private final Grid grid;
    private final TableRegion region;
    private final TotalsCheck totals;
    private final ColumnProfiler profiler;
    private final Schema schema;
    private final LabelRuns labelRuns;
    private final int label;

    /** A grid that people may have typed, whose table has to be found. */
    public GridSource(Input input, Grid grid) throws IOException {
        this(input, grid, HeaderSniffer.of(input, Row.head(input, grid)), Map.of());
    }

    /**
     * A grid whose format declares its columns, and the types of some of them, by position. {@link ColumnType#TEXT}
     * declares text that is no number or boolean, and whose values show what else it is.
     */
    public GridSource(Input input, Grid grid, TableRegion region, Map<Integer, ColumnType> declared)
            throws IOException {
        super(input);
        this.grid = grid;
        this.region = region;
        List<Field> fields = new ArrayList<>();
        for (String name : region.names(input)) {
            fields.add(new Field(name, ColumnType.CATEGORY));
        }
        Schema untyped = new Schema(fields, region.header() != null);
        Map<Integer, ColumnType> chosen = new HashMap<>();
        label = labelAmong(untyped);
        for (Map.Entry<String, ColumnType> type : input.options.types.entrySet()) {
            chosen.put(find(untyped, type.getKey()), type.getValue());
        }
        Given given = new Given(declared, chosen, label);
        int first = label == 0 ? 1 : 0;
        GroupLeakDetector runs = new GroupLeakDetector(region.offset() + first, region.offset() + label);
        boolean plainRows = input.options.expected == null && !holdsSteps() && label >= 0;
        labelRuns = new LabelRuns(region.offset() + label);
        Consumer<RowBuffer> watcher = plainRows ? labelRuns : row -> {};
        if (plainRows && fields.size() > 2 && given.type(first) == null) {
            watcher = watcher.andThen(runs::add);
        }
        totals = new TotalsCheck(input, grid, region);
        profiler = new ColumnProfiler(input, grid, region, totals, given, watcher);
        if (runs.sawSeries()) {
            String name = fields.get(first).name();
            input.note("each '" + name + "' is a run of rows with one label, which a model would learn by heart; add"
                    + " `seriesId='" + name + "'` if the runs are series, or else `type='" + name + "=id'`");
        }
        inferTypes(fields, given);
        schema = new Schema(fields, untyped.named(), profiler.notation(fields));
    }

    private boolean holdsSteps() {
        return input.options.seriesId != null || input.options.segments != null;
    }

    /** Whether the rows that were looked at for a new model keep one label for long, as those of a recording do. */
    public boolean labelsComeInRuns() {
        return labelRuns.areLong();
    }

    private void inferTypes(List<Field> fields, Given given) {
        int lastInput = fields.size() - (label == fields.size() - 1 ? 2 : 1);
        boolean noInputYet = true;
        for (int column = 0; column < fields.size(); column++) {
            ColumnType type = given.type(column);
            if (type == null) {
                // Numbers that count the rows are all there is to learn from, if every other input is an id.
                boolean alone = fields.size() <= 2
                        || (column == lastInput
                                && noInputYet
                                && TypeInference.kind(profiler.profile(column)) == ColumnType.NUMBER);
                type = infer(column, fields.get(column), alone);
            }
            noInputYet &= column == label || type == ColumnType.ID;
            fields.set(column, fields.get(column).as(type));
        }
    }

    private ColumnType infer(int column, Field field, boolean alone) {
        ColumnProfile profile = profiler.profile(column);
        if (input.options.expected != null || (holdsSteps() && column != label)) {
            // The caller chooses the types, so notes on these guesses would mislead.
            return TypeInference.kind(profile);
        }
        List<String> header = region.header();
        Place first = header != null && header.get(0).isEmpty() ? Place.FIRST_AND_UNNAMED : Place.FIRST;
        TypeInference guess = new TypeInference(input::note, field.name(), profile);
        return column == label ? guess.ofLabel() : guess.ofInput(column == 0 ? first : Place.LATER, alone);
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public int defaultLabel() {
        return label;
    }

    @Override
    public Batches open(Selection selection) throws IOException {
        return open(selection, () -> true);
    }

    @Override
    public Batches open(Selection selection, BooleanSupplier wanted) throws IOException {
        ColumnReader[] readers = new ColumnReader[selection.schema().size()];
        @Nullable ColumnType[] types = new ColumnType[region.width()];
        for (int i = 0; i < readers.length; i++) {
            int column = selection.position(i);
            Field field = selection.schema().field(i);
            ColumnFormat format =
                    profiler.format(column, field, selection.schema().notation());
            readers[i] = ColumnReader.of(input, region.offset() + column, field, format);
            types[column] = types[column] == null || types[column] == field.type() ? field.type() : ColumnType.TEXT;
        }
        TableRows rows = new TableRows(input, region.strict() ? grid.readAs(types) : grid, region, totals);
        return new Pass(selection.schema(), readers, rows, wanted);
    }

    private final class Pass implements Batches {
        private final Schema selected;
        private final ColumnReader[] readers;
        private final TableRows rows;
        private final BooleanSupplier wanted;
        private final int batchRows;
        private long[] lines = {};
        private int capacity;
        private boolean done;

        Pass(Schema selected, ColumnReader[] readers, TableRows rows, BooleanSupplier wanted) {
            this.wanted = wanted;
            this.selected = selected;
            this.readers = readers;
            this.rows = rows;
            batchRows = Limits.batchRows((long) Double.BYTES * readers.length);
            capacity = Math.min(FIRST_CAPACITY, batchRows);
        }

        @Override
        public @Nullable Table next() throws IOException {
            lines = new long[0];
            int count = 0;
            for (long characters = 0; !done && count < batchRows && characters < Limits.BATCH_BYTES; ) {
                RowBuffer row = rows.next(wanted);
                done = row == null;
                if (row != null) {
                    add(row, count++);
                    characters += row.length();
                }
            }
            return count == 0 ? null : take(count);
        }

        private void add(RowBuffer row, int index) {
            if (index == lines.length) {
                capacity = index == 0 ? capacity : batchRows;
                lines = Arrays.copyOf(lines, capacity);
                for (ColumnReader reader : readers) {
                    reader.reserve(capacity);
                }
            }
            lines[index] = row.line();
            for (ColumnReader reader : readers) {
                reader.read(row, index);
            }
        }

        private Table take(int count) {
            List<Column> columns = new ArrayList<>(readers.length);
            for (ColumnReader reader : readers) {
                columns.add(reader.take(count));
            }
            return new Table(selected, columns, Places.lines(input.name, lines, count));
        }

        @Override
        public void close() throws IOException {
            rows.close();
        }
    }
}
