package org.wisard4j.regress;

import java.util.Arrays;

/** Means of the first {@code count} values of an array, scaled so that none overflows. */
final class Averages {
    /** Unlucky pivots end in a sort, so that no order of the values takes quadratic time. */
    private static final int MOST_ROUNDS = 48;

    private static final double LN_2 = 0x1.62e42fefa39efp-1;

    /** ln 2 in two parts, the first so short that its whole multiples are exact. */
    private static final double LN_2_HIGH = 0x1.62e42feep-1;

    private static final double LN_2_LOW = 0x1.a39ef35793c76p-33;
    private static final double[] INVERSE_FACTORIALS = new double[14];

    static {
        Arrays.setAll(INVERSE_FACTORIALS, n -> n == 0 ? 1 : INVERSE_FACTORIALS[n - 1] / n);
    }

    private Averages() {}

    static double power(double[] values, int count, double p) {
        double largest = largest(values, count);
        if (largest <= 0) {
            return 0;
        }
        double sum = 0;
        for (int i = 0; i < count; i++) {
            sum += raise(Math.max(0, values[i]) / largest, p);
        }
        return largest * root(sum / count, p);
    }

    /** Skips zeros. */
    static double harmonic(double[] values, int count, double p) {
        double least = leastAboveZero(values, count);
        double sum = 0;
        int used = 0;
        for (int i = 0; i < count; i++) {
            if (values[i] > 0) {
                sum += raise(least / values[i], p);
                used++;
            }
        }
        return used == 0 ? 0 : least * root(used / sum, p);
    }

    /** Skips zeros. The product's exponent is kept apart, which takes one logarithm in place of one a value. */
    static double geometric(double[] values, int count) {
        double product = 1;
        long exponent = 0;
        int used = 0;
        for (int i = 0; i < count; i++) {
            if (values[i] > 0) {
                int own = Math.getExponent(values[i]);
                product *= values[i] * twoToThe(-own);
                exponent += own;
                if (++used % 16 == 0) {
                    own = Math.getExponent(product);
                    product *= twoToThe(-own);
                    exponent += own;
                }
            }
        }
        if (used == 0) {
            return 0;
        }
        double rest = StrictMath.log(product) + exponent % used * LN_2;
        return Math.scalb(StrictMath.exp(rest / used), (int) (exponent / used));
    }

    private static double twoToThe(int exponent) {
        return Double.longBitsToDouble((long) (exponent + Double.MAX_EXPONENT) << 52);
    }

    static double exponential(double[] values, int count) {
        double largest = largest(values, count);
        double sum = 0;
        for (int i = 0; i < count; i++) {
            sum += expOfNegative(values[i] - largest);
        }
        return largest + StrictMath.log(sum / count);
    }

    /**
     * e^x for x up to 0, to a few units in the last place, or about 0 where it is lost beside 1. As {@link
     * StrictMath#exp} it is the same on every JDK, but it has no branches to mispredict.
     */
    static double expOfNegative(double x) {
        double bounded = x < -100 ? -100 : x;
        double halvings = Math.rint(bounded * (1 / LN_2));
        double rest = bounded - halvings * LN_2_HIGH - halvings * LN_2_LOW;
        double square = rest * rest;
        double even = 0;
        double odd = 0;
        for (int power = INVERSE_FACTORIALS.length - 2; power >= 0; power -= 2) {
            even = even * square + INVERSE_FACTORIALS[power];
            odd = odd * square + INVERSE_FACTORIALS[power + 1];
        }
        return (even + odd * rest) * twoToThe((int) halvings);
    }

    /** By quickselect. */
    static double median(double[] values, int count) {
        int middle = count / 2;
        int from = 0;
        int to = count;
        for (int rounds = 0; to - from > 1; rounds++) {
            if (rounds == MOST_ROUNDS) {
                Arrays.sort(values, from, to);
                break;
            }
            double pivot = values[(from + to) >>> 1];
            int below = moveForwardBelow(values, from, to, pivot);
            if (below > middle) {
                to = below;
            } else {
                from = below > from ? below : moveForwardBelow(values, from, to, Math.nextUp(pivot));
                to = from > middle ? from : to;
            }
        }
        return ((count % 2 == 0 ? largest(values, middle) : values[middle]) + values[middle]) / 2;
    }

    /** Returns where the values that are not below the pivot then start. No branch depends on a value. */
    private static int moveForwardBelow(double[] values, int from, int to, double pivot) {
        int below = from;
        for (int i = from; i < to; i++) {
            double value = values[i];
            values[i] = values[below];
            values[below] = value;
            below += (int) (Double.doubleToRawLongBits(value - pivot + 0.0) >>> (Long.SIZE - 1));
        }
        return below;
    }

    // Which value leads cannot be predicted, and the JIT compares whole numbers, unlike doubles, without a branch.

    private static double largest(double[] values, int count) {
        long largest = Long.MIN_VALUE;
        for (int i = 0; i < count; i++) {
            largest = Math.max(largest, rank(Double.doubleToRawLongBits(values[i])));
        }
        return Double.longBitsToDouble(rank(largest));
    }

    private static double leastAboveZero(double[] values, int count) {
        long least = Long.MAX_VALUE - 1;
        for (int i = 0; i < count; i++) {
            long bits = Double.doubleToRawLongBits(values[i]) - 1;
            least = Math.min(least, (bits | bits >> (Long.SIZE - 1)) & Long.MAX_VALUE);
        }
        return Double.longBitsToDouble(least + 1);
    }

    /** Turns a double's bits into a whole number in the same order, and back. */
    private static long rank(long bits) {
        return bits ^ (bits >> (Long.SIZE - 1) >>> 1);
    }

    private static double raise(double value, double p) {
        if (p == 1 || p == 2) {
            return p == 1 ? value : value * value;
        }
        if (p > 8 || p != (int) p) {
            return StrictMath.pow(value, p);
        }
        double result = value;
        for (int i = 1; i < (int) p; i++) {
            result *= value;
        }
        return result;
    }

    private static double root(double value, double p) {
        return p == 1 ? value : p == 2 ? Math.sqrt(value) : StrictMath.pow(value, 1 / p);
    }
}
