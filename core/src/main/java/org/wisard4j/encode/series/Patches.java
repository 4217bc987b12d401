package org.wisard4j.encode.series;

import java.util.Arrays;

/**
 * Patches of nine evenly spaced values, taken all along one line of numbers, and how many of them respond to a filter.
 * Values are rounded to 11 bits and four patches share a long, so each addition serves four. For one thread.
 */
final class Patches {
    static final int TAPS = 9;
    static final int THRESHOLDS = 3;

    /** Up to this length a line gives a patch at every step, and beyond it at every other. More cost time. */
    private static final int EVERY_STEP = 256;

    /** The most patches that a line gives. More would steady the shares of very long series only a little. */
    private static final int MOST = 1024;

    /** A response lies within 12 of these, and must differ from any threshold by less than a lane's top bit. */
    private static final int RADIUS = 1360;

    private static final int LARGEST_RESPONSE = 12 * RADIUS;

    /** Values are cut off at this many mean deviations, or one spike would leave no levels for the rest. */
    private static final double CUT_OFF = 12;

    private static final int LANES = 4;
    private static final int LANE_BITS = 16;
    private static final long LANE_ONES = 0x0001_0001_0001_0001L;

    /** Three times each tap, then the sum of all nine. Lane k holds the k-th quarter of the patches. */
    private final long[][] taps;

    /** The rounded line, from 0 to twice the radius, with a margin at either end that shows its mean. */
    private final int[] levels;

    private final int margin;
    private int length;
    private double levelsPerValue;
    private double levelsPerSpread;
    private double levelsPerUnit;
    private int words;

    /** For lines of up to this length, and dilations up to this one. */
    Patches(int longest, int widestDilation) {
        int patches = Math.min(Math.min(longest, MOST), Math.max(EVERY_STEP, longest / 2));
        this.taps = new long[TAPS + 1][(patches + LANES - 1) / LANES];
        this.margin = TAPS / 2 * widestDilation;
        this.levels = new int[longest + 2 * margin];
        Arrays.fill(levels, RADIUS);
    }

    /** Rounds the first {@code length} values of a line. */
    void load(double[] line, int length) {
        double sum = 0;
        for (int step = 0; step < length; step++) {
            sum += line[step];
        }
        double mean = sum / length;
        double deviations = 0;
        double farthest = 0;
        for (int step = 0; step < length; step++) {
            double deviation = Math.abs(line[step] - mean);
            deviations += deviation;
            farthest = deviation > farthest ? deviation : farthest;
        }
        double radius = Math.min(farthest, CUT_OFF * deviations / length);
        this.levelsPerValue = RADIUS / Math.max(radius, 1e-9);
        this.levelsPerSpread = Math.max(1, levelsPerValue * deviations / length);
        this.length = length;
        for (int step = 0; step < length; step++) {
            int level = (int) ((line[step] - mean) * levelsPerValue + (RADIUS + 0.5));
            levels[margin + step] = Math.max(0, Math.min(2 * RADIUS, level));
        }
        Arrays.fill(levels, margin + length, levels.length - margin, RADIUS);
    }

    /**
     * Takes patches whose values lie {@code dilation} steps apart. Past its ends a line shows its mean.
     *
     * @param relative whether responses are measured in the line's own mean deviation
     */
    void take(int dilation, boolean pastEnds, boolean relative) {
        levelsPerUnit = relative ? levelsPerSpread : levelsPerValue;
        int reach = TAPS / 2 * dilation;
        int skipped = pastEnds || length <= 2 * reach ? 0 : reach;
        long centres = length - 2L * skipped;
        words = (int) Math.min(taps[0].length, (centres + LANES - 1) / LANES);
        int first = margin + skipped - reach;
        // In units of 2^-32 steps.
        long stride = (centres << 32) / size();
        int[] line = levels;
        for (int word = 0; word < words; word++) {
            int a = first + (int) ((word * stride) >>> 32);
            int b = first + (int) (((word + words) * stride) >>> 32);
            int c = first + (int) (((word + 2 * words) * stride) >>> 32);
            int d = first + (int) (((word + 3 * words) * stride) >>> 32);
            long total = 0;
            for (int tap = 0, at = 0; tap < TAPS; tap++, at += dilation) {
                long packed = line[a + at] | line[b + at] << 16 | (long) line[c + at] << 32 | (long) line[d + at] << 48;
                taps[tap][word] = 3 * packed;
                total += packed;
            }
            taps[TAPS][word] = total;
        }
    }

    int size() {
        return LANES * words;
    }

    /** One patch's response to the filter that weighs the three taps in {@code mask} by 2 and the others by -1. */
    double response(int mask, int patch) {
        int sum = -lane(taps[TAPS][patch % words], patch / words);
        for (int left = mask; left != 0; left &= left - 1) {
            sum += lane(taps[Integer.numberOfTrailingZeros(left)][patch % words], patch / words);
        }
        return sum / levelsPerUnit;
    }

    private static int lane(long word, int lane) {
        return (int) (word >>> (lane * LANE_BITS)) & 0xFFFF;
    }

    /** Writes, for the three thresholds from {@code at} on, the share of the patches whose response is above it. */
    void shares(int mask, float[] thresholds, int at, float[] out) {
        long[] first = taps[Integer.numberOfTrailingZeros(mask)];
        long[] second = taps[Integer.numberOfTrailingZeros(mask & (mask - 1))];
        long[] third = taps[31 - Integer.numberOfLeadingZeros(mask)];
        long[] total = taps[TAPS];
        long low = carryAbove(thresholds[at]);
        long middle = carryAbove(thresholds[at + 1]);
        long high = carryAbove(thresholds[at + 2]);
        long aboveLow = 0;
        long aboveMiddle = 0;
        long aboveHigh = 0;
        for (int word = 0; word < words; word++) {
            // A negative lane borrows from the next, which adding a threshold's carry pays back.
            long responses = first[word] + second[word] + third[word] - total[word];
            aboveLow += topBits(responses + low);
            aboveMiddle += topBits(responses + middle);
            aboveHigh += topBits(responses + high);
        }
        float each = 1f / size();
        out[at] = sumOfLanes(aboveLow) * each;
        out[at + 1] = sumOfLanes(aboveMiddle) * each;
        out[at + 2] = sumOfLanes(aboveHigh) * each;
    }

    /** What to add to responses so that a lane's top bit is set just where its response is above the threshold. */
    private long carryAbove(float threshold) {
        int level = (int) Math.floor(threshold * levelsPerUnit);
        return (0x7FFF - Math.max(-LARGEST_RESPONSE - 1, Math.min(LARGEST_RESPONSE, level))) * LANE_ONES;
    }

    private static long topBits(long lanes) {
        return lanes >>> (LANE_BITS - 1) & LANE_ONES;
    }

    private static int sumOfLanes(long lanes) {
        return (int) ((lanes * LANE_ONES) >>> (Long.SIZE - LANE_BITS));
    }
}
