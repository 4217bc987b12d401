package org.wisard4j.table;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Numbers; NaN is a missing value. They are in an array of the column's own, or in some {@link NumberRows}. */
public final class NumberColumn implements Column {
    /** With fewer rows than this for each entry, going through all rows is as quick. */
    private static final int ROWS_PER_SPARSE_ENTRY = 8;

    private final double @Nullable [] values;
    private final @Nullable NumberRows source;
    private final int position;

    /** Receives a column's values. */
    @FunctionalInterface
    public interface Visitor {
        /** Takes one row's value. */
        void visit(int row, double value);
    }

    /** Wraps the values, without a copy. */
    public NumberColumn(double... values) {
        this.values = values;
        this.source = null;
        this.position = 0;
    }

    NumberColumn(NumberRows source, int position) {
        this.values = null;
        this.source = source;
        this.position = position;
    }

    /** The values themselves, not a copy; but those in {@link NumberRows} are unpacked for each call. */
    public double[] values() {
        return source != null ? source.values(position) : Objects.requireNonNull(values);
    }

    /** One row's value. */
    public double get(int row) {
        return source != null ? source.get(row, position) : values()[row];
    }

    /** Whether {@link #forEachNonZero} is much quicker than reading every row. */
    public boolean isSparse() {
        return source instanceof SparseRows rows && rows.entriesAt(position) <= size() / ROWS_PER_SPARSE_ENTRY;
    }

    /** Visits the values other than 0, missing ones too, by rising row. */
    public void forEachNonZero(Visitor visitor) {
        if (source instanceof SparseRows rows) {
            rows.forEachEntry(position, (row, value) -> visitUnlessZero(visitor, row, value));
        } else {
            for (int row = 0, size = size(); row < size; row++) {
                visitUnlessZero(visitor, row, get(row));
            }
        }
    }

    private static void visitUnlessZero(Visitor visitor, int row, double value) {
        if (value != 0) {
            visitor.visit(row, value);
        }
    }

    /** Whether some value is NaN. */
    public boolean anyMissing() {
        boolean[] found = {false};
        if (!(source instanceof ByteRows)) {
            forEachNonZero((row, value) -> found[0] |= Double.isNaN(value));
        }
        return found[0];
    }

    /** The finite values, rising, with no negative zero: in {@code sorted}, which has a place for each row, if they fill it. */
    public double[] sortedFinite(double[] sorted) {
        int[] counts = {0, sorted.length};
        // Zeros need no sorting: the others are counted up from the start, and the rows with 0 down from the end.
        forEachNonZero((row, value) -> {
            counts[1]--;
            if (Double.isFinite(value)) {
                sorted[counts[0]++] = value;
            }
        });
        int others = counts[0];
        int zeros = counts[1];
        Arrays.sort(sorted, 0, others);
        int negatives = -Arrays.binarySearch(sorted, 0, others, 0) - 1;
        System.arraycopy(sorted, negatives, sorted, negatives + zeros, others - negatives);
        Arrays.fill(sorted, negatives, negatives + zeros, 0);
        return others + zeros == sorted.length ? sorted : Arrays.copyOf(sorted, others + zeros);
    }

    @Nullable
    NumberRows source() {
        return source;
    }

    int position() {
        return position;
    }

    @Override
    public int size() {
        return source != null ? source.size() : values().length;
    }

    @Override
    public boolean isMissing(int row) {
        return Double.isNaN(get(row));
    }

    @Override
    public NumberColumn select(int[] rows) {
        double[] all = values();
        double[] selected = new double[rows.length];
        for (int i = 0; i < rows.length; i++) {
            selected[i] = all[rows[i]];
        }
        return new NumberColumn(selected);
    }

    @Override
    public NumberColumn append(List<Column> others) {
        int end = size();
        int all = end;
        for (Column other : others) {
            all += other.size();
        }
        double[] joined = Arrays.copyOf(values(), all);
        for (Column other : others) {
            System.arraycopy(((NumberColumn) other).values(), 0, joined, end, other.size());
            end += other.size();
        }
        return new NumberColumn(joined);
    }

    @Override
    public long sizeInBytes() {
        return source != null ? source.sizeInBytes() / source.width : (long) Double.BYTES * size();
    }
}
