package org.wisard4j.internal.util;

import java.math.BigDecimal;
import java.math.MathContext;

/**
 * Round numbers for a recipe. A recipe outlives the rows that it was fitted to, so no number in it may be one row's
 * value, or be precise enough to give one away.
 */
public final class RoundNumbers {
    /** The fewest rows that may decide a number. More would hide each row better, but blur a column's tails. */
    public static final int HANDFUL = 5;

    /** Keeps a number off the ends of its interval, which may be floats that stand for that very decimal. */
    private static final double CLEARANCE = 1e-3;

    private RoundNumbers() {}

    /** The number with the fewest digits that lies strictly between two finite ones; {@code low} if none does. */
    public static double between(double low, double high) {
        double half = high / 2 - low / 2;
        double middle = low / 2 + high / 2;
        int first = half > 0 ? (int) StrictMath.log10(half) + 2 : 0;
        for (int power = first; half > 0 && power > first - 4; power--) {
            double unit = StrictMath.pow(10, Math.abs(power));
            for (int parts = 1; parts <= 2; parts++) {
                double round = power >= 0
                        ? Math.rint(middle / unit * parts) / parts * unit
                        : Math.rint(middle * unit * parts) / parts / unit;
                if (round > low + half * CLEARANCE && round < high - half * CLEARANCE) {
                    return round + 0.0;
                }
            }
        }
        return middle > low && middle < high ? middle : low;
    }

    /** A round number within {@code tolerance} of a value, or the value if that is 0. */
    public static double near(double value, double tolerance) {
        return between(Math.max(-Double.MAX_VALUE, value - tolerance), Math.min(Double.MAX_VALUE, value + tolerance));
    }

    /** A finite value with only this many significant digits. */
    public static double toDigits(double value, int digits) {
        return new BigDecimal(value).round(new MathContext(digits)).doubleValue();
    }

    /**
     * A round threshold that has about {@code gap} of the sorted values below it, where {@code sorted[gap - 1]} is less
     * than {@code sorted[gap]}. It keeps clear of both where they lie well apart. Elsewhere it may pass a few single
     * values to get rounder, but never a value that rows share.
     */
    public static double cut(double[] sorted, int gap) {
        int slack = Math.min(HANDFUL / 2, sorted.length / 50);
        int low = gap - 1;
        int high = gap;
        while (gap - 1 - low < slack && low > 0 && sorted[low - 1] < sorted[low]) {
            low--;
        }
        while (high - gap < slack && high < sorted.length - 1 && sorted[high] < sorted[high + 1]) {
            high++;
        }
        double quarter = sorted[gap] / 4 - sorted[gap - 1] / 4;
        boolean wide = quarter >= sorted[high] / 8 - sorted[low] / 8;
        return wide
                ? between(sorted[gap - 1] + quarter, Math.max(Math.nextUp(sorted[gap - 1]), sorted[gap] - quarter))
                : between(sorted[low], sorted[high]);
    }

    /** How many values at each end of this many are too few to decide anything. */
    public static int tail(int values) {
        return Math.min(HANDFUL - 1, Math.max(0, values - 1) / (2 * HANDFUL));
    }
}
