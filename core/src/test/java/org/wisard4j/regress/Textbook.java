package org.wisard4j.regress;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.wisard4j.mapping.Mapping;

/** A regression discriminator as the definitions read, with maps keyed by the digits themselves. */
final class Textbook {
    int rows;
    double targetSum;
    private boolean anyNegative;

    private final Mapping mapping;
    private final int minZero;
    private final int minOne;
    private final Map<List<Integer>, double[]> cells = new HashMap<>();

    Textbook(Mapping mapping, int minZero, int minOne) {
        this.mapping = mapping;
        this.minZero = minZero;
        this.minOne = minOne;
    }

    /** The RAM's number, then the digits that it reads. */
    private List<List<Integer>> keys(byte[] row) {
        return IntStream.range(0, mapping.rams())
                .mapToObj(ram -> IntStream.concat(
                                IntStream.of(ram),
                                IntStream.of(mapping.tuple(ram)).map(at -> row[at]))
                        .boxed()
                        .toList())
                .toList();
    }

    void learn(byte[] row, double target) {
        for (List<Integer> key : keys(row)) {
            double[] cell = cells.computeIfAbsent(key, absent -> new double[2]);
            cell[0]++;
            cell[1] += target;
        }
        anyNegative |= target < 0;
        rows++;
        targetSum += target;
    }

    /** Adds to each cell the mean error of those of these rows that address it. */
    void correct(List<byte[]> batch, List<Double> errors) {
        Textbook corrections = new Textbook(mapping, 0, 0);
        for (int row = 0; row < batch.size(); row++) {
            corrections.learn(batch.get(row), errors.get(row));
        }
        corrections.cells.forEach((key, error) -> cells.getOrDefault(key, new double[2])[1] += error[1] / error[0]);
    }

    /** The count and sum of each RAM that answers. */
    List<double[]> answers(byte[] row) {
        List<double[]> answers = new ArrayList<>();
        for (List<Integer> key : keys(row)) {
            long zeros = key.stream().skip(1).filter(digit -> digit == 0).count();
            if (cells.containsKey(key) && zeros >= minZero && key.size() - 1 - zeros >= minOne) {
                answers.add(cells.get(key));
            }
        }
        return answers;
    }

    int rams() {
        return mapping.rams();
    }

    double coverage(byte[] row) {
        return (double) answers(row).size() / mapping.rams();
    }

    double predict(byte[] row, Mean mean, double fallback) {
        List<double[]> answers = answers(row);
        if (answers.isEmpty()) {
            return fallback;
        }
        double[] m =
                answers.stream().mapToDouble(cell -> cell[1] / cell[0]).sorted().toArray();
        double[] notZero = Arrays.stream(m).filter(value -> value != 0).toArray();
        double[] p = mean.parameters();
        return switch (mean.kind()) {
            case SIMPLE ->
                answers.stream().mapToDouble(cell -> cell[1]).sum()
                        / answers.stream().mapToDouble(cell -> cell[0]).sum();
            case POWER -> Math.pow(average(m, x -> Math.pow(x, p[0])), 1 / p[0]);
            case MEDIAN -> m.length % 2 == 1 ? m[m.length / 2] : (m[m.length / 2 - 1] + m[m.length / 2]) / 2;
            case HARMONIC -> notZero.length == 0 ? 0 : 1 / average(notZero, x -> 1 / x);
            case HARMONIC_POWER ->
                notZero.length == 0 ? 0 : Math.pow(1 / average(notZero, x -> Math.pow(x, -p[0])), 1 / p[0]);
            case GEOMETRIC -> notZero.length == 0 ? 0 : Math.exp(average(notZero, Math::log));
            case EXPONENTIAL -> Math.log(average(m, Math::exp));
            case WEIGHTED -> weighted(row, p);
            case LOGISTIC -> 1 / (1 + Math.exp(-(p[0] * average(m, x -> x) + p[1] * coverage(row) + p[2])));
        };
    }

    private double weighted(byte[] row, double[] parameters) {
        double centre = targetSum / rows;
        double prediction = centre;
        Iterator<List<Integer>> keys = keys(row).iterator();
        for (int at = 0; at < parameters.length; ) {
            double value = centre;
            for (int left = (int) parameters[at++]; left > 0; left--) {
                double[] cell = cells.get(keys.next());
                if (cell != null && answers(row).contains(cell)) {
                    value = (cell[1] + value) / (cell[0] + 1);
                }
                prediction += parameters[at++] * (value - centre);
            }
        }
        return anyNegative ? prediction : Math.max(0, prediction);
    }

    private static double average(double[] values, DoubleUnaryOperator term) {
        return Arrays.stream(values).map(term).average().orElseThrow();
    }
}
