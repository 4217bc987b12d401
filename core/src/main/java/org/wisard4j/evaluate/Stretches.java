package org.wisard4j.evaluate;

import java.util.ArrayList;
import java.util.List;

/**
 * A mean over each stretch of a stream's rows. There are never more than 100 stretches: when they run out, neighbours
 * are joined. So the stream may be of any length, and need not be counted first.
 */
final class Stretches {
    private static final int MOST = 100;

    /** Shorter stretches would show little but noise. */
    private static final int FEWEST_ROWS = 10;

    private final double[] sums = new double[MOST];
    private long rowsEach = FEWEST_ROWS;
    private long rows;

    void add(double value) {
        if (rows == MOST * rowsEach) {
            for (int stretch = 0; stretch < MOST; stretch++) {
                sums[stretch] = 2 * stretch < MOST ? sums[2 * stretch] + sums[2 * stretch + 1] : 0;
            }
            rowsEach *= 2;
        }
        sums[(int) (rows++ / rowsEach)] += value;
    }

    /** The rows after the last whole stretch count towards it. */
    List<TestThenTrain.Stretch> means() {
        List<TestThenTrain.Stretch> means = new ArrayList<>();
        int whole = (int) Math.max(Math.min(1, rows), rows / rowsEach);
        for (int stretch = 0; stretch < whole; stretch++) {
            boolean last = stretch == whole - 1;
            long end = last ? rows : (stretch + 1) * rowsEach;
            double sum = sums[stretch] + (last && whole < MOST ? sums[whole] : 0);
            means.add(new TestThenTrain.Stretch(end, sum / (end - stretch * rowsEach)));
        }
        return means;
    }
}
