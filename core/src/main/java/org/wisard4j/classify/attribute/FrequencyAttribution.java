package org.wisard4j.classify.attribute;

import java.util.List;
import java.util.function.IntFunction;
import org.wisard4j.classify.store.DiscriminatorSlot;

/** Attribution from mental images: how often each discriminator has seen each bit set. For one thread. */
public final class FrequencyAttribution implements BitAttribution {
    private final int[] rows;
    private final IntFunction<int[]> source;
    private final int[][] images;

    /** Decoding a mental image takes a while, so {@code source} is asked only for those that are needed. */
    public FrequencyAttribution(int[] rows, IntFunction<int[]> source) {
        this.rows = rows;
        this.source = source;
        this.images = new int[rows.length][];
    }

    public static FrequencyAttribution of(List<DiscriminatorSlot> members) {
        return new FrequencyAttribution(
                members.stream().mapToInt(member -> member.rows).toArray(),
                index -> members.get(index).mentalImage());
    }

    private int[] image(int index) {
        if (images[index] == null) {
            images[index] = source.apply(index);
        }
        return images[index];
    }

    private double share(int index, int position) {
        return (double) image(index)[position] / Math.max(1, rows[index]);
    }

    @Override
    public double of(int position, byte digit, int favoured, int other) {
        double moreOftenSet = share(favoured, position) - share(other, position);
        return Math.max(0, digit == 0 ? -moreOftenSet : moreOftenSet);
    }

    /** The sum of squares between the discriminators, by Welford's method. */
    @Override
    public double[] spread() {
        double[] mean = new double[image(0).length];
        double[] spread = new double[mean.length];
        double rowsSoFar = 0;
        for (int index = 0; index < rows.length; index++) {
            rowsSoFar += rows[index];
            for (int position = 0; rows[index] > 0 && position < mean.length; position++) {
                double share = share(index, position);
                double offset = share - mean[position];
                mean[position] += offset * (rows[index] / rowsSoFar);
                spread[position] += rows[index] * offset * (share - mean[position]);
            }
        }
        return spread;
    }
}
