package org.wisard4j.regress;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.wisard4j.WisardException;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.internal.format.ModelFile;
import org.wisard4j.mapping.Mapping;
import org.wisard4j.mapping.Wiring;
import org.wisard4j.model.Growth;
import org.wisard4j.testing.RandomRows;

/** Single cases for both models, among them each place where wisardpkg answers otherwise. */
class RegressionWisardTest {
    private static final byte[] ZEROS = {0, 0, 0, 0};
    private static final byte[] ONES = {1, 1, 1, 1};
    private static final byte[] MIXED = {1, 0, 0, 1};
    private static final Mapping PAIRS = Mapping.of(4, new int[] {0, 1}, new int[] {2, 3});

    static Stream<CellRegressor> models() {
        return Stream.of(
                RegressionWisard.builder().mapping(PAIRS).build(),
                ClusRegressionWisard.builder().mapping(PAIRS).build());
    }

    /** The prediction of a model whose RAMs hold these values. */
    private static double meanOf(Mean mean, double... values) {
        RegressionWisard model =
                RegressionWisard.builder().tupleSize(1).width(values.length).build();
        for (int ram = 0; ram < values.length; ram++) {
            model.discriminator().setCell(ram, 0, 2, 2 * values[ram]);
        }
        model.mean(mean);
        return model.predict(new byte[values.length]);
    }

    private static void refusedUnchanged(CellRegressor model, ThrowingCallable call, String... words) {
        byte[] before = ModelFile.toBytes(model);
        assertThatThrownBy(call).isInstanceOf(WisardException.class).hasMessageContainingAll(words);
        assertThat(ModelFile.toBytes(model)).isEqualTo(before);
    }

    @Test
    void theMedianIsTheMiddle() {
        assertThat(meanOf(Mean.median(), 9, 1, 2)).isEqualTo(2);
        assertThat(meanOf(Mean.median(), 9, 1, 2, 4)).isEqualTo(3);
        assertThat(meanOf(Mean.median(), 7)).isEqualTo(7);
    }

    /** The exponential mean's sum starts at 0, and no product or power overflows. */
    @ParameterizedTest
    @CsvSource({
        "exponential, -3",
        "exponential, 5000",
        "geometric, 1e100",
        "geometric, 1e-100",
        "power:50, 1e100",
        "harmonic-power:50, 1e100"
    })
    void aMeanOfEqualValuesIsThatValue(String mean, double value) {
        double[] values = new double[500];
        Arrays.fill(values, value);
        assertThat(meanOf(Mean.parse(mean), values)).isCloseTo(value, withinPercentage(1e-10));
    }

    @ParameterizedTest
    @MethodSource("models")
    void anUnseenRowGetsTheTrainingMeanAndNoCoverage(CellRegressor model) {
        model.train(BitMatrix.of(ZEROS, ONES), new double[] {10, 20});
        assertThat(model.predict(MIXED)).isEqualTo(15);
        assertThat(model.coverage(MIXED)).isZero();
    }

    @Test
    void ignoreZeroSkipsTheAddressOfZerosAndNotThatOfOnes() {
        RegressionWisard model =
                RegressionWisard.builder().mapping(PAIRS).ignoreZero(true).build();
        model.train(BitMatrix.of(ZEROS, ONES), new double[] {10, 20});
        assertThat(model.predict(BitMatrix.of(ZEROS, ONES))).containsExactly(15, 20);
    }

    @Test
    void stepsWorkInAPoolAndKeepTheTrainingMean() {
        BitMatrix rows = BitMatrix.of(ZEROS, new byte[] {0, 0, 1, 1});
        Growth one = Growth.DEFAULT.withLimit(1);
        ClusRegressionWisard model = ClusRegressionWisard.builder()
                .mapping(PAIRS)
                .growth(one)
                .steps(1)
                .build();
        model.train(rows, new double[] {0, 8});
        assertThat(model.predict(rows)).as("2 and 6 without the step").containsExactly(1, 7);
        assertThat(model.predict(MIXED)).isEqualTo(4);
        refusedUnchanged(model, () -> model.untrain(ZEROS, 0), "steps");
    }

    @ParameterizedTest
    @ValueSource(strings = {"power:2", "harmonic", "harmonic-power:2", "geometric"})
    void aMeanForPositiveValuesRefusesOthersByName(String name) {
        Mean mean = Mean.parse(name);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> RegressionWisard.builder().mean(mean).steps(1).build())
                .withMessageContaining(name);
        RegressionWisard model = RegressionWisard.builder().mean(mean).build();
        refusedUnchanged(model, () -> model.train(BitMatrix.of(ZEROS, ONES), new double[] {1, -1}), "row 2", name);
        model.mean(Mean.simple());
        model.train(ONES, -1);
        refusedUnchanged(model, () -> model.mean(mean), name);
    }

    @Test
    void whatUntrainingLeavesOfAZeroIsStillSkipped() {
        RegressionWisard model =
                RegressionWisard.builder().mapping(PAIRS).mean(Mean.harmonic()).build();
        model.train(BitMatrix.of(ZEROS, ZEROS, ZEROS, ONES), new double[] {0, 0.1, 0.2, 5});
        model.untrain(ZEROS, 0.1);
        model.untrain(ZEROS, 0.2);
        assertThat(model.predict(new byte[] {0, 0, 1, 1})).isEqualTo(5);
    }

    @ParameterizedTest
    @MethodSource("models")
    void aRefusedCallChangesNothing(CellRegressor model) {
        BitMatrix rows = BitMatrix.of(ZEROS, ONES);
        refusedUnchanged(model, () -> model.predict(rows), "no rows");
        model.train(BitMatrix.of(ZEROS, ZEROS, ONES), new double[] {0.1, 0.7, 3});
        for (double bad : new double[] {Double.NaN, Double.NEGATIVE_INFINITY, 1e300}) {
            refusedUnchanged(model, () -> model.train(rows, new double[] {1, bad}), "row 2");
        }
        refusedUnchanged(model, () -> model.train(rows, new double[1]), "2 rows but 1 targets");
        refusedUnchanged(model, () -> model.train(new byte[] {0, 2, 0, 0}, 1), "2");
        refusedUnchanged(model, () -> model.train(new byte[5], 1), "5 positions");
        refusedUnchanged(
                model, () -> model.untrain(BitMatrix.of(ZEROS, MIXED, ONES), new double[] {0.7, 1, 3}), "row 2");
        refusedUnchanged(model, () -> model.untrain(rows, new double[] {0.7, 4}), "row 2", "target 4.0");
        refusedUnchanged(
                model, () -> model.merge(RegressionWisard.builder().tupleSize(3).build()), "cannot merge");
    }

    @Test
    void aPoolGivesUpARowAndDropsAnEmptyDiscriminator() {
        ClusRegressionWisard model =
                ClusRegressionWisard.builder().mapping(PAIRS).build();
        model.train(BitMatrix.of(ZEROS, ONES, ONES), new double[] {1, 10, 20});
        assertThat(model.predictors(BitMatrix.of(ZEROS, ONES))).containsExactly(0, 1);
        model.untrain(BitMatrix.of(ONES, ZEROS), new double[] {10, 1});
        assertThat(model.discriminators()).hasSize(1);
        assertThat(model.predict(BitMatrix.of(ZEROS, ONES))).containsExactly(20, 20);
        model.train(ZEROS, 4);
        assertThat(model.predict(BitMatrix.of(ZEROS, ONES, MIXED))).containsExactly(4, 20, 12);
    }

    @Test
    void cellsThatAreReadOutAndSetGiveTheSameModel() {
        Random random = new Random(1);
        BitMatrix rows = RandomRows.of(random, 200, 70, 4, 2, 0.02).matrix();
        ClusRegressionWisard model = ClusRegressionWisard.builder()
                .wiring(Wiring.random().tupleSize(64))
                .mappingPerDiscriminator(true)
                .build();
        model.train(rows, random.doubles(200).toArray());
        ClusRegressionWisard copy = ClusRegressionWisard.builder().build();
        for (RegressionDiscriminator from : model.discriminators()) {
            RegressionDiscriminator to = copy.addDiscriminator(from.mapping());
            for (int ram = 0; ram < from.mapping().rams(); ram++) {
                for (long address : from.addresses(ram)) {
                    to.setCell(ram, address, from.count(ram, address), from.sum(ram, address));
                }
            }
            to.setRows(from.rows(), from.targetMean());
        }
        assertThat(copy.discriminators()).hasSizeGreaterThan(1);
        assertThat(copy.predict(rows)).isEqualTo(model.predict(rows));
    }

    @Test
    void untrainingEveryRowLeavesTheEmptyModel() {
        Random random = new Random(2);
        BitMatrix rows = RandomRows.of(random, 3000, 40, 4, 2, 0.2).matrix();
        double[] targets = random.doubles(3000, -1e6, 1e6).toArray();
        RegressionWisard model = RegressionWisard.builder().build();
        model.train(rows, targets);
        model.merge(model);
        model.untrain(rows, targets);
        model.untrain(rows, targets);
        assertThat(ModelFile.toBytes(model)).isEqualTo(ModelFile.toBytes(model.emptyCopy()));
        RegressionWisard fresh = model.emptyCopy();
        model.train(rows, targets);
        fresh.train(rows, targets);
        assertThat(ModelFile.toBytes(model)).isEqualTo(ModelFile.toBytes(fresh));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "mode", "power", "power:0", "power:NaN", "median:2", "logistic:1", "weighted"})
    void badMeansAreRefused(String text) {
        assertThatIllegalArgumentException().isThrownBy(() -> Mean.parse(text));
    }
}
