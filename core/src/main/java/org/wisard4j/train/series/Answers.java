package org.wisard4j.train.series;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.wisard4j.evaluate.split.Folds;
import org.wisard4j.evaluate.split.Splitter;
import org.wisard4j.model.Targets;
import org.wisard4j.regress.TargetGrid;
import org.wisard4j.table.Column;
import org.wisard4j.table.NumberColumn;
import org.wisard4j.table.TextColumn;

/** The labels or targets of some rows, as the numbers to which sums are fitted, and the folds that test such a fit. */
final class Answers {
    /** More folds learn from more rows each, and each costs a fit. */
    private static final int FOLDS = 4;

    final Column column;
    final Splitter splitter;
    final Folds folds;

    /** By sum, then by row. A class's sum aims at 1 for its own rows and 0 for others; a number is standardised. */
    final double[][] targets;

    Answers(Column column, Splitter splitter, long seed) {
        this.column = column;
        this.splitter = splitter;
        this.folds = splitter.folds(FOLDS, FOLDS, seed);
        this.targets = column instanceof NumberColumn numbers
                ? new double[][] {standardised(onGrid(numbers.values()))}
                : indicators(Splitter.strataOf(column));
    }

    /** As the cells will learn them, which also keeps a few huge targets from deciding the fit. */
    private static double[] onGrid(double[] values) {
        return Arrays.stream(values).map(TargetGrid.fit(values)::round).toArray();
    }

    private static double[][] indicators(int[] classes) {
        double[][] indicators = new double[IntStream.of(classes).max().orElse(0) + 1][classes.length];
        for (int row = 0; row < classes.length; row++) {
            indicators[classes[row]][row] = 1;
        }
        return indicators;
    }

    private static double[] standardised(double[] values) {
        // Dividing first keeps the squares of huge targets finite.
        double largest = Arrays.stream(values).map(Math::abs).reduce(Double.MIN_NORMAL, Math::max);
        double mean = Arrays.stream(values).map(value -> value / largest).reduce(0, Double::sum) / values.length;
        double[] offsets =
                Arrays.stream(values).map(value -> value / largest - mean).toArray();
        double squares = Arrays.stream(offsets).map(offset -> offset * offset).reduce(0, Double::sum);
        double deviation = Math.sqrt(squares / values.length);
        return Arrays.stream(offsets)
                .map(offset -> deviation > 0 ? offset / deviation : 0)
                .toArray();
    }

    boolean areNumbers() {
        return column instanceof NumberColumn;
    }

    /** The labels of these rows. */
    List<String> labels(int[] rows) {
        return ((TextColumn) column.select(rows)).values();
    }

    /** The targets of these rows, as they were given. */
    double[] numbers(int[] rows) {
        return ((NumberColumn) column.select(rows)).values();
    }

    /** The answers of these rows, as a model takes them. */
    Targets of(int[] rows) {
        return areNumbers() ? new Targets.Numbers(numbers(rows)) : new Targets.Labels(labels(rows));
    }
}
