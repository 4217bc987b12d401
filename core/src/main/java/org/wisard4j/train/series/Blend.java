package org.wisard4j.train.series;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** How much each kind of features counts in a {@link Ridge}, and how strong the ridge is, chosen by leave-one-out. */
final class Blend {
    /** The first kind starts at a weight of 1, and the others at this. Local shapes are the best guess. */
    private static final double MINOR = 0.15;

    /** The factors by which a weight and the ridge are moved. Finer steps cost more fits, and follow the noise. */
    private static final double WEIGHT_STEP = 5;

    private static final double RIDGE_STEP = 8;
    private static final int MOST_RIDGE_STEPS = 3;
    private static final double FIRST_RIDGE = 0.03;

    /**
     * A change must lower the error by this share, over the root of the number of rows. Dropping a minor kind saves
     * time, and need only do no harm.
     */
    private static final double LEAST_GAIN = 0.3;

    private final double[] weights;
    private final double ridge;

    private Blend(double[] weights, double ridge) {
        this.weights = weights;
        this.ridge = ridge;
    }

    /** One round of steps, each kept if it helps, for kinds with these products of rows. */
    static Blend choose(List<float[][]> products, Answers answers) {
        double[] weights = new double[products.size()];
        Arrays.setAll(weights, kind -> kind == 0 ? 1 : MINOR);
        Descent descent = new Descent(new Blend(weights, FIRST_RIDGE), products, answers);
        double gain = LEAST_GAIN / Math.sqrt(answers.column.size());
        for (int kind = 1; kind < weights.length; kind++) {
            if (!descent.climb(kind, gain)) {
                descent.adopt(descent.best.times(kind, 0), 0);
            }
        }
        if (descent.best.share(0) < 0.5) {
            descent.adopt(descent.best.times(0, 0), gain);
        }
        int steps = 0;
        while (steps < MOST_RIDGE_STEPS && descent.adopt(descent.best.ridgeTimes(RIDGE_STEP), gain)) {
            steps++;
        }
        if (steps == 0) {
            descent.adopt(descent.best.ridgeTimes(1 / RIDGE_STEP), gain);
        }
        return descent.best;
    }

    private Blend times(int kind, double factor) {
        double[] changed = weights.clone();
        changed[kind] *= factor;
        return new Blend(changed, ridge);
    }

    private Blend ridgeTimes(double factor) {
        return new Blend(weights, ridge * factor);
    }

    /** A kind's part of the whole, from 0 to 1. */
    double share(int kind) {
        return weights[kind] / Arrays.stream(weights).reduce(0, Double::sum);
    }

    /** This blend without the kinds that count for nothing. */
    Blend withoutUnused() {
        return new Blend(Arrays.stream(weights).filter(weight -> weight > 0).toArray(), ridge);
    }

    /** Those of the kinds that count for something. */
    <T> List<T> used(List<T> kinds) {
        return IntStream.range(0, weights.length)
                .filter(kind -> weights[kind] > 0)
                .mapToObj(kinds::get)
                .toList();
    }

    /** The upper triangle of the rows' products, with all kinds of features together. */
    double[][] apply(List<float[][]> products) {
        int rows = products.get(0).length;
        double[][] blended = new double[rows][rows];
        for (int kind = 0; kind < weights.length; kind++) {
            double share = share(kind);
            for (int row = 0; share > 0 && row < rows; row++) {
                float[] line = products.get(kind)[row];
                double[] sums = blended[row];
                for (int other = row; other < rows; other++) {
                    sums[other] += share * line[other];
                }
            }
        }
        return blended;
    }

    /** Overwrites the products. */
    Ridge fit(double[][] blended, double[][] targets) {
        return new Ridge(blended, ridge, targets);
    }

    /** By target, then by row: the prediction from a fit without the row's fold. */
    double[][] byFolds(double[][] blended, Answers answers) {
        double[][] predictions = new double[answers.targets.length][blended.length];
        for (int fold = 0; fold < answers.folds.count(); fold++) {
            int[] known = answers.folds.training(fold);
            double[][] duals = fit(pick(blended, known, known), columns(answers.targets, known)).duals;
            for (int row : answers.folds.held(fold)) {
                for (int target = 0; target < duals.length; target++) {
                    for (int at = 0; at < known.length; at++) {
                        double product = blended[Math.min(row, known[at])][Math.max(row, known[at])];
                        predictions[target][row] += duals[target][at] * (product + 1);
                    }
                }
            }
        }
        return predictions;
    }

    private static double[][] pick(double[][] matrix, int[] rows, int[] columns) {
        return columns(IntStream.of(rows).mapToObj(row -> matrix[row]).toArray(double[][]::new), columns);
    }

    private static double[][] columns(double[][] matrix, int[] columns) {
        double[][] picked = new double[matrix.length][columns.length];
        for (int row = 0; row < matrix.length; row++) {
            for (int at = 0; at < columns.length; at++) {
                picked[row][at] = matrix[row][columns[at]];
            }
        }
        return picked;
    }

    /** The squared error on rows that the fit has not seen. Where neighbours give a row away, folds are left out. */
    private double error(List<float[][]> products, Answers answers) {
        double[][] blended = apply(products);
        double[][] blind =
                answers.splitter.hasRuns() ? byFolds(blended, answers) : fit(blended, answers.targets).leftOut;
        double squares = 0;
        for (int target = 0; target < blind.length; target++) {
            for (int row = 0; row < blended.length; row++) {
                double miss = answers.targets[target][row] - blind[target][row];
                squares += miss * miss;
            }
        }
        return squares;
    }

    /** The best blend so far. */
    private static final class Descent {
        private final List<float[][]> products;
        private final Answers answers;
        private Blend best;
        private double error;

        Descent(Blend first, List<float[][]> products, Answers answers) {
            this.products = products;
            this.answers = answers;
            this.best = first;
            this.error = first.error(products, answers);
        }

        /** Raises a kind's weight by up to two steps, and says whether the first helped. */
        boolean climb(int kind, double gain) {
            boolean helped = adopt(best.times(kind, WEIGHT_STEP), gain);
            if (helped) {
                adopt(best.times(kind, WEIGHT_STEP), gain);
            }
            return helped;
        }

        boolean adopt(Blend rival, double gain) {
            double rivalError = rival.error(products, answers);
            boolean better = rivalError <= error * (1 - gain);
            if (better) {
                best = rival;
                error = rivalError;
            }
            return better;
        }
    }
}
