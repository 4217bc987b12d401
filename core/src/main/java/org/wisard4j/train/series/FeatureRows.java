package org.wisard4j.train.series;

import java.util.Arrays;
import org.wisard4j.encode.series.Moments;
import org.wisard4j.encode.series.Outline;
import org.wisard4j.encode.series.SeriesFeatures;
import org.wisard4j.internal.util.Workers;

/** One kind of features for some training rows, and how to standardise them so that a row's squared length is about 1. */
final class FeatureRows {
    /** Added to each feature's deviation, as a share of the mean one. With less, a nearly constant feature is noise. */
    private static final double DEVIATION_FLOOR = 0.1;

    /** Features whose products are added up together, while they are in the cache. */
    private static final int BLOCK = 64;

    final SeriesFeatures kind;

    /** By row, then by feature. */
    final float[][] rows;

    final Moments moments;
    private final double[] means;

    /** What a feature, less its mean, is multiplied by. */
    private final double[] scales;

    FeatureRows(SeriesFeatures kind, float[][] rows) {
        this.kind = kind;
        this.rows = rows;
        this.moments = new Moments(rows);
        this.means = moments.means;
        this.scales = scales(moments.deviations, kind instanceof Outline);
    }

    /** The bits of a canvas are alike in scale already, and its rare ones should not count for more. */
    private static double[] scales(double[] deviations, boolean alike) {
        double floor = DEVIATION_FLOOR * Arrays.stream(deviations).reduce(0, Double::sum) / deviations.length;
        double[] scales = new double[deviations.length];
        if (floor == 0) {
            return scales;
        }
        double squares = 0;
        for (int feature = 0; feature < scales.length; feature++) {
            scales[feature] = alike ? 1 : 1 / (deviations[feature] + floor);
            double standard = scales[feature] * deviations[feature];
            squares += standard * standard;
        }
        double length = Math.sqrt(squares);
        return Arrays.stream(scales).map(scale -> scale / length).toArray();
    }

    /** The upper triangle of the products of the standardised rows with each other. */
    float[][] products(int threads) {
        int size = rows.length;
        float[][] products = new float[size][size];
        float[][] lines = new float[BLOCK][size];
        int useful = Workers.worthwhile(threads, (long) size * size);
        for (int first = 0; first < means.length; first += BLOCK) {
            int count = Math.min(BLOCK, means.length - first);
            for (int row = 0; row < size; row++) {
                for (int line = 0, feature = first; line < BLOCK; line++, feature++) {
                    lines[line][row] =
                            line < count ? (float) ((rows[row][feature] - means[feature]) * scales[feature]) : 0;
                }
            }
            Workers.forEach(useful, size, row -> {
                for (int line = 0; line < count; line += 4) {
                    addProducts(products[row], row, lines[line], lines[line + 1], lines[line + 2], lines[line + 3]);
                }
            });
        }
        return products;
    }

    private static void addProducts(float[] sums, int row, float[] a, float[] b, float[] c, float[] d) {
        float ownA = a[row];
        float ownB = b[row];
        float ownC = c[row];
        float ownD = d[row];
        for (int other = row; other < sums.length; other++) {
            sums[other] += (ownA * a[other] + ownB * b[other]) + (ownC * c[other] + ownD * d[other]);
        }
    }

    /** The weight of each feature as it is, in a sum that holds this much of each standardised row. */
    double[] weights(double[] duals, double share) {
        float[] sums = new float[means.length];
        float[] centres = new float[means.length];
        for (int feature = 0; feature < centres.length; feature++) {
            centres[feature] = (float) means[feature];
        }
        for (int row = 0; row < rows.length; row++) {
            addCentred(sums, rows[row], centres, (float) duals[row]);
        }
        double[] weights = new double[sums.length];
        Arrays.setAll(weights, feature -> share * sums[feature] * scales[feature] * scales[feature]);
        return weights;
    }

    private static void addCentred(float[] sums, float[] row, float[] centres, float scale) {
        for (int feature = 0; feature < sums.length; feature++) {
            sums[feature] += scale * (row[feature] - centres[feature]);
        }
    }
}
