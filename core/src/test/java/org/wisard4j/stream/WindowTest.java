package org.wisard4j.stream;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.classify.Wisard;
import org.wisard4j.internal.format.ModelFile;
import org.wisard4j.regress.RegressionWisard;
import org.wisard4j.testing.RandomRows;

class WindowTest {
    private static final byte[] LOW = {0, 0, 0, 0};
    private static final byte[] HIGH = {1, 1, 1, 1};

    private static WindowedClassifier classifier(int size) {
        return WindowedClassifier.of(Wisard.builder().tupleSize(2).build(), size);
    }

    private static WindowedRegressor regressor(int size) {
        return WindowedRegressor.of(RegressionWisard.builder().tupleSize(2).build(), size);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 7, 30, 45, 200})
    void isAlwaysTheModelOfItsLatestRows(int size) {
        Random random = new Random(size);
        int base = 2 + size % 2;
        RandomRows rows = RandomRows.of(random, 400, 29, 6, base, 0.2);
        Wisard recipe = Wisard.builder().tupleSize(5).base(base).width(29).build();
        WindowedClassifier window = WindowedClassifier.of(recipe, size);
        for (int from = 0, to; from < 400; from = to) {
            to = Math.min(400, from + 1 + random.nextInt(random.nextBoolean() ? 4 : 60));
            window.train(rows.slice(from, to).matrix(), rows.slice(from, to).labels);
            RandomRows latest = rows.slice(Math.max(0, to - size), to);
            Wisard expected = recipe.emptyCopy();
            expected.train(latest.matrix(), latest.labels);
            assertThat(ModelFile.toBytes(window.model())).isEqualTo(ModelFile.toBytes(expected));
        }
    }

    @Test
    void untrainTakesOutTheOldestCopyAndKeepsTheOrder() {
        WindowedClassifier window = classifier(3);
        window.train(BitMatrix.of(LOW, HIGH, LOW), List.of("a", "b", "a"));
        window.untrain(BitMatrix.of(LOW), List.of("a"));
        WindowedClassifier expected = classifier(3);
        expected.train(BitMatrix.of(HIGH, LOW), List.of("b", "a"));
        assertThat(ModelFile.toBytes(window)).isEqualTo(ModelFile.toBytes(expected));
    }

    @Test
    void aRowThatHasLeftCannotBeUntrained() {
        WindowedClassifier window = classifier(1);
        window.train(BitMatrix.of(LOW, HIGH), List.of("a", "a"));
        assertThatThrownBy(() -> window.untrain(BitMatrix.of(LOW), List.of("a")))
                .hasMessageContaining("window");
    }

    @Test
    void aBadRowIsRefusedEvenIfItWouldLeaveAtOnce() {
        assertThatThrownBy(() -> classifier(1).train(BitMatrix.of(LOW, HIGH), List.of("", "a")))
                .hasMessageContaining("row 1");
    }

    @Test
    void aRegressorForgetsOldTargets() {
        WindowedRegressor window = regressor(2);
        window.train(BitMatrix.of(LOW, LOW), new double[] {100, 1});
        window.train(LOW, 3);
        assertThat(window.predict(LOW)).isEqualTo(2);
    }

    @Test
    void aHugeTargetLeavesNoRoundingBehind() {
        WindowedRegressor window = regressor(3);
        for (double target : new double[] {0.1, 1e30, 0.2, 0.3, 0.4}) {
            window.train(LOW, target);
        }
        assertThat(window.predict(LOW)).isCloseTo(0.3, within(1e-12));
    }

    @Test
    void refusesMergingAndSteps() {
        assertThatThrownBy(() -> classifier(2).merge(classifier(2))).hasMessageContaining("cannot merge");
        assertThatThrownBy(() ->
                        WindowedRegressor.of(RegressionWisard.builder().steps(1).build(), 5))
                .isInstanceOf(IllegalArgumentException.class);
    }
}
