package org.wisard4j.stream;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.wisard4j.WisardException;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.encode.ExactNumbers;
import org.wisard4j.evaluate.RegressionMetrics;
import org.wisard4j.internal.format.ModelFile;

class AdaptiveModelTest {
    private static final int COLUMNS = 6;
    private static final long SMALL = 150_000;

    private final Random random = new Random(1);

    @TempDir
    Path folder;

    private double[] row(double from, double to) {
        return random.doubles(COLUMNS, from, to).toArray();
    }

    private static AdaptiveModel.Builder<AdaptiveClassifier> classifier() {
        return AdaptiveClassifier.builder().numbers(COLUMNS);
    }

    private static AdaptiveModel.Builder<AdaptiveRegressor> regressor() {
        return AdaptiveRegressor.builder().numbers(COLUMNS);
    }

    /** The accuracy on the last third of 1,500 rows. */
    private static double follow(
            AdaptiveClassifier model, IntFunction<double[]> rows, Function<double[], String> rule) {
        int right = 0;
        for (int index = 0; index < 1500; index++) {
            double[] row = rows.apply(index);
            String label = rule.apply(row);
            right += model.classifyThenTrain(row, label).equals(label) && index >= 1000 ? 1 : 0;
        }
        return right / 500.0;
    }

    /** The R2 on the last third of 3,000 rows. */
    private double follow(AdaptiveRegressor model, ToDoubleFunction<double[]> rule) {
        RegressionMetrics metrics = new RegressionMetrics();
        for (int index = 0; index < 3000; index++) {
            double[] row = row(0, 1);
            double prediction = model.predictThenTrain(row, rule.applyAsDouble(row));
            if (index >= 2000) {
                metrics.add(rule.applyAsDouble(row), prediction);
            }
        }
        return metrics.r2();
    }

    @Test
    void takesNewColumnsRangesAndClasses() {
        AdaptiveClassifier model = classifier().build();
        assertThat(follow(model, index -> row(0, 1), row -> "a" + (row[0] > 0.4)))
                .isGreaterThan(0.95);
        assertThat(follow(model, index -> row(0, 1), row -> "a" + (row[3] > 0.7)))
                .isGreaterThan(0.95);
        assertThat(follow(model, index -> row(1e9, 1e9 + 3), row -> "b" + (int) (row[5] - 1e9)))
                .isGreaterThan(0.93);
        assertThat(model.labels()).containsExactly("afalse", "atrue", "b0", "b1", "b2");
    }

    @Test
    void takesNewCategoriesAndMissingValues() {
        AdaptiveClassifier model =
                AdaptiveClassifier.builder().numbers(1).categories(1).build();
        for (int first : new int[] {0, 100}) {
            IntFunction<double[]> rows = index -> new double[] {
                first > 0 && random.nextBoolean() ? Double.NaN : random.nextDouble(), first + random.nextInt(12)
            };
            assertThat(follow(model, rows, row -> Double.isNaN(row[0]) ? "missing" : "c" + (int) row[1] % 3))
                    .isGreaterThan(0.97);
        }
    }

    @Test
    void followsATargetToOtherColumnsLevelsAndScales() {
        AdaptiveRegressor model = regressor().build();
        assertThat(follow(model, row -> row[0])).isGreaterThan(0.95);
        assertThat(follow(model, row -> row[4])).isGreaterThan(0.9);
        assertThat(follow(model, row -> 1e6 + row[1])).isGreaterThan(0.8);
        assertThat(follow(model, row -> -1e30 * (row[2] + row[3]))).isGreaterThan(0.9);
    }

    @Test
    void recoversFromAnOutlierAndFromAConstantTarget() {
        AdaptiveRegressor model = regressor().build();
        follow(model, row -> 0);
        assertThat(model.predict(row(0, 1))).isZero();
        assertThat(follow(model, row -> row[0])).isGreaterThan(0.9);
        model.train(row(0, 1), 1e7);
        assertThat(follow(model, row -> row[0])).isGreaterThan(0.8);
    }

    @Test
    void regainsItsPrecisionOnceHugeTargetsHaveLeft() {
        AdaptiveRegressor model = regressor().maxMemory(2_000_000).build();
        follow(model, row -> 1e15 * row[0]);
        follow(model, row -> row[0]);
        assertThat(follow(model, row -> row[0])).isGreaterThan(0.9);
    }

    @Test
    void staysWithinItsMemoryAndForgetsClassesThatHaveLeft() {
        AdaptiveClassifier model = classifier().maxMemory(SMALL).build();
        for (int index = 0; index < 2000; index++) {
            model.train(row(0, 1), "class " + index);
            assertThat(model.sizeInBytes()).isLessThanOrEqualTo(SMALL);
        }
        assertThat(model.labels()).hasSize(model.longestWindow()).contains("class 1999");
        assertThatThrownBy(() -> classifier().maxMemory(1000).build())
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining("at least");
    }

    @Test
    void savingInMidStreamChangesNoLaterAnswer() throws IOException {
        Path file = folder.resolve("model.wisard");
        AdaptiveClassifier classes = classifier().maxMemory(2_000_000).build();
        AdaptiveRegressor numbers = regressor().maxMemory(2_000_000).build();
        AdaptiveClassifier savedClasses = classes.emptyCopy();
        AdaptiveRegressor savedNumbers = numbers.emptyCopy();
        for (int index = 0; index < 2500; index++) {
            if (index % 311 < 2) {
                savedClasses.save(file);
                savedClasses = AdaptiveClassifier.load(file);
                savedNumbers.save(file);
                savedNumbers = AdaptiveRegressor.load(file);
            }
            double[] row = row(0, 1);
            String label = "c" + (index / 200 + (int) (9 * row[0]));
            double target = row[1] * Math.pow(10, index / 400 % 3 * 4);
            // Asking first must change nothing either.
            String answer = index == 0 ? "" : classes.classify(row);
            classes.train(row, label);
            assertThat(savedClasses.classifyThenTrain(row, label)).isEqualTo(answer);
            assertThat((Double) savedNumbers.predictThenTrain(row, target))
                    .isEqualTo((Double) numbers.predictThenTrain(row, target));
        }
        assertThat(ModelFile.toBytes(savedClasses)).isEqualTo(ModelFile.toBytes(classes));
        assertThat(ModelFile.toBytes(savedNumbers)).isEqualTo(ModelFile.toBytes(numbers));
    }

    @Test
    void untrainTakesOutHeldRowsAndRefusesOthers() {
        AdaptiveClassifier model = classifier().maxMemory(SMALL).build();
        double[][] rows = IntStream.range(0, 300).mapToObj(index -> row(0, 1)).toArray(double[][]::new);
        for (int index = 0; index < rows.length; index++) {
            model.train(rows[index], index == 295 ? "secret" : "plain");
        }
        BitMatrix bits = new ExactNumbers(COLUMNS).encode(rows);
        assertThatThrownBy(() -> model.untrain(bits.select(295, 0), List.of("secret", "plain")))
                .isInstanceOf(WisardException.class)
                .hasMessageContaining("row 2");
        assertThatThrownBy(() -> model.untrain(bits.select(295, 295), List.of("secret", "secret")))
                .isInstanceOf(WisardException.class);
        assertThat(model.labels()).contains("secret");

        model.untrain(bits.select(295), List.of("secret"));
        assertThat(model.labels()).containsExactly("plain");
        assertThat(model.heldRows()).isEqualTo(model.longestWindow() - 1);
        assertThat(new String(ModelFile.toBytes(model), ISO_8859_1)).doesNotContain("secret");
    }

    @Test
    void aModelThatHasUntrainedEveryRowStartsAgain() {
        AdaptiveRegressor model = regressor().build();
        BitMatrix bits = new ExactNumbers(COLUMNS).encode(row(0, 1), row(0, 1), row(0, 1));
        model.train(bits, new double[] {1, 2, 3});
        model.untrain(bits, new double[] {1, 2, 3});
        assertThatThrownBy(() -> model.predict(bits)).hasMessageContaining("no rows");
        assertThat(follow(model, row -> row[0])).isGreaterThan(0.9);
    }

    @Test
    void explainsByTheColumnThatMattersNow() {
        AdaptiveRegressor model = regressor().build();
        follow(model, row -> row[0]);
        follow(model, row -> row[4]);
        double[] weights = model.explainer().overall().byPosition();
        for (int column : new int[] {0, 1, 2, 3, 5}) {
            assertThat(weights[Long.SIZE * 4]).isGreaterThan(2 * weights[Long.SIZE * column]);
        }
    }
}
