package org.wisard4j.train.chain;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.wisard4j.encode.kernel.ColumnSum;
import org.wisard4j.encode.kernel.Scale;
import org.wisard4j.internal.util.RoundNumbers;
import org.wisard4j.internal.util.SeededRandom;

/**
 * A few weighted sums of a table's numbers that tell about the answers, which thresholds on single columns could only
 * trace as a staircase. Along some the answers' mean changes fastest: linear discriminants, or the least-squares line.
 * Along the others their spread changes most, which finds curves and products of columns.
 */
final class Projections {
    /** The time grows with the square of the columns, so wider tables get no sums. */
    private static final int MOST_COLUMNS = 100;

    /** With fewer rows for each column, a sum would mostly fit the noise. */
    private static final int ROWS_PER_COLUMN = 8;

    /** More sums of either kind would crowd the columns themselves out of the search. */
    private static final int MOST_LINEAR = 4;

    private static final int CURVED = 2;

    /** Further principal components would see more of a wide table, and each costs a step for every column of a row. */
    private static final int MOST_PRINCIPAL = 32;

    /** With this many rows for each column, twice as many curved directions stand out from the noise. */
    private static final int ROWS_FOR_MORE_CURVES = 500;

    /** Added to each column's variance of 1, so that columns that are nearly the same do not blow up noise. */
    private static final double RIDGE = 1e-4;

    /** A weight keeps this many digits: enough to take one column from its near twin, too few to give a row away. */
    private static final int DIGITS = 3;

    private final int[] columns;
    private final double[] deviations;
    private final double[] standIns;

    /** Row by row, the columns with a mean of 0 and a variance of 1. */
    private final double[][] rows;

    private Projections(double[][] values, List<Scale> scales, int[] columns) {
        this.columns = columns;
        this.deviations = new double[columns.length];
        this.standIns = new double[columns.length];
        this.rows = new double[values[0].length][columns.length];
        for (int i = 0; i < columns.length; i++) {
            Scale scale = scales.get(columns[i]);
            double[] bounded = Arrays.stream(values[columns[i]])
                    .map(value -> Math.max(scale.low(), Math.min(scale.high(), value)))
                    .toArray();
            double[] known = Arrays.stream(bounded).filter(Double::isFinite).toArray();
            double mean = Arrays.stream(known).reduce(0, (sum, value) -> sum + value / known.length);
            deviations[i] =
                    Math.sqrt(Arrays.stream(known).reduce(0, (sum, value) -> sum + (value - mean) * (value - mean))
                            / rows.length);
            standIns[i] = known.length < rows.length ? RoundNumbers.near(mean, deviations[i] / 8) : Double.NaN;
            for (int row = 0; row < rows.length; row++) {
                double standard = (bounded[row] - mean) / deviations[i];
                rows[row][i] = Double.isFinite(standard) ? standard : 0;
            }
        }
    }

    /** For columns of numbers with these scales. */
    static List<ColumnSum> of(double[][] values, List<Scale> scales, Answers answers, long seed) {
        SeededRandom random = new SeededRandom(seed);
        return sums(
                values,
                scales,
                found -> answers instanceof Answers.Labels labels
                        ? found.between(labels.ofRows(), labels.classes().size(), random)
                        : found.along(((Answers.Numbers) answers).ofRows(), random));
    }

    /** With no answers: the principal components, along which the columns vary independently. */
    static List<ColumnSum> principal(double[][] values, List<Scale> scales, long seed) {
        return sums(
                values,
                scales,
                found -> Matrices.eigenvectors(
                        found.covariance(), Math.min(found.columns.length, MOST_PRINCIPAL), new SeededRandom(seed)));
    }

    private static List<ColumnSum> sums(
            double[][] values, List<Scale> scales, Function<Projections, List<double[]>> directions) {
        int[] varying = IntStream.range(0, values.length)
                .filter(column -> Arrays.stream(values[column])
                                .filter(Double::isFinite)
                                .distinct()
                                .limit(2)
                                .count()
                        == 2)
                .toArray();
        if (varying.length < 2
                || varying.length > MOST_COLUMNS
                || values[0].length < ROWS_PER_COLUMN * varying.length) {
            return List.of();
        }
        Projections found = new Projections(values, scales, varying);
        return directions.apply(found).stream()
                .filter(direction ->
                        Matrices.dot(direction, direction) > 0 && Double.isFinite(Matrices.dot(direction, direction)))
                .map(found::sumOf)
                .toList();
    }

    /** The discriminants of a few pairs of classes, then the directions in which the classes' spreads differ most. */
    private List<double[]> between(int[] labels, int classes, SeededRandom random) {
        double[] counts = new double[classes];
        Arrays.stream(labels).forEach(label -> counts[label]++);
        double[][] means = new double[classes][columns.length];
        for (int row = 0; row < rows.length; row++) {
            Matrices.addScaled(means[labels[row]], rows[row], 1 / counts[labels[row]]);
        }
        for (int row = 0; row < rows.length; row++) {
            Matrices.addScaled(rows[row], means[labels[row]], -1);
        }
        double[][] lower = whiten();
        List<double[]> directions = new ArrayList<>();
        int[] pairs = IntStream.range(0, classes * classes)
                .filter(pair -> pair / classes < pair % classes)
                .toArray();
        random.shuffle(pairs);
        for (int pair : Arrays.copyOf(pairs, Math.min(pairs.length, MOST_LINEAR))) {
            double[] difference = means[pair / classes].clone();
            Matrices.addScaled(difference, means[pair % classes], -1);
            directions.add(Matrices.solve(lower, difference));
        }
        double[][] squares = new double[columns.length][columns.length];
        for (int label = 0; classes > 1 && label < Math.min(classes, MOST_LINEAR * CURVED); label++) {
            double[] surplus = new double[rows.length];
            for (int row = 0; row < rows.length; row++) {
                surplus[row] =
                        ((labels[row] == label ? 1 : 0) - counts[label] / rows.length) / Math.sqrt(counts[label]);
            }
            addCurvature(squares, surplus);
        }
        return finish(directions, squares, lower, random);
    }

    /** The least-squares line, then the directions in which its errors curve most. */
    private List<double[]> along(double[] targets, SeededRandom random) {
        double[][] lower = whiten();
        float[] standard = new SquaredLoss(targets, 1).errors();
        double[] slope = new double[columns.length];
        for (int row = 0; row < rows.length; row++) {
            Matrices.addScaled(slope, rows[row], (double) standard[row] / rows.length);
        }
        double[] errors = new double[rows.length];
        Arrays.setAll(errors, row -> standard[row] - Matrices.dot(rows[row], slope));
        double[][] squares = new double[columns.length][columns.length];
        addCurvature(squares, errors);
        return finish(new ArrayList<>(List.of(slope)), squares, lower, random);
    }

    private double[][] covariance() {
        double[][] covariance = new double[columns.length][columns.length];
        for (double[] row : rows) {
            Matrices.addSquare(covariance, row, 1.0 / rows.length);
        }
        for (int i = 0; i < columns.length; i++) {
            covariance[i][i] += RIDGE + 1.0 / rows.length;
        }
        return covariance;
    }

    /** Turns the rows so that their columns are uncorrelated, and returns the Cholesky factor that undoes it. */
    private double[][] whiten() {
        double[][] lower = Matrices.cholesky(covariance());
        Arrays.setAll(rows, row -> Matrices.solve(lower, rows[row]));
        return lower;
    }

    /** Adds the square of the rows' second moments under these weights. A far-out row counts as a fairly far one. */
    private void addCurvature(double[][] squares, double[] weights) {
        double[][] moments = new double[columns.length][columns.length];
        for (int row = 0; row < rows.length; row++) {
            double nearness =
                    Math.min(1, 2 * columns.length / (Matrices.dot(rows[row], rows[row]) + Double.MIN_NORMAL));
            Matrices.addSquare(moments, rows[row], weights[row] * nearness);
        }
        for (double[] line : moments) {
            Matrices.addSquare(squares, line, 1);
        }
    }

    private List<double[]> finish(List<double[]> linear, double[][] squares, double[][] lower, SeededRandom random) {
        linear.addAll(Matrices.eigenvectors(
                squares,
                Math.min(columns.length, rows.length >= ROWS_FOR_MORE_CURVES * columns.length ? 2 * CURVED : CURVED),
                random));
        return linear.stream()
                .map(direction -> Matrices.solveTransposed(lower, direction))
                .toList();
    }

    private ColumnSum sumOf(double[] direction) {
        double length = Math.sqrt(Matrices.dot(direction, direction));
        double[] weights = new double[columns.length];
        int[] shares = new int[columns.length];
        for (int i = 0; i < columns.length; i++) {
            double part = direction[i] / length;
            weights[i] =
                    Double.isFinite(part / deviations[i]) ? RoundNumbers.toDigits(part / deviations[i], DIGITS) : 0;
            shares[i] = (int) Math.round(100 * part * part);
        }
        return new ColumnSum(columns, weights, standIns, shares);
    }
}
