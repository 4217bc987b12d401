package org.wisard4j.internal.util;

/** Fixed hash functions. Model files depend on them, so they never change. */
public final class Hashes {
    /** 2^64 divided by the golden ratio. */
    public static final long GOLDEN = 0x9E3779B97F4A7C15L;

    private Hashes() {}

    /** SplitMix64's finaliser: one to one, and 0 stays 0. */
    public static long mix(long value) {
        long z = (value ^ (value >>> 30)) * 0xBF58476D1CE4E5B9L;
        z = (z ^ (z >>> 27)) * 0x94D049BB133111EBL;
        return z ^ (z >>> 31);
    }

    /** The hash of a sequence that has {@code value} added to its end. */
    public static long combine(long hash, long value) {
        return mix(hash + GOLDEN + mix(value));
    }

    public static long combine(long hash, String text) {
        long result = hash;
        for (int i = 0; i < text.length(); i++) {
            result = combine(result, text.charAt(i));
        }
        return result;
    }
}
