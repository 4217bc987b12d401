package org.wisard4j.evaluate;

import java.util.LinkedHashMap;
import java.util.Map;

/** RMSE, MAE and R2, gathered row by row. */
public final class RegressionMetrics implements Evaluation {
    private long rows;
    private double squaredErrors;
    private double absoluteErrors;
    private double mean;
    private double squaredDeviations;

    /**
     * Adds rows, each with its target and its prediction.
     *
     * @throws IllegalArgumentException if the two differ in length
     */
    public void add(double[] actual, double[] predicted) {
        if (actual.length != predicted.length) {
            throw new IllegalArgumentException(actual.length + " targets for " + predicted.length + " predictions");
        }
        for (int row = 0; row < actual.length; row++) {
            add(actual[row], predicted[row]);
        }
    }

    /** Adds one row. */
    public void add(double actual, double predicted) {
        rows++;
        squaredErrors += (actual - predicted) * (actual - predicted);
        absoluteErrors += Math.abs(actual - predicted);
        // Welford's update, which keeps its precision when the targets are large and close together.
        double offset = actual - mean;
        mean += offset / rows;
        squaredDeviations += offset * (actual - mean);
    }

    @Override
    public long rows() {
        return rows;
    }

    /** The root of the mean squared error; NaN with no rows. */
    public double rmse() {
        return Math.sqrt(squaredErrors / rows);
    }

    /** The mean absolute error; NaN with no rows. */
    public double mae() {
        return absoluteErrors / rows;
    }

    /** The mean of the targets; 0 with no rows. */
    public double mean() {
        return mean;
    }

    /** The targets' standard deviation, which is the RMSE of always answering their mean; NaN with no rows. */
    public double deviation() {
        return Math.sqrt(squaredDeviations / rows);
    }

    /**
     * The share of the targets' variance that is explained. Where every target is the same, 1 for perfect predictions
     * and else 0.
     */
    public double r2() {
        if (squaredDeviations == 0) {
            return squaredErrors == 0 ? 1 : 0;
        }
        return 1 - squaredErrors / squaredDeviations;
    }

    @Override
    public Map<String, Object> describe() {
        Map<String, Object> facts = new LinkedHashMap<>();
        facts.put("rows", rows);
        facts.put("rmse", rmse());
        facts.put("mae", mae());
        facts.put("r2", r2());
        return facts;
    }
}
