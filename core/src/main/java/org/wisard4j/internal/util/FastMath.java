package org.wisard4j.internal.util;

/**
 * A logarithm and an exponential of about a float's precision. They use only arithmetic, so they give the same bits on
 * every JDK as {@link StrictMath} does, at a fraction of its cost.
 */
public final class FastMath {
    private static final float LN_2 = 0.6931472f;
    private static final int MANTISSA_BITS = 23;
    private static final int ROOT_OF_A_HALF = Float.floatToRawIntBits(0.70710677f);

    /** Beyond this, the result of {@link #exp} would leave the normal floats. */
    private static final float LARGEST_EXPONENT = 80;

    private FastMath() {}

    /** The natural logarithm of a positive, normal number: its power of two, and a series for the rest near 1. */
    public static float log(float x) {
        int bits = Float.floatToRawIntBits(x);
        int power = (bits - ROOT_OF_A_HALF) >> MANTISSA_BITS;
        float rest = Float.intBitsToFloat(bits - (power << MANTISSA_BITS));
        float z = (rest - 1) / (rest + 1);
        float square = z * z;
        return power * LN_2 + z * (2 + square * (0.66666f + square * 0.41f));
    }

    /** e to the power {@code x}, which is first brought within 80 of 0. */
    public static float exp(float x) {
        float bounded = Math.max(-LARGEST_EXPONENT, Math.min(LARGEST_EXPONENT, x));
        int power = (int) (bounded / LN_2 + 128.5f) - 128;
        float z = bounded - power * LN_2;
        float rest = 1 + z * (1 + z * (0.5f + z * (1f / 6 + z * (1f / 24 + z * (1f / 120)))));
        return Float.intBitsToFloat(Float.floatToRawIntBits(rest) + (power << MANTISSA_BITS));
    }
}
