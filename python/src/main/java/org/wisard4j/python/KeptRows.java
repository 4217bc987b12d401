package org.wisard4j.python;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.wisard4j.WisardException;
import org.wisard4j.internal.util.Hashes;
import org.wisard4j.table.Column;
import org.wisard4j.table.ColumnType;
import org.wisard4j.table.ImageColumn;
import org.wisard4j.table.Layout;
import org.wisard4j.table.NumberColumn;
import org.wisard4j.table.RowBinder;
import org.wisard4j.table.Schema;
import org.wisard4j.table.Selection;
import org.wisard4j.table.SeriesColumn;
import org.wisard4j.table.Table;
import org.wisard4j.table.TableSource;
import org.wisard4j.table.TextColumn;
import org.wisard4j.table.text.Values;

/** Copies of an estimator's first rows, from which its recipe is chosen again. Immutable. */
public final class KeptRows {
    /** The columns of the first call, with the label last if there is one. */
    private final Layout layout;

    /** Each has the inputs, then the label. */
    private final List<Table> batches;

    private KeptRows(Layout layout, List<Table> batches) {
        this.layout = layout;
        this.batches = batches;
    }

    /** No rows yet. The columns at the positions {@code strings} are kept as written, to be typed again later. */
    public static KeptRows none(Schema columns, int label, int[] strings) {
        Schema raw = columns;
        for (int position : strings) {
            raw = raw.withType(position, ColumnType.TEXT);
        }
        return new KeptRows(new Layout(raw, label), List.of());
    }

    public Schema schema() {
        return layout.columns();
    }

    public int count() {
        return batches.stream().mapToInt(Table::rows).sum();
    }

    /** These rows, and then those of a source. */
    public KeptRows plus(TableSource source, Selection labels) throws IOException {
        List<Table> all = new ArrayList<>(batches);
        // Selecting the rows copies them out of NumPy's memory.
        layout.read(
                source,
                labels,
                batch -> all.add(
                        batch.selectRows(IntStream.range(0, batch.rows()).toArray())));
        return new KeptRows(layout, all);
    }

    /**
     * These rows, less the latest copy of each row of a source.
     *
     * @throws WisardException if one is not among them
     */
    public KeptRows minus(TableSource source, Selection labels) throws IOException {
        Map<Long, Deque<Integer>> places = new HashMap<>();
        int count = 0;
        for (Table batch : batches) {
            for (long hash : hashes(batch)) {
                places.computeIfAbsent(hash, unused -> new ArrayDeque<>()).push(count++);
            }
        }
        BitSet left = new BitSet();
        left.set(0, count);
        layout.read(source, labels, batch -> {
            long[] hashes = hashes(batch);
            for (int row = 0; row < hashes.length; row++) {
                Deque<Integer> copies = places.get(hashes[row]);
                if (copies == null || copies.isEmpty()) {
                    throw new WisardException(
                            batch.place(row)
                                    + ": the model has not learned this row, or it is already untrained, so it cannot untrain it");
                }
                left.clear(copies.pop());
            }
        });
        return new KeptRows(
                layout,
                left.isEmpty()
                        ? List.of()
                        : List.of(Table.concat(batches).selectRows(left.stream().toArray())));
    }

    /** All rows, with every column of the first call. Those that only name the rows are blank. */
    public Table table() {
        Table kept = Table.concat(batches);
        List<Column> columns =
                IntStream.range(0, kept.schema().size()).mapToObj(kept::column).toList();
        return new RowBinder(layout, true).table(columns, kept.places());
    }

    /** Zeros add nothing to a hash, so that sparse columns take little time. */
    private static long[] hashes(Table table) {
        long[] hashes = new long[table.rows()];
        for (int position = 0; position < table.schema().size(); position++) {
            long salt = Hashes.mix(position + 1L);
            Column column = table.column(position);
            if (column instanceof NumberColumn numbers) {
                numbers.forEachNonZero(
                        (row, value) -> hashes[row] += Hashes.combine(salt, Double.doubleToLongBits(value)));
            } else {
                Arrays.setAll(hashes, row -> hashes[row] + hash(salt, column, row));
            }
        }
        return hashes;
    }

    private static long hash(long salt, Column column, int row) {
        if (column instanceof TextColumn text) {
            return Hashes.combine(salt, Values.category(text.get(row)));
        }
        if (column instanceof ImageColumn images) {
            int size = images.shape().size();
            return Hashes.combine(
                    salt, Arrays.hashCode(Arrays.copyOfRange(images.pixels(), row * size, (row + 1) * size)));
        }
        return Hashes.combine(salt, Arrays.deepHashCode(((SeriesColumn) column).get(row)));
    }
}
