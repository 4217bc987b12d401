package org.wisard4j.train.chain;

import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.wisard4j.internal.util.RoundNumbers;
import org.wisard4j.table.Column;
import org.wisard4j.table.ColumnType;
import org.wisard4j.table.NumberColumn;
import org.wisard4j.table.Schema;
import org.wisard4j.table.Selection;
import org.wisard4j.table.Table;
import org.wisard4j.table.TableSource;
import org.wisard4j.table.TextColumn;

/**
 * A source that, as it is read, keeps the rows with a value that a sample all but missed: a category, a label, or a
 * number far from the rest. Ten rows in a million may decide a label, and weights that never saw them would ignore that.
 */
final class RareRows implements TableSource {
    /** In a column with more rare categories than this, such as one of names, being rare is nothing special. */
    private static final int MOST_RARE_CATEGORIES = 20;

    /** Enough rows to fit a weight on, and few enough that no one value crowds out the others. */
    private static final int ROWS_PER_VALUE = 20;

    private static final int MOST_ROWS = 2000;

    private final TableSource source;
    private final List<Watch> watches = new ArrayList<>();
    private final List<Table> kept = new ArrayList<>();
    private int rows;

    /** Marks the rare rows of a batch. */
    private interface Watch {
        void mark(Table batch, BitSet rare);
    }

    /** The sample has the columns that will be read of the source: the inputs, then the answer. */
    RareRows(TableSource source, Table sample) {
        this.source = source;
        int last = sample.schema().size() - 1;
        for (int position = 0; position <= last; position++) {
            Column column = sample.column(position);
            if (sample.schema().field(position).type() == ColumnType.CATEGORY) {
                watchCategories(position, (TextColumn) column);
            } else if (position < last && last <= ChainEncoding.MOST_GRIDS && column instanceof NumberColumn numbers) {
                watchNumbers(position, numbers.sortedFinite(new double[sample.rows()]));
            }
        }
    }

    private void watchCategories(int position, TextColumn sample) {
        Map<String, Integer> wanted = new HashMap<>();
        sample.values().forEach(value -> wanted.merge(value, 1, Integer::sum));
        wanted.replaceAll((value, count) -> count < RoundNumbers.HANDFUL ? ROWS_PER_VALUE : 0);
        if (wanted.values().stream().filter(left -> left > 0).count() > MOST_RARE_CATEGORIES) {
            return;
        }
        watches.add((batch, rare) -> {
            TextColumn values = (TextColumn) batch.column(position);
            for (int row = 0; row < batch.rows() && wanted.size() < sample.size() + MOST_ROWS; row++) {
                int left = wanted.getOrDefault(values.get(row), ROWS_PER_VALUE);
                if (left > 0) {
                    wanted.put(values.get(row), left - 1);
                    rare.set(row);
                }
            }
        });
    }

    /** A number is far if it lies a whole range beyond all but the sample's last few. */
    private void watchNumbers(int position, double[] sorted) {
        int tail = RoundNumbers.tail(sorted.length);
        double least = sorted.length == 0 ? 0 : sorted[tail];
        double most = sorted.length == 0 ? 0 : sorted[sorted.length - 1 - tail];
        double low = least - (most - least);
        double high = most + (most - least);
        int[] left = {ROWS_PER_VALUE};
        watches.add((batch, rare) -> {
            double[] values = left[0] > 0 ? ((NumberColumn) batch.column(position)).values() : new double[0];
            for (int row = 0; row < values.length; row++) {
                if ((values[row] < low || values[row] > high) && left[0]-- > 0) {
                    rare.set(row);
                }
            }
        });
    }

    /** The sample with the rare rows that have been read. */
    Table addTo(Table sample) {
        List<Table> all = new ArrayList<>(List.of(sample));
        all.addAll(kept);
        return Table.concat(all);
    }

    @Override
    public void read(Selection selection, Consumer<Table> sink) throws IOException {
        source.read(selection, batch -> {
            BitSet rare = new BitSet();
            watches.forEach(watch -> watch.mark(batch, rare));
            Column answers = batch.column(batch.schema().size() - 1);
            int[] chosen = rare.stream()
                    .filter(row -> !answers.isMissing(row))
                    .limit(MOST_ROWS - rows)
                    .toArray();
            if (chosen.length > 0) {
                kept.add(batch.selectRows(chosen));
                rows += chosen.length;
            }
            sink.accept(batch);
        });
    }

    @Override
    public String name() {
        return source.name();
    }

    @Override
    public Schema schema() {
        return source.schema();
    }

    @Override
    public void note(String note) {
        source.note(note);
    }
}
