package org.wisard4j.io.array;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.wisard4j.WisardException;
import org.wisard4j.io.source.Batches;
import org.wisard4j.io.source.FileSource;
import org.wisard4j.io.source.ModelNames;
import org.wisard4j.table.Column;
import org.wisard4j.table.ColumnType;
import org.wisard4j.table.Field;
import org.wisard4j.table.Layout;
import org.wisard4j.table.NumberColumn;
import org.wisard4j.table.Schema;
import org.wisard4j.table.Selection;
import org.wisard4j.table.Table;

/** An array beside a file of its labels, which is one column or one-hot. The two are read in step. */
public final class LabelledSource extends FileSource {
    private final ArraySource data;
    private final FileSource labels;
    private final Schema schema;
    private final int label;

    public LabelledSource(ArraySource data, FileSource labels) {
        super(data.input);
        this.data = data;
        this.labels = labels;
        if (labels instanceof ArraySource array && array.rows() != data.rows()) {
            throw mismatch(Long.toString(array.rows()));
        }
        List<Field> fields = new ArrayList<>(data.schema().fields());
        Layout expected = input.options.expected;
        boolean fits =
                expected != null && expected.hasLabel() && expected.columns().size() == fields.size() + 1;
        label = expected != null && fits ? expected.label() : fields.size();
        ColumnType type = isOneHot()
                ? ColumnType.NUMBER
                : labels.schema().field(labels.schema().size() - 1).type();
        if (type == ColumnType.IMAGE || type == ColumnType.SERIES) {
            throw labels.input.error("this is no file of labels");
        }
        fields.add(label, new Field(ModelNames.label(input, "label"), type));
        schema = new Schema(fields, data.schema().named(), input.options.notation);
    }

    private boolean isOneHot() {
        return labels instanceof ArraySource && labels.schema().size() > 1;
    }

    private RuntimeException mismatch(String count) {
        return input.error("it has " + data.rows() + " rows, but " + labels.name() + " has " + count + " labels");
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
        int last = labels.schema().size() - 1;
        Batches rows = data.open(Selection.all(data.schema()));
        Batches names = labels.open(
                isOneHot()
                        ? Selection.all(Schema.numbers(last + 1))
                        : new Selection(new int[] {last}, labels.schema().select(last)));
        return new Batches() {
            private @Nullable Column spare;

            @Override
            public @Nullable Table next() throws IOException {
                Table batch = rows.next();
                if (batch == null) {
                    if ((spare != null && spare.size() > 0) || names.next() != null) {
                        throw mismatch("more");
                    }
                    return null;
                }
                return select(batch.with(schema, label, take(batch.rows())), selection);
            }

            private Column take(int count) throws IOException {
                Column held = spare;
                while (held == null || held.size() < count) {
                    Table more = names.next();
                    if (more == null) {
                        throw mismatch("fewer");
                    }
                    Column column = isOneHot() ? hotColumns(more) : more.column(0);
                    held = held == null ? column : held.append(List.of(column));
                }
                spare = held.select(IntStream.range(count, held.size()).toArray());
                return held.select(IntStream.range(0, count).toArray());
            }

            @Override
            public void close() throws IOException {
                try (rows) {
                    names.close();
                }
            }
        };
    }

    private static Column hotColumns(Table oneHot) {
        double[] classes = new double[oneHot.rows()];
        for (int row = 0; row < classes.length; row++) {
            int ones = 0;
            for (int column = 0; column < oneHot.schema().size(); column++) {
                double value = ((NumberColumn) oneHot.column(column)).get(row);
                ones += value == 0 ? 0 : value == 1 ? 1 : 2;
                classes[row] += value * column;
            }
            if (ones != 1) {
                throw new WisardException(
                        oneHot.place(row) + ": labels in several columns must be one-hot, with one 1 among zeros");
            }
        }
        return new NumberColumn(classes);
    }

    @Override
    public void close() throws IOException {
        try (labels) {
            data.close();
        }
    }
}
