package org.wisard4j.regress;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.internal.format.ModelFile;
import org.wisard4j.mapping.Mapping;
import org.wisard4j.mapping.Wiring;
import org.wisard4j.model.Growth;
import org.wisard4j.model.Similarity;
import org.wisard4j.pipeline.Pipeline;
import org.wisard4j.testing.RandomRows;

/** Both models against {@link Textbook}, on random rows and settings. */
class RegressionOracleTest {
    /** Later seeds take the weighted mean, which a pool cannot. */
    private static final int POOL_SEEDS = 30;

    private static final List<Mean> MEANS = Arrays.stream(
                    "simple power:1 power:2 power:2.5 median harmonic harmonic-power:3 geometric exponential logistic:0.5:-1:0.25"
                            .split(" "))
            .map(Mean::parse)
            .toList();

    static IntStream seeds() {
        return IntStream.range(0, POOL_SEEDS + 8);
    }

    static IntStream poolSeeds() {
        return IntStream.range(0, POOL_SEEDS);
    }

    private static final class Case {
        final Random random;
        final Mean mean;
        final Mapping mapping;
        final RandomRows all;
        final RandomRows train;
        final double[] targets;
        final int minZero;
        final int minOne;

        Case(int seed) {
            random = new Random(seed * 7919L);
            int size = new int[] {3, 8, 14, 33, 64, 70}[random.nextInt(6)];
            int base = size < 20 && random.nextInt(3) == 0 ? 3 : 2;
            int count = new int[] {20, 90, 330}[random.nextInt(3)];
            mapping =
                    Wiring.random().tupleSize(size).rams(2 + random.nextInt(6)).draw(75, seed);
            mean = seed < POOL_SEEDS
                    ? MEANS.get(seed % MEANS.size())
                    : Mean.weighted(random.doubles(mapping.rams() - 1, -2, 2).toArray(), new double[] {0.7});
            all = RandomRows.of(random, count + 30, 75, 6, base, 0.5 / size);
            train = all.slice(0, count);
            targets = random.doubles(count, mean.takesNegatives() && seed % 4 > 0 ? -4 : 0, 9)
                    .map(value -> Math.abs(value) < 1 ? 0 : value)
                    .toArray();
            minZero = size > 64 || random.nextBoolean() ? 0 : size / 2;
            minOne = size > 64 ? random.nextInt(2) : random.nextInt(size / 3 + 1);
        }

        <B extends RegressionSettings<B>> B set(B builder) {
            return builder.mapping(mapping)
                    .base(all.base)
                    .mean(mean)
                    .minZero(minZero)
                    .minOne(minOne);
        }

        Textbook textbook(int from, int to, int without) {
            Textbook book = new Textbook(mapping, minZero, minOne);
            IntStream.range(from, to)
                    .filter(row -> row != without)
                    .forEach(row -> book.learn(train.rows[row], targets[row]));
            return book;
        }

        double predict(Textbook book, byte[] row) {
            return book.predict(row, mean, book.targetSum / book.rows);
        }

        void agree(CellRegressor model, Textbook book) {
            agree(
                    model,
                    Arrays.stream(all.rows)
                            .mapToDouble(row -> predict(book, row))
                            .toArray());
            assertThat(model.coverage(all.matrix()))
                    .containsExactly(
                            Arrays.stream(all.rows).mapToDouble(book::coverage).toArray());
        }

        void agree(CellRegressor model, double[] expected) {
            double[] batch = model.predict(all.matrix());
            assertThat(batch).containsExactly(expected, within(1e-9));
            assertThat(Arrays.stream(all.rows).mapToDouble(model::predict).toArray())
                    .containsExactly(batch);
            byte[] saved = ModelFile.toBytes(model);
            Pipeline loaded = Pipeline.fromBytes(saved);
            assertThat(loaded.regressor().predict(all.matrix())).containsExactly(batch);
            assertThat(ModelFile.toBytes(loaded.model())).isEqualTo(saved);
        }

        void sameRowByRow(CellRegressor model) {
            CellRegressor other = (CellRegressor) model.emptyCopy();
            IntStream.range(0, targets.length).forEach(row -> other.train(train.rows[row], targets[row]));
            assertThat(ModelFile.toBytes(other)).isEqualTo(ModelFile.toBytes(model));
        }
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void trainUntrainMergeAndLeaveOneOut(int seed) {
        Case data = new Case(seed);
        int count = data.targets.length;
        RegressionWisard model = data.set(RegressionWisard.builder()).build();
        model.train(data.train.matrix(), data.targets);
        data.agree(model, data.textbook(0, count, -1));
        data.sameRowByRow(model);

        double[] leftOut = model.leaveOneOut(data.train.matrix(), data.targets);
        for (int row = 0; row < count; row += count / 5) {
            assertThat(leftOut[row])
                    .isCloseTo(data.predict(data.textbook(0, count, row), data.train.rows[row]), within(1e-9));
        }

        int half = count / 2;
        model.untrain(data.train.rows[0], data.targets[0]);
        model.untrain(data.train.slice(1, half).matrix(), Arrays.copyOfRange(data.targets, 1, half));
        data.agree(model, data.textbook(half, count, -1));

        RegressionWisard shard = model.emptyCopy();
        shard.train(data.train.slice(0, half).matrix(), Arrays.copyOf(data.targets, half));
        model.merge(shard);
        data.agree(model, data.textbook(0, count, -1));
    }

    @ParameterizedTest
    @MethodSource("poolSeeds")
    void poolsGrowPredictAndTakeSteps(int seed) {
        Case data = new Case(seed);
        Growth growth = new Growth(
                data.random.nextDouble(),
                1 + data.random.nextInt(200),
                1 + seed % 13,
                List.of(Similarity.values()).get(seed / 7 % 2));
        int steps = data.mean.takesNegatives() ? seed / 10 : 0;
        ClusRegressionWisard model = data.set(ClusRegressionWisard.builder())
                .growth(growth)
                .wiring(Wiring.random().tupleSize(data.mapping.tupleSize()))
                .mappingPerDiscriminator(seed % 3 == 0)
                .steps(steps)
                .build();
        model.train(data.train.matrix(), data.targets);

        List<Textbook> pool = new ArrayList<>();
        for (int row = 0; row < data.targets.length; row++) {
            int[] learners = new int[pool.size() + 1];
            int found = growth.learners(
                    similarities(pool, data.train.rows[row], growth),
                    pool.stream().mapToInt(book -> book.rows).toArray(),
                    pool.size(),
                    learners);
            if (learners[0] == pool.size()) {
                pool.add(new Textbook(model.discriminators().get(pool.size()).mapping(), data.minZero, data.minOne));
            }
            for (int i = 0; i < found; i++) {
                pool.get(learners[i]).learn(data.train.rows[row], data.targets[row]);
            }
        }
        double fallback = Arrays.stream(data.targets).average().orElseThrow();
        for (int step = 0; step < steps; step++) {
            for (Textbook book : pool) {
                List<byte[]> own = new ArrayList<>();
                List<Double> errors = new ArrayList<>();
                for (int row = 0; row < data.targets.length; row++) {
                    byte[] bits = data.train.rows[row];
                    if (nearest(pool, bits, growth) == book) {
                        own.add(bits);
                        errors.add(data.targets[row] - book.predict(bits, data.mean, fallback));
                    }
                }
                book.correct(own, errors);
            }
        }
        assertThat(model.discriminators().stream().map(RegressionDiscriminator::rows))
                .isEqualTo(pool.stream().map(book -> book.rows).toList());
        data.agree(
                model,
                Arrays.stream(data.all.rows)
                        .mapToDouble(row -> nearest(pool, row, growth).predict(row, data.mean, fallback))
                        .toArray());
        if (steps == 0) {
            data.sameRowByRow(model);
        }
    }

    private static double[] similarities(List<Textbook> pool, byte[] row, Growth growth) {
        return pool.stream()
                .mapToDouble(book -> {
                    var counts = book.answers(row).stream()
                            .mapToInt(cell -> (int) cell[0])
                            .summaryStatistics();
                    return growth.similarity()
                            .of((int) counts.getCount(), counts.getSum(), Math.max(0, counts.getMax()), book.rams());
                })
                .toArray();
    }

    private static Textbook nearest(List<Textbook> pool, byte[] row, Growth growth) {
        List<Double> all =
                Arrays.stream(similarities(pool, row, growth)).boxed().toList();
        return pool.get(all.indexOf(all.stream().max(Double::compare).orElseThrow()));
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 3})
    void threadsAndLongBatchesChangeNothing(int seed) {
        Random random = new Random(seed);
        BitMatrix rows =
                RandomRows.of(random, 19_001, 60, 9, 2, seed == 0 ? 0.01 : 0.1).matrix();
        double[] targets = random.doubles(rows.rows()).toArray();
        List<double[]> answers = new ArrayList<>();
        Mean mean = seed % 2 == 0 ? Mean.simple() : Mean.median();
        CellRegressor like = seed < 3
                ? RegressionWisard.builder().mean(mean).build()
                : ClusRegressionWisard.builder().mean(mean).build();
        for (int threads : new int[] {1, 3}) {
            CellRegressor model = (CellRegressor) like.emptyCopy();
            model.threads(threads);
            model.train(rows, targets);
            answers.add(model.predict(rows));
        }
        assertThat(answers.get(1)).isEqualTo(answers.get(0));
        CellRegressor single = (CellRegressor) like.emptyCopy();
        IntStream.range(0, targets.length).forEach(row -> single.train(rows.row(row), targets[row]));
        answers.set(
                1,
                IntStream.range(0, targets.length)
                        .mapToDouble(row -> single.predict(rows.row(row)))
                        .toArray());
        assertThat(answers.get(1)).isEqualTo(answers.get(0));
    }
}
