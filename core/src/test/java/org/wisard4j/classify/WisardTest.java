package org.wisard4j.classify;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.wisard4j.WisardException;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.internal.format.ModelFile;
import org.wisard4j.mapping.Mapping;
import org.wisard4j.mapping.Wiring;
import org.wisard4j.model.Ranking;
import org.wisard4j.testing.RandomRows;

class WisardTest {
    private static final byte[] LEFT = {1, 1, 0, 0};
    private static final byte[] RIGHT = {0, 0, 1, 1};

    private static Wisard twoRams() {
        return Wisard.builder().wiring(Wiring.ordered()).tupleSize(2).build();
    }

    @Test
    void aRowThatNoRamKnowsGetsTheMostTrainedClassAndSaysSo() {
        Wisard model = twoRams();
        assertThatThrownBy(() -> model.classify(LEFT)).hasMessageContaining("learned no rows");
        model.train(BitMatrix.of(LEFT, LEFT, RIGHT), List.of("a", "a", "z"));
        Ranking ranking = model.rank(new byte[] {1, 0, 1, 0});
        assertThat(ranking.hasEvidence()).isFalse();
        assertThat(ranking.label()).isEqualTo("a");
        assertThat(ranking.confidence()).isZero();
        assertThat(model.rank(RIGHT).entries()).containsExactly(new Ranking.Entry("z", 2), new Ranking.Entry("a", 0));
    }

    @Test
    void tiesAreDrawnEvenlyAmongClassesThatMatched() {
        RandomRows rows = RandomRows.of(new Random(1), 400, 40, 1, 2, 1);
        Wisard model = Wisard.builder().tupleSize(20).build();
        model.train(rows.matrix(), Collections.nCopies(400, "a"));
        model.train(rows.matrix(), Collections.nCopies(400, "b"));
        model.train(new byte[40], "z");
        List<String> answers = model.classify(rows.matrix());
        assertThat(answers).containsOnly("a", "b");
        assertThat(Collections.frequency(answers, "a")).isBetween(160, 240);
    }

    @Test
    void aBadBatchChangesNothing() {
        Wisard model = twoRams();
        model.train(LEFT, "left");
        byte[] before = ModelFile.toBytes(model);
        assertThatThrownBy(() -> model.train(BitMatrix.of(RIGHT, RIGHT), List.of("new", "")))
                .hasMessage("row 2: the label is missing");
        assertThatThrownBy(() -> model.train(BitMatrix.of(new byte[5]), List.of("new")))
                .hasMessage("a row has 5 positions, but the model takes 4");
        assertThatThrownBy(() -> model.train(new byte[] {0, 2, 0, 0}, "new")).hasMessageContaining("2 is not a bit");
        assertThatThrownBy(() -> model.untrain(BitMatrix.of(LEFT, LEFT), List.of("left", "left")))
                .hasMessageStartingWith("row 2:");
        assertThatThrownBy(() -> model.merge(Wisard.builder().tupleSize(3).build()))
                .hasMessageContaining("differ");
        assertThat(ModelFile.toBytes(model)).isEqualTo(before);
    }

    @Test
    void countsNeverWrapAndHugeOnesBleachAtOnce() {
        Wisard model = twoRams();
        model.train(BitMatrix.of(LEFT, LEFT), List.of("a", "b"));
        for (int doubling = 0; doubling < 30; doubling++) {
            model.merge(model);
        }
        model.train(LEFT, "b");
        assertThat(model.discriminator("b").votes(LEFT)).containsOnly((1 << 30) + 1);
        assertThat(model.classify(LEFT)).isEqualTo("b");
        assertThatThrownBy(() -> model.merge(model))
                .isInstanceOf(WisardException.class)
                .hasMessageContaining("limit");
        assertThat(model.discriminator("a").rows()).isEqualTo(1 << 30);
    }

    @Test
    void balancingFindsTheSmallClass() {
        Random random = new Random(3);
        byte[][] rows = new byte[2600][60];
        for (int row = 0; row < rows.length; row++) {
            for (int bit = 0; bit < 60; bit++) {
                rows[row][bit] = (byte) (random.nextDouble() < (row < 2300 ? 0.4 : 0.6) ? 1 : 0);
            }
        }
        List<String> labels = IntStream.range(0, 2400)
                .mapToObj(row -> row < 2300 ? "large" : "small")
                .toList();
        double[] recall = new double[2];
        for (int balanced = 0; balanced < 2; balanced++) {
            Wisard model = Wisard.builder()
                    .tupleSize(10)
                    .rams(200)
                    .balanced(balanced == 1)
                    .build();
            model.train(BitMatrix.of(Arrays.copyOf(rows, 2400)), labels);
            recall[balanced] =
                    model.score(BitMatrix.of(Arrays.copyOfRange(rows, 2400, 2600)), Collections.nCopies(200, "small"));
        }
        assertThat(recall[0]).isLessThan(0.2);
        assertThat(recall[1]).isGreaterThan(0.8);
    }

    @Test
    void bestLevelIsTheLowestThatNoFixedLevelBeats() {
        RandomRows all = RandomRows.of(new Random(5), 900, 40, 4, 2, 0.8);
        RandomRows validation = all.slice(600, 900);
        Wisard model = Wisard.builder().tupleSize(4).build();
        model.train(all.slice(0, 600).matrix(), all.slice(0, 600).labels);
        int found = model.bestLevel(validation.matrix(), validation.labels);
        List<Double> scores = IntStream.range(0, 200)
                .mapToObj(level -> {
                    model.decision(Decision.fixed(level));
                    return model.score(validation.matrix(), validation.labels);
                })
                .toList();
        assertThat(found).isPositive().isEqualTo(scores.indexOf(Collections.max(scores)));
    }

    @Test
    void manyThreadsClassifyAtOnce() throws Exception {
        RandomRows rows = RandomRows.of(new Random(7), 3000, 90, 12, 2, 0.3);
        Wisard model = Wisard.builder().tupleSize(7).build();
        model.train(rows.matrix(), rows.labels);
        List<String> expected = model.classify(rows.matrix());
        Callable<List<String>> batch = () -> model.classify(rows.matrix());
        Callable<List<String>> singles =
                () -> Arrays.stream(rows.rows).map(model::classify).toList();
        ExecutorService pool = Executors.newFixedThreadPool(6);
        try {
            for (Future<List<String>> answers :
                    pool.invokeAll(List.of(batch, singles, singles, batch, singles, singles))) {
                assertThat(answers.get()).isEqualTo(expected);
            }
        } finally {
            pool.shutdown();
        }
    }

    @Test
    void aRamAndADiscriminatorWorkAlone(@TempDir Path folder) throws IOException {
        Ram ram = new Ram(4, new int[] {2, 0});
        ram.train(LEFT);
        ram.train(LEFT);
        ram.set(1, 5);
        ram.untrain(RIGHT);
        ram.save(folder.resolve("ram"));
        assertThat(Ram.load(folder.resolve("ram")).cells()).isEqualTo(Map.of(1L, 4, 2L, 2));
        assertThat(ram.vote(LEFT)).isEqualTo(2);
        assertThat(ram.mentalImage()).containsExactly(2, 0, 4, 0);

        Discriminator alone = new Discriminator(Mapping.of(4, new int[][] {{0, 1}, {2, 3}}));
        alone.train(BitMatrix.of(LEFT, new byte[] {1, 1, 1, 1}));
        alone.save(folder.resolve("discriminator"));
        Discriminator loaded = Discriminator.load(folder.resolve("discriminator"));
        assertThat(loaded.votes(LEFT)).containsExactly(2, 1);
        assertThat(loaded.score(BitMatrix.of(LEFT, RIGHT, new byte[] {0, 1, 0, 1})))
                .containsExactly(2, 1, 0);
        assertThatThrownBy(() -> loaded.untrain(RIGHT)).isInstanceOf(WisardException.class);
        assertThatThrownBy(() -> Wisard.load(folder.resolve("ram"))).hasMessageContaining("holds a ram, not a wisard");
    }
}
