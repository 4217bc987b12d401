package org.wisard4j.table;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.wisard4j.WisardException;

/**
 * Rows of numbers that are mostly 0, of which only the others are kept, as in a CSR matrix. Time and memory then follow
 * the number of those <em>entries</em>. If a row repeats a position, its last value counts.
 *
 * <pre>{@code
 * SparseRows.Builder rows = new SparseRows.Builder(50_000);
 * rows.add(17, 0.5);
 * rows.endRow();
 * Table table = new Table(Schema.numbers(50_000), rows.build().columns());
 * }</pre>
 */
public final class SparseRows extends NumberRows {
    /** The heap that one entry takes. */
    public static final int BYTES_PER_ENTRY = Integer.BYTES + Double.BYTES;

    /** Up to this many columns, treating sparse rows as any others costs little. */
    public static final int FEW_COLUMNS = 1024;

    private final int[] starts;
    private final int[] positions;
    private final double[] values;

    /** The same entries column by column, sorted when a column is first read. */
    private volatile @Nullable ByColumn byColumn;

    /**
     * Wraps the arrays: row {@code r} has the entries from {@code starts[r]} up to {@code starts[r + 1]}.
     *
     * @throws IllegalArgumentException if the starts do not rise from 0 to the number of entries
     * @throws WisardException if a position is outside the row
     */
    public SparseRows(int width, int[] starts, int[] positions, double[] values) {
        super(width);
        this.starts = starts;
        this.positions = positions;
        this.values = values;
        boolean sound = starts.length > 0 && starts[0] == 0;
        for (int row = 1; sound && row < starts.length; row++) {
            sound = starts[row - 1] <= starts[row] && starts[row] <= Math.min(positions.length, values.length);
        }
        if (!sound) {
            throw new IllegalArgumentException("the rows' starts must rise from 0 to the number of entries");
        }
        for (int entry = 0, end = entries(); entry < end; entry++) {
            if (positions[entry] < 0 || positions[entry] >= width) {
                throw new WisardException("a sparse row of " + width + " values has one at index " + positions[entry]);
            }
        }
    }

    /** The sparse rows that hold some of a table's columns, and perhaps other columns too. */
    public static Optional<SparseRows> behind(Table table) {
        return table.columns().shared() instanceof SparseRows rows ? Optional.of(rows) : Optional.empty();
    }

    /** How many entries a row has. */
    public int entriesOf(int row) {
        return starts[row + 1] - starts[row];
    }

    private int entries() {
        return starts[size()];
    }

    @Override
    int size() {
        return starts.length - 1;
    }

    @Override
    double get(int row, int position) {
        ByColumn sorted = byColumn();
        int entry = Arrays.binarySearch(sorted.rows, sorted.starts[position], sorted.ends[position], row);
        return entry < 0 ? 0 : sorted.values[entry];
    }

    @Override
    double[] values(int position) {
        double[] column = new double[size()];
        forEachEntry(position, (row, value) -> column[row] = value);
        return column;
    }

    int entriesAt(int position) {
        ByColumn sorted = byColumn();
        return sorted.ends[position] - sorted.starts[position];
    }

    void forEachEntry(int position, NumberColumn.Visitor visitor) {
        ByColumn sorted = byColumn();
        for (int entry = sorted.starts[position]; entry < sorted.ends[position]; entry++) {
            visitor.visit(sorted.rows[entry], sorted.values[entry]);
        }
    }

    @Override
    SparseRows select(int[] rows) {
        Builder selected =
                new Builder(width, Arrays.stream(rows).map(this::entriesOf).reduce(0, Math::addExact));
        for (int row : rows) {
            selected.addRow(this, row);
        }
        return selected.build();
    }

    @Override
    SparseRows append(List<NumberRows> others) {
        List<SparseRows> more = others.stream().map(SparseRows.class::cast).toList();
        Builder all =
                new Builder(width, more.stream().mapToInt(SparseRows::entries).reduce(entries(), Math::addExact));
        all.addRows(this);
        more.forEach(all::addRows);
        return all.build();
    }

    @Override
    long sizeInBytes() {
        return (long) Integer.BYTES * size() + (long) BYTES_PER_ENTRY * entries();
    }

    private ByColumn byColumn() {
        ByColumn sorted = byColumn;
        return sorted != null ? sorted : sortByColumn();
    }

    private synchronized ByColumn sortByColumn() {
        ByColumn sorted = byColumn;
        if (sorted == null) {
            sorted = new ByColumn(this);
            byColumn = sorted;
        }
        return sorted;
    }

    /** The result of a counting sort. A column's rows rise, and where some were repeated it ends before the next starts. */
    private static final class ByColumn {
        final int[] starts;
        final int[] ends;
        final int[] rows;
        final double[] values;

        ByColumn(SparseRows byRow) {
            rows = new int[byRow.entries()];
            values = new double[rows.length];
            starts = new int[byRow.width + 1];
            for (int entry = 0; entry < rows.length; entry++) {
                starts[byRow.positions[entry] + 1]++;
            }
            for (int position = 0; position < byRow.width; position++) {
                starts[position + 1] += starts[position];
            }
            ends = Arrays.copyOf(starts, byRow.width);
            for (int row = 0; row < byRow.size(); row++) {
                add(byRow, row);
            }
        }

        private void add(SparseRows byRow, int row) {
            for (int entry = byRow.starts[row], highest = -1; entry < byRow.starts[row + 1]; entry++) {
                int position = byRow.positions[entry];
                boolean repeats =
                        position <= highest && ends[position] > starts[position] && rows[ends[position] - 1] == row;
                int at = repeats ? ends[position] - 1 : ends[position]++;
                rows[at] = row;
                values[at] = byRow.values[entry];
                highest = Math.max(highest, position);
            }
        }
    }

    /** Collects entries, row by row. Not usable after build. */
    public static final class Builder {
        private final int width;
        private int[] starts = new int[16];
        private int[] positions;
        private double[] values;
        private int rows;
        private int entries;

        /** Starts rows of this many columns. */
        public Builder(int width) {
            this(width, 16);
        }

        /** With room for this many entries at first. */
        public Builder(int width, int capacity) {
            this.width = width;
            this.positions = new int[capacity];
            this.values = new double[capacity];
        }

        /** Adds to the current row. */
        public void add(int position, double value) {
            if (entries == values.length) {
                resize(Math.addExact(entries, Math.max(16, entries)));
            }
            positions[entries] = position;
            values[entries++] = value;
        }

        /** Ends the current row, which may be empty, and starts the next. */
        public void endRow() {
            starts = ++rows < starts.length ? starts : Arrays.copyOf(starts, 2 * rows);
            starts[rows] = entries;
        }

        /** How many entries there are so far. */
        public int entries() {
            return entries;
        }

        /** The rows that have been ended. */
        public SparseRows build() {
            if (entries < values.length) {
                resize(entries);
            }
            return new SparseRows(width, Arrays.copyOf(starts, rows + 1), positions, values);
        }

        private void resize(int capacity) {
            positions = Arrays.copyOf(positions, capacity);
            values = Arrays.copyOf(values, capacity);
        }

        private void addRows(SparseRows source) {
            for (int row = 0; row < source.size(); row++) {
                addRow(source, row);
            }
        }

        private void addRow(SparseRows source, int row) {
            System.arraycopy(source.positions, source.starts[row], positions, entries, source.entriesOf(row));
            System.arraycopy(source.values, source.starts[row], values, entries, source.entriesOf(row));
            entries += source.entriesOf(row);
            endRow();
        }
    }
}
