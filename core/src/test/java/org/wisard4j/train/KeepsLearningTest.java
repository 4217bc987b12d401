package org.wisard4j.train;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.wisard4j.evaluate.Evaluation;
import org.wisard4j.model.Task;
import org.wisard4j.pipeline.Pipeline;
import org.wisard4j.table.NumberColumn;
import org.wisard4j.table.Table;

/** The default model, when later rows are unlike those that chose its recipe. */
class KeepsLearningTest {
    private final Random random = new Random(7);

    /** The label leans on a wave in x and on the town; z is noise. */
    private Table rows(int count, int towns, double range) {
        double[] x = random.doubles(count, 0, range).toArray();
        int[] town = random.ints(count, 0, towns).toArray();
        String[] labels = new String[count];
        Arrays.setAll(labels, row -> {
            double logOdds = 2 * Math.sin(5 * x[row]) + 2 * (town[row] * 7 % 3 - 1);
            return random.nextDouble() * (1 + Math.exp(-logOdds)) < 1 ? "yes" : "no";
        });
        return Table.builder()
                .numbers("x", x)
                .numbers("z", random.doubles(count).toArray())
                .categories(
                        "town", IntStream.of(town).mapToObj(id -> "town" + id).toArray(String[]::new))
                .categories("label", labels)
                .build();
    }

    private Table line(int count) {
        double[] x = random.doubles(count, 10, 90).toArray();
        double[] z = random.doubles(count, -5, 5).toArray();
        double[] y = IntStream.range(0, count)
                .mapToDouble(row -> 3 * x[row] + 9 * z[row] + random.nextGaussian())
                .toArray();
        return Table.builder().numbers("x", x).numbers("z", z).numbers("y", y).build();
    }

    private static Pipeline regressor(Table rows) throws IOException {
        return Trainer.train(rows, new TrainOptions().task(Task.REGRESS)).pipeline();
    }

    private static double r2(Pipeline pipeline, Table test) throws IOException {
        return Evaluation.of(pipeline, test).figures().get("r2");
    }

    @ParameterizedTest
    @CsvSource({"3, 1", "30, 1", "3, 4"})
    void aFewRowsStartAModelThatLearnsNearlyAsWellAsAFreshOne(int towns, double range) throws IOException {
        Table first = rows(200, 3, 1);
        Table later = rows(20_000, towns, range);
        Table test = rows(5000, towns, range);
        Pipeline updated = Trainer.train(first).pipeline();
        updated.train(later);
        Pipeline fresh = Trainer.train(Table.concat(List.of(first, later))).pipeline();
        Map<String, Double> figures = Evaluation.of(updated, test).figures();
        assertThat(figures.get("accuracy"))
                .isGreaterThan(Evaluation.of(fresh, test).figures().get("accuracy") - 0.05);
        assertThat(figures.get("calibrationError")).isLessThan(0.05);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 5, 30, 200})
    void aRegressorLearnsHoweverFewRowsStartedIt(int count) throws IOException {
        Pipeline pipeline = regressor(line(count));
        pipeline.train(line(5000));
        assertThat(r2(pipeline, line(1000))).isGreaterThan(0.95);
    }

    @Test
    void aMissingOrFarOutValueGetsLittleConfidence() throws IOException {
        double[] x = random.doubles(600, 0, 10).toArray();
        Pipeline pipeline = Trainer.train(Table.builder()
                        .numbers("x", x)
                        .numbers("z", random.doubles(x.length).toArray())
                        .categories(
                                "label",
                                Arrays.stream(x)
                                        .mapToObj(v -> v > 5 ? "high" : "low")
                                        .toArray(String[]::new))
                        .build())
                .pipeline();
        double[][] odds = pipeline.probabilities(Table.builder()
                .numbers("x", 9, Double.NaN, 5000, -5000)
                .numbers("z", 0.5, 0.5, 0.5, 0.5)
                .build());
        assertThat(odds[0][0]).isGreaterThan(0.97);
        assertThat(odds[1][0]).isBetween(0.35, 0.65);
        assertThat(odds[2][0]).isBetween(0.5, 0.9);
        assertThat(odds[3][0]).isBetween(0.1, 0.5);
    }

    @Test
    void aFewHugeTargetsDoNotWreckARegressor() throws IOException {
        Table rows = line(1500);
        double[] targets = ((NumberColumn) rows.column(2)).values().clone();
        random.ints(4, 0, targets.length).forEach(row -> targets[row] *= 1000);
        Table wild = new Table(rows.schema(), List.of(rows.column(0), rows.column(1), new NumberColumn(targets)));
        assertThat(r2(regressor(wild), line(1000))).isGreaterThan(0.95);
    }

    @ParameterizedTest
    @CsvSource({"category, rare", "flag, rare", "spike, rare", "category, no", "flag, no", "spike, no"})
    void aValueThatDecidesTenRowsInManyIsLearned(String column, String label) throws IOException {
        int count = 200_000;
        Table rows = withRareRows(count, count / 10, column, label);
        Pipeline pipeline = Trainer.train(rows).pipeline();
        assertThat(pipeline.classify(withRareRows(20, 1, column, label))).containsOnly(label);
    }

    /** Nine labels in ten are yes, but for one row in {@code step}, which a value of one column marks. */
    private Table withRareRows(int count, int step, String column, String label) {
        double[] flag = new double[count];
        double[] spike = random.doubles(count).toArray();
        String[] kinds = random.ints(count, 0, 4).mapToObj(id -> "kind" + id).toArray(String[]::new);
        String[] labels = random.ints(count, 0, 10)
                .mapToObj(draw -> draw == 0 ? "no" : "yes")
                .toArray(String[]::new);
        for (int row = step - 1; row < count; row += step) {
            switch (column) {
                case "flag" -> flag[row] = 1;
                case "spike" -> spike[row] = 999;
                default -> kinds[row] = "odd";
            }
            labels[row] = label;
        }
        return Table.builder()
                .numbers("flag", flag)
                .numbers("spike", spike)
                .numbers("noise", random.doubles(count).toArray())
                .categories("category", kinds)
                .categories("label", labels)
                .build();
    }
}
