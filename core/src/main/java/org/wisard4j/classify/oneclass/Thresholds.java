package org.wisard4j.classify.oneclass;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.wisard4j.internal.format.ModelInput;
import org.wisard4j.internal.format.ModelOutput;

/**
 * The score that only a wanted share of normal rows pass, as measured on models of several sizes. A model with few rows
 * finds more rows strange, so one that is untrained, a shard or a filling window needs a higher threshold.
 *
 * @param falseAlarms that share
 * @param rows the sizes, rising
 * @param scores the threshold at each size
 */
@SuppressWarnings("ArrayRecordComponent")
public record Thresholds(double falseAlarms, int[] rows, double[] scores) {
    public Thresholds {
        checkFalseAlarms(falseAlarms);
        if (rows.length == 0
                || rows.length != scores.length
                || !IntStream.range(0, rows.length).allMatch(i -> rows[i] > (i == 0 ? 0 : rows[i - 1]))
                || !Arrays.stream(scores).allMatch(score -> score >= 0 && Double.isFinite(score))) {
            throw new IllegalArgumentException("thresholds need rising sizes, and a score from 0 up for each");
        }
    }

    /** Returns {@code share} if it is a valid rate of false alarms. */
    public static double checkFalseAlarms(double share) {
        if (!(share > 0 && share <= 0.5)) {
            throw new IllegalArgumentException(
                    "the rate of false alarms must be above 0 and at most 0.5, such as 0.01 for 1%, not " + share);
        }
        return share;
    }

    /** The threshold for a model of this many rows. Between two sizes it moves with the logarithm of the rows. */
    public double at(int learned) {
        int above = Arrays.binarySearch(rows, learned);
        if (above >= 0) {
            return scores[above];
        }
        above = -above - 1;
        if (above == 0 || above == rows.length) {
            return scores[Math.max(0, above - 1)];
        }
        double way = StrictMath.log((double) learned / rows[above - 1])
                / StrictMath.log((double) rows[above] / rows[above - 1]);
        return scores[above - 1] + way * (scores[above] - scores[above - 1]);
    }

    public void write(ModelOutput out) {
        out.writeDouble(falseAlarms);
        out.writePacked(rows);
        out.writeDoubles(scores);
    }

    public static Thresholds read(ModelInput in) {
        return new Thresholds(in.readDouble(), in.readPacked(), in.readDoubles());
    }
}
