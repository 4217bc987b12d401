package org.wisard4j.train;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.wisard4j.WisardException;
import org.wisard4j.evaluate.RegressionMetrics;
import org.wisard4j.model.Task;
import org.wisard4j.pipeline.Pipeline;
import org.wisard4j.table.ColumnType;
import org.wisard4j.table.Field;
import org.wisard4j.table.NumberColumn;
import org.wisard4j.table.SeriesColumn;
import org.wisard4j.table.Shape;
import org.wisard4j.table.Table;
import org.wisard4j.train.TrainOptions.ModelKind;

class RegressionSearchTest {
    /** Eight columns, of which a sum reads one and a product two. */
    private static Table rows(int count, long seed) {
        return rows(count, seed, x -> 2 * x[0] + 8 * (x[1] - 0.5) * (x[2] - 0.5));
    }

    private static Table rows(int count, long seed, ToDoubleFunction<double[]> target) {
        Random random = new Random(seed);
        double[][] rows = new double[count][];
        for (int row = 0; row < count; row++) {
            rows[row] = random.doubles(9).toArray();
            rows[row][8] = target.applyAsDouble(rows[row]);
        }
        return Table.of(rows);
    }

    private static TrainOptions regress() {
        return new TrainOptions().task(Task.REGRESS);
    }

    private static double r2(Pipeline pipeline, Table test) throws IOException {
        RegressionMetrics metrics = new RegressionMetrics();
        metrics.add(((NumberColumn) test.column(test.schema().size() - 1)).values(), pipeline.predict(test));
        return metrics.r2();
    }

    @ParameterizedTest
    @ValueSource(ints = {400, 2500})
    void findsTheColumnsThatMatterWithAnyThreads(int count) throws IOException {
        Training training = Trainer.train(rows(count, 1), regress().rams(60).threads(1));
        double r2 = r2(training.pipeline(), rows(1000, 2));
        assertThat(r2).isGreaterThan(0.9);
        assertThat(training.estimates().get(0).value()).isCloseTo(r2, within(0.05));
        assertThat(Trainer.train(rows(count, 1), regress().rams(60).threads(3))
                        .pipeline()
                        .toBytes())
                .isEqualTo(training.pipeline().toBytes());
    }

    @Test
    void theEstimateFindsNothingInNoise() throws IOException {
        assertThat(Trainer.train(rows(300, 1, x -> x[8]), regress())
                        .estimates()
                        .get(0)
                        .value())
                .isBetween(-0.3, 0.03);
    }

    @Test
    void theDefaultModelUntrains() throws IOException {
        Pipeline pipeline = Trainer.train(rows(100, 1), regress()).pipeline();
        double[] before = pipeline.predict(rows(50, 2));
        pipeline.train(rows(70, 3));
        assertThat(pipeline.predict(rows(50, 2))).isNotEqualTo(before);
        pipeline.untrain(rows(70, 3));
        assertThat(pipeline.predict(rows(50, 2))).containsExactly(before, within(1e-9));
    }

    @Test
    void givenSettingsAreKept() throws IOException {
        assertThat(Trainer.train(rows(60, 1), regress().rams(301).tupleSize(7))
                        .pipeline()
                        .describe())
                .containsEntry("rams", 301)
                .containsEntry("tupleSize", 7)
                .containsEntry("mean", "weighted");
        TrainOptions pool = new TrainOptions()
                .model(ModelKind.CLUSREGRESSION)
                .limit(2)
                .mean("median")
                .steps(1)
                .minZero(2)
                .rams(20);
        Pipeline pipeline = Trainer.train(rows(400, 1), pool).pipeline();
        assertThat(pipeline.describe())
                .containsEntry("model", "clusregression")
                .containsEntry("limit", 2)
                .containsEntry("mean", "median")
                .containsEntry("steps", 1)
                .containsEntry("minZero", 2);
        assertThat(r2(pipeline, rows(300, 2))).isGreaterThan(0.2);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 4, 30})
    void aConstantTargetIsPredictedFromAnyNumberOfRows(int count) throws IOException {
        for (TrainOptions options :
                List.of(regress(), regress().mean("geometric"), regress().limit(2))) {
            assertThat(Trainer.train(rows(count, 1, x -> 2.5), options)
                            .pipeline()
                            .predict(rows(2, 2)))
                    .containsExactly(new double[] {2.5, 2.5}, within(1e-9));
        }
    }

    @Test
    void badTargetsAndOptionsAreRefused() {
        Table table = Table.builder()
                .numbers("x", 1, 2, 3)
                .numbers("y", 1, -2, Double.POSITIVE_INFINITY)
                .build();
        assertThatThrownBy(() -> Trainer.train(table, regress()))
                .isInstanceOf(WisardException.class)
                .hasMessageContainingAll("row 3", "'y'", "limit");
        assertThatThrownBy(() -> Trainer.train(table, regress().mean("harmonic")))
                .hasMessageContainingAll("row 2", "harmonic");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Trainer.train(table, regress().balanced(true)));
        assertThatIllegalArgumentException()
                .isThrownBy(
                        () -> Trainer.train(table, regress().mean("weighted").steps(1)));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new TrainOptions().task(Task.CLASSIFY).steps(1));
    }

    /** Waves whose target is their level, which only some canvases keep. */
    private static Table waves(long seed) {
        Random random = new Random(seed);
        double[] levels = random.doubles(80, 0, 10).toArray();
        List<double[][]> sequences = new ArrayList<>();
        Arrays.stream(levels)
                .forEach(level -> sequences.add(new double[][] {
                    IntStream.range(0, 10 + random.nextInt(10))
                            .mapToDouble(step -> level + Math.sin(step) + random.nextDouble())
                            .toArray()
                }));
        return Table.builder()
                .add(new Field("wave", ColumnType.SERIES, new Shape(0, 0, 1)), new SeriesColumn(sequences))
                .numbers("level", levels)
                .build();
    }

    @Test
    void canvasesAreChosenForASeries() throws IOException {
        Pipeline pipeline = Trainer.train(waves(1), regress()).pipeline();
        assertThat(pipeline.encoder().toString()).contains("global");
        assertThat(r2(Pipeline.fromBytes(pipeline.toBytes()), waves(2))).isGreaterThan(0.9);
    }
}
