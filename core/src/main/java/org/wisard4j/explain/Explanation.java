package org.wisard4j.explain;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What weighed in one answer, or in a model's answers in general.
 *
 * <p>For a classifier's answer, a weight is in votes: above 0 for the answer, below 0 for the rival. For a regressor's,
 * it is in the target's unit, and moves the prediction away from the training mean. For a model, it is a share of 1.
 *
 * @param rival the class that the answer is compared with, if there is one
 * @param columns every input column, heaviest first
 * @param images the same weights pixel by pixel, for each column of images
 */
public record Explanation(@Nullable String rival, List<Weight> columns, List<Pixels> images) {
    static final Comparator<Weight> HEAVIEST_FIRST = Comparator.comparingDouble(part -> -Math.abs(part.weight));

    /** The weight of a column or a pixel. */
    public record Weight(String name, double weight) {}

    /** The weights of an image column's pixels, line by line, with the channels of a pixel taken together. */
    @SuppressWarnings("ArrayRecordComponent")
    public record Pixels(String column, int height, int width, double[] weights) {}

    /**
     * Up to {@code count} of the columns and pixels that weigh anything, heaviest first. A pixel is named as in {@code
     * image[7,12]}: its line and its place in the line, from 0.
     */
    public List<Weight> top(int count) {
        List<Weight> parts = new ArrayList<>(columns);
        for (Pixels image : images) {
            parts.removeIf(part -> part.name.equals(image.column));
            for (int at = 0; at < image.weights.length; at++) {
                if (image.weights[at] != 0) {
                    String name = image.column + "[" + at / image.width + "," + at % image.width + "]";
                    parts.add(new Weight(name, image.weights[at]));
                }
            }
        }
        return parts.stream()
                .filter(part -> part.weight != 0)
                .sorted(HEAVIEST_FIRST)
                .limit(count)
                .toList();
    }
}
