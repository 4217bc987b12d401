package org.wisard4j.picture;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.wisard4j.encode.PixelEncoder;
import org.wisard4j.encode.PixelEncoder.Test;
import org.wisard4j.table.Shape;

/**
 * The image that best explains how often each test of a {@link PixelEncoder} passed, by least squares. Thresholds tell
 * a pixel's mean. A comparison passes about as often as its first pixel is bright while its second is dark. Where tests
 * are few, a pixel leans on its neighbours.
 */
final class PixelReconstruction {
    /** Sweeps over the pixels. More spread what comparisons say further, and take longer. */
    private static final int ROUNDS = 40;

    /** How much a comparison of two pixels counts beside a threshold. More sharpens edges, and adds noise. */
    private static final double COMPARISON_WEIGHT = 0.5;

    /** How much a pixel follows its neighbours. More fills unread pixels sooner, and blurs. */
    private static final double NEIGHBOUR_WEIGHT = 0.05;

    private final Shape shape;
    private final List<Test> tests;
    private final double[] shares;

    /** For each pixel, the known positions that test it against a constant, and against another pixel. */
    private final List<List<Integer>> thresholds = new ArrayList<>();

    private final List<List<Integer>> comparisons = new ArrayList<>();

    /** From 0 to 1, with each channel of a pixel on its own. */
    private final double[] brightness;

    PixelReconstruction(PixelEncoder encoder, double[] shares) {
        this.shape = encoder.shape();
        this.tests = encoder.tests();
        this.shares = shares;
        for (int pixel = 0; pixel < shape.size(); pixel++) {
            thresholds.add(new ArrayList<>());
            comparisons.add(new ArrayList<>());
        }
        IntStream.range(0, shares.length)
                .filter(position -> !Double.isNaN(shares[position]))
                .forEach(this::file);
        double[] means = thresholds.stream().mapToDouble(this::mean).toArray();
        // Comparisons that never pass say nothing, so such pixels keep what they start with: the usual level.
        double[] known = IntStream.range(0, means.length)
                .filter(pixel -> !thresholds.get(pixel).isEmpty())
                .mapToDouble(pixel -> means[pixel])
                .sorted()
                .toArray();
        double usual = known.length == 0 ? 0 : known[known.length / 2];
        brightness = new double[means.length];
        Arrays.setAll(brightness, pixel -> thresholds.get(pixel).isEmpty() ? usual : means[pixel]);
        for (int round = 0; round < ROUNDS; round++) {
            for (int pixel = 0; pixel < brightness.length; pixel++) {
                brightness[pixel] = settle(pixel, means[pixel]);
            }
        }
    }

    private void file(int position) {
        Test test = tests.get(position);
        if (test.other() == Test.NONE) {
            thresholds.get(test.pixel()).add(position);
        } else {
            comparisons.get(test.pixel()).add(position);
            comparisons.get(test.other()).add(position);
        }
    }

    /** A pixel counts as black below its thresholds, white above them, and halfway between two. */
    private double mean(List<Integer> positions) {
        positions.sort(Comparator.comparingInt(this::margin));
        double mean = 0;
        double below = 0;
        for (int i = 0; i < positions.size(); i++) {
            double above =
                    i + 1 == positions.size() ? 1 : (margin(positions.get(i)) + margin(positions.get(i + 1))) / 510.0;
            mean += shares[positions.get(i)] * (above - below);
            below = above;
        }
        return mean;
    }

    private int margin(int position) {
        return tests.get(position).margin();
    }

    /** The best value for one pixel while the others stay. */
    private double settle(int pixel, double mean) {
        double weight = thresholds.get(pixel).size();
        if (weight > 0 && comparisons.get(pixel).isEmpty()) {
            return mean;
        }
        double sum = weight * mean;
        for (int position : comparisons.get(pixel)) {
            Test test = tests.get(position);
            boolean first = test.pixel() == pixel;
            double slope = first ? 1 - brightness[test.other()] : brightness[test.pixel()];
            sum += COMPARISON_WEIGHT * slope * (first ? shares[position] : slope - shares[position]);
            weight += COMPARISON_WEIGHT * slope * slope;
        }
        for (int neighbour : neighbours(pixel)) {
            sum += NEIGHBOUR_WEIGHT * brightness[neighbour];
            weight += NEIGHBOUR_WEIGHT;
        }
        return Math.max(0, Math.min(1, sum / weight));
    }

    /** At an edge, the pixel stands in for the neighbour that it lacks. */
    private int[] neighbours(int pixel) {
        int step = shape.channels();
        int line = shape.width() * step;
        return new int[] {
            pixel % line >= step ? pixel - step : pixel,
            pixel % line + step < line ? pixel + step : pixel,
            pixel >= line ? pixel - line : pixel,
            pixel + line < brightness.length ? pixel + line : pixel
        };
    }

    Picture picture() {
        return Picture.of(shape, at -> brightness[at]);
    }
}
