package org.wisard4j.encode.series;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.wisard4j.internal.format.ModelInput;
import org.wisard4j.internal.format.ModelOutput;

/** The numbers that bits of a series may test: the features of each part in turn, then weighted sums of them all. */
public final class SeriesValues {
    private static final int MOST_PARTS = 16;
    private static final int MOST_FEATURES = 1 << 22;

    /** Longer strips waste less on the ends of loops, and leave more to add up one by one. */
    private static final int STRIP = 256;

    private final List<SeriesFeatures> parts;
    private final int features;

    /** By sum, then by feature. They are {@link ShortFloats}. */
    private final float[][] weights;

    private final float[][][] weightStrips;
    private final double[] offsets;

    /** With no sums. */
    public SeriesValues(List<SeriesFeatures> parts) {
        this(parts, new float[0][], new double[0]);
    }

    /** With a sum for each row of weights, which starts from its offset. */
    public SeriesValues(List<SeriesFeatures> parts, float[][] weights, double[] offsets) {
        this.parts = List.copyOf(parts);
        this.features = parts.stream().mapToInt(SeriesFeatures::count).reduce(0, Math::addExact);
        this.weights = weights;
        this.weightStrips =
                Arrays.stream(weights).map(sum -> strips(sum, features)).toArray(float[][][]::new);
        this.offsets = offsets;
    }

    public int channels() {
        return parts.get(0).channels();
    }

    public int features() {
        return features;
    }

    public int sums() {
        return weights.length;
    }

    /** All values of a series that has at least one step and no gaps. */
    public float[] of(double[][] series) {
        return fromFeatures(parts.stream().map(part -> part.of(series)).toList());
    }

    /** The same from each part's features. */
    public float[] fromFeatures(List<float[]> byPart) {
        float[] values = new float[features + sums()];
        int at = 0;
        for (float[] some : byPart) {
            System.arraycopy(some, 0, values, at, some.length);
            at += some.length;
        }
        float[][] strips = strips(values, sums() == 0 ? 0 : features);
        for (int sum = 0; sum < sums(); sum++) {
            values[features + sum] = (float) (offsets[sum] + dot(weightStrips[sum], strips));
        }
        return values;
    }

    /** The first {@code count} numbers, in strips of one length that end in zeros. */
    private static float[][] strips(float[] numbers, int count) {
        float[][] strips = new float[(count + STRIP - 1) / STRIP][STRIP];
        for (int strip = 0; strip < strips.length; strip++) {
            System.arraycopy(numbers, strip * STRIP, strips[strip], 0, Math.min(STRIP, count - strip * STRIP));
        }
        return strips;
    }

    /** The JIT vectorises no running sum of floats, but it does a sum of strips. */
    private static double dot(float[][] weights, float[][] values) {
        float[] sums = new float[STRIP];
        for (int strip = 0; strip < weights.length; strip++) {
            addProducts(sums, weights[strip], values[strip]);
        }
        double total = 0;
        for (float sum : sums) {
            total += sum;
        }
        return total;
    }

    private static void addProducts(float[] sums, float[] weights, float[] values) {
        for (int at = 0; at < sums.length; at++) {
            sums[at] += weights[at] * values[at];
        }
    }

    public void write(ModelOutput out) {
        out.writeNumber(parts.size());
        parts.forEach(out::writePart);
        out.writeDoubles(offsets);
        for (float[] sum : weights) {
            ShortFloats.write(sum, out);
        }
    }

    public static SeriesValues read(ModelInput in) {
        List<SeriesFeatures> parts = new ArrayList<>();
        for (int left = in.readInt(MOST_PARTS); left > 0; left--) {
            parts.add(SeriesFeatures.read(in));
        }
        ModelInput.require(
                parts.stream().map(SeriesFeatures::channels).distinct().count() == 1,
                "the parts of a series encoder do not agree on its channels");
        long features = parts.stream().mapToLong(SeriesFeatures::count).sum();
        ModelInput.require(features <= MOST_FEATURES, "a series encoder has too many features");
        double[] offsets = in.readDoubles();
        ModelInput.require(Arrays.stream(offsets).allMatch(Double::isFinite), "a sum's offset is not finite");
        float[][] weights = new float[offsets.length][];
        Arrays.setAll(weights, sum -> ShortFloats.read(in, features));
        return new SeriesValues(parts, weights, offsets);
    }

    @Override
    public String toString() {
        return parts.stream().map(Object::toString).collect(Collectors.joining(", "))
                + (sums() == 0 ? "" : ", in " + (sums() == 1 ? "a fitted sum" : sums() + " fitted sums"));
    }
}
