package org.wisard4j.train;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.wisard4j.WisardException;
import org.wisard4j.evaluate.ClassificationMetrics;
import org.wisard4j.evaluate.RegressionMetrics;
import org.wisard4j.explain.Explanations;
import org.wisard4j.multipass.MultiPassClassifier;
import org.wisard4j.multipass.MultiPassRegressor;
import org.wisard4j.pipeline.Pipeline;
import org.wisard4j.table.ImageColumn;
import org.wisard4j.table.NumberColumn;
import org.wisard4j.table.Shape;
import org.wisard4j.table.Table;
import org.wisard4j.table.TextColumn;
import org.wisard4j.train.boost.BoostSearch;
import org.wisard4j.train.data.Examples;
import org.wisard4j.train.option.MethodSpec;
import org.wisard4j.train.option.Options;
import org.wisard4j.train.search.Budget;
import org.wisard4j.train.search.NestedEstimate;
import org.wisard4j.train.search.SearchState;
import org.wisard4j.train.search.Validator;

class BestSearchTest {
    private static final String QUICK_VOTES = "votes:rams=60,tuple=6,shift=1,mirror=1,rounds=4+2+2+1+1";

    /** The label depends on the small difference between two columns that move together, and not on the third. */
    private static Table table(int rows, long seed, boolean numbers) {
        Random random = new Random(seed);
        double[] a = random.doubles(rows, 0, 10).toArray();
        double[] gap = random.doubles(rows, -1, 1).toArray();
        Table.Builder table = Table.builder()
                .numbers("a", a)
                .numbers(
                        "b",
                        IntStream.range(0, rows)
                                .mapToDouble(i -> a[i] + gap[i] / 4)
                                .toArray())
                .numbers(
                        "noise",
                        random.doubles(rows).map(x -> x < 0.1 ? Double.NaN : x).toArray());
        return (numbers
                        ? table.numbers(
                                "y", Arrays.stream(gap).map(x -> 1e6 + 100 * x).toArray())
                        : table.categories(
                                "y",
                                Arrays.stream(gap)
                                        .mapToObj(x -> x < -0.3 ? "low" : x < 0.3 ? "mid" : "high")
                                        .toArray(String[]::new)))
                .build();
    }

    /** A short bar, across or upright, anywhere on a noisy ground. */
    private static Table bars(int rows, long seed) {
        Random random = new Random(seed);
        byte[] pixels = new byte[rows * 100];
        String[] labels = new String[rows];
        for (int row = 0; row < rows; row++) {
            for (int i = 0; i < 100; i++) {
                pixels[row * 100 + i] = (byte) random.nextInt(90);
            }
            boolean upright = random.nextBoolean();
            int start = row * 100 + 10 * (1 + random.nextInt(6)) + 1 + random.nextInt(6);
            for (int i = 0; i < 3; i++) {
                pixels[start + (upright ? 10 * i : i)] = (byte) 250;
            }
            labels[row] = upright ? "upright" : "across";
        }
        return Table.builder()
                .images("image", new ImageColumn(new Shape(10, 10, 1), pixels))
                .categories("y", labels)
                .build();
    }

    private static Table data(String kind, int rows, long seed) {
        return kind.equals("images") ? bars(rows, seed) : table(rows, seed, kind.equals("numbers"));
    }

    private static Training train(Table rows, SearchOptions search, int threads) throws IOException {
        return Trainer.train(rows, new TrainOptions().threads(threads).search(search));
    }

    private static ClassificationMetrics judge(Pipeline pipeline, Table rows) throws IOException {
        ClassificationMetrics metrics = new ClassificationMetrics();
        List<String> labels = ((TextColumn) rows.column(rows.schema().size() - 1)).values();
        metrics.add(labels, pipeline.rank(rows), pipeline.calibration());
        return metrics;
    }

    private static SearchOptions rebuild(Training training) {
        return new SearchOptions().method(training.settings().split("`", -1)[1].substring("method=".length()));
    }

    @Test
    void aSmallEasyTableGetsASmallFile() throws IOException {
        Table rows = Table.builder()
                .numbers(
                        "x",
                        IntStream.range(0, 30)
                                .mapToDouble(i -> i + i / 10 * 100)
                                .toArray())
                .categories(
                        "y",
                        IntStream.range(0, 30).mapToObj(i -> "class" + i / 10).toArray(String[]::new))
                .build();
        Training best = train(
                rows, new SearchOptions().method("boost:tuple=10,smoothing=30").trials(1), 2);
        assertThat(best.pipeline().toBytes()).hasSizeLessThan(250_000);
        assertThat(judge(best.pipeline(), rows).accuracy()).isEqualTo(1);
    }

    @Test
    void theLuckiestOfManyGuessesIsNotTheEstimate() {
        Table rows = table(90, 1, false);
        Validator validation = new Validator(
                new Examples(rows.selectColumns(0), rows.selectColumns(3), 90), Metric.ACCURACY, false, 1);
        Random random = new Random(1);
        double mean = 0;
        for (int search = 0; search < 20; search++) {
            NestedEstimate estimate = new NestedEstimate(validation);
            double luckiest = 0;
            for (int trial = 0; trial < 100; trial++) {
                double[] guesses = random.doubles(90 * 3).toArray();
                double[] scores = IntStream.of(validation.folds.allHeld())
                        .mapToObj(row -> Arrays.stream(guesses, 3 * row, 3 * row + 3))
                        .flatMapToDouble(own -> own)
                        .toArray();
                estimate.add(scores, 0);
                luckiest = Math.max(luckiest, validation.measure(scores));
            }
            assertThat(luckiest).isGreaterThan(0.4);
            mean += estimate.value() / 20;
        }
        assertThat(mean).as("chance is a third").isBetween(0.3, 0.37);
    }

    @Test
    void beatsVotesOnNewRowsAndKnowsItsOdds() throws IOException {
        Table rows = table(300, 1, false);
        Table fresh = table(2000, 2, false);
        Pipeline best =
                Pipeline.fromBytes(train(rows, new SearchOptions().trials(2).method("boost"), 2)
                        .pipeline()
                        .toBytes());
        assertThat(best.model()).isInstanceOf(MultiPassClassifier.class);
        ClassificationMetrics metrics = judge(best, fresh);
        assertThat(metrics.accuracy()).isGreaterThan(0.85);
        assertThat(metrics.accuracy())
                .isGreaterThan(judge(
                                Trainer.train(rows, new TrainOptions().decision("bleaching"))
                                        .pipeline(),
                                fresh)
                        .accuracy());
        assertThat(metrics.probabilities().calibrationError()).isLessThan(0.08);
        assertThat(Explanations.of(best).overall().columns()).hasSize(3);
        assertThatThrownBy(() -> best.untrain(rows))
                .isInstanceOf(WisardException.class)
                .hasMessageContaining("one-pass");
        assertThatThrownBy(() -> best.merge(best))
                .isInstanceOf(WisardException.class)
                .hasMessageContaining("one-pass");
    }

    @ParameterizedTest
    @ValueSource(strings = {"rmse", "mae"})
    void predictsNumbersFarFromZero(String metric) throws IOException {
        SearchOptions search = new SearchOptions().trials(2).method("boost").metric(Metric.parse(metric));
        Pipeline best = Pipeline.fromBytes(
                train(table(300, 1, true), search, 2).pipeline().toBytes());
        assertThat(best.model()).isInstanceOf(MultiPassRegressor.class);
        Table fresh = table(500, 2, true);
        RegressionMetrics metrics = new RegressionMetrics();
        metrics.add(((NumberColumn) fresh.column(3)).values(), best.predict(fresh));
        assertThat(metrics.r2()).isGreaterThan(0.9);
    }

    @Test
    void findsAShapeWhereverItLies() throws IOException {
        Pipeline best = Pipeline.fromBytes(train(bars(300, 1), new SearchOptions().method(QUICK_VOTES), 2)
                .pipeline()
                .toBytes());
        assertThat(judge(best, bars(500, 2)).accuracy()).isGreaterThan(0.9);
        assertThat(Explanations.of(best).overall().images()).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"classes", "numbers", "images"})
    void thePrintedSettingsRebuildTheFileOnAnyThreads(String kind) throws IOException {
        Table rows = data(kind, 120, 3);
        SearchOptions search = new SearchOptions().trials(2).method(kind.equals("images") ? "votes:rams=80" : "boost");
        Training found = train(rows, search, 3);
        assertThat(train(rows, search, 1).settings()).isEqualTo(found.settings());
        assertThat(train(rows, rebuild(found), 1).pipeline().toBytes())
                .isEqualTo(found.pipeline().toBytes());
    }

    @ParameterizedTest
    @ValueSource(strings = {"classes", "images"})
    void aStoppedSearchGivesAModelThatCanBeRebuilt(String kind) throws IOException {
        Table rows = data(kind, 120, 4);
        AtomicInteger reports = new AtomicInteger();
        SearchOptions search = new SearchOptions()
                .method(kind.equals("images") ? "votes" : "boost")
                .time(Duration.ofHours(1))
                .listener(status -> reports.incrementAndGet())
                .stopWhen(() -> reports.get() > 8);
        Training found = train(rows, search, 2);
        assertThat(found.settings()).contains("refit=0");
        assertThat(train(rows, rebuild(found), 2).pipeline().toBytes())
                .isEqualTo(found.pipeline().toBytes());
    }

    @Test
    void keepsTheOnePassModelUnlessItIsMatched() throws IOException {
        Table rows = table(200, 5, false);
        Training stopped = train(rows, new SearchOptions().stopWhen(() -> true), 2);
        assertThat(stopped.pipeline().toBytes())
                .isEqualTo(Trainer.train(rows).pipeline().toBytes());

        Examples examples = new Examples(rows.selectColumns(0, 1, 2), rows.selectColumns(3), rows.rows());
        Validator validation = new Validator(examples, Metric.ACCURACY, false, 1);
        Options search = new SearchOptions().trials(1).given();
        MethodSpec weak = MethodSpec.parse("boost:rams=1,tuple=1");
        for (double bar : new double[] {0.1, 0.9}) {
            SearchState arena = new SearchState(validation, new Budget(search), search, weak, 0, bar);
            new BoostSearch(arena, stopped.pipeline().encoder()).run();
            assertThat(arena.winner() == null).isEqualTo(bar > 0.5);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"classes", "numbers", "images"})
    void theWholeFileFitsTheLimit(String kind) throws IOException {
        Table rows = data(kind, 150, 6);
        for (int limit : new int[] {1500, 6000}) {
            Training small = train(rows, new SearchOptions().maxBytes(limit).trials(1), 2);
            assertThat(small.pipeline().toBytes().length).isLessThanOrEqualTo(limit);
        }
        assertThatThrownBy(() -> train(rows, new SearchOptions().maxBytes(50), 2))
                .isInstanceOf(WisardException.class)
                .hasMessageContaining("50 bytes");
    }

    @Test
    void givenSettingsStayFixed() throws IOException {
        TrainOptions options = new TrainOptions().tupleSize(3).rams(17).encoder("quantile:5");
        Pipeline best = Trainer.train(
                        table(200, 7, true),
                        options.search(new SearchOptions().trials(3).method("boost")))
                .pipeline();
        assertThat(best.describe())
                .containsEntry("tupleSize", 3)
                .containsEntry("rams", 17)
                .containsEntry("width", 18);

        Training plain = Trainer.train(
                table(200, 7, false), new TrainOptions().tupleSize(28).search(new SearchOptions()));
        assertThat(plain.pipeline().describe()).containsEntry("tupleSize", 28);
        assertThat(plain.settings()).contains("at most 16 bits");
    }

    @Test
    void balancedAccuracyFindsTheRareClass() throws IOException {
        Random random = new Random(8);
        double[] x = random.doubles(1500).toArray();
        String[] y = Arrays.stream(x)
                .mapToObj(value -> value > 0.8 && random.nextInt(4) == 0 ? "rare" : "common")
                .toArray(String[]::new);
        Table rows = Table.builder().numbers("x", x).categories("y", y).build();
        SearchOptions search = new SearchOptions().method("boost:tuple=2").metric(Metric.BALANCED_ACCURACY);
        Pipeline best = train(rows, search, 2).pipeline();
        assertThat(best.classify(Table.builder().numbers("x", 0.3, 0.9).build()))
                .containsExactly("common", "rare");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"forest", "boost:window=3", "boost:tuple=17", "boost:tuple=2.5", "votes:rounds=0", "boost:"})
    void aBadMethodIsRefused(String spec) {
        assertThatThrownBy(() -> new SearchOptions().method(spec)).isInstanceOf(IllegalArgumentException.class);
    }
}
