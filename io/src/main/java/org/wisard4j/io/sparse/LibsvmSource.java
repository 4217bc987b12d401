package org.wisard4j.io.sparse;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.wisard4j.io.infer.NumberText;
import org.wisard4j.io.source.Input;
import org.wisard4j.io.source.Limits;
import org.wisard4j.io.source.Lines;
import org.wisard4j.table.ColumnType;
import org.wisard4j.table.Field;
import org.wisard4j.table.Layout;
import org.wisard4j.table.Schema;
import org.wisard4j.table.Shape;
import org.wisard4j.table.text.Values;

/**
 * LIBSVM's sparse rows, {@code label index:value ...}, as the columns feature1, feature2... and then label. A file
 * does not say how many features there are, so it has as many as its highest index, or as the model has.
 */
public final class LibsvmSource extends SparseSource {
    private static final String PREFIX = "feature";

    private final Schema schema;
    private final int features;
    private final int label;
    private int firstIndex = 1;
    private int lastIndex;
    private boolean labelled;
    private boolean numericLabels = true;

    /** Receives each index of a row, and the place of its value in the text. */
    private interface Pairs {
        void accept(int index, char[] text, int from, int to);
    }

    public LibsvmSource(Input input) throws IOException {
        super(input);
        survey();
        List<Field> fields = new ArrayList<>();
        Layout expected = input.options.expected;
        Field labels = new Field("label", numericLabels ? ColumnType.NUMBER : ColumnType.CATEGORY);
        if (expected == null) {
            for (int index = firstIndex; index <= lastIndex; index++) {
                fields.add(Field.numbered(PREFIX, index, ColumnType.NUMBER));
            }
        } else {
            List<Field> columns = expected.columns().fields();
            for (int column = 0; column < columns.size(); column++) {
                if (column != expected.label()) {
                    fields.add(
                            columns.get(column).shape().equals(Shape.NONE)
                                    ? columns.get(column).as(ColumnType.NUMBER)
                                    : new Field(columns.get(column).name(), ColumnType.NUMBER));
                }
            }
            labels = expected.hasLabel()
                    ? new Field(columns.get(expected.label()).name(), labels.type())
                    : labels;
            adoptIndices(fields);
        }
        features = fields.size();
        boolean inPlace = expected != null && expected.hasLabel();
        label = !labelled ? Layout.NO_LABEL : expected != null && inPlace ? expected.label() : features;
        if (labelled) {
            fields.add(label, labels);
        }
        schema = retyped(new Schema(fields, true, input.options.notation));
    }

    private void survey() throws IOException {
        try (Lines lines = new Lines(input)) {
            for (String line = lines.next('#'); line != null; line = lines.next('#')) {
                String name = split(lines, line, (index, text, from, to) -> {
                    firstIndex = Math.min(firstIndex, index);
                    lastIndex = Math.max(lastIndex, index);
                });
                labelled |= !name.isEmpty();
                numericLabels &=
                        name.isEmpty() || !Double.isNaN(NumberText.plain(name.toCharArray(), 0, name.length()));
            }
        }
        if (lastIndex < firstIndex && input.options.expected == null) {
            throw input.error("there are no index:value pairs");
        }
    }

    private void adoptIndices(List<Field> expected) {
        String first = expected.get(0).name();
        int start = first.equals(PREFIX + 0) ? 0 : first.equals(PREFIX + 1) ? 1 : firstIndex;
        if (firstIndex < start) {
            input.note("feature 0 was not in training, and is ignored; if this file counts from 0 and the training file"
                    + " from 1, add 1 to its indices");
        }
        firstIndex = start;
        if (lastIndex >= start + expected.size()) {
            input.note("features above " + (start + expected.size() - 1) + " were not in training, and are ignored");
        }
    }

    /** Hands over the pairs of a line, and returns its label, which may be empty. */
    private String split(Lines lines, String line, Pairs pairs) {
        char[] text = line.toCharArray();
        String name = "";
        for (int from = 0, to = 0; from < text.length && text[from] != '#'; from = to + 1) {
            int colon = -1;
            for (to = from; to < text.length && !Values.isPadding(text[to]); to++) {
                colon = text[to] == ':' ? to : colon;
            }
            double index = colon < 0 ? Double.NaN : NumberText.plain(text, from, colon);
            if (index >= 0 && index == Math.rint(index) && colon + 1 < to) {
                if (index > Limits.COLUMNS) {
                    throw lines.error("an index is above " + Limits.COLUMNS + ", which is the limit");
                }
                pairs.accept((int) index, text, colon + 1, to);
            } else if (from == 0 && colon < 0) {
                name = line.substring(0, to);
            } else if (line.startsWith("qid:", from)) {
                input.note("its query ids are not used");
            } else if (from < to) {
                throw lines.error("expected index:value, but found " + Values.quote(line.substring(from, to)));
            }
        }
        return name;
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public int defaultLabel() {
        return input.options.label == null ? label : find(schema, input.options.label);
    }

    @Override
    @Nullable
    String nextRow(Lines lines) throws IOException {
        return lines.next('#');
    }

    @Override
    void parse(Lines lines, String line, SparseBatches row) {
        row.word(label, split(lines, line, (index, text, from, to) -> {
            int feature = index - firstIndex;
            int column = labelled && feature >= label ? feature + 1 : feature;
            if (feature >= 0 && feature < features && row.takes(column)) {
                row.number(column, lines.number(text, from, to));
            }
        }));
    }

    @Override
    Map<Integer, String> wordColumns() {
        return labelled ? Map.of(label, "") : Map.of();
    }
}
