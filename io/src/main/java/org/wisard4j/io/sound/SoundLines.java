package org.wisard4j.io.sound;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.wisard4j.io.source.Batches;
import org.wisard4j.io.source.FileSource;
import org.wisard4j.table.Column;
import org.wisard4j.table.ColumnType;
import org.wisard4j.table.Field;
import org.wisard4j.table.NumberColumn;
import org.wisard4j.table.Schema;
import org.wisard4j.table.Selection;
import org.wisard4j.table.Table;
import org.wisard4j.table.TextColumn;

/** WAV files as a table with a line for each step: the file, a column for each channel, and the label. It streams. */
final class SoundLines extends FileSource {
    private final SoundFolder sounds;
    private final Schema schema;

    SoundLines(SoundFolder sounds) {
        super(sounds.input);
        this.sounds = sounds;
        List<Field> fields = new ArrayList<>(sounds.schema().fields());
        fields.remove(1);
        for (int channel = 1; channel <= sounds.form.channels(); channel++) {
            fields.add(channel, Field.numbered("channel", channel, ColumnType.NUMBER));
        }
        schema = new Schema(fields, true, sounds.schema().notation());
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public int defaultLabel() {
        return sounds.folder.labelColumn(this, sounds.labelled);
    }

    @Override
    public Batches open(Selection selection) {
        return new Batches() {
            private int done;
            private @Nullable SoundFile current;

            @Override
            public @Nullable Table next() throws IOException {
                for (; done < sounds.files.size(); done++) {
                    Path file = sounds.files.get(done);
                    SoundFile sound = current != null ? current : sounds.open(file);
                    current = sound;
                    double[][] block = sound.next();
                    if (block != null) {
                        return select(table(file, block), selection);
                    }
                    close();
                    input.progress((done + 1.0) / sounds.files.size());
                }
                return null;
            }

            @Override
            public void close() throws IOException {
                if (current != null) {
                    current.close();
                    current = null;
                }
            }
        };
    }

    private Table table(Path file, double[][] block) {
        List<Column> columns = new ArrayList<>();
        columns.add(TextColumn.of(Collections.nCopies(block[0].length, sounds.folder.name(file))));
        for (double[] channel : block) {
            columns.add(new NumberColumn(channel));
        }
        columns.add(TextColumn.of(Collections.nCopies(block[0].length, sounds.folder.label(file))));
        return new Table(schema, columns.subList(0, schema.size()), row -> sounds.folder.place(file));
    }
}
