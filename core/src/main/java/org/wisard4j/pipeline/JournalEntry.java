package org.wisard4j.pipeline;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.wisard4j.internal.format.JournalFile;
import org.wisard4j.internal.format.ModelInput;
import org.wisard4j.internal.format.ModelOutput;
import org.wisard4j.model.Capability;
import org.wisard4j.table.Column;
import org.wisard4j.table.Field;
import org.wisard4j.table.ImageColumn;
import org.wisard4j.table.Layout;
import org.wisard4j.table.NumberColumn;
import org.wisard4j.table.Schema;
import org.wisard4j.table.SeriesColumn;
import org.wisard4j.table.Table;
import org.wisard4j.table.TextColumn;

/** One call of train or untrain, kept as its raw rows, so that replaying it is the very same call. */
record JournalEntry(boolean learn, Table rows) {
    static void replay(Pipeline pipeline, ModelInput in) {
        read(in, false).apply(pipeline);
    }

    /** A server's records list its own model's columns in order, so another model must find them by name. */
    static long replayByName(Path journal, Pipeline pipeline) throws IOException {
        long rows = 0;
        for (ModelInput record : JournalFile.records(journal)) {
            rows += read(record, true).apply(pipeline);
        }
        return rows;
    }

    private static JournalEntry read(ModelInput in, boolean byName) {
        boolean learn = in.readBoolean();
        Schema schema = LayoutFormat.read(in).columns();
        List<Column> columns = new ArrayList<>();
        schema.fields().forEach(field -> columns.add(readColumn(field, in)));
        return new JournalEntry(
                learn, new Table(new Schema(schema.fields(), byName || schema.named(), schema.notation()), columns));
    }

    /** A live change is made wholly or not at all, so it refuses the rows that {@link Pipeline#train} leaves out. */
    void requireLabels(Pipeline pipeline) {
        if (pipeline.task().isSupervised() && !pipeline.model().can(Capability.SELF_TRAIN)) {
            rows.read(pipeline.layout().labelIn(rows), labels -> {
                for (int row = 0; row < labels.rows(); row++) {
                    if (labels.column(0).isMissing(row)) {
                        throw labels.error(row, 0, "the label is missing");
                    }
                }
            });
        }
    }

    private long apply(Pipeline pipeline) {
        try {
            return learn ? pipeline.train(rows) : pipeline.untrain(rows);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    byte[] toBytes() {
        ModelOutput out = new ModelOutput(1);
        out.writeBoolean(learn);
        LayoutFormat.write(new Layout(rows.schema(), Layout.NO_LABEL), out);
        for (int position = 0; position < rows.schema().size(); position++) {
            writeColumn(rows.column(position), out);
        }
        return out.toByteArray();
    }

    private enum Holds {
        NUMBERS,
        TEXT,
        IMAGES,
        SERIES
    }

    private static void writeColumn(Column column, ModelOutput out) {
        if (column instanceof NumberColumn numbers) {
            out.writeString(Holds.NUMBERS.name());
            out.writeDoubles(numbers.values());
        } else if (column instanceof TextColumn text) {
            out.writeString(Holds.TEXT.name());
            out.writeNumber(text.size());
            text.values().forEach(out::writeString);
        } else if (column instanceof ImageColumn images) {
            out.writeString(Holds.IMAGES.name());
            out.writeBytes(images.pixels());
        } else {
            out.writeString(Holds.SERIES.name());
            out.writeNumber(column.size());
            for (int row = 0; row < column.size(); row++) {
                double[][] channels = ((SeriesColumn) column).get(row);
                out.writeNumber(channels.length);
                List.of(channels).forEach(out::writeDoubles);
            }
        }
    }

    private static Column readColumn(Field field, ModelInput in) {
        return switch (in.readEnum(Holds.class)) {
            case NUMBERS -> new NumberColumn(in.readDoubles());
            case TEXT -> new TextColumn(several(in, ModelInput::readString).toArray(new String[0]));
            case IMAGES -> new ImageColumn(field.shape(), in.readBytes());
            case SERIES ->
                new SeriesColumn(
                        several(in, row -> several(row, ModelInput::readDoubles).toArray(new double[0][])));
        };
    }

    private static <T> List<T> several(ModelInput in, Function<ModelInput, T> reader) {
        List<T> items = new ArrayList<>();
        for (int left = in.readCount(1); left > 0; left--) {
            items.add(reader.apply(in));
        }
        return items;
    }
}
