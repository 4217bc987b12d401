package org.wisard4j.stream.adaptive;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.wisard4j.internal.format.ModelInput;
import org.wisard4j.internal.format.ModelOutput;

/** A weighted sum of some of a row's numbers. Tests on it cut across the columns, where tests on each would make a staircase. */
final class Direction {
    static final Direction NONE = new Direction(new int[0], new double[0]);

    /** More fields suit wider rows, but need more rows to fit. */
    static final int MOST_FIELDS = 16;

    /** Rounds of fitting one weight after another. More suit columns that are much alike. */
    private static final int SWEEPS = 4;

    final int[] fields;
    private final double[] weights;

    private Direction(int[] fields, double[] weights) {
        this.fields = fields;
        this.weights = weights;
    }

    /** The sum that, by least squares, comes near the values of the rows at these starts. Their mean must be 0. */
    static Direction fit(int[] fields, long[] words, int[] starts, double[] values) {
        double[][] columns = new double[fields.length][];
        Arrays.setAll(columns, each -> centred(words, starts, fields[each]));
        double[] squares = new double[fields.length];
        Arrays.setAll(squares, each -> dot(columns[each], columns[each]));
        double[] weights = new double[fields.length];
        double[] rest = values.clone();
        for (int step = 0; step < SWEEPS * fields.length; step++) {
            int each = step % fields.length;
            double[] column = columns[each];
            double change = dot(column, rest) / squares[each];
            if (Double.isFinite(change)) {
                weights[each] += change;
                for (int row = 0; row < rest.length; row++) {
                    rest[row] -= change * column[row];
                }
            }
        }
        int[] used = IntStream.range(0, fields.length)
                .filter(each -> weights[each] != 0)
                .toArray();
        return new Direction(
                IntStream.of(used).map(each -> fields[each]).toArray(),
                IntStream.of(used).mapToDouble(each -> weights[each]).toArray());
    }

    /** A column with a missing value is all NaN, and so stays out of the sum. */
    private static double[] centred(long[] words, int[] starts, int field) {
        double[] column = new double[starts.length];
        double origin = RowShape.numberOf(words[starts[0] + field]);
        double sum = 0;
        for (int row = 0; row < column.length; row++) {
            column[row] = RowShape.numberOf(words[starts[row] + field]) - origin;
            sum += column[row];
        }
        for (int row = 0; row < column.length; row++) {
            column[row] -= sum / column.length;
        }
        return column;
    }

    private static double dot(double[] one, double[] other) {
        double sum = 0;
        for (int row = 0; row < one.length; row++) {
            sum += one[row] * other[row];
        }
        return sum;
    }

    /** The sum, as a word, for the row that starts at {@code from}. */
    long wordOf(long[] row, int from) {
        double sum = 0;
        for (int each = 0; each < fields.length; each++) {
            sum += weights[each] * RowShape.numberOf(row[from + fields[each]]);
        }
        return RowShape.wordOf(sum);
    }

    void write(ModelOutput out) {
        out.writeNumber(fields.length);
        for (int each = 0; each < fields.length; each++) {
            out.writeNumber(fields[each]);
            out.writeDouble(weights[each]);
        }
    }

    static Direction read(RowShape shape, ModelInput in) {
        int count = in.readInt(Math.min(MOST_FIELDS, shape.numbers()));
        Direction direction = new Direction(new int[count], new double[count]);
        for (int each = 0; each < count; each++) {
            direction.fields[each] = in.readInt(shape.numbers() - 1);
            direction.weights[each] = in.readDouble();
        }
        return direction;
    }
}
