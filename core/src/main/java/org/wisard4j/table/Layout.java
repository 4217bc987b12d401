package org.wisard4j.table;

import java.io.IOException;
import java.util.Arrays;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.wisard4j.WisardException;
import org.wisard4j.table.text.NameIndex;

/**
 * The columns that a model was trained on, and the way to find them again in other data: by name where both sides
 * have names, else by position.
 *
 * @param columns every column of the training data, ids and label included
 * @param label the label's position, or {@link #NO_LABEL}
 */
public record Layout(Schema columns, int label) {
    /** The label's position where there is none. */
    public static final int NO_LABEL = -1;

    /** Whether the training data had a label column. */
    public boolean hasLabel() {
        return label != NO_LABEL;
    }

    /** The columns that the encoder reads: all but the label and the ids. */
    public Schema inputs() {
        return columns.select(inputPositions());
    }

    /**
     * Streams the input columns of {@code source}, then any {@code extra} columns of it as the given fields.
     *
     * @throws IOException if the source cannot be read
     * @throws WisardException if it lacks a column, or has a value that cannot be read
     */
    public void read(TableSource source, Selection extra, Consumer<Table> sink) throws IOException {
        source.read(inputsIn(source).and(extra), sink);
    }

    /**
     * Streams the input columns and then the label of the rows that have one, and notes how many had none.
     *
     * @throws IOException if the source cannot be read
     */
    public void readLabelled(TableSource source, Selection label, Consumer<Table> sink) throws IOException {
        long[] leftOut = {0};
        read(source, label, batch -> {
            Table labelled = label.schema().size() == 0 ? batch : LabelledRows.withLabel(batch);
            leftOut[0] += batch.rows() - labelled.rows();
            if (labelled.rows() > 0) {
                sink.accept(labelled);
            }
        });
        LabelledRows.noteLeftOut(source, leftOut[0]);
    }

    /**
     * The input columns of {@code source}, to be read as they were in training.
     *
     * @throws WisardException if it lacks one
     */
    public Selection inputsIn(TableSource source) {
        return new Selection(locateInputs(source), inputs());
    }

    /**
     * The label column of {@code source}, to be read as it was in training.
     *
     * @throws WisardException if it has none
     */
    public Selection labelIn(TableSource source) {
        if (!hasLabel()) {
            return Selection.NONE;
        }
        if (!hasLabelIn(source)) {
            throw new WisardException(source.name() + ": the label column '"
                    + columns.field(label).name() + "' is missing; "
                    + source.schema().summary());
        }
        return labelAt(source, locateLabel(source.schema()));
    }

    /** Whether {@link #labelIn} would find the label column. */
    public boolean hasLabelIn(TableSource source) {
        return hasLabel() && locateLabel(source.schema()) >= 0;
    }

    /**
     * A column that the user names as the label, to be read as labels were in training.
     *
     * @throws WisardException if the model reads that column as an input
     */
    public Selection labelAt(TableSource source, int position) {
        if (IntStream.of(locateInputs(source)).anyMatch(input -> input == position)) {
            throw new WisardException(source.name() + ": the model reads column '"
                    + source.schema().field(position).name() + "' as an input, so it cannot be the label");
        }
        Schema field = hasLabel()
                ? columns.select(label)
                : source.schema().select(position).withType(0, ColumnType.CATEGORY);
        return new Selection(new int[] {position}, field);
    }

    private int locateLabel(Schema found) {
        if (needsSearch(found)) {
            return new NameIndex(found).positionOf(columns.field(label).name());
        }
        return found.size() == columns.size() ? label : -1;
    }

    /** Where among the columns the {@link #inputs} are. */
    public int[] inputPositions() {
        int[] positions = new int[columns.size()];
        int count = 0;
        for (int position = 0; position < positions.length; position++) {
            if (position != label && columns.field(position).type() != ColumnType.ID) {
                positions[count++] = position;
            }
        }
        return Arrays.copyOf(positions, count);
    }

    /** Whether both sides have names, and those found are not simply the model's in order, with or without the label. */
    private boolean needsSearch(Schema found) {
        if (!columns.named() || !found.named()) {
            return false;
        }
        boolean lacksLabel = hasLabel() && found.size() == columns.size() - 1;
        boolean same = lacksLabel || found.size() == columns.size();
        for (int at = 0; same && at < found.size(); at++) {
            same = found.field(at).hasNameOf(columns.field(lacksLabel && at >= label ? at + 1 : at));
        }
        return !same;
    }

    private int[] locateInputs(TableSource source) {
        Schema found = source.schema();
        if (needsSearch(found)) {
            NameIndex names = new NameIndex(found);
            return IntStream.of(inputPositions())
                    .map(position -> {
                        String name = columns.field(position).name();
                        int at = names.positionOf(name);
                        if (at < 0) {
                            throw new WisardException(source.name() + ": the model needs the column '" + name
                                    + "', which is missing; " + found.summary());
                        }
                        return at;
                    })
                    .toArray();
        }
        if (found.size() == columns.size()) {
            return inputPositions();
        }
        if (hasLabel() && found.size() == columns.size() - 1) {
            return IntStream.of(inputPositions())
                    .map(position -> position > label ? position - 1 : position)
                    .toArray();
        }
        throw new WisardException(source.name() + ": found " + found.size() + " columns, but the model takes "
                + (hasLabel() ? (columns.size() - 1) + ", or " + columns.size() + " with the label" : columns.size()));
    }
}
