package org.wisard4j.regress;

import java.util.Arrays;
import org.wisard4j.internal.format.ModelInput;
import org.wisard4j.internal.format.ModelOutput;
import org.wisard4j.internal.util.RoundNumbers;

/**
 * What a regressor makes of a target before it learns it: it brings the target within a range, and rounds it to a
 * multiple of a step. The step is a power of two, so sums of such targets add and subtract exactly, in any order, as
 * long as they stay under 2^53 steps. The range keeps one wild target from drowning the others.
 *
 * @param low the least target that is learned as it is
 * @param high the greatest
 * @param step a power of two, of which both are multiples
 */
public record TargetGrid(double low, double high, double step) {
    /** A step is this many halvings of a typical target, which leaves room for exact sums of 134 million such targets. */
    private static final int PRECISION_BITS = 26;

    /** Targets that differ little beside their size still get this many bits of their spread, and fewer exact rows. */
    private static final int SPREAD_BITS = 16;

    /** Later targets may lie this many times the spread away. More would let a wild one do more harm. */
    private static final double ROOM = 64;

    /** A few rows say little about the spread, so they leave far more room. */
    private static final double ROOM_FOR_FEW_ROWS = 1 << 14;

    private static final int FEW_ROWS = 30;

    /** One row in this many, and at least a handful, may be wild at each end. */
    private static final int ROWS_PER_WILD_TARGET = 200;

    /** A target is wild this many times the others' spread past them. Less would also clip long tails that are real. */
    private static final double WILD = 4;

    /**
     * Checks the grid.
     *
     * @throws IllegalArgumentException if the range is empty or too wide, or the step is no power of two that divides it
     */
    public TargetGrid {
        boolean stepped = step > 0 && step == Math.scalb(1.0, Math.getExponent(step)) && low % step == 0;
        if (!(stepped && high % step == 0 && low < high && high - low <= 4 * RegressionConfig.MAX_TARGET)) {
            throw new IllegalArgumentException("a target grid needs a finite range, in steps of a power of two");
        }
    }

    /** A grid for targets like these. Where a few lie far beyond all others, the range ends just past the others. */
    public static TargetGrid fit(double... targets) {
        double[] sorted = Arrays.stream(targets)
                .filter(target -> Math.abs(target) <= RegressionConfig.MAX_TARGET)
                .sorted()
                .toArray();
        int count = sorted.length;
        int tail = Math.max(RoundNumbers.tail(count), count / ROWS_PER_WILD_TARGET);
        // Where nearly all targets are the same, the few others are what there is to learn.
        tail = count > 0 && sorted[tail] < sorted[count - 1 - tail] ? tail : 0;
        double least = count == 0 ? 0 : sorted[tail];
        double most = count == 0 ? 0 : sorted[count - 1 - tail];
        double size = Math.max(Math.abs(least), Math.abs(most));
        double spread = most > least ? most - least : size > 0 ? size : 1;
        double step = Math.scalb(
                1.0,
                Math.max(
                        Double.MIN_EXPONENT,
                        Math.min(
                                Math.getExponent(Math.max(size, spread)) - PRECISION_BITS,
                                Math.getExponent(spread) - SPREAD_BITS)));
        double room = (count < FEW_ROWS || most == least ? ROOM_FOR_FEW_ROWS : ROOM) * spread;
        double below = count > 0 && sorted[0] < least - WILD * spread ? spread / 2 : room;
        double above = count > 0 && sorted[count - 1] > most + WILD * spread ? spread / 2 : room;
        return new TargetGrid(bound(least - below, below, step), bound(most + above, above, step), step);
    }

    private static double bound(double value, double distance, double step) {
        double limit = RegressionConfig.MAX_TARGET;
        return Math.rint(Math.max(-limit, Math.min(limit, RoundNumbers.near(value, distance / 4))) / step) * step + 0.0;
    }

    /** The target as it is learned. */
    public double round(double target) {
        return Math.rint(Math.max(low, Math.min(high, target)) / step) * step + 0.0;
    }

    /** The binary exponent of the largest target that can be learned. */
    int magnitude() {
        return Math.getExponent(Math.max(Math.abs(low), Math.abs(high)));
    }

    void write(ModelOutput out) {
        out.writeDouble(low);
        out.writeDouble(high);
        out.writeDouble(step);
    }

    static TargetGrid read(ModelInput in) {
        return new TargetGrid(in.readDouble(), in.readDouble(), in.readDouble());
    }
}
