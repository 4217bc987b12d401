package org.wisard4j.train;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.wisard4j.explain.Explanation;
import org.wisard4j.explain.Explanations;
import org.wisard4j.model.Detector;
import org.wisard4j.pipeline.Pipeline;
import org.wisard4j.table.ImageColumn;
import org.wisard4j.table.Layout;
import org.wisard4j.table.Shape;
import org.wisard4j.table.Table;

class DetectorTest {
    private static final int COLUMNS = 8;

    /** The second column follows the first, and the rest are noise. */
    private static double[][] normal(int rows, long seed) {
        Random random = new Random(seed);
        double[][] values = new double[rows][COLUMNS];
        for (double[] row : values) {
            Arrays.setAll(row, column -> random.nextGaussian());
            row[1] = row[0] + 0.1 * row[1];
        }
        return values;
    }

    private static double[][] with(double[][] rows, int column, double value) {
        Arrays.stream(rows).forEach(row -> row[column] = value);
        return rows;
    }

    private static Pipeline fit(Table rows, TrainOptions options) throws IOException {
        return Trainer.train(rows, options.labelAt(Layout.NO_LABEL)).pipeline();
    }

    private static Pipeline fit(double[][] rows, double falseAlarms) throws IOException {
        return fit(Table.of(rows), new TrainOptions().falseAlarms(falseAlarms).threads(1));
    }

    private static double flagged(Pipeline pipeline, Table rows) throws IOException {
        return Collections.frequency(pipeline.classify(rows), Detector.ANOMALY) / (double) rows.rows();
    }

    @Test
    void falseAlarmsStayNearTheRateAsTheModelGrowsAndShrinks() throws IOException {
        Table test = Table.of(normal(3000, 2));
        double[][] first = normal(600, 1);
        Pipeline pipeline = fit(first, 0.05);
        assertThat(flagged(pipeline, test)).isBetween(0.025, 0.1);
        Pipeline shard = pipeline.emptyCopy();
        shard.train(Table.of(normal(100, 4)));
        assertThat(flagged(shard, test)).isBetween(0.025, 0.1);
        pipeline.train(Table.of(normal(20_000, 3)));
        assertThat(flagged(pipeline, test)).isBetween(0.025, 0.1);
    }

    @Test
    void learnedRowsAreFlaggedAsOftenAsNewOnes() throws IOException {
        double[][] rows = normal(1000, 1);
        assertThat(flagged(fit(rows, 0.05), Table.of(rows))).isBetween(0.04, 0.06);
    }

    @Test
    void neighboursInALogDoNotVouchForEachOther() throws IOException {
        double[][] log = normal(12_000, 1);
        for (int row = 1; row < log.length; row++) {
            for (int column = 0; column < COLUMNS; column++) {
                log[row][column] = 0.9 * log[row - 1][column] + 0.1 * log[row][column];
            }
        }
        Pipeline pipeline = fit(Arrays.copyOf(log, 4000), 0.05);
        assertThat(flagged(pipeline, Table.of(Arrays.copyOfRange(log, 4100, log.length))))
                .isBetween(0.025, 0.1);
    }

    @Test
    void itSeesColumnsThatDisagreeAndOneWildOrMissingValue() throws IOException {
        Pipeline pipeline = fit(normal(1000, 1), 0.02);
        assertThat(flagged(pipeline, Table.of(with(with(normal(50, 2), 0, 1.2), 1, -1.2))))
                .isGreaterThan(0.8);
        for (double value : new double[] {40, Double.NaN}) {
            Table rows = Table.of(with(normal(20, 3), 5, value));
            assertThat(flagged(pipeline, rows)).isEqualTo(1);
            double[] scores = pipeline.anomalyScores(rows);
            List<Explanation> why = Explanations.of(pipeline).explain(rows);
            for (int row = 0; row < scores.length; row++) {
                assertThat(why.get(row).top(1).get(0).name())
                        .isEqualTo(rows.schema().field(5).name());
                // The explainer counts rows by another way than the cached reader does.
                assertThat(why.get(row).columns().stream()
                                .mapToDouble(Explanation.Weight::weight)
                                .sum())
                        .isCloseTo(scores[row], within(1e-9));
            }
        }
    }

    @Test
    void aFewLearnedAnomaliesDoNotHideTheNext() throws IOException {
        double[][] rows = normal(2000, 1);
        IntStream.range(0, 10).forEach(i -> with(with(new double[][] {rows[200 * i]}, 3, 9), 4, 9));
        assertThat(flagged(fit(rows, 0.01), Table.of(with(with(normal(50, 2), 3, 9), 4, 9))))
                .isGreaterThan(0.9);
    }

    @Test
    void updatingUntrainingMergingAndThreadsAreExact() throws IOException {
        Table first = Table.of(normal(300, 1));
        Table more = Table.of(normal(3000, 2));
        Pipeline pipeline = fit(first, new TrainOptions().falseAlarms(0.01).threads(1));
        byte[] before = pipeline.toBytes();
        assertThat(fit(first, new TrainOptions().falseAlarms(0.01).threads(3)).toBytes())
                .isEqualTo(before);
        Pipeline merged = pipeline.emptyCopy();
        merged.train(more);
        merged.merge(pipeline);
        pipeline.train(more);
        assertThat(merged.toBytes()).isEqualTo(pipeline.toBytes());
        double[] scores = Pipeline.fromBytes(merged.toBytes()).anomalyScores(more);
        for (int row = 0; row < scores.length; row += 100) {
            assertThat(pipeline.anomalyScores(more.selectRows(new int[] {row}))).containsExactly(scores[row]);
        }
        pipeline.untrain(more);
        assertThat(pipeline.toBytes()).isEqualTo(before);
        assertThatThrownBy(() -> pipeline.untrain(more)).hasMessageContaining("not learned");
    }

    @Test
    void aWindowForgetsWhatWasNormal() throws IOException {
        Pipeline pipeline = fit(
                Table.of(normal(2000, 1)), new TrainOptions().falseAlarms(0.05).window(300));
        Table old = Table.of(normal(1000, 2));
        Table moved = Table.of(with(normal(1000, 3), 5, 30));
        assertThat(flagged(pipeline, old)).isBetween(0.025, 0.1);
        assertThat(flagged(pipeline, moved)).isEqualTo(1);
        pipeline.train(Table.of(with(normal(300, 4), 5, 30)));
        Pipeline loaded = Pipeline.fromBytes(pipeline.toBytes());
        assertThat(flagged(loaded, old)).isEqualTo(1);
        assertThat(flagged(loaded, moved)).isLessThan(0.1);
    }

    @Test
    void itSeesAMarkWhereImagesHaveAlwaysBeenBlank() throws IOException {
        Pipeline pipeline = fit(images(300, 1, false), new TrainOptions().falseAlarms(0.05));
        assertThat(flagged(pipeline, images(300, 2, false))).isLessThan(0.1);
        assertThat(flagged(pipeline, images(50, 3, true))).isGreaterThan(0.9);
    }

    /** A bar of any height and shade in the upper half, and perhaps a mark in the lower. */
    private static Table images(int count, long seed, boolean marked) {
        Random random = new Random(seed);
        byte[] pixels = new byte[count * 64];
        for (int image = 0; image < count; image++) {
            int line = image * 64 + 8 * random.nextInt(4);
            Arrays.fill(pixels, line, line + 8, (byte) (150 + random.nextInt(100)));
            Arrays.fill(pixels, image * 64 + 58, image * 64 + 61, (byte) (marked ? 255 : 0));
        }
        return Table.builder()
                .images("image", new ImageColumn(new Shape(8, 8, 1), pixels))
                .build();
    }

    @Test
    void constantAndTinyTablesWork() throws IOException {
        Pipeline pipeline = fit(new double[][] {{1, 2}, {1, 2}, {1, 2}}, 0.01);
        assertThat(pipeline.classify(Table.of(new double[] {1, 2}, new double[] {1, 50})))
                .containsExactly(Detector.NORMAL, Detector.ANOMALY);
        assertThatThrownBy(() -> fit(normal(1, 1), 0.01)).hasMessageContaining("two rows");
    }
}
