package org.wisard4j.table;

import java.util.Arrays;
import java.util.List;

/** Rows of any numbers in one array, for a few rows of so many columns that an array for each would be mostly overhead. */
public final class DoubleRows extends NumberRows {
    private final double[] values;

    /**
     * Wraps rows of {@code width} values that lie one after another.
     *
     * @throws IllegalArgumentException if the values are no whole number of rows
     */
    public DoubleRows(double[] values, int width) {
        super(width);
        if (values.length % width != 0) {
            throw new IllegalArgumentException(values.length + " values are no whole number of rows of " + width);
        }
        this.values = values;
    }

    @Override
    int size() {
        return values.length / width;
    }

    @Override
    double get(int row, int position) {
        return values[row * width + position];
    }

    @Override
    DoubleRows select(int[] rows) {
        double[] selected = new double[Math.multiplyExact(rows.length, width)];
        for (int i = 0; i < rows.length; i++) {
            System.arraycopy(values, rows[i] * width, selected, i * width, width);
        }
        return new DoubleRows(selected, width);
    }

    @Override
    DoubleRows append(List<NumberRows> others) {
        int rows = size() + others.stream().mapToInt(NumberRows::size).sum();
        double[] all = Arrays.copyOf(values, Math.multiplyExact(rows, width));
        int end = values.length;
        for (NumberRows other : others) {
            double[] more = ((DoubleRows) other).values;
            System.arraycopy(more, 0, all, end, more.length);
            end += more.length;
        }
        return new DoubleRows(all, width);
    }

    @Override
    long sizeInBytes() {
        return (long) Double.BYTES * values.length;
    }
}
