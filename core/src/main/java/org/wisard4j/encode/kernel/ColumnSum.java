package org.wisard4j.encode.kernel;

import java.util.Arrays;
import java.util.function.IntFunction;
import org.wisard4j.internal.format.ModelInput;
import org.wisard4j.internal.format.ModelOutput;

/**
 * A weighted sum of columns of numbers; often just one column.
 *
 * @param standIns what stands in for a missing value of each column; NaN makes the whole sum missing
 * @param shares how much each column moves the sum, in any unit, for explanations
 */
@SuppressWarnings("ArrayRecordComponent")
public record ColumnSum(int[] columns, double[] weights, double[] standIns, int[] shares) {
    /** The fraction of the golden ratio, whose multiples spread evenly from 0 to 1. */
    private static final double SPREAD = 0.6180339887498949;

    public ColumnSum {
        int terms = columns.length;
        if (terms == 0 || weights.length != terms || standIns.length != terms || shares.length != terms) {
            throw new IllegalArgumentException("a sum needs a weight, a stand-in and a share for each column");
        }
    }

    /** One column as it is. */
    public static ColumnSum of(int column) {
        return new ColumnSum(new int[] {column}, new double[] {1}, new double[] {Double.NaN}, new int[] {1});
    }

    public boolean isOneColumn() {
        return columns.length == 1 && weights[0] == 1 && Double.isNaN(standIns[0]);
    }

    /** The sum for each row, given each column's values. It may be one of those arrays. */
    public double[] values(IntFunction<double[]> valuesOfColumn) {
        if (isOneColumn()) {
            return valuesOfColumn.apply(columns[0]);
        }
        double[] sums = new double[valuesOfColumn.apply(columns[0]).length];
        for (int term = 0; term < columns.length; term++) {
            add(valuesOfColumn.apply(columns[term]), weights[term], standIns[term], sums);
        }
        return sums;
    }

    private static void add(double[] values, double weight, double standIn, double[] sums) {
        if (Double.isNaN(standIn)) {
            for (int row = 0; row < sums.length; row++) {
                sums[row] += weight * values[row];
            }
        } else {
            for (int row = 0; row < sums.length; row++) {
                sums[row] += weight * (Double.isNaN(values[row]) ? standIn : values[row]);
            }
        }
    }

    /** A sum has no one column, so its bits are dealt out among its columns by their shares. */
    public int columnOf(int bit) {
        double left = (bit + 0.5)
                * SPREAD
                % 1
                * Arrays.stream(shares).asDoubleStream().sum();
        int term = 0;
        for (; term < columns.length - 1 && left >= shares[term]; term++) {
            left -= shares[term];
        }
        return columns[term];
    }

    public void write(ModelOutput out) {
        out.writePacked(columns);
        out.writeDoubles(weights);
        out.writeDoubles(standIns);
        out.writePacked(shares);
    }

    public static ColumnSum read(ModelInput in) {
        return new ColumnSum(in.readPacked(), in.readDoubles(), in.readDoubles(), in.readPacked());
    }
}
