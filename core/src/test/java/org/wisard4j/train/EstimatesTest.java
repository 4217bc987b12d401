package org.wisard4j.train;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.wisard4j.evaluate.CrossValidation;
import org.wisard4j.evaluate.Evaluation;
import org.wisard4j.model.Task;
import org.wisard4j.table.Table;
import org.wisard4j.table.TextColumn;
import org.wisard4j.train.data.Examples;

/** The printed estimate, and cross-validation, on rows that give each other's answers away. */
class EstimatesTest {
    /** The label lasts for {@code run} rows. The sensors show it weakly, under an offset that lasts as long. */
    private static Table sensorLog(int rows, int run, long seed) {
        Random random = new Random(seed);
        double[][] sensors = new double[4][rows];
        String[] labels = new String[rows];
        for (int first = 0; first < rows; first += run) {
            int state = random.nextInt(3);
            for (double[] sensor : sensors) {
                double offset = 0.5 * state + random.nextGaussian();
                for (int row = first; row < first + run; row++) {
                    sensor[row] = offset + 0.1 * random.nextGaussian();
                    labels[row] = "state" + state;
                }
            }
        }
        Table.Builder table = Table.builder();
        IntStream.range(0, sensors.length).forEach(i -> table.numbers("s" + i, sensors[i]));
        return table.categories("y", labels).build();
    }

    /** Sets the options of a list such as {@code rams=20 memory=bloom}. */
    private static TrainOptions options(String list) {
        TrainOptions options = new TrainOptions().threads(1);
        for (String option : list.split(" ", -1)) {
            options.set(option.split("=", -1)[0], option.split("=", -1)[1]);
        }
        return options;
    }

    /** One estimate in twenty lies outside its margin by luck, so the mean of several is judged. */
    private static void assertTrueFor(List<Table> samples, String list, Table fresh) throws IOException {
        double gap = 0;
        double margin = 0;
        for (Table sample : samples) {
            Training training = Trainer.train(sample, options(list));
            Training.Estimate estimate = training.estimates().get(0);
            gap += (estimate.value()
                            - Evaluation.of(training.pipeline(), fresh)
                                    .figures()
                                    .get("accuracy"))
                    / samples.size();
            margin += estimate.margin() / samples.size();
        }
        assertThat(gap).isCloseTo(0, within(Math.max(0.05, Math.min(0.15, margin))));
    }

    @ParameterizedTest
    @ValueSource(strings = {"seed=1", "rams=30 memory=bloom", "rams=30 model=cluswisard", "rams=30 method=boost"})
    void runsOfNeighboursAndRepeatsDoNotFlatterAnyFamily(String list) throws IOException {
        Table fresh = sensorLog(3000, 1, 2);
        assertTrueFor(
                IntStream.range(3, 7)
                        .mapToObj(seed -> sensorLog(2400, 30, seed))
                        .toList(),
                list,
                fresh);
        assertTrueFor(
                IntStream.range(3, 7)
                        .mapToObj(seed -> sensorLog(1500, 1, seed))
                        .map(once -> Table.concat(List.of(once, once, once)))
                        .toList(),
                list,
                fresh);
    }

    @Test
    void norDoTheyFlatterCrossValidation() throws IOException {
        Table once = sensorLog(500, 1, 3);
        TrainOptions sharp = options("rams=30 tupleSize=24");
        for (Table rows : List.of(sensorLog(2400, 30, 1), Table.concat(List.of(once, once)))) {
            double folded = CrossValidation.stratified(rows, 4, Task.CLASSIFY, 5, 1)
                    .run(some -> Trainer.train(some, sharp).pipeline())
                    .figures()
                    .get("accuracy");
            double actual = Evaluation.of(Trainer.train(rows, sharp).pipeline(), sensorLog(3000, 1, 2))
                    .figures()
                    .get("accuracy");
            assertThat(folded).isCloseTo(actual, within(0.1));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"rams=30 tupleSize=24", "seed=1"})
    void norDoTheyFlatterFreezing(String list) throws IOException {
        Table rows = sensorLog(6000, 30, 1);
        Freezer.Frozen frozen = new Freezer(Trainer.train(rows, options(list)).pipeline()).freeze(rows);
        double actual = Evaluation.of(frozen.pipeline(), sensorLog(3000, 1, 2))
                .figures()
                .get("accuracy");
        assertThat(frozen.estimates().get(0).value()).isCloseTo(actual, within(0.15));
    }

    @Test
    void aSortedFileHasNoRunsEvenWithStrayLabels() {
        Table rows = sensorLog(1000, 1, 4);
        TextColumn labels = (TextColumn) rows.column(4);
        Table sorted = rows.selectRows(IntStream.range(0, 1000)
                .boxed()
                .sorted(Comparator.comparing(row -> labels.get(row % 25 == 0 ? 999 - row : row)))
                .mapToInt(Integer::intValue)
                .toArray());
        assertThat(Examples.of(sorted, 1000).splitter().hasRuns()).isFalse();
    }

    @Test
    void amongFewPossibleRowsTheRepeatsAreTheData() throws IOException {
        Random random = new Random(5);
        int[] codes = random.ints(3000, 0, 400).toArray();
        Table rows = Table.builder()
                .categories(
                        "a",
                        IntStream.of(codes).mapToObj(code -> "a" + code / 20).toArray(String[]::new))
                .categories(
                        "b",
                        IntStream.of(codes).mapToObj(code -> "b" + code % 20).toArray(String[]::new))
                .categories(
                        "y",
                        IntStream.of(codes)
                                .mapToObj(code -> "y" + new Random(code).nextInt(3))
                                .toArray(String[]::new))
                .build();
        assertThat(Examples.of(rows, 3000).splitter().withoutRepeats()).hasSize(3000);
    }

    /** Each of 6,000 shops has a label of its own. */
    private static Table shops(int rows, long seed) {
        int[] shops = new Random(seed).ints(rows, 0, 6000).toArray();
        boolean[] good = new boolean[6000];
        Random coin = new Random(1);
        IntStream.range(0, good.length).forEach(shop -> good[shop] = coin.nextBoolean());
        return Table.builder()
                .categories(
                        "shop", IntStream.of(shops).mapToObj(shop -> "s" + shop).toArray(String[]::new))
                .categories(
                        "y",
                        IntStream.of(shops)
                                .mapToObj(shop -> good[shop] ? "yes" : "no")
                                .toArray(String[]::new))
                .build();
    }

    @Test
    void categoriesThatTheEncoderDropsCountAgainstTheEstimate() throws IOException {
        assertTrueFor(List.of(shops(40_000, 2)), "rams=130 tupleSize=32", shops(3000, 3));
    }
}
