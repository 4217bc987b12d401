package org.wisard4j.train.regression;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.wisard4j.internal.util.Workers;

/** Least squares with a ridge, for features that arrive a few at a time and targets whose mean is 0. */
final class RidgeFit {
    /** Times the mean squared error. It is strong, since the features were picked for fitting these very rows. */
    private static final double RIDGE = 750;

    private static final int SWEEPS = 20;
    private static final int LAST_SWEEPS = 300;

    private final double[] targets;
    private final int threads;
    private final List<double[]> features = new ArrayList<>();
    private final double[] fitted;
    private final double[] errors;
    private double[][] products = new double[0][];
    private double[] targetProducts = new double[0];
    private double[] weights = new double[0];
    private double fittedSquares;
    private double errorsAlongFit;

    RidgeFit(double[] targets, int threads) {
        this.targets = targets;
        this.threads = threads;
        this.fitted = new double[targets.length];
        this.errors = targets.clone();
    }

    /** The values less their mean, scaled to at most 1. */
    static double[] standardise(double[] values) {
        double mean = Arrays.stream(values).reduce(0, Double::sum) / values.length;
        double range =
                Arrays.stream(values).map(value -> Math.abs(value - mean)).max().orElse(0);
        return Arrays.stream(values)
                .map(value -> range == 0 ? 0 : (value - mean) / range)
                .toArray();
    }

    int size() {
        return weights.length;
    }

    double weight(int feature) {
        return weights[feature];
    }

    /** About how much a feature would take off the squared error; below 0 if it would need a negative weight. */
    double gain(double[] feature) {
        double alongFit = dot(feature, fitted);
        double share = fittedSquares == 0 ? 0 : alongFit / fittedSquares;
        double alongErrors = dot(feature, errors) - share * errorsAlongFit;
        return alongErrors * Math.abs(alongErrors) / (Math.max(0, dot(feature, feature) - share * alongFit) + 1e-9);
    }

    void add(double[][] more) {
        int before = size();
        int size = before + more.length;
        features.addAll(List.of(more));
        weights = Arrays.copyOf(weights, size);
        targetProducts = Arrays.copyOf(targetProducts, size);
        double[][] grown = new double[size][];
        Arrays.setAll(grown, i -> i < before ? Arrays.copyOf(products[i], size) : new double[size]);
        products = grown;
        Workers.forEach(threads, size, old -> {
            for (int added = Math.max(before, old); added < size; added++) {
                grown[old][added] = dot(features.get(old), features.get(added));
                grown[added][old] = grown[old][added];
            }
        });
        for (int added = before; added < size; added++) {
            targetProducts[added] = dot(features.get(added), targets);
        }
        solve(SWEEPS);
    }

    void polish() {
        solve(LAST_SWEEPS);
    }

    /** Coordinate descent from the last weights. */
    private void solve(int sweeps) {
        double ridge = RIDGE * dot(errors, errors) / errors.length + 1e-9;
        for (int sweep = 0; sweep < sweeps; sweep++) {
            sweep(ridge);
        }
        Arrays.fill(fitted, 0);
        for (int i = 0; i < weights.length; i++) {
            addScaled(fitted, features.get(i), weights[i]);
        }
        Arrays.setAll(errors, row -> targets[row] - fitted[row]);
        fittedSquares = dot(fitted, fitted);
        errorsAlongFit = dot(errors, fitted);
    }

    private void sweep(double ridge) {
        for (int i = 0; i < weights.length; i++) {
            weights[i] = 0;
            weights[i] = (targetProducts[i] - dot(products[i], weights)) / (products[i][i] + ridge);
        }
    }

    private static void addScaled(double[] sums, double[] values, double scale) {
        for (int i = 0; i < sums.length; i++) {
            sums[i] += scale * values[i];
        }
    }

    /** Four sums, so that no addition waits for the one before. */
    private static double dot(double[] a, double[] b) {
        double first = 0;
        double second = 0;
        double third = 0;
        double fourth = 0;
        int i = 0;
        for (; i + 3 < a.length; i += 4) {
            first += a[i] * b[i];
            second += a[i + 1] * b[i + 1];
            third += a[i + 2] * b[i + 2];
            fourth += a[i + 3] * b[i + 3];
        }
        for (; i < a.length; i++) {
            first += a[i] * b[i];
        }
        return first + second + third + fourth;
    }
}
