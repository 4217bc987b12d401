package org.wisard4j.evaluate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RocCurveTest {
    @Test
    void givesTheFiguresOfScikitLearnWithTies() {
        double[] scores = {0.1, 0.4, 0.4, 0.4, 0.8, 0.8, -3, 0.0, -0.0, 2};
        int[] truth = {0, 0, 1, 1, 1, 0, 0, 1, 0, 1};
        RocCurve curve = new RocCurve();
        IntStream.range(0, scores.length).forEach(row -> curve.add(scores[row], truth[row] == 1));
        assertThat(curve.auc()).isCloseTo(0.72, within(1e-12));
        assertThat(curve.averagePrecision()).isCloseTo(0.7111111111111, within(1e-12));
    }

    @Test
    void takesTheLaterOfTwoClassesOrTheMeanOfMore() {
        double[][] rows = {{.5, .25, .25}, {.5, .25, .25}, {.2, .7, .1}, {.1, .1, .8}, {.3, .3, .4}, {.2, .7, .1}};
        int[] truth = {0, 1, 1, 2, 0, 2};
        ClassCurves three = new ClassCurves();
        ClassCurves two = new ClassCurves();
        for (int row = 0; row < rows.length; row++) {
            three.add(List.of("a", "b", "c"), rows[row], truth[row]);
            two.add(List.of("no", "yes"), new double[] {1 - rows[row][2], rows[row][2]}, truth[row] / 2);
        }
        assertThat(three.overall(RocCurve::auc)).isCloseTo(0.6666666666667, within(1e-12));
        assertThat(three.overall(RocCurve::averagePrecision)).isCloseTo(0.5666666666667, within(1e-12));
        assertThat(two.overall(RocCurve::averagePrecision)).isCloseTo(0.6666666666667, within(1e-12));
    }

    @Test
    void agreesWithCountingEveryPair() {
        Random random = new Random(1);
        double[] scores =
                random.doubles(700).map(score -> Math.rint(score * 200) / 200).toArray();
        boolean[] positive = new boolean[scores.length];
        RocCurve curve = new RocCurve();
        for (int row = 0; row < scores.length; row++) {
            positive[row] = random.nextDouble() < scores[row];
            curve.addProbability(scores[row], positive[row]);
        }
        double wins = IntStream.range(0, scores.length * scores.length)
                .filter(pair -> positive[pair / scores.length] && !positive[pair % scores.length])
                .mapToDouble(pair -> (Math.signum(scores[pair / scores.length] - scores[pair % scores.length]) + 1) / 2)
                .average()
                .orElseThrow();
        assertThat(curve.auc()).isCloseTo(wins, within(1e-12));
    }

    @Test
    void beyondItsLimitItStaysCloseInAnyOrder() {
        Random random = new Random(2);
        double[] scores = IntStream.range(0, 30_000)
                .mapToDouble(row -> 1 / (1 + Math.exp(-12 - 2 * (random.nextGaussian() + (row % 10 == 0 ? 1 : 0)))))
                .toArray();
        RocCurve exact = new RocCurve();
        RocCurve small = new RocCurve();
        RocCurve sorted = new RocCurve();
        small.limit(1000);
        sorted.limit(1000);
        for (int row = 0; row < scores.length; row++) {
            exact.addProbability(scores[row], row % 10 == 0);
            small.addProbability(scores[row], row % 10 == 0);
        }
        IntStream.range(0, scores.length)
                .boxed()
                .sorted(Comparator.comparingDouble(row -> scores[row]))
                .forEach(row -> sorted.addProbability(scores[row], row % 10 == 0));
        assertThat(small.auc())
                .isNotEqualTo(exact.auc())
                .isCloseTo(exact.auc(), within(1e-4))
                .isEqualTo(sorted.auc());
        assertThat(small.averagePrecision()).isCloseTo(exact.averagePrecision(), within(3e-3));
    }

    @Test
    void needsBothKindsOfRowAndRefusesNaN() {
        RocCurve curve = new RocCurve();
        curve.add(1, true);
        assertThat(curve.auc()).isNaN();
        assertThat(curve.averagePrecision()).isNaN();
        assertThatThrownBy(() -> curve.add(Double.NaN, false)).hasMessageContaining("NaN");
    }
}
