package org.wisard4j.io.series;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.wisard4j.io.source.Batches;
import org.wisard4j.io.source.FileSource;
import org.wisard4j.io.source.Limits;
import org.wisard4j.io.source.ModelNames;
import org.wisard4j.table.Column;
import org.wisard4j.table.ColumnType;
import org.wisard4j.table.Field;
import org.wisard4j.table.Layout;
import org.wisard4j.table.NumberColumn;
import org.wisard4j.table.Schema;
import org.wisard4j.table.Segments;
import org.wisard4j.table.Selection;
import org.wisard4j.table.SeriesColumn;
import org.wisard4j.table.Table;
import org.wisard4j.table.TextColumn;
import org.wisard4j.table.text.NameIndex;

/**
 * A long recording, with a line for each step, cut into pieces as it is read. The columns are the recording's id if
 * there is one, a piece's first and last line, its series, and the label of most of its lines if they have any.
 */
public final class SegmentSource extends FileSource {
    private static final int MOST_VALUES_IN_A_PIECE = 1 << 24;

    private final FileSource table;
    private final Segments segments;
    private final int channels;

    /** The channels, then the id and the label if they are there. */
    private final Selection steps;

    private final boolean hasId;
    private final boolean labelled;

    /** Whether lines are counted afresh for each id, as the steps of sound files are. */
    private final boolean countsById;

    private final Schema schema;

    private SegmentSource(FileSource table, Segments segments, int id, int[] columns, boolean countsById) {
        super(table.input);
        this.table = table;
        this.segments = segments;
        this.channels = columns.length;
        this.countsById = countsById;
        if ((long) channels * segments.length() > MOST_VALUES_IN_A_PIECE) {
            throw input.error("a piece would hold more than " + MOST_VALUES_IN_A_PIECE + " values, which is the limit");
        }
        Schema found = table.schema();
        int label = labelOf(table, id, columns);
        hasId = id >= 0;
        labelled = label >= 0;
        Selection selection = Selection.NONE;
        for (int column : columns) {
            selection = selection.and(Selection.of(found, column, ColumnType.NUMBER));
        }
        List<Field> fields = new ArrayList<>();
        if (hasId) {
            selection = selection.and(Selection.of(found, id, ColumnType.ID));
            fields.add(found.field(id).as(ColumnType.ID));
        }
        fields.add(new Field(Segments.FIRST_LINE, ColumnType.ID));
        fields.add(new Field(Segments.LAST_LINE, ColumnType.ID));
        fields.add(Channels.series(table, columns));
        if (labelled) {
            selection = selection.and(Selection.of(found, label, ColumnType.CATEGORY));
            fields.add(found.field(label));
        }
        steps = selection.with(found.notation());
        schema = new Schema(fields, true, segments.notation().or(found.notation()));
    }

    /** Cuts a table. Columns that tell the time are no channels. */
    public static SegmentSource ofTable(FileSource table, Segments segments) throws IOException {
        Schema found = table.schema();
        int id = idOf(table);
        int[] columns = Channels.ofModel(table);
        if (columns == null) {
            String named = table.input.options.seriesTime;
            int time = named == null ? -1 : table.find(found, named);
            int label = table.defaultLabel();
            boolean[] clocks = Recordings.clocks(table);
            columns = Channels.amongRest(
                    table, column -> column == id || column == label || column == time || clocks[column]);
            table.input.note("pieces of " + segments.length() + " lines, one every " + segments.hop()
                    + ", are cut from " + Channels.names(found, columns, ", ") + " (`type='NAME=id'` leaves one out)");
        }
        return new SegmentSource(table, segments, id, columns, false);
    }

    /** Cuts sound, whose lines hold the file, the channels, and perhaps a label. */
    public static SegmentSource ofSound(FileSource lines, Segments segments) {
        int[] columns = IntStream.range(1, lines.schema().size() - (lines.defaultLabel() >= 0 ? 1 : 0))
                .toArray();
        return new SegmentSource(lines, segments, 0, columns, true);
    }

    /** A file that lacks the model's id is one recording. */
    private static int idOf(FileSource table) {
        if (table.input.options.seriesId != null) {
            return table.find(table.schema(), table.input.options.seriesId);
        }
        Field id = ModelNames.first(table.input.options, ColumnType.ID);
        return id == null || id.name().equals(Segments.FIRST_LINE)
                ? -1
                : new NameIndex(table.schema()).positionOf(id.name());
    }

    /** A model's label is found by name, even a made-up one, since its columns are not those of the lines. */
    private static int labelOf(FileSource table, int id, int[] channels) {
        Layout expected = table.input.options.expected;
        int label = table.defaultLabel();
        if (expected != null && table.input.options.label == null) {
            label = expected.hasLabel()
                    ? new NameIndex(table.schema()).positionOf(ModelNames.label(table.input, ""))
                    : Layout.NO_LABEL;
        }
        if (Arrays.stream(channels).boxed().toList().contains(label)) {
            throw table.input.error("the model reads column '"
                    + table.schema().field(label).name() + "' as a channel, so it cannot be the label");
        }
        return label == id ? Layout.NO_LABEL : label;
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
        Pass pass = new Pass(lines);
        return Batches.of(lines, () -> {
            Table pieces = pass.next();
            return pieces == null ? null : select(pieces, selection);
        });
    }

    @Override
    public void close() throws IOException {
        table.close();
    }

    private record Cut(String id, long lastLine, Cutter.Piece piece, String place) {}

    private final class Pass {
        private final Batches lines;
        private final Cutter cutter = new Cutter(segments, channels);
        private final double[][] columns = new double[channels][0];
        private @Nullable Table batch;
        private int row;
        private long line;
        private String id = "";
        private boolean anyPiece;

        Pass(Batches lines) {
            this.lines = lines;
        }

        @Nullable
        Table next() throws IOException {
            List<Cut> cuts = new ArrayList<>();
            int most = Limits.batchRows((long) Double.BYTES * channels * segments.length());
            for (Table some = unread(); some != null; some = cuts.size() < most ? unread() : null) {
                for (; row < some.rows() && cuts.size() < most; row++) {
                    take(some, cuts);
                }
            }
            anyPiece |= !cuts.isEmpty();
            if (!anyPiece) {
                throw input.error((hasId ? "no recording in it has" : "it has " + line + " lines, not") + " the "
                        + segments.length() + " lines that one piece takes");
            }
            return cuts.isEmpty() ? null : table(cuts);
        }

        /** The batch that holds the next line, or null after the last. */
        private @Nullable Table unread() throws IOException {
            if (row == columns[0].length) {
                Table more = lines.next();
                batch = more;
                row = 0;
                Arrays.setAll(
                        columns,
                        channel -> more == null ? new double[0] : ((NumberColumn) more.column(channel)).values());
            }
            return batch;
        }

        private void take(Table some, List<Cut> cuts) {
            if (hasId && !text(some, channels).equals(id)) {
                id = text(some, channels);
                cutter.restart();
                line = countsById ? 0 : line;
            }
            line++;
            Cutter.Piece piece =
                    cutter.add(columns, row, labelled ? text(some, some.schema().size() - 1) : "");
            if (piece != null) {
                cuts.add(new Cut(id, line, piece, some.place(row) + " (the end of a piece)"));
            }
        }

        private String text(Table some, int column) {
            return ((TextColumn) some.column(column)).get(row);
        }
    }

    private Table table(List<Cut> cuts) {
        List<Column> columns = new ArrayList<>();
        if (hasId) {
            columns.add(TextColumn.of(cuts.stream().map(Cut::id).toList()));
        }
        for (int back : new int[] {segments.length() - 1, 0}) {
            columns.add(TextColumn.of(
                    cuts.stream().map(cut -> Long.toString(cut.lastLine - back)).toList()));
        }
        columns.add(
                new SeriesColumn(cuts.stream().map(cut -> cut.piece.values()).toList()));
        if (labelled) {
            columns.add(
                    TextColumn.of(cuts.stream().map(cut -> cut.piece.label()).toList()));
        }
        return new Table(schema, columns, cuts.stream().map(Cut::place).toList()::get);
    }
}
