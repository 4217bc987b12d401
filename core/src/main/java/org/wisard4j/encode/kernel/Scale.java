package org.wisard4j.encode.kernel;

import java.util.Arrays;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.wisard4j.internal.format.Decimals;
import org.wisard4j.internal.format.ModelInput;
import org.wisard4j.internal.format.ModelOutput;
import org.wisard4j.internal.util.RoundNumbers;

/**
 * Gives any number a level from 0 to 255. From {@code low} to {@code high}, the level is how many thresholds the number
 * is above. A number that is missing or outside that range is <em>unusual</em>, and a flag says so. Those outside use the
 * same levels again for their distance, in ever wider steps. So values that training never saw stay apart from those
 * that it did, and from each other.
 */
@SuppressWarnings("ArrayRecordComponent")
public record Scale(double[] thresholds, double low, double high) {
    public static final int MAX_THRESHOLDS = 255;

    /** Added to the level of an unusual number. */
    public static final int UNUSUAL = 1 << 8;

    /** Added to the level of a missing number, which is unusual too. */
    public static final int MISSING = 1 << 9;

    /** Added to the level of a number above the range, which is unusual too. */
    public static final int ABOVE = 1 << 10;

    /** The least margin, as a share of the values' range. Wider, fewer rows lose their evidence; narrower, far ones do. */
    private static final double MARGIN = 0.5;

    /** A long tail gets a margin of this many times the distance from its tenth value to its fifth. */
    private static final double TAIL_MARGIN = 5;

    /** Each margin has this share of the thresholds, which tell later values apart at the cost of today's. */
    private static final int THRESHOLDS_PER_MARGIN_STEP = 16;

    /** Fewer values say too little about their gaps, so the thresholds are spread evenly and widely. */
    private static final int FEWEST_FOR_QUANTILES = 20;

    /** The fewer such values, the more they understate the range: each margin gains this many ranges over their number. */
    private static final double WIDEST_MARGIN = 6;

    /** Keeps every sum and difference of bounds finite. */
    private static final double LARGEST = 1e300;

    public Scale {
        boolean rising = IntStream.range(1, thresholds.length).allMatch(i -> thresholds[i - 1] < thresholds[i]);
        if (thresholds.length > MAX_THRESHOLDS || !rising || !(low < high && Double.isFinite(high - low))) {
            throw new IllegalArgumentException("a scale needs a finite range and up to 255 rising thresholds");
        }
    }

    /** Up to {@code size} round thresholds for finite, sorted values: half at even steps and half at quantiles. */
    public static Scale fit(double[] sorted, int size) {
        int count = sorted.length;
        int tail = RoundNumbers.tail(count);
        double least = count == 0 ? 0 : bounded(sorted[tail]);
        double most = count == 0 ? 0 : bounded(sorted[count - 1 - tail]);
        double range = most > least ? most - least : least != 0 ? Math.abs(least) : 1;
        range = Math.max(range, Math.max(Double.MIN_NORMAL, 64 * Math.ulp(most)));
        if (count < FEWEST_FOR_QUANTILES) {
            double margin = range * (1 + WIDEST_MARGIN / Math.max(2, count));
            double low = RoundNumbers.near(least - margin, range / 4);
            double high = RoundNumbers.near(most + margin, range / 4);
            return new Scale(distinct(steps(low, high, size)), low, high);
        }
        double below = sorted[0] < least ? TAIL_MARGIN * (bounded(sorted[2 * tail + 1]) - least) : 0;
        double above = sorted[count - 1] > most ? TAIL_MARGIN * (most - bounded(sorted[count - 2 - 2 * tail])) : 0;
        double low = RoundNumbers.near(least - Math.max(MARGIN * range, below), range / 8);
        double high = RoundNumbers.near(most + Math.max(MARGIN * range, above), range / 8);
        int perMargin = size / THRESHOLDS_PER_MARGIN_STEP;
        double[] inner = cuts(sorted, least, most, size - 2 * perMargin);
        if (inner.length == 0) {
            // Only a handful of rows differ, if any. These two still tell such rows from the rest.
            return new Scale(distinct(steps(low, high, 2)), low, high);
        }
        // A further digit for the margins alone would cost every tuple a bit that splits nothing.
        int spare = 2 * Integer.highestOneBit(inner.length) - 1 - inner.length;
        int outer = Math.min(perMargin, spare / 2);
        return new Scale(
                distinct(DoubleStream.concat(
                        Arrays.stream(inner), DoubleStream.concat(steps(low, least, outer), steps(most, high, outer)))),
                low,
                high);
    }

    private static double bounded(double value) {
        return Math.max(-LARGEST, Math.min(LARGEST, value));
    }

    /** Round numbers at about even steps strictly between two others. */
    public static DoubleStream steps(double from, double to, int count) {
        double step = (to - from) / (count + 1);
        return IntStream.rangeClosed(1, count).mapToDouble(i -> RoundNumbers.near(from + i * step, step / 2));
    }

    private static double[] cuts(double[] sorted, double least, double most, int size) {
        int even = size / 2;
        int tail = RoundNumbers.tail(sorted.length);
        int lastGap = level(sorted, most);
        return distinct(IntStream.range(0, size)
                .mapToDouble(i -> i < even
                        ? least + (most - least) * (i + 0.5) / even
                        : sorted[(int) ((i - even + 0.5) / (size - even) * (sorted.length - 1))])
                .mapToInt(value -> Math.min(lastGap, level(sorted, Math.nextUp(value))))
                .filter(gap -> gap > tail)
                .distinct()
                .mapToDouble(gap -> RoundNumbers.cut(sorted, gap)));
    }

    /**
     * For each of some rising thresholds, a round one near it among the sorted values. One that only a few rows lie
     * beyond moves inwards, unless those rows are all that differ.
     */
    public static double[] rounded(double[] thresholds, double[] sorted) {
        int count = sorted.length;
        int tail = tailOf(sorted);
        double[] rounded = new double[thresholds.length];
        if (count == 0 || sorted[0] == sorted[count - 1]) {
            double only = count == 0 ? 0 : bounded(sorted[0]);
            Arrays.fill(rounded, RoundNumbers.between(only, only + Math.abs(only) + 1));
            return rounded;
        }
        int firstGap = level(sorted, Math.nextUp(sorted[tail]));
        int lastGap = level(sorted, sorted[count - 1 - tail]);
        for (int i = 0; i < rounded.length; i++) {
            int gap = level(sorted, Math.nextUp(thresholds[i]));
            rounded[i] = RoundNumbers.cut(sorted, Math.max(firstGap, Math.min(lastGap, gap)));
        }
        Arrays.sort(rounded);
        return rounded;
    }

    /** The thresholds in rising order, each once. */
    public static double[] distinct(DoubleStream thresholds) {
        return thresholds.map(threshold -> threshold + 0.0).sorted().distinct().toArray();
    }

    /** The sorted values with the few at each end moved in to the others, unless those few are all that differ. */
    public static double[] withoutTails(double[] sorted) {
        int tail = tailOf(sorted);
        if (tail == 0) {
            return sorted;
        }
        double[] bulk = sorted.clone();
        Arrays.fill(bulk, 0, tail, sorted[tail]);
        Arrays.fill(bulk, bulk.length - tail, bulk.length, sorted[bulk.length - 1 - tail]);
        return bulk;
    }

    private static int tailOf(double[] sorted) {
        int tail = RoundNumbers.tail(sorted.length);
        return tail > 0 && sorted[tail] < sorted[sorted.length - 1 - tail] ? tail : 0;
    }

    /** How many binary digits a level has. */
    public int digits() {
        return Integer.SIZE - Integer.numberOfLeadingZeros(thresholds.length);
    }

    /** The number's level, plus {@link #UNUSUAL}, {@link #MISSING} and {@link #ABOVE} where they apply. */
    public int levelOf(double number) {
        return number >= low && number <= high ? level(thresholds, number) : unusualLevel(number);
    }

    private int unusualLevel(double number) {
        if (Double.isNaN(number)) {
            return thresholds.length / 2 + UNUSUAL + MISSING;
        }
        double span = high - low;
        double near = span / (span + (number > high ? number - high : low - number));
        return (int) (near * ((1 << digits()) - 0.5)) + UNUSUAL + (number > high ? ABOVE : 0);
    }

    /** How many of the sorted values are below the number: a binary search whose steps need no branch. */
    public static int level(double[] sorted, double number) {
        if (sorted.length == 0) {
            return 0;
        }
        int low = 0;
        for (int left = sorted.length; left > 1; left -= left >>> 1) {
            low += sorted[low + (left >>> 1) - 1] < number ? left >>> 1 : 0;
        }
        return low + (sorted[low] < number ? 1 : 0);
    }

    public void write(ModelOutput out) {
        Decimals.write(out, thresholds);
        out.writeDouble(low);
        out.writeDouble(high);
    }

    public static Scale read(ModelInput in) {
        return new Scale(Decimals.read(in), in.readDouble(), in.readDouble());
    }
}
