package org.wisard4j.encode.series;

import java.util.Arrays;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.internal.format.ModelInput;
import org.wisard4j.internal.format.ModelOutput;
import org.wisard4j.internal.util.SeededRandom;
import org.wisard4j.internal.util.Workers;

/** The bits of a series: each is 1 when one of its {@link SeriesValues} is above a threshold. */
public final class ValueTests {
    /** The values of a series with no steps, which sets no bit. */
    public static final float[] NO_VALUES = new float[0];

    /** How many deviations from a feature's mean its thresholds may lie. Farther ones tell only unusual rows apart. */
    private static final double REACH = 1.6;

    private final int[] sources;

    /** They are {@link ShortFloats}. */
    private final float[] thresholds;

    /** For each bit, the place of the value that it tests, and its threshold, which is rounded here. */
    public ValueTests(int[] sources, double[] thresholds) {
        this(sources, new float[thresholds.length]);
        for (int bit = 0; bit < thresholds.length; bit++) {
            this.thresholds[bit] = ShortFloats.round(thresholds[bit]);
        }
    }

    private ValueTests(int[] sources, float[] thresholds) {
        this.sources = sources;
        this.thresholds = thresholds;
    }

    /**
     * Tests that are spread evenly over some features, with thresholds at random about their means. Features that never
     * varied are passed over, unless all are such.
     *
     * @param first the place among the values of the first feature
     */
    public static ValueTests around(Moments moments, int first, int bits, SeededRandom random) {
        int[] varied = IntStream.range(0, moments.means.length)
                .filter(feature -> moments.deviations[feature] > 0)
                .toArray();
        int[] features = varied.length > 0
                ? varied
                : IntStream.range(0, moments.means.length).toArray();
        random.shuffle(features);
        int[] sources = new int[bits];
        double[] thresholds = new double[bits];
        for (int bit = 0; bit < bits; bit++) {
            int feature = features[bit % features.length];
            // The sum of two draws leans towards the mean, where a threshold parts the most rows.
            double deviations = REACH * (random.nextDouble() + random.nextDouble() - 1);
            sources[bit] = first + feature;
            thresholds[bit] = moments.means[feature] + deviations * moments.deviations[feature];
        }
        return new ValueTests(sources, thresholds);
    }

    /** These bits, then the other's. */
    public ValueTests and(ValueTests other) {
        float[] both = Arrays.copyOf(thresholds, width() + other.width());
        System.arraycopy(other.thresholds, 0, both, width(), other.width());
        return new ValueTests(
                IntStream.concat(IntStream.of(sources), IntStream.of(other.sources))
                        .toArray(),
                both);
    }

    public int width() {
        return sources.length;
    }

    /** The bits of rows whose values are known, or can be worked out on any thread. */
    public BitMatrix encode(int rows, IntFunction<float[]> valuesOf, int threads) {
        BitMatrix.Builder out = BitMatrix.builder(rows, width(), 2);
        encode(rows, valuesOf, out, 0, threads);
        return out.build();
    }

    /** The same, from {@code firstPosition} on. */
    public void encode(int rows, IntFunction<float[]> valuesOf, BitMatrix.Builder out, int firstPosition, int threads) {
        float[][] values = new float[BitMatrix.BLOCK][];
        long[] words = new long[width()];
        for (int block = 0; block < BitMatrix.blocksFor(rows); block++) {
            int first = block * BitMatrix.BLOCK;
            int count = Math.min(BitMatrix.BLOCK, rows - first);
            // Threads share a block's rows, since a batch of long series may be only a few.
            Workers.forEach(threads, count, row -> values[row] = valuesOf.apply(first + row));
            Arrays.fill(words, 0);
            for (int row = 0; row < count; row++) {
                float[] own = values[row];
                for (int bit = 0; own.length > 0 && bit < words.length; bit++) {
                    words[bit] |= signBit(thresholds[bit] - own[sources[bit]]) << row;
                }
            }
            for (int bit = 0; bit < words.length; bit++) {
                out.setWord(firstPosition + bit, block, words[bit]);
            }
        }
    }

    /** 1 for a negative number, with no branch to mispredict. Adding 0 turns a negative zero into a plain one. */
    private static long signBit(float value) {
        return Integer.toUnsignedLong(Float.floatToIntBits(value + 0f)) >>> 31;
    }

    public void write(ModelOutput out) {
        out.writePacked(sources);
        ShortFloats.write(thresholds, out);
    }

    /** Reads tests of this many values. */
    public static ValueTests read(ModelInput in, int values) {
        int[] sources = in.readPacked();
        ModelInput.require(
                IntStream.of(sources).allMatch(source -> source < values), "a bit tests a value that is not there");
        return new ValueTests(sources, ShortFloats.read(in, sources.length));
    }
}
