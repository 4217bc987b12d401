package org.wisard4j.encode.kernel;

import java.util.Arrays;

/**
 * Gives {@link Scale#levelOf} for many numbers without a search. The scale's range is cut into even buckets, and a table
 * has the level at which each begins; most buckets hold one threshold or none.
 */
final class LevelTable {
    /** For fewer numbers, making the table takes longer than it saves. */
    static final int FEWEST_NUMBERS = 512;

    /** More buckets would hold several thresholds less often, and take longer to fill. */
    private static final int BUCKETS = 2048;

    private final Scale scale;
    private final double low;
    private final double high;
    private final double bucketsPerUnit;

    /** The thresholds, and one that no number passes. */
    private final double[] thresholds;

    /** How many thresholds lie in the buckets before each. */
    private final byte[] levels = new byte[BUCKETS + 1];

    LevelTable(Scale scale) {
        this.scale = scale;
        this.low = scale.low();
        this.high = scale.high();
        this.bucketsPerUnit = Math.min(Double.MAX_VALUE, (BUCKETS - 1) / (high - low));
        int count = scale.thresholds().length;
        this.thresholds = Arrays.copyOf(scale.thresholds(), count + 1);
        thresholds[count] = Double.POSITIVE_INFINITY;
        for (int level = 0, from = 0; level <= count; level++) {
            int to = 1 + bucketOf(Math.max(low, Math.min(high, thresholds[level])));
            Arrays.fill(levels, from, to, (byte) level);
            from = to;
        }
    }

    private int bucketOf(double number) {
        return (int) ((number - low) * bucketsPerUnit);
    }

    int levelOf(double number) {
        if (number >= low && number <= high) {
            int level = levels[bucketOf(number)] & 0xFF;
            level += thresholds[level] < number ? 1 : 0;
            if (thresholds[level] >= number) {
                return level;
            }
        }
        return scale.levelOf(number);
    }
}
