package org.wisard4j.encode;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.encode.kernel.Axis;
import org.wisard4j.encode.kernel.ColumnSum;
import org.wisard4j.encode.kernel.Scale;
import org.wisard4j.internal.util.RoundNumbers;
import org.wisard4j.table.Table;
import org.wisard4j.table.TextColumn;

class ShiftedGridsTest {
    private static double[] sorted(int count, long seed) {
        Random random = new Random(seed);
        return IntStream.range(0, count)
                .mapToDouble(i -> 50 + 10 * random.nextGaussian())
                .sorted()
                .toArray();
    }

    private static ShiftedGrids complete(Scale scale) {
        return new ShiftedGrids(1, List.of(Axis.complete(ColumnSum.of(0), scale)));
    }

    private static BitMatrix encode(Encoder encoder, double... values) {
        return encoder.encode(
                Arrays.stream(values).mapToObj(value -> new double[] {value}).toArray(double[][]::new));
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 7, 8, 100, 255})
    void aBitFlipsAtEveryThresholdOfItsStride(int size) {
        Scale scale = Scale.fit(sorted(3000, size), size);
        double[] values = new Random(2).doubles(131, scale.low(), scale.high()).toArray();
        BitMatrix bits = encode(complete(scale), values);
        for (int digit = 0; digit <= scale.digits(); digit++) {
            for (int cut = 0; cut < Math.min(1 << digit, scale.thresholds().length); cut++) {
                for (int row = 0; row < values.length; row++) {
                    int passed = 0;
                    for (int at = cut; at < scale.thresholds().length; at += 1 << digit) {
                        passed += values[row] > scale.thresholds()[at] ? 1 : 0;
                    }
                    assertThat(bits.digit(row, Axis.test(digit, cut))).isEqualTo(passed % 2);
                }
            }
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 30, 255})
    void aBatchGivesTheBitsOfItsRowsAlone(int size) {
        Encoder encoder = complete(Scale.fit(sorted(500, 3), size));
        double[] values = new Random(4).doubles(200, -400, 500).toArray();
        System.arraycopy(new double[] {Double.NaN, Double.POSITIVE_INFINITY, -1e308, -0.0}, 0, values, 70, 4);
        BitMatrix bits = encode(encoder, values);
        for (int row = 0; row < values.length; row++) {
            assertThat(bits.row(row)).isEqualTo(encode(encoder, values[row]).row(0));
        }
    }

    @Test
    void numbersFarOutsideTheRangeStayApart() {
        double[] values = {50, Double.NaN, 150, 200, 400, 2000, -50, -200};
        BitMatrix bits = encode(complete(Scale.fit(sorted(500, 5), 255)), values);
        assertThat(IntStream.range(0, values.length).mapToObj(row -> Arrays.toString(bits.row(row))))
                .doesNotHaveDuplicates();
        assertThat(IntStream.range(0, values.length).map(row -> bits.digit(row, Axis.UNUSUAL)))
                .containsExactly(0, 1, 1, 1, 1, 1, 1, 1);
    }

    @Test
    void noSingleRowDecidesAThreshold() {
        double[] values = sorted(400, 6);
        Scale before = Scale.fit(values, 255);
        values[values.length - 1] = 987_654.32;
        Scale after = Scale.fit(values, 255);
        assertThat(after.thresholds()).isEqualTo(before.thresholds()).doesNotContain(values);
        assertThat(after.high()).isEqualTo(before.high());
        double[] rounded = Scale.rounded(new double[] {values[200], 500_000}, values);
        assertThat(rounded).doesNotContain(values);
        assertThat(rounded[1]).isLessThan(values[values.length - 4]);
    }

    @Test
    void anyFiniteColumnGetsAScale() {
        for (double[] values : new double[][] {
            {}, {0}, {1e-320}, {-Double.MAX_VALUE, Double.MAX_VALUE}, {1e15, 1e15 + 0.125}, new double[40]
        }) {
            for (int copies : new int[] {1, 30}) {
                double[] many = Arrays.stream(values)
                        .flatMap(value -> IntStream.range(0, copies).mapToDouble(copy -> value))
                        .toArray();
                assertThat(Scale.fit(many, 255).thresholds()).isNotEmpty();
            }
        }
    }

    @Test
    void roundNumbersHaveTheFewestDigits() {
        assertThat(RoundNumbers.between(3, 4)).isEqualTo(3.5);
        assertThat(RoundNumbers.between(0.281, 0.347)).isEqualTo(0.3);
        assertThat(RoundNumbers.between(-7, 52)).isZero();
        assertThat(RoundNumbers.between(200_000, 987_654)).isEqualTo(500_000);
        assertThat(RoundNumbers.between(1, Math.nextUp(1.0))).isEqualTo(1);
    }

    @Test
    void aHashTakesSpellingsAlikeUnlessTrainingHadBoth() {
        HashedCategory loose = HashedCategory.fit(new TextColumn("Oslo", "Rome", "a", "A"));
        assertThat(loose.bitsOf("OSLO.")).isEqualTo(loose.bitsOf("Oslo")).isNotEqualTo(loose.bitsOf("Rome"));
        assertThat(loose.bitsOf("a")).isNotEqualTo(loose.bitsOf("A"));
        HashedCategory exact = HashedCategory.fit(new TextColumn("US", "us"));
        assertThat(exact.bitsOf("US")).isNotEqualTo(exact.bitsOf("us"));

        BitMatrix bits = loose.encode(
                Table.builder().categories("town", "Oslo", "", "NA").build());
        for (int position = 0; position < loose.width(); position++) {
            assertThat(bits.digit(0, position)).isEqualTo((int) (loose.bitsOf("Oslo") >>> position & 1));
            assertThat(bits.digit(1, position)).isEqualTo(position == loose.width() - 1 ? 1 : 0);
        }
        assertThat(bits.row(2)).isEqualTo(bits.row(1));
    }
}
