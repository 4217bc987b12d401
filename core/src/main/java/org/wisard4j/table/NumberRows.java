package org.wisard4j.table;

import java.util.AbstractList;
import java.util.List;
import java.util.Objects;

/**
 * Many columns of numbers that are stored together, row by row. A table of them costs no object for each column, and
 * stays as compact as it came when rows are selected or joined.
 */
public abstract sealed class NumberRows permits ByteRows, DoubleRows, SparseRows {
    final int width;

    NumberRows(int width) {
        if (width < 1) {
            throw new IllegalArgumentException("a row needs 1 or more values, not " + width);
        }
        this.width = width;
    }

    /** Views that behave as any other columns. */
    public final List<NumberColumn> columns() {
        return new AbstractList<>() {
            @Override
            public NumberColumn get(int position) {
                return new NumberColumn(NumberRows.this, Objects.checkIndex(position, width));
            }

            @Override
            public int size() {
                return width;
            }
        };
    }

    abstract int size();

    abstract double get(int row, int position);

    abstract NumberRows select(int[] rows);

    /** These rows and then the others, which are of the same class and width. */
    abstract NumberRows append(List<NumberRows> others);

    abstract long sizeInBytes();

    double[] values(int position) {
        double[] values = new double[size()];
        for (int row = 0; row < values.length; row++) {
            values[row] = get(row, position);
        }
        return values;
    }
}
