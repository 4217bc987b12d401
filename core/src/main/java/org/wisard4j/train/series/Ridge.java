package org.wisard4j.train.series;

import java.util.Arrays;

/**
 * Least squares with a ridge, for far more features than rows. It works on the rows' products with each other, and so
 * also gets, exactly and for free, what it would say of each row had it not seen it.
 */
final class Ridge {
    /** Rows that are worked on together, so that those that they depend on are read once for all. */
    private static final int BLOCK = 32;

    /** By target, then by row: how much of each row's features the weights hold. They add up to the offset. */
    final double[][] duals;

    /** By target, then by row: the prediction from all other rows. */
    final double[][] leftOut;

    /**
     * @param products the upper triangle of the rows' products, which is overwritten
     * @param targets by target, then by row
     */
    Ridge(double[][] products, double ridge, double[][] targets) {
        int rows = products.length;
        for (int row = 0; row < rows; row++) {
            // A feature of 1 in every row gives the offset.
            for (int other = row; other < rows; other++) {
                products[row][other] += 1;
            }
            products[row][row] += ridge;
        }
        double[][] inverse = inverseFactor(products);
        double[] diagonal = new double[rows];
        duals = new double[targets.length][rows];
        for (double[] line : inverse) {
            for (int row = 0; row < line.length; row++) {
                diagonal[row] += line[row] * line[row];
            }
            for (int target = 0; target < targets.length; target++) {
                addScaled(duals[target], 0, line.length, line, dot(line, targets[target]));
            }
        }
        leftOut = new double[targets.length][rows];
        for (int target = 0; target < targets.length; target++) {
            for (int row = 0; row < rows; row++) {
                leftOut[target][row] = targets[target][row] - duals[target][row] / diagonal[row];
            }
        }
    }

    /** Overwrites a matrix A with Cholesky's U, where A = U'U, and returns the lower triangle of the inverse of U'. */
    private static double[][] inverseFactor(double[][] upper) {
        int rows = upper.length;
        double[][] lower = new double[rows][];
        // Rows are padded to whole groups of four, which are then of one length.
        Arrays.setAll(lower, row -> new double[Math.min(rows, (row | 3) + 1)]);
        double[] scales = new double[4];
        for (int first = 0; first < rows; first += BLOCK) {
            int end = Math.min(rows, first + BLOCK);
            for (int done = 0; done < first; done += 4) {
                for (int row = first; row < end; row++) {
                    eliminateFour(upper, lower, row, done, scales);
                }
            }
            for (int row = first; row < end; row++) {
                int done = first;
                for (; done + 4 <= row; done += 4) {
                    eliminateFour(upper, lower, row, done, scales);
                }
                for (; done < row; done++) {
                    addScaled(upper[row], row, rows, upper[done], -upper[done][row]);
                    addScaled(lower[row], 0, done + 1, lower[done], -upper[done][row]);
                }
                lower[row][row] = 1;
                double scale = 1 / Math.sqrt(upper[row][row]);
                multiply(upper[row], row, scale);
                multiply(lower[row], 0, scale);
            }
        }
        return lower;
    }

    private static void eliminateFour(double[][] upper, double[][] lower, int row, int done, double[] scales) {
        for (int next = 0; next < 4; next++) {
            scales[next] = -upper[done + next][row];
        }
        addFour(upper[row], row, upper.length, upper, done, scales);
        addFour(lower[row], 0, done + 4, lower, done, scales);
    }

    /** Adds four lines, from {@code first} on, in a loop that the JIT vectorises. */
    private static void addFour(double[] sums, int from, int to, double[][] lines, int first, double[] scales) {
        double[] a = lines[first];
        double[] b = lines[first + 1];
        double[] c = lines[first + 2];
        double[] d = lines[first + 3];
        double scaleA = scales[0];
        double scaleB = scales[1];
        double scaleC = scales[2];
        double scaleD = scales[3];
        for (int at = from; at < to; at++) {
            sums[at] += (scaleA * a[at] + scaleB * b[at]) + (scaleC * c[at] + scaleD * d[at]);
        }
    }

    private static void addScaled(double[] sums, int from, int to, double[] line, double scale) {
        for (int at = from; at < to; at++) {
            sums[at] += scale * line[at];
        }
    }

    private static void multiply(double[] line, int from, double scale) {
        for (int at = from; at < line.length; at++) {
            line[at] *= scale;
        }
    }

    private static double dot(double[] line, double[] longer) {
        double sum = 0;
        for (int at = 0; at < line.length; at++) {
            sum += line[at] * longer[at];
        }
        return sum;
    }
}
