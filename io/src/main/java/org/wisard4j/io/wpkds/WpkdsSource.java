package org.wisard4j.io.wpkds;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.wisard4j.io.Wpkds;
import org.wisard4j.io.source.Batches;
import org.wisard4j.io.source.FileSource;
import org.wisard4j.io.source.Input;
import org.wisard4j.io.source.Limits;
import org.wisard4j.io.source.Places;
import org.wisard4j.table.ByteRows;
import org.wisard4j.table.Column;
import org.wisard4j.table.ColumnType;
import org.wisard4j.table.Layout;
import org.wisard4j.table.Schema;
import org.wisard4j.table.Selection;
import org.wisard4j.table.Table;

/** A {@link Wpkds} file as a table with no names: a column for each bit, then the label if there is one. */
public final class WpkdsSource extends FileSource {
    private final int width;
    private final boolean labelled;
    private final Schema schema;

    public WpkdsSource(Input input) throws IOException {
        super(input);
        Layout expected = input.options.expected;
        // A model of clusters takes no label column, unless the user names one to compare them with.
        boolean wanted = expected == null
                || expected.columns().size() > expected.inputs().size()
                || input.options.label != null;
        boolean targets;
        try (WpkdsRows rows = new WpkdsRows(input)) {
            if (!rows.next()) {
                throw input.error("there are no rows");
            }
            width = rows.width;
            targets = rows.kind == 'R';
            labelled = wanted && (targets || rows.kind == 'C' || reachesLabel(rows));
        }
        if (expected != null && expected.inputs().size() != width) {
            throw input.error("its rows have " + width + " bits, but the model takes "
                    + expected.inputs().size() + " columns");
        }
        Schema numbers = Schema.numbers(labelled ? width + 1 : width);
        schema = retyped(labelled && !targets ? numbers.withType(width, ColumnType.CATEGORY) : numbers);
    }

    /** 1.6.3 does not say whether a file has labels, and 2.0.0a7 may call a partly labelled one unlabelled. */
    private static boolean reachesLabel(WpkdsRows rows) throws IOException {
        while (!rows.hasLabel()) {
            if (!rows.next()) {
                return false;
            }
        }
        return true;
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public int defaultLabel() {
        if (input.options.label != null) {
            return find(schema, input.options.label);
        }
        return labelled ? width : Layout.NO_LABEL;
    }

    @Override
    public Batches open(Selection selection) throws IOException {
        WpkdsRows rows = new WpkdsRows(input);
        return new Batches() {
            @Override
            public @Nullable Table next() throws IOException {
                Table batch = batch(rows);
                return batch == null ? null : select(batch, selection);
            }

            @Override
            public void close() throws IOException {
                rows.close();
            }
        };
    }

    private @Nullable Table batch(WpkdsRows rows) throws IOException {
        long first = rows.count + 1;
        Wpkds.Content content = rows.next(Limits.batchRows((long) Double.BYTES * width));
        if (content == null) {
            return null;
        }
        List<Column> columns = new ArrayList<>(new ByteRows(PackedBytes.unpack(content.rows()), width).columns());
        if (labelled) {
            columns.add(content.labels());
        }
        return new Table(schema, columns, Places.numbered(input.name + ", row ", first));
    }
}
