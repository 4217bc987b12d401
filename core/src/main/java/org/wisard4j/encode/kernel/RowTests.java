package org.wisard4j.encode.kernel;

import java.util.Arrays;

/** A thermometer as one list of comparisons, so that a single row of finite numbers takes one loop with no branch. */
public final class RowTests {
    private final int[] columns;
    private final double[] thresholds;

    /** Column {@code c} has the bits from {@code starts[c]} on. Any past its thresholds stay 0. */
    public RowTests(double[][] byColumn, int[] starts) {
        columns = new int[starts[byColumn.length]];
        thresholds = new double[columns.length];
        Arrays.fill(thresholds, Double.POSITIVE_INFINITY);
        for (int column = 0; column < byColumn.length; column++) {
            Arrays.fill(columns, starts[column], starts[column + 1], column);
            System.arraycopy(byColumn[column], 0, thresholds, starts[column], byColumn[column].length);
        }
    }

    public byte[] bits(double[] row) {
        byte[] bits = new byte[columns.length];
        for (int position = 0; position < bits.length; position++) {
            bits[position] = above(row[columns[position]], thresholds[position]);
        }
        return bits;
    }

    /** 1 if a finite number is above a threshold: the sign of the difference, from which adding 0 drops a -0.0. */
    public static byte above(double number, double threshold) {
        return (byte) (Double.doubleToRawLongBits(threshold - number + 0.0) >>> 63);
    }

    public static boolean allFinite(double[] row) {
        for (double number : row) {
            if (!Double.isFinite(number)) {
                return false;
            }
        }
        return true;
    }
}
