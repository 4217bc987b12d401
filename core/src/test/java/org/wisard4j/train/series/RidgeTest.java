package org.wisard4j.train.series;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RidgeTest {
    private static final double RIDGE = 0.3;

    private static double product(double[] one, double[] other) {
        return IntStream.range(0, one.length)
                .mapToDouble(at -> one[at] * other[at])
                .sum();
    }

    private static Ridge fit(double[][] rows, double[] targets, int count) {
        double[][] products = new double[count][count];
        for (int row = 0; row < count; row++) {
            for (int other = row; other < count; other++) {
                products[row][other] = product(rows[row], rows[other]);
            }
        }
        return new Ridge(products, RIDGE, new double[][] {targets});
    }

    private static double predict(Ridge ridge, double[][] rows, double[] row) {
        return IntStream.range(0, ridge.duals[0].length)
                .mapToDouble(other -> ridge.duals[0][other] * (product(row, rows[other]) + 1))
                .sum();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 5, 32, 33, 71})
    void itSolvesItsEquationsAndLeavingOutEqualsFittingAgain(int count) {
        Random random = new Random(count);
        double[][] rows = IntStream.range(0, count)
                .mapToObj(row -> random.doubles(20, -1, 1).toArray())
                .toArray(double[][]::new);
        double[] targets = random.doubles(count).toArray();
        Ridge all = fit(rows, targets, count);
        for (int row = 0; row < count; row++) {
            assertThat(predict(all, rows, rows[row]) + RIDGE * all.duals[0][row])
                    .isCloseTo(targets[row], within(1e-9));
        }
        assertThat(all.leftOut[0][count - 1])
                .isCloseTo(predict(fit(rows, targets, count - 1), rows, rows[count - 1]), within(1e-9));
    }
}
