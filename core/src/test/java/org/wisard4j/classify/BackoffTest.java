package org.wisard4j.classify;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.mapping.Mapping;
import org.wisard4j.model.Backoff;
import org.wisard4j.model.Calibration;
import org.wisard4j.model.Ranking;

/** The read-out with back-off, against its formula. */
class BackoffTest {
    private static final int WIDTH = 70;
    private static final int[] SIZES = {2, 5, 11, 64};
    private static final int CHAINS = 3;
    private static final double STRENGTH = 1.5;

    private final Random random = new Random(1);
    private final List<int[]> tuples = new ArrayList<>();
    private final double[][] weights = new double[CHAINS][];

    BackoffTest() {
        for (int chain = 0; chain < CHAINS; chain++) {
            int[] whole = random.ints(64, 0, WIDTH).toArray();
            IntStream.of(SIZES).forEach(size -> tuples.add(Arrays.copyOf(whole, size)));
            weights[chain] = random.doubles(SIZES.length).toArray();
        }
    }

    private WisardBuilder builder() {
        return Wisard.builder()
                .mapping(Mapping.of(WIDTH, tuples.toArray(int[][]::new)))
                .decision(Decision.backoff(Backoff.of(STRENGTH, weights)));
    }

    /** Mostly zeros, so that fine cells are shared too. */
    private byte[][] rows(int count) {
        byte[][] rows = new byte[count][WIDTH];
        for (byte[] row : rows) {
            random.ints(random.nextInt(12), 0, WIDTH).forEach(position -> row[position] = 1);
        }
        return rows;
    }

    private List<String> labels(int count, int classes) {
        return IntStream.range(0, count)
                .mapToObj(row -> "c" + (row < 2 * classes ? row % classes : random.nextInt(classes)))
                .toList();
    }

    private double[] probabilities(
            byte[][] learned, List<String> labels, List<String> classes, byte[] row, int leftOut) {
        double[] odds = new double[classes.size()];
        for (int index = 0; index < odds.length; index++) {
            String label = classes.get(index);
            int[] all = IntStream.range(0, learned.length)
                    .filter(other -> other != leftOut)
                    .toArray();
            double overall = IntStream.of(all)
                            .filter(other -> labels.get(other).equals(label))
                            .count()
                    / (double) all.length;
            odds[index] = overall;
            double share = overall;
            for (int ram = 0; ram < tuples.size(); ram++) {
                int[] tuple = tuples.get(ram);
                int[] cell = IntStream.of(all)
                        .filter(other -> IntStream.of(tuple).allMatch(at -> learned[other][at] == row[at]))
                        .toArray();
                double coarser = ram % SIZES.length == 0 ? overall : share;
                share = (IntStream.of(cell)
                                        .filter(other -> labels.get(other).equals(label))
                                        .count()
                                + STRENGTH * coarser)
                        / (cell.length + STRENGTH);
                odds[index] *= Math.pow(share / coarser, weights[ram / SIZES.length][ram % SIZES.length]);
            }
        }
        double total = Arrays.stream(odds).sum();
        return Arrays.stream(odds).map(value -> value / total).toArray();
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 5, 40})
    void givesTheFormulasOddsInEveryWayOfAsking(int classes) {
        byte[][] learned = rows(300);
        List<String> labels = labels(learned.length, classes);
        Wisard model = builder().threads(3).build();
        model.train(BitMatrix.of(learned), labels);
        byte[][] asked = rows(5000);
        List<Ranking> batch = model.rank(BitMatrix.of(asked));
        List<Ranking> leftOut = model.leaveOneOut(BitMatrix.of(learned), labels);
        for (int row = 0; row < 10; row++) {
            assertThat(Calibration.DEFAULT.probabilities(batch.get(row)))
                    .containsExactly(probabilities(learned, labels, model.labels(), asked[row], -1), within(1e-4));
            assertThat(Calibration.DEFAULT.probabilities(leftOut.get(row)))
                    .containsExactly(probabilities(learned, labels, model.labels(), learned[row], row), within(1e-4));
        }
        for (int row = 0; row < asked.length; row += 25) {
            model.decision(model.decision());
            assertThat(model.rank(asked[row]).scores())
                    .as("without a cache")
                    .isEqualTo(batch.get(row).scores());
        }
        assertThat(model.classify(BitMatrix.of(asked)))
                .isEqualTo(batch.stream().map(Ranking::label).toList());
    }

    @Test
    void theRamsPartsAddUpToTheLeadOverTheRunnerUp() {
        Wisard model = builder().balanced(true).build();
        model.train(BitMatrix.of(rows(200)), labels(200, 3));
        for (byte[] row : rows(10)) {
            Ranking ranking = model.rank(row);
            assertThat(Arrays.stream(model.explainer().of(row).byPosition()).sum())
                    .isCloseTo(ranking.score() - ranking.scores()[ranking.runnerUp()], within(1e-6));
        }
    }

    @Test
    void tuplesThatAreNoChainsAreRefused() {
        tuples.set(1, new int[] {tuples.get(0)[0] + 1, 0, 0, 0, 0});
        assertThatThrownBy(() -> builder().build()).hasMessageContaining("the beginning of the next");
        assertThatThrownBy(() -> Wisard.builder().build().decision(Decision.backoff(Backoff.of(1, weights))))
                .hasMessageContaining("one mapping for all");
    }
}
