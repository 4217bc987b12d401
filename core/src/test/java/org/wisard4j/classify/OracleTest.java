package org.wisard4j.classify;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.wisard4j.WisardException;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.internal.format.ModelFile;
import org.wisard4j.model.Ranking;
import org.wisard4j.testing.RandomRows;

/** The tuned path against the textbook, and the laws of exactness, on seeded random models of odd sizes. */
class OracleTest {
    private static final int[] TUPLE_SIZES = {1, 2, 3, 7, 8, 9, 13, 16, 17, 28, 32, 33, 47, 63, 64, 65, 129, 1024};
    private static final int[] CLASS_COUNTS = {1, 2, 3, 9, 16, 17, 31, 32, 33, 70, 301, 2000};

    static IntStream seeds() {
        return IntStream.range(0, 72);
    }

    private static final class Case {
        final Random random;
        final RandomRows train;
        final RandomRows test;
        final WisardBuilder builder;

        Case(int seed) {
            random = new Random(seed * 7919L);
            int classes = CLASS_COUNTS[seed % CLASS_COUNTS.length];
            int tupleSize = TUPLE_SIZES[random.nextInt(TUPLE_SIZES.length)];
            int base = random.nextInt(4) > 0 ? 2 : new int[] {3, 4, 11, 256}[random.nextInt(4)];
            int rows = classes <= 3 && tupleSize < 20 ? 9000 : classes * 2 + random.nextInt(400) + 30;
            RandomRows all = RandomRows.of(
                    random,
                    rows + 27,
                    1 + random.nextInt(150),
                    classes,
                    base,
                    random.nextDouble() * 2 / (tupleSize + 3));
            train = all.slice(0, rows);
            test = all.slice(rows, rows + 27);
            builder = Wisard.builder()
                    .tupleSize(tupleSize)
                    .rams(
                            classes < 20 && tupleSize < 20 && rows < 9000
                                    ? 1 + random.nextInt(600)
                                    : 1 + random.nextInt(9))
                    .base(base)
                    .ignoreZero(random.nextInt(4) == 0)
                    .mappingPerClass(classes < 100 && random.nextInt(4) == 0)
                    .threads(1 + random.nextInt(3))
                    .seed(seed);
        }

        Wisard trainedOn(RandomRows rows) {
            Wisard model = builder.build();
            model.train(rows.matrix(), rows.labels);
            return model;
        }

        Textbook textbook(Wisard model) {
            Textbook textbook = new Textbook(label -> model.discriminator(label).mapping());
            textbook.ignoreZero = model.ignoreZero();
            textbook.balanced = model.balanced();
            for (int row = 0; row < train.rows.length; row++) {
                textbook.train(train.rows[row], train.labels.get(row));
            }
            return textbook;
        }
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void everyWayToDecideAgreesWithTheTextbook(int seed) {
        Case given = new Case(seed);
        Wisard model = given.trainedOn(given.train);
        Textbook textbook = given.textbook(model);
        Map<String, double[]> weights = new HashMap<>();
        for (String label : model.labels().subList(0, (model.labels().size() + 1) / 2)) {
            int rams = model.discriminator(label).mapping().rams();
            weights.put(
                    label,
                    given.random.ints(rams, 0, 9).mapToDouble(n -> n / 4.0).toArray());
        }
        for (Decision decision : List.of(
                Decision.bleaching(),
                Decision.bleaching(3),
                Decision.none(),
                Decision.fixed(2),
                Decision.best(),
                Decision.share(),
                Decision.weighted(weights))) {
            model.decision(decision);
            textbook.weights = decision.rule() == Decision.Rule.WEIGHTED ? weights : Map.of();
            List<Ranking> rankings = model.rank(given.test.matrix());
            List<String> answers = model.classify(given.test.matrix());
            for (int row = 0; row < answers.size(); row += model.labels().size() > 100 ? 5 : 2) {
                Textbook.Verdict verdict = textbook.decide(given.test.rows[row], decision);
                assertThat(rankings.get(row).scores())
                        .as("%s, row %d", decision, row)
                        .containsExactly(verdict.scores().values().stream()
                                .mapToDouble(d -> d)
                                .toArray());
                assertThat(answers.get(row))
                        .isIn(verdict.winners())
                        .isEqualTo(rankings.get(row).label())
                        .isEqualTo(model.classify(given.test.rows[row]));
            }
        }
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void balancedScoresAgreeWithTheTextbook(int seed) {
        Case given = new Case(seed);
        given.builder.balanced(true).decision(Decision.fixed(seed % 2));
        Wisard model = given.trainedOn(given.train);
        Map<String, Double> expected = given.textbook(model)
                .decide(given.test.rows[0], model.decision())
                .scores();
        Ranking ranking = model.rank(given.test.rows[0]);
        expected.forEach((label, score) -> assertThat(ranking.score(label)).isCloseTo(score, within(1e-9)));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void theFileDependsOnlyOnWhichRowsAreIn(int seed) {
        Case given = new Case(seed);
        int count = given.train.rows.length;
        int cut = 1 + given.random.nextInt(count - 1);
        RandomRows first = given.train.slice(0, cut);
        RandomRows rest = given.train.slice(cut, count);
        byte[] whole = ModelFile.toBytes(given.trainedOn(given.train));

        Wisard backwards = given.builder.threads(1).build();
        for (int row = count - 1; row >= 0; row--) {
            backwards.train(given.train.rows[row], given.train.labels.get(row));
        }
        assertThat(ModelFile.toBytes(backwards)).isEqualTo(whole);

        Wisard merged = given.trainedOn(rest);
        merged.merge(given.trainedOn(first));
        assertThat(ModelFile.toBytes(merged)).isEqualTo(whole);

        Wisard loaded = ModelFile.fromBytes(whole, 2, in -> {
            in.expectKind(Wisard.KIND);
            return Wisard.read(in);
        });
        assertThat(loaded.classify(given.test.matrix())).isEqualTo(backwards.classify(given.test.matrix()));
        loaded.untrain(rest.matrix(), rest.labels);
        assertThat(ModelFile.toBytes(loaded)).isEqualTo(ModelFile.toBytes(given.trainedOn(first)));
        loaded.train(rest.matrix(), rest.labels);
        assertThat(ModelFile.toBytes(loaded)).isEqualTo(whole);

        List<String> twice = new ArrayList<>(given.train.labels);
        twice.addAll(first.labels);
        assertThatThrownBy(() -> loaded.untrain(BitMatrix.concat(List.of(given.train.matrix(), first.matrix())), twice))
                .isInstanceOf(WisardException.class);
        assertThat(ModelFile.toBytes(loaded)).isEqualTo(whole);

        for (int row = 0; row < cut; row++) {
            backwards.untrain(first.rows[row], first.labels.get(row));
        }
        assertThat(ModelFile.toBytes(backwards)).isEqualTo(ModelFile.toBytes(given.trainedOn(rest)));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void leaveOneOutIsUntrainingEachRow(int seed) {
        Case given = new Case(seed);
        given.builder.balanced(seed % 5 == 0).decision(seed % 7 < 3 ? Decision.share() : Decision.bleaching());
        Wisard model = given.trainedOn(given.train);
        List<Ranking> leftOut = model.leaveOneOut(given.train.matrix(), given.train.labels);
        assertThat(model.classifyLeftOut(given.train.matrix(), given.train.labels))
                .isEqualTo(leftOut.stream().map(Ranking::label).toList());
        for (int row = 0; row < 12; row++) {
            model.untrain(given.train.rows[row], given.train.labels.get(row));
            Ranking expected = model.rank(given.train.rows[row]);
            model.train(given.train.rows[row], given.train.labels.get(row));
            assertThat(leftOut.get(row).label()).isEqualTo(expected.label());
            assertThat(leftOut.get(row).confidence()).isEqualTo(expected.confidence());
        }
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aMentalImageCountsEachPositionThatIsReadOnce(int seed) {
        Case given = new Case(seed);
        Wisard model = given.trainedOn(given.train);
        String label = given.train.labels.get(0);
        DiscriminatorView discriminator = model.discriminator(label);
        int[] expected = new int[model.width()];
        IntStream.range(0, discriminator.mapping().rams())
                .flatMap(ram -> IntStream.of(discriminator.mapping().tuple(ram)))
                .distinct()
                .forEach(position -> expected[position] = (int) IntStream.range(0, given.train.rows.length)
                        .filter(row ->
                                given.train.labels.get(row).equals(label) && given.train.rows[row][position] != 0)
                        .count());
        assertThat(discriminator.mentalImage()).isEqualTo(expected);
        assertThat(model.mentalImages().get(model.labels().indexOf(label)).counts())
                .isEqualTo(expected);
    }
}
