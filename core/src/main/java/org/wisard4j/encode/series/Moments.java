package org.wisard4j.encode.series;

import java.util.Arrays;

/** The mean and the standard deviation of each feature, over some rows. */
public final class Moments {
    public final double[] means;
    public final double[] deviations;

    /** For features by row, of which there is at least one. */
    public Moments(float[][] rows) {
        int count = rows[0].length;
        means = new double[count];
        deviations = new double[count];
        for (float[] row : rows) {
            for (int feature = 0; feature < count; feature++) {
                means[feature] += row[feature];
            }
        }
        Arrays.setAll(means, feature -> means[feature] / rows.length);
        for (float[] row : rows) {
            for (int feature = 0; feature < count; feature++) {
                double offset = row[feature] - means[feature];
                deviations[feature] += offset * offset;
            }
        }
        Arrays.setAll(deviations, feature -> Math.sqrt(deviations[feature] / rows.length));
    }
}
