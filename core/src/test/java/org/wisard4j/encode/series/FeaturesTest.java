package org.wisard4j.encode.series;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FeaturesTest {
    /** Whole numbers with a mean of 0 that reach the radius of 1,360 are their own levels, so counts must be exact. */
    @ParameterizedTest
    @ValueSource(ints = {4, 8, 60, 256})
    void packedSharesEqualAPlainCount(int length) {
        Random random = new Random(length);
        double[] line = new double[length];
        for (int step = 0; step < length; step += 2) {
            line[step] = step == 0 || random.nextInt(3) == 0 ? 1360 : random.nextInt(1360);
            line[(step + 3) % length] = -line[step];
        }
        Patches patches = new Patches(length, 40);
        patches.load(line, length);
        for (int dilation : new int[] {1, 2, 7, 40}) {
            patches.take(dilation, true, false);
            for (int mask : new int[] {0b111, 0b100010001, 0b001010100, 0b111000000}) {
                for (float[] thresholds : new float[][] {{-2500.5f, 0, 901}, {-1e30f, -1, 1e30f}}) {
                    float[] shares = new float[3];
                    patches.shares(mask, thresholds, 0, shares);
                    for (int at = 0; at < 3; at++) {
                        assertThat(Math.round(shares[at] * length))
                                .isEqualTo(countAbove(line, dilation, mask, thresholds[at]));
                    }
                }
            }
        }
    }

    private static int countAbove(double[] line, int dilation, int mask, float threshold) {
        int count = 0;
        for (int centre = 0; centre < line.length; centre++) {
            double response = 0;
            for (int tap = 0; tap < 9; tap++) {
                int step = centre + (tap - 4) * dilation;
                response += step < 0 || step >= line.length ? 0 : line[step] * ((mask >> tap & 1) == 1 ? 2 : -1);
            }
            count += response > threshold ? 1 : 0;
        }
        return count;
    }

    private static double[][] tone(double rate, double size, int length) {
        return new double[][] {
            IntStream.range(0, length)
                    .mapToDouble(step -> 5 + size * Math.sin(2 * Math.PI * rate * step))
                    .toArray()
        };
    }

    @Test
    void aFasterToneIsLoudestInAHigherBandAndAtItsOwnPower() {
        Rhythm rhythm = Rhythm.fit(List.<double[][]>of(tone(0.1, 1, 4000)));
        int before = -1;
        for (double rate : new double[] {0.01, 0.03, 0.1, 0.12, 0.3, 0.45}) {
            float[] powers = rhythm.of(tone(rate, 1, 4000));
            int loudest = IntStream.range(0, powers.length)
                    .reduce((one, other) -> powers[other] > powers[one] ? other : one)
                    .orElseThrow();
            assertThat(loudest).isGreaterThan(before);
            // A sine's power is a half, in units of its mean distance of 2 / pi; between two bands it loses up to 2/3.
            assertThat(Math.pow(2, powers[loudest]) * 4 / Math.PI / Math.PI).isBetween(0.15, 0.55);
            assertThat(rhythm.of(tone(rate, 2, 4000))[loudest]).isCloseTo(powers[loudest] + 2, within(0.03f));
            before = loudest;
        }
    }

    @Test
    void silenceAroundASoundHardlyMovesItsSpectrogram() {
        double[][] sound = tone(0.1, 1, 3200);
        Spectrogram spectrogram = Spectrogram.fit(List.<double[][]>of(sound), 100, 1);
        double[] padded = new double[6400];
        Arrays.fill(padded, 5);
        System.arraycopy(sound[0], 0, padded, 1000, 3200);
        assertThat(Arrays.copyOf(spectrogram.of(new double[][] {padded}), 1024))
                .containsExactly(Arrays.copyOf(spectrogram.of(sound), 1024), within(0.1f));
    }

    @Test
    void paddingIsDroppedAndGapsAreBridged() {
        double none = Double.NaN;
        assertThat(Signals.filled(
                        new double[][] {{none, none, 1, none, none, 4, none}, {none, 2, none, none, 5, none, none}}))
                .isDeepEqualTo(new double[][] {{1, 1, 2, 3, 4}, {2, 3, 4, 5, 5}});
    }

    @Test
    void theRoughLogarithmAndTheRoundingsAreClose() {
        for (double value = 1e-9; value < 1e9; value *= 1.37) {
            assertThat(Signals.roughLog(value)).isCloseTo(Math.log(value) / Math.log(2), within(0.01));
            assertThat(Signals.coarse(-value)).isCloseTo(-value, within(value / 32));
            assertThat((double) ShortFloats.round(value)).isCloseTo(value, within(value / 255));
        }
    }
}
