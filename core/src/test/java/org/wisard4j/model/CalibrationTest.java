package org.wisard4j.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.wisard4j.evaluate.ProbabilityMetrics;

class CalibrationTest {
    private static final List<String> LABELS = List.of("a", "b", "c", "d");

    private static Ranking ranking(int level, double... scores) {
        int winner = 0;
        for (int i = 0; i < scores.length; i++) {
            winner = scores[i] > scores[winner] ? i : winner;
        }
        return new Ranking(LABELS.subList(0, scores.length), scores, winner, 0, true, level);
    }

    @ParameterizedTest
    @ValueSource(doubles = {0.01, 1, 3000})
    void recoversTheSoftmaxThatDrewTheLabelsAtAnyScale(double scale) {
        Random random = new Random(1);
        List<Ranking> rankings = new ArrayList<>();
        List<String> labels = new ArrayList<>();
        for (int row = 0; row < 6000; row++) {
            double[] logits = random.doubles(4, -3, 3).toArray();
            rankings.add(ranking(0, DoubleStream.of(logits).map(x -> x * scale).toArray()));
            // Adding Gumbel noise and taking the largest draws from the softmax.
            labels.add(ranking(
                            0,
                            DoubleStream.of(logits)
                                    .map(x -> x - Math.log(-Math.log(random.nextDouble())))
                                    .toArray())
                    .label());
        }
        double[] found = Calibration.fit(rankings, labels).probabilities(ranking(0, scale, 0, -scale, -2 * scale));
        assertThat(found).containsExactly(new double[] {0.644, 0.237, 0.087, 0.032}, within(0.025));
    }

    @Test
    void theSameLeadCanMeanLessAfterBleaching() {
        List<Ranking> rankings = new ArrayList<>();
        List<String> labels = new ArrayList<>();
        for (int row = 0; row < 1000; row++) {
            rankings.addAll(List.of(ranking(0, 9, 7), ranking(4, 9, 7)));
            labels.addAll(List.of(row % 10 == 0 ? "b" : "a", row % 10 < 4 ? "b" : "a"));
        }
        Calibration calibration = Calibration.fit(rankings, labels);
        assertThat(calibration.probability(ranking(0, 9, 7))).isCloseTo(0.9, within(0.01));
        assertThat(calibration.probability(ranking(2, 9, 7))).isCloseTo(0.6, within(0.01));
    }

    @Test
    void aFewRightRowsDoNotClaimCertainty() {
        Ranking row = ranking(0, 20, 3);
        Calibration calibration = Calibration.fit(Collections.nCopies(8, row), Collections.nCopies(8, "a"));
        assertThat(calibration.probability(row)).isBetween(0.85, 0.95);
    }

    @Test
    void theAnswerStaysMostLikelyEvenIfItWasAlwaysWrong() {
        Ranking row = ranking(0, 20, 3, 3);
        double[] found = Calibration.fit(Collections.nCopies(50, row), Collections.nCopies(50, "b"))
                .probabilities(row);
        assertThat(found[0]).isGreaterThanOrEqualTo(found[1]);
        assertThat(DoubleStream.of(found).sum()).isCloseTo(1, within(1e-12));
    }

    @Test
    void rowsThatSayNothingLeaveTheDefault() {
        assertThat(Calibration.fit(List.of(ranking(0, 5), ranking(0, 5, 1)), List.of("a", "unknown")))
                .isEqualTo(Calibration.DEFAULT);
        assertThat(Calibration.DEFAULT.probabilities(ranking(0, 5))).containsExactly(1);
        assertThat(Calibration.DEFAULT.probabilities(new Ranking(LABELS, new double[4], 2, 0, false)))
                .containsExactly(new double[] {0.25, 0.25, 0.25, 0.25}, within(0.02));
    }

    @Test
    void theCalibrationErrorIsTheGapBetweenClaimAndAccuracy() {
        Ranking row = ranking(0, 20, 3);
        double claimed = Calibration.DEFAULT.probability(row);
        ProbabilityMetrics metrics = new ProbabilityMetrics();
        List.of("a", "a", "a", "b").forEach(label -> metrics.add(label, row, Calibration.DEFAULT));
        assertThat(metrics.calibrationError()).isCloseTo(claimed - 0.75, within(1e-9));
        assertThat(metrics.logLoss()).isCloseTo(-(3 * Math.log(claimed) + Math.log(1 - claimed)) / 4, within(1e-9));
    }
}
