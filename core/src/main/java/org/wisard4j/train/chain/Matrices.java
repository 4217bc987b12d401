package org.wisard4j.train.chain;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.wisard4j.internal.util.SeededRandom;

/** The little linear algebra that {@link Projections} needs, on small symmetric matrices. */
final class Matrices {
    /** Enough to turn a direction towards its eigenvector; where it is slow to turn, the choice matters little. */
    private static final int POWER_STEPS = 60;

    private Matrices() {}

    static double dot(double[] a, double[] b) {
        double sum = 0;
        for (int i = 0; i < a.length; i++) {
            sum += a[i] * b[i];
        }
        return sum;
    }

    static void addScaled(double[] sums, double[] values, double scale) {
        for (int i = 0; i < sums.length; i++) {
            sums[i] += scale * values[i];
        }
    }

    /** Adds {@code scale} times a vector's product with itself. */
    static void addSquare(double[][] sums, double[] vector, double scale) {
        for (int i = 0; i < sums.length; i++) {
            addScaled(sums[i], vector, scale * vector[i]);
        }
    }

    /** The lower triangle L for which L times its transpose is the matrix, which must be positive definite. */
    static double[][] cholesky(double[][] matrix) {
        double[][] lower = new double[matrix.length][matrix.length];
        for (int i = 0; i < matrix.length; i++) {
            for (int j = 0; j <= i; j++) {
                double rest = matrix[i][j] - dot(lower[i], lower[j]);
                lower[i][j] = i == j ? Math.sqrt(Math.max(rest, 1e-12)) : rest / lower[j][j];
            }
        }
        return lower;
    }

    /** The x for which {@code lower} times x is the vector. */
    static double[] solve(double[][] lower, double[] vector) {
        double[] x = new double[vector.length];
        for (int i = 0; i < x.length; i++) {
            x[i] = (vector[i] - dot(lower[i], x)) / lower[i][i];
        }
        return x;
    }

    /** The x for which the transpose of {@code lower} times x is the vector. */
    static double[] solveTransposed(double[][] lower, double[] vector) {
        double[] rest = vector.clone();
        double[] x = new double[vector.length];
        for (int i = x.length - 1; i >= 0; i--) {
            x[i] = rest[i] / lower[i][i];
            addScaled(rest, lower[i], -x[i]);
        }
        return x;
    }

    /** The eigenvectors with the largest eigenvalues, of a matrix that has no negative one. */
    static List<double[]> eigenvectors(double[][] matrix, int count, SeededRandom random) {
        List<double[]> found = new ArrayList<>();
        while (found.size() < count) {
            double[] vector = new double[matrix.length];
            Arrays.setAll(vector, i -> random.nextDouble() - 0.5);
            for (int step = 0; step < POWER_STEPS; step++) {
                double[] next = new double[vector.length];
                for (int i = 0; i < next.length; i++) {
                    next[i] = dot(matrix[i], vector);
                }
                found.forEach(earlier -> addScaled(next, earlier, -dot(earlier, next)));
                vector = new double[next.length];
                addScaled(vector, next, 1 / (Math.sqrt(dot(next, next)) + Double.MIN_NORMAL));
            }
            found.add(vector);
        }
        return found;
    }
}
