package org.wisard4j.classify;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.wisard4j.WisardException;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.internal.format.ModelFile;
import org.wisard4j.mapping.Mapping;
import org.wisard4j.mapping.Wiring;
import org.wisard4j.model.Growth;
import org.wisard4j.model.Similarity;
import org.wisard4j.testing.RandomRows;

class ClusWisardTest {
    private static final Mapping PAIRS = Wiring.ordered().tupleSize(2).draw(8, 1);
    private static final Growth LOOSE = new Growth(0.5, 1000, 5, Similarity.PUBLISHED);

    private static BitMatrix rows(String... bits) {
        byte[][] rows = new byte[bits.length][bits[0].length()];
        for (int row = 0; row < bits.length; row++) {
            for (int i = 0; i < rows[row].length; i++) {
                rows[row][i] = (byte) (bits[row].charAt(i) - '0');
            }
        }
        return BitMatrix.of(rows);
    }

    private static ClusWisard supervised(Growth growth) {
        return ClusWisard.supervised(Wisard.builder().mapping(PAIRS).build(), growth);
    }

    private static ClusWisard unsupervised(Growth growth) {
        return ClusWisard.unsupervised(Wisard.builder().mapping(PAIRS).build(), growth);
    }

    private static List<Integer> sizes(ClusWisard model) {
        return model.discriminators().stream().map(DiscriminatorView::rows).toList();
    }

    private static ClusWisard reloaded(ClusWisard model) {
        return ModelFile.fromBytes(ModelFile.toBytes(model), 1, in -> {
            in.expectKind(ClusWisard.KIND);
            return ClusWisard.read(in);
        });
    }

    /** The rule as it is published, on lone discriminators. */
    private static void learnPlainly(List<Discriminator> pool, byte[] row, Growth growth, Mapping mapping, int base) {
        List<Discriminator> takers = new ArrayList<>();
        Discriminator nearest = null;
        double best = -1;
        for (Discriminator one : pool) {
            int[] votes = one.votes(row);
            int most = Arrays.stream(votes).max().orElseThrow();
            double similarity = growth.similarity() == Similarity.PUBLISHED
                    ? (double) one.score(row) / votes.length
                    : most == 0 ? 0 : Arrays.stream(votes).sum() / ((double) most * votes.length);
            if (similarity >= Math.min(1, growth.minScore() + (double) one.rows() / growth.threshold())) {
                takers.add(one);
            }
            if (similarity >= best) {
                best = similarity;
                nearest = one;
            }
        }
        if (takers.isEmpty() && pool.size() < growth.limit()) {
            nearest = new Discriminator(mapping, base, false);
            pool.add(nearest);
        }
        (takers.isEmpty() ? List.of(nearest) : takers).forEach(one -> one.train(row));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12})
    void growsAsThePlainRuleDoes(int seed) {
        Random random = new Random(seed);
        int base = seed % 5 == 0 ? 3 : 2;
        int tuple = new int[] {3, 9, 40, 70}[seed % 4];
        Mapping mapping = Wiring.random().tupleSize(tuple).rams(seed * 20).draw(75, seed);
        Growth growth = new Growth(
                random.nextDouble() / 2,
                5 + random.nextInt(99),
                1 + seed,
                List.of(Similarity.values()).get(seed / 3 % 2));
        byte[][] rows = new byte[300][75];
        List<String> labels = new ArrayList<>();
        Map<String, List<Discriminator>> plain = new TreeMap<>();
        for (byte[] row : rows) {
            Random prototype = new Random(random.nextInt(6));
            for (int i = 0; i < row.length; i++) {
                int usual = prototype.nextInt(base);
                row[i] = (byte) (random.nextInt(2 * tuple) == 0 ? random.nextInt(base) : usual);
            }
            labels.add("c" + random.nextInt(4));
            List<Discriminator> pool = plain.computeIfAbsent(labels.get(labels.size() - 1), label -> new ArrayList<>());
            learnPlainly(pool, row, growth, mapping, base);
        }
        ClusWisard model = ClusWisard.supervised(
                Wisard.builder().mapping(mapping).base(base).build(), growth);
        // A large batch into an empty model, a small one, and a large one on top: each goes its own way.
        for (int[] part : new int[][] {{0, 140}, {140, 160}, {160, 300}}) {
            model.train(BitMatrix.of(rows, base).slice(part[0], part[1]), labels.subList(part[0], part[1]));
        }

        ClusWisard expected = model.emptyCopy();
        plain.forEach((label, pool) -> pool.forEach(one -> expected.add(label, one)));
        assertThat(ModelFile.toBytes(model)).isEqualTo(ModelFile.toBytes(expected));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4})
    void withAMappingForEachDiscriminatorABatchIsItsRowsOneByOne(int seed) {
        RandomRows all = RandomRows.of(new Random(seed), 500, 60, seed, 2, 0.15);
        ClusWisard batches = ClusWisard.supervised(
                Wisard.builder().tupleSize(5 * seed).mappingPerClass(true).build(),
                new Growth(0.3, 40, 4, List.of(Similarity.values()).get(seed % 2)));
        ClusWisard single = batches.emptyCopy();
        for (RandomRows part : List.of(all.slice(0, 200), all.slice(200, 500))) {
            batches.train(part.matrix(), part.labels);
        }
        for (int row = 0; row < all.rows.length; row++) {
            single.train(all.rows[row], all.labels.get(row));
        }
        assertThat(batches.discriminators()).hasSizeGreaterThan(seed);
        assertThat(ModelFile.toBytes(batches)).isEqualTo(ModelFile.toBytes(single));
    }

    @Test
    void everyDiscriminatorThatIsSimilarEnoughLearnsTheRow() {
        ClusWisard model = unsupervised(LOOSE.withMinScore(0.4));
        model.train(rows("00000000", "11111111", "00001111"));
        assertThat(sizes(model)).containsExactly(2, 2);
    }

    @Test
    void atTheLimitTheLastOfTheMostSimilarLearns() {
        ClusWisard model = unsupervised(LOOSE.withMinScore(1).withLimit(2));
        model.train(rows("00000000", "11111111", "00001111"));
        assertThat(sizes(model)).containsExactly(1, 2);
    }

    @Test
    void aPerfectModelScoresOne() {
        ClusWisard model = supervised(LOOSE);
        BitMatrix rows = rows("00000000", "11111111", "01010101");
        model.train(rows, List.of("a", "a", "b"));
        assertThat(model.score(rows, List.of("a", "a", "b"))).isEqualTo(1);
    }

    @Test
    void semiSupervisedTrainingLearnsTheUnlabelledRowsThemselvesAfterTheOthers() {
        ClusWisard model = supervised(LOOSE);
        model.train(rows("11111101", "00000000", "11111111"), List.of("", "low", "high"));
        assertThat(model.labels()).containsExactly("high", "low");
        assertThat(model.discriminators("high").get(0).mentalImage()).containsExactly(2, 2, 2, 2, 2, 2, 1, 2);
        assertThat(model.discriminators("low").get(0).rows()).isEqualTo(1);

        model.untrain(rows("11111101"));
        assertThat(sizes(model)).containsExactly(1, 1);
    }

    @Test
    void rowsWithoutAnyLabelAreRefused() {
        assertThatThrownBy(() -> supervised(LOOSE).train(rows("00000000"))).hasMessageContaining("no row has a label");
    }

    @Test
    void aSecondUnsupervisedCallGoesOnLearning() {
        ClusWisard model = unsupervised(LOOSE);
        model.train(rows("00000000"));
        model.train(rows("11111111"));
        assertThat(model.classify(rows("00000001", "11111110"))).containsExactly("0", "1");
    }

    @Test
    void aLabelIsAnsweredWholeForABatchAndForOneRow() {
        ClusWisard model = supervised(LOOSE);
        BitMatrix rows = rows("00000000", "11111111");
        model.train(rows, List.of("std::vector", "cold"));
        assertThat(model.classify(rows)).containsExactly("std::vector", "cold");
        assertThat(model.classify(rows.row(1))).isEqualTo("cold");
    }

    @Test
    void tellsTheWinningDiscriminatorAndEveryScore() {
        ClusWisard model = supervised(LOOSE);
        model.train(rows("01010101", "00000000", "11111111"), List.of("a", "b", "b"));
        List<Match> matches = model.match(rows("11111100", "10101010"));
        assertThat(matches.get(0).label()).isEqualTo("b");
        assertThat(matches.get(0).index()).isEqualTo(1);
        assertThat(matches.get(0).scores()).containsExactly(0, 1, 3);
        assertThat(matches.get(1).index()).isEqualTo(-1);
        assertThat(model.similarities(rows("11111100"))[0]).containsExactly(0, 0.25, 0.75);
    }

    @Test
    void aTieWithinALabelIsDecidedAlikeAfterLoading() {
        ClusWisard model = supervised(LOOSE.withMinScore(1));
        model.train(rows("01010101", "00000000", "10101010", "11111111"), List.of("z", "a", "z", "a"));
        model.untrain(rows("01010101", "10101010"), List.of("z", "z"));
        model.train(rows("01010101"), List.of("a"));
        BitMatrix ties = rows("00001111", "11110101", "01010000");
        assertThat(reloaded(model).match(ties).toString())
                .isEqualTo(model.match(ties).toString());
    }

    @Test
    void untrainKeepsClusterNumbersAndReusesAnEmptiedOne() {
        ClusWisard model = unsupervised(LOOSE.withLimit(2));
        model.train(rows("00000000", "11111111"));
        model.untrain(rows("00000000"));
        assertThat(reloaded(model).classify(rows("11111111"))).containsExactly("1");
        model.train(rows("01010101"));
        assertThat(model.classify(rows("01010101", "11111111"))).containsExactly("0", "1");
    }

    @Test
    void untrainIsRefusedWholeAndAClassWithNoRowsDisappears() {
        ClusWisard model = supervised(LOOSE);
        model.train(rows("00000000", "11111111", "01010101"), List.of("a", "a", "b"));
        byte[] before = ModelFile.toBytes(model);
        assertThatThrownBy(() -> model.untrain(rows("01010101", "00001111"), List.of("b", "a")))
                .hasMessageContaining("row 2");
        assertThat(ModelFile.toBytes(model)).isEqualTo(before);
        model.untrain(rows("01010101"), List.of("b"));
        assertThat(model.labels()).containsExactly("a");
    }

    @Test
    void parametersChangeAfterTraining() {
        ClusWisard model = unsupervised(LOOSE.withLimit(1));
        model.train(rows("00000000", "11111111"));
        model.growth(model.growth().withLimit(2));
        ClusWisard loaded = reloaded(model);
        loaded.train(rows("01010101"));
        assertThat(sizes(loaded)).containsExactly(2, 1);
    }

    @Test
    void eachDiscriminatorCanHaveItsOwnMapping() {
        ClusWisard model = ClusWisard.supervised(
                Wisard.builder().tupleSize(2).mappingPerClass(true).build(), LOOSE);
        model.train(rows("00000000", "11111111"), Collections.nCopies(2, "a"));
        assertThat(reloaded(model).discriminators().stream().map(DiscriminatorView::mapping))
                .hasSize(2)
                .doesNotHaveDuplicates();
    }

    @Test
    void refusesToMerge() {
        assertThatThrownBy(() -> supervised(LOOSE).merge(supervised(LOOSE)))
                .isInstanceOf(WisardException.class)
                .hasMessageContaining("order");
    }

    @Test
    void theSynthesizerDrawsNewRowsWithTheImagesShares() {
        BitMatrix drawn = new Synthesizer(new int[] {8, 0, 2, 4}, 7).next(4000);
        double[] shares = IntStream.range(0, 4)
                .mapToDouble(position -> IntStream.range(0, 4000)
                        .map(row -> drawn.digit(row, position))
                        .average()
                        .orElseThrow())
                .toArray();
        assertThat(shares).containsExactly(new double[] {1, 0, 0.25, 0.5}, org.assertj.core.data.Offset.offset(0.03));
        assertThat(new Synthesizer(new int[] {8, 0, 2, 4}, 7).next(4000)).isEqualTo(drawn);
    }
}
