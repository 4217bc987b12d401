package org.wisard4j.classify.attribute;

import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.wisard4j.internal.format.ModelInput;
import org.wisard4j.internal.format.ModelOutput;

/** What a frozen model keeps of its {@link FrequencyAttribution}, so that it can still be explained: four bits a position. */
public final class QuantisedAttribution implements BitAttribution {
    /** The highest grade. Four bits a position keep a frozen file small, and still rank the positions. */
    private static final int TOP = 15;

    /** The root of each position's spread, with the largest as {@link #TOP}. */
    private final int[] grades;

    private QuantisedAttribution(int[] grades) {
        this.grades = grades;
    }

    public static QuantisedAttribution of(BitAttribution attribution) {
        double[] spread = attribution.spread();
        double largest = DoubleStream.of(spread).max().orElse(0);
        return new QuantisedAttribution(DoubleStream.of(spread)
                .mapToInt(value -> value > 0 ? (int) Math.round(TOP * Math.sqrt(value / largest)) : 0)
                .toArray());
    }

    @Override
    public double of(int position, byte digit, int favoured, int other) {
        return grades[position];
    }

    @Override
    public double[] spread() {
        return IntStream.of(grades).mapToDouble(grade -> (double) grade * grade).toArray();
    }

    /** For the library itself: writes its part of a model file. */
    public void write(ModelOutput out) {
        out.writePacked(grades);
    }

    public static QuantisedAttribution read(ModelInput in, int width) {
        int[] grades = in.readPacked();
        ModelInput.require(grades.length == width, "the salience has the wrong size");
        return new QuantisedAttribution(grades);
    }
}
