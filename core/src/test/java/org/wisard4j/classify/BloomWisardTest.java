package org.wisard4j.classify;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.wisard4j.classify.FrozenWisardTest.reloaded;
import static org.wisard4j.classify.FrozenWisardTest.whole;

import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.wisard4j.internal.format.ModelFile;
import org.wisard4j.memory.Bloom;
import org.wisard4j.model.MentalImage;
import org.wisard4j.model.Ranking;
import org.wisard4j.testing.RandomRows;

class BloomWisardTest {
    @Test
    void withRoomToSpareItScoresAsExactRamsDo() {
        Random random = new Random(5);
        for (int tupleSize : new int[] {1, 7, 40, 100}) {
            for (int classes : new int[] {1, 5, 40}) {
                int base = 2 + random.nextInt(2);
                RandomRows data = RandomRows.of(random, 150, 101, classes, base, 0.03);
                Wisard exact = Wisard.builder()
                        .width(101)
                        .tupleSize(tupleSize)
                        .rams(3)
                        .base(base)
                        .ignoreZero(random.nextBoolean())
                        .decision(Decision.fixed(random.nextInt(3)))
                        .build();
                BloomWisard bloom = BloomWisard.of(exact, new Bloom(20_011, 4));
                for (RandomRows part : List.of(data.slice(0, 1), data.slice(1, 100))) {
                    exact.train(part.matrix(), part.labels);
                    bloom.train(part.matrix(), part.labels);
                }
                List<Ranking> rankings = bloom.rank(data.matrix());
                assertThat(rankings.stream().map(Ranking::scores))
                        .containsExactlyElementsOf(exact.rank(data.matrix()).stream()
                                .map(Ranking::scores)
                                .toList());
                assertThat(bloom.mentalImages().stream().map(MentalImage::counts))
                        .containsExactlyElementsOf(exact.mentalImages().stream()
                                .map(MentalImage::counts)
                                .toList());
                assertThat(bloom.classify(data.matrix()))
                        .isEqualTo(rankings.stream().map(Ranking::label).toList());
                assertThat(whole(reloaded(bloom).rank(data.matrix()))).isEqualTo(whole(rankings));
                assertThat(whole(reloaded(bloom.freeze(bloom.level())).rank(data.matrix())))
                        .isEqualTo(whole(rankings));
            }
        }
    }

    @Test
    void crowdedFiltersNeverCountTooLow() {
        RandomRows data = RandomRows.of(new Random(1), 600, 120, 3, 2, 0.2);
        Wisard exact = Wisard.builder()
                .width(120)
                .tupleSize(12)
                .decision(Decision.fixed(4))
                .build();
        BloomWisard bloom = BloomWisard.of(exact, new Bloom(32, 2));
        exact.train(data.matrix(), data.labels);
        bloom.train(data.matrix(), data.labels);
        double surplus = 0;
        for (byte[] row : data.rows) {
            for (String label : exact.labels()) {
                double extra = bloom.rank(row).score(label) - exact.rank(row).score(label);
                assertThat(extra).isNotNegative();
                surplus += extra;
            }
        }
        assertThat(surplus).isPositive();
    }

    @Test
    void theBestLevelIsTheLowestOfThoseThatScoreHighest() {
        RandomRows data = RandomRows.of(new Random(4096), 700, 96, 30, 2, 0.55);
        RandomRows held = data.slice(500, 700);
        BloomWisard bloom =
                BloomWisard.of(Wisard.builder().width(96).tupleSize(3).build(), new Bloom(16, 2));
        bloom.train(data.slice(0, 500).matrix(), data.slice(0, 500).labels);
        double[] accuracy = IntStream.range(0, 24)
                .mapToDouble(level -> bloom.freeze(level).score(held.matrix(), held.labels))
                .toArray();
        int expected = IntStream.range(0, 24)
                .reduce((a, b) -> accuracy[b] > accuracy[a] ? b : a)
                .orElseThrow();
        assertThat(bloom.bestLevel(held.matrix(), held.labels))
                .isEqualTo(expected)
                .isPositive();
    }

    @Test
    void threadsAndBatchesDoNotChangeTheFile() {
        RandomRows data = RandomRows.of(new Random(2), 9000, 90, 6, 2, 0.3);
        BloomWisard one = BloomWisard.of(
                Wisard.builder().width(90).tupleSize(9).threads(1).build(), new Bloom(64, 3));
        BloomWisard two = one.emptyCopy();
        two.threads(2);
        one.train(data.slice(0, 77).matrix(), data.slice(0, 77).labels);
        one.train(data.slice(77, 9000).matrix(), data.slice(77, 9000).labels);
        two.train(data.matrix(), data.labels);
        assertThat(ModelFile.toBytes(two)).isEqualTo(ModelFile.toBytes(one));
        assertThat(two.classify(data.matrix())).isEqualTo(one.classify(data.matrix()));
    }

    @Test
    void tooManyEntriesAreRefusedAndChangeNothing() {
        RandomRows data = RandomRows.of(new Random(2), 50, 90, 6, 2, 0.3);
        BloomWisard bloom = BloomWisard.of(Wisard.builder().width(90).rams(100).build(), new Bloom(1 << 24, 2));
        assertThatThrownBy(() -> bloom.train(data.matrix(), data.labels)).hasMessageContaining("fewer RAMs or entries");
        assertThat(bloom.labels()).isEmpty();
    }
}
