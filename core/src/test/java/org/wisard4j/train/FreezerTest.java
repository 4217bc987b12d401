package org.wisard4j.train;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.classify.FrozenWisard;
import org.wisard4j.classify.Wisard;
import org.wisard4j.classify.freeze.ShareCells;
import org.wisard4j.classify.freeze.ShareGrades;
import org.wisard4j.classify.freeze.ShareVote;
import org.wisard4j.classify.freeze.VoteSelection;
import org.wisard4j.classify.score.FreezeEvaluator;
import org.wisard4j.evaluate.Evaluation;
import org.wisard4j.model.Ranking;
import org.wisard4j.pipeline.Pipeline;
import org.wisard4j.table.Table;
import org.wisard4j.table.TextColumn;

/** Freezing the default model for tables, which decides by back-off. */
class FreezerTest {
    private static final Table ROWS = noisy(2100, 1);
    private static final Table FRESH = noisy(3000, 2);

    private static Training training;

    /** Three classes of unequal size that overlap, so that every coarse cell holds them all. */
    private static Table noisy(int rows, long seed) {
        Random random = new Random(seed);
        double[][] columns = new double[3][rows];
        String[] labels = new String[rows];
        for (int row = 0; row < rows; row++) {
            for (double[] column : columns) {
                column[row] = random.nextGaussian();
            }
            double value = columns[0][row] + Math.abs(columns[1][row]) + 0.5 * random.nextGaussian();
            labels[row] = value > 2 ? "high" : value > 0 ? "middle" : "low";
        }
        Table.Builder table = Table.builder();
        IntStream.range(0, columns.length).forEach(i -> table.numbers("x" + i, columns[i]));
        return table.categories("y", labels).build();
    }

    @BeforeAll
    static void train() throws IOException {
        training = Trainer.train(ROWS);
    }

    private static double figure(Pipeline pipeline, String name) throws IOException {
        return Evaluation.of(pipeline, FRESH).figures().get(name);
    }

    private static BitMatrix freshBits() {
        return training.pipeline().encoder().encode(FRESH.selectColumns(0, 1, 2));
    }

    @Test
    void theCopyIsSmallAboutAsGoodAndHonestlyJudged() throws IOException {
        Freezer.Frozen frozen = new Freezer(training.pipeline()).freeze(ROWS);
        Pipeline loaded = Pipeline.fromBytes(frozen.pipeline().toBytes());
        assertThat(loaded.model()).isInstanceOf(FrozenWisard.class);
        assertThat(loaded.toBytes().length).isLessThan(training.pipeline().toBytes().length / 20);
        assertThat(figure(loaded, "accuracy")).isGreaterThan(figure(training.pipeline(), "accuracy") - 0.015);
        assertThat(figure(loaded, "calibrationError")).isLessThan(0.05);
        Training.Estimate after = frozen.estimates().get(0);
        assertThat(after.value()).isCloseTo(figure(loaded, "accuracy"), within(after.margin()));
        assertThat(frozen.estimates().get(1).value())
                .isEqualTo(training.estimates().get(0).value());
    }

    @Test
    void onFewRowsTheFigureBeforeIsStillThatOfTraining() throws IOException {
        Table few = noisy(150, 3);
        Training small = Trainer.train(few);
        assertThat(new Freezer(small.pipeline()).freeze(few).estimates().get(1).value())
                .isEqualTo(small.estimates().get(0).value());
    }

    @Test
    void aLimitIsMetWithTheSameBytesOnAnyThreads() throws IOException {
        Pipeline pipeline = Pipeline.fromBytes(training.pipeline().toBytes());
        pipeline.threads(1);
        byte[] file =
                new Freezer(pipeline).maxSize(10_000).freeze(ROWS).pipeline().toBytes();
        assertThat(file.length).isBetween(8000, 10_000);
        assertThat(figure(Pipeline.fromBytes(file), "accuracy")).isGreaterThan(figure(pipeline, "accuracy") - 0.02);
        pipeline.threads(3);
        assertThat(new Freezer(pipeline).maxSize(10_000).freeze(ROWS).pipeline().toBytes())
                .isEqualTo(file);
        assertThatThrownBy(() -> new Freezer(pipeline).maxSize(300).freeze(ROWS))
                .hasMessageContaining("not even one RAM");
    }

    @Test
    void aGivenLevelGoesByCountsAlone() throws IOException {
        Pipeline withRows =
                new Freezer(training.pipeline()).level(2).freeze(ROWS).pipeline();
        Pipeline without = new Freezer(training.pipeline()).level(2).freeze().pipeline();
        without.calibration(withRows.calibration());
        assertThat(withRows.toBytes()).isEqualTo(without.toBytes());
    }

    @Test
    void votesAreTriedAsTheFrozenModelCastsThem() {
        Wisard model = (Wisard) training.pipeline().model();
        FreezeEvaluator trial = model.tryFreezing(freshBits(), ((TextColumn) FRESH.column(3)).values())
                .asNewRows();
        ShareCells cells = new ShareCells(trial, model.decision().backoff().orElseThrow());
        Random random = new Random(4);
        List<ShareVote> votes = IntStream.range(0, 60)
                .mapToObj(i -> new ShareVote(
                        random.nextInt(cells.rams()), VoteSelection.ALL_GRADINGS.get(i % 3), random.nextInt(16)))
                .toList();
        assertThat(new ShareGrades(cells, trial, VoteSelection.ALL_GRADINGS)
                        .rank(votes).stream().map(Ranking::scores).toArray(double[][]::new))
                .isDeepEqualTo(cells.freeze(votes).rank(freshBits()).stream()
                        .map(Ranking::scores)
                        .toArray(double[][]::new));
    }

    @Test
    void oneRowOrOneClassCanBeFrozen() throws IOException {
        for (int rows : new int[] {1, 2, 5}) {
            Table tiny = noisy(rows, 5);
            assertThat(new Freezer(Trainer.train(tiny).pipeline())
                            .freeze(tiny)
                            .pipeline()
                            .model())
                    .isInstanceOf(FrozenWisard.class);
        }
    }
}
