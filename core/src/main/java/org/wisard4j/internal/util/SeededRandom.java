package org.wisard4j.internal.util;

/** SplitMix64, written out so that a seed gives the same model on every JDK. */
public final class SeededRandom {
    public static final long DEFAULT_SEED = 1;

    private long state;

    public SeededRandom(long seed) {
        state = seed;
    }

    /** One of many independent generators that a seed gives. */
    public SeededRandom(long seed, long stream) {
        this(Hashes.combine(Hashes.mix(seed), stream));
    }

    public long nextLong() {
        state += Hashes.GOLDEN;
        return Hashes.mix(state);
    }

    /** From 0 up to, but not including, {@code bound}. */
    public int nextInt(int bound) {
        return (int) ((nextLong() >>> 1) % bound);
    }

    /** From 0 up to, but not including, 1. */
    public double nextDouble() {
        return (nextLong() >>> 11) * 0x1.0p-53;
    }

    public void shuffle(int[] values) {
        for (int i = values.length - 1; i > 0; i--) {
            int other = nextInt(i + 1);
            int value = values[i];
            values[i] = values[other];
            values[other] = value;
        }
    }
}
