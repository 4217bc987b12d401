package org.wisard4j.encode;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.table.ImageColumn;
import org.wisard4j.table.Shape;
import org.wisard4j.table.Table;

class FittedEncoderTest {
    private static Table column(double... values) {
        return Table.builder().numbers("x", values).build();
    }

    @Test
    void eachSpacingPutsItsThresholdsWhereItSays() {
        Table values = column(0, 1, 2, 3, 100);
        assertThat(Thermometer.fit(values, Spacing.EVEN, 3).thresholds(0)).containsExactly(25, 50, 75);
        assertThat(Thermometer.fit(values, Spacing.QUANTILE, 3).thresholds(0)).containsExactly(1, 2, 3);
        assertThat(Thermometer.fit(values, Spacing.MIXED, 6).thresholds(0)).containsExactly(1.5, 2.5, 51.5);
        assertThat(Thermometer.fit(column(-1, 1), Spacing.GAUSSIAN, 3).thresholds(0))
                .containsExactly(new double[] {-0.6744897502, 0, 0.6744897502}, within(1e-9));
        assertThat(Thermometer.fit(column(7, 7), Spacing.MIXED, 8).thresholds(0))
                .isEmpty();
    }

    @Test
    void aBitIsSetExactlyWhenTheNumberIsAboveItsThreshold() {
        Random random = new Random(1);
        for (int size = 1; size < 40; size += 3) {
            double[] thresholds =
                    random.ints(size, 0, 20).sorted().asDoubleStream().toArray();
            double[] values = random.ints(150, -1, 21).asDoubleStream().toArray();
            BitMatrix bits = Thermometer.of(new double[][] {thresholds}).encode(column(values));
            for (int row = 0; row < values.length; row++) {
                for (int bit = 0; bit < size; bit++) {
                    assertThat(bits.digit(row, bit)).isEqualTo(values[row] > thresholds[bit] ? 1 : 0);
                }
            }
        }
    }

    @Test
    void aMissingValueHasItsOwnBitAndIsNotTheMinimum() {
        Encoder encoder = EncoderSpec.parse("thermometer:3").fit(column(0, 5, 8));
        BitMatrix bits = encoder.encode(column(Double.NaN, 0));
        assertThat(bits.row(0)).containsExactly(1, 1, 0, 1);
        assertThat(bits.row(1)).containsExactly(0, 0, 0, 0);
        assertThatThrownBy(() -> Thermometer.threshold(1, 0).encode(column(1, Double.NaN)))
                .hasMessageStartingWith("row 2, column 'x': the value is missing");
    }

    @Test
    void amongMostlyZerosAMissingValueIsStillNotTheMinimum() {
        Table skewed = column(0, 0, 0, 0, 0, 0, 0, 1, 20, 79);
        assertThat(missingAmong(skewed, "thermometer:9")).containsExactly(1, 0, 0, 0, 0, 0, 0, 0, 0, 1);
        assertThat(missingAmong(skewed, "mixed:32")).containsExactly(1, 0, 0, 1);
        assertThat(missingAmong(column(0, 0, 0, 0, 0, 0, 0, 8, 9), "mixed:32")).containsExactly(1, 0, 1);
        assertThat(missingAmong(column(0, 0, 0, 1), "mixed:32"))
                .as("a flag is not raised")
                .containsExactly(0, 1);
    }

    private static byte[] missingAmong(Table training, String spec) {
        return EncoderSpec.parse(spec).fit(training).encode(column(Double.NaN)).row(0);
    }

    @Test
    void anUnseenCategorySetsNoBit() {
        BitMatrix bits = new OneHot(List.of("a", "b"))
                .encode(Table.builder().categories("c", "b", "other", "").build());
        assertThat(bits).isEqualTo(BitMatrix.of(new byte[][] {{0, 1, 0}, {0, 0, 0}, {0, 0, 1}}));
    }

    @Test
    void pixelTestsAgreeWithPlainComparisons() {
        Random random = new Random(2);
        Shape shape = new Shape(3, 5, 1);
        byte[] pixels = new byte[15 * 131];
        for (int i = 0; i < pixels.length; i++) {
            pixels[i] = (byte) (random.nextInt(3) == 0 ? 255 * random.nextInt(2) : random.nextInt(256));
        }
        List<PixelEncoder.Test> tests = new ArrayList<>();
        for (int margin = -1; margin <= 255; margin++) {
            tests.add(new PixelEncoder.Test(random.nextInt(15), random.nextInt(15), margin));
            tests.add(PixelEncoder.Test.above(random.nextInt(15), margin));
        }
        BitMatrix bits = new PixelEncoder(shape, tests)
                .encode(Table.builder()
                        .images("image", new ImageColumn(shape, pixels))
                        .build());
        for (int row = 0; row < 131; row++) {
            byte[] expected = new byte[tests.size()];
            for (int i = 0; i < expected.length; i++) {
                PixelEncoder.Test test = tests.get(i);
                int other = test.other() < 0 ? 0 : pixels[row * 15 + test.other()] & 0xFF;
                expected[i] = (byte) ((pixels[row * 15 + test.pixel()] & 0xFF) > other + test.margin() ? 1 : 0);
            }
            assertThat(bits.row(row)).isEqualTo(expected);
        }
    }
}
