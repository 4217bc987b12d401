package org.wisard4j.table;

import java.util.Arrays;
import java.util.List;

/** Numbers; NaN is a missing value. */
public final class NumberColumn implements Column {
    private final double[] values;

    public NumberColumn(double... values) {
        this.values = values;
    }

    /** The values themselves, not a copy. */
    public double[] values() {
        return values;
    }

    @Override
    public int size() {
        return values.length;
    }

    @Override
    public boolean isMissing(int row) {
        return Double.isNaN(values[row]);
    }

    @Override
    public NumberColumn select(int[] rows) {
        double[] selected = new double[rows.length];
        for (int i = 0; i < rows.length; i++) {
            selected[i] = values[rows[i]];
        }
        return new NumberColumn(selected);
    }

    @Override
    public NumberColumn append(List<Column> others) {
        int end = size();
        double[] all = Arrays.copyOf(
                values, end + others.stream().mapToInt(Column::size).sum());
        for (Column other : others) {
            System.arraycopy(((NumberColumn) other).values, 0, all, end, other.size());
            end += other.size();
        }
        return new NumberColumn(all);
    }

    @Override
    public long sizeInBytes() {
        return (long) Double.BYTES * values.length;
    }
}
