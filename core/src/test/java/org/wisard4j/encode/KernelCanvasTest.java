package org.wisard4j.encode;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.wisard4j.WisardException;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.encode.CanvasOptions.Motion;
import org.wisard4j.encode.kernel.NearestKernels;
import org.wisard4j.internal.format.ModelFile;

class KernelCanvasTest {
    private static List<double[][]> walks(long seed, int count, int channels) {
        Random random = new Random(seed);
        return Stream.generate(() -> {
                    double[][] walk = new double[channels][2 + random.nextInt(9)];
                    for (double[] channel : walk) {
                        Arrays.setAll(channel, step -> (step == 0 ? 0 : channel[step - 1]) + random.nextGaussian());
                    }
                    return walk;
                })
                .limit(count)
                .toList();
    }

    private static double[] standard(double[] values, double[] among) {
        double mean = Arrays.stream(among).average().orElseThrow();
        double deviation = Math.sqrt(
                Arrays.stream(among).map(x -> (x - mean) * (x - mean)).average().orElseThrow());
        if (among.length == values.length) {
            return Arrays.stream(values).map(x -> (x - mean) / deviation).toArray();
        }
        // What is fitted to many sequences is rounded: the deviation to five binary digits, the mean to an eighth of
        // it.
        double unit = Math.pow(2, Math.floor(Math.log(deviation) / Math.log(2)) - 4);
        double rough = Math.rint(deviation / unit) * unit;
        double centre = Math.rint(mean / rough * 8) * rough / 8;
        return Arrays.stream(values).map(x -> (x - centre) / rough).toArray();
    }

    private static double distance(double[] a, double[] b) {
        return Math.sqrt(IntStream.range(0, a.length)
                .mapToDouble(i -> (a[i] - b[i]) * (a[i] - b[i]))
                .sum());
    }

    /** The definition, in real numbers, with direction and time. */
    private static double[][] points(double[][] walk, List<double[][]> among) {
        int channels = walk.length;
        int steps = walk[0].length;
        double[][] z = IntStream.range(0, channels)
                .mapToObj(c -> standard(
                        walk[c],
                        among.stream()
                                .flatMapToDouble(other -> Arrays.stream(other[c]))
                                .toArray()))
                .toArray(double[][]::new);
        double[][] points = new double[steps][2 * channels + 1];
        for (int step = 0; step < steps; step++) {
            int end = Math.max(1, step);
            double[] move = Arrays.stream(z)
                    .mapToDouble(line -> line[end] - line[end - 1])
                    .toArray();
            for (int c = 0; c < channels; c++) {
                points[step][c] = Math.tanh(z[c][step]);
                points[step][channels + c] = move[c] / distance(move, new double[channels]);
            }
            points[step][2 * channels] = 2.0 * step / (steps - 1) - 1;
        }
        return points;
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 12})
    void eachPointSwitchesOnItsNearestKernelsWithDirectionInAnyDimension(int channels) {
        List<double[][]> walks = walks(channels, 70, channels);
        boolean global = channels > 2;
        KernelCanvas canvas = KernelCanvas.withKernels(101)
                .bitsPerKernel(2)
                .motion(Motion.DIRECTION)
                .time(true)
                .standardiseByTraining(global)
                .fit(walks);
        BitMatrix rows = canvas.encode(walks);
        double[][] kernels = canvas.kernels();
        int undecided = 0;
        for (int row = 0; row < walks.size(); row++) {
            double[] margins = new double[kernels.length];
            Arrays.fill(margins, Double.POSITIVE_INFINITY);
            for (double[] point : points(walks.get(row), global ? walks : walks.subList(row, row + 1))) {
                double[] sorted = Arrays.stream(kernels)
                        .mapToDouble(kernel -> distance(kernel, point))
                        .sorted()
                        .toArray();
                Arrays.setAll(
                        margins, k -> Math.min(margins[k], distance(kernels[k], point) - (sorted[6] + sorted[7]) / 2));
            }
            for (int kernel = 0; kernel < kernels.length; kernel++) {
                // Coordinates are rounded, so a kernel on the very edge may fall either way.
                if (Math.abs(margins[kernel]) < 1e-3) {
                    undecided++;
                } else {
                    assertThat(rows.digit(row, 2 * kernel))
                            .isEqualTo(margins[kernel] < 0 ? 1 : 0)
                            .isEqualTo(rows.digit(row, 2 * kernel + 1));
                }
            }
        }
        assertThat(undecided).isLessThan(walks.size() * kernels.length / 50);
    }

    @Test
    void theRadiusSearchAgreesWithSortingEvenAmongEquals() {
        Random random = new Random(1);
        for (int round = 0; round < 300; round++) {
            int range = new int[] {1, 3, 16_000}[round % 3];
            int count = 1 + random.nextInt(90);
            int wanted = 1 + random.nextInt(count);
            int[][] kernels = Stream.generate(
                            () -> random.ints(count, -range, range).toArray())
                    .limit(2)
                    .toArray(int[][]::new);
            int[][] points = Stream.generate(() -> random.ints(4, -range, range).toArray())
                    .limit(2)
                    .toArray(int[][]::new);
            NearestKernels nearest = new NearestKernels(kernels, wanted);
            for (int step = 0; step < 4; step++) {
                double[] point = {points[0][step], points[1][step]};
                nearest.clear();
                nearest.paint(points, step);
                assertThat(IntStream.range(0, count).filter(k -> nearest.states[k] < 0))
                        .isEqualTo(IntStream.range(0, count)
                                .boxed()
                                .sorted(Comparator.comparingDouble(
                                        k -> distance(new double[] {kernels[0][k], kernels[1][k]}, point)))
                                .limit(wanted)
                                .sorted()
                                .toList());
            }
        }
    }

    @Test
    void aConstantChannelDoesNotEraseTheOthers() {
        KernelCanvas canvas = KernelCanvas.withKernels(200).build(2);
        byte[] rising = canvas.transform(new double[][] {{0.1, 0}, {0.1, 1}, {0.1, 9}});
        assertThat(rising).isNotEqualTo(canvas.transform(new double[][] {{0.1, 0}, {0.1, 8}, {0.1, 9}}));
        assertThat(rising).isEqualTo(canvas.transform(new double[][] {{-7, 0}, {-7, 1e300}, {-7, 9e300}}));
    }

    @Test
    void missingValuesAreNotReadAsNumbers() {
        KernelCanvas canvas = KernelCanvas.withKernels(200).build(2);
        double none = Double.NaN;
        assertThat(canvas.transform(new double[][] {{1, 5}, {none, none}, {2, 3}}))
                .isEqualTo(canvas.transform(new double[][] {{1, 5}, {2, 3}}));
        assertThat(canvas.transform(new double[][] {{1, none}, {2, none}}))
                .contains(1)
                .isNotEqualTo(canvas.transform(new double[][] {{1, 0}, {2, 0}}));
        assertThat(canvas.transform(new double[0][])).containsOnly(0);
    }

    @ParameterizedTest
    @ValueSource(strings = {"canvas:50", "canvas:300:slope:global:data:activation=0:bits=1:seed=4"})
    void savingThreadsAndSingleRowsChangeNothing(String spec) {
        List<double[][]> walks = walks(5, 130, 2);
        KernelCanvas canvas = (KernelCanvas) EncoderSpec.parse(spec).fit(KernelCanvas.tableOf(walks));
        BitMatrix rows = canvas.encode(walks);
        assertThat(ModelFile.fromBytes(ModelFile.toBytes(canvas), 1, Encoders::read)
                        .encode(KernelCanvas.tableOf(walks), 3))
                .isEqualTo(rows);
        double[][] last = walks.get(129);
        assertThat(canvas.transform(IntStream.range(0, last[0].length)
                        .mapToObj(step -> new double[] {last[0][step], last[1][step]})
                        .toArray(double[][]::new)))
                .isEqualTo(rows.row(129));
    }

    @Test
    void badSequencesAreRefusedByPlace() {
        KernelCanvas canvas = KernelCanvas.withKernels(8).build(1);
        assertThatThrownBy(() ->
                        canvas.encode(List.of(new double[][] {{1}}, new double[][] {{1, Double.NEGATIVE_INFINITY}})))
                .isInstanceOf(WisardException.class)
                .hasMessageContainingAll("row 2", "step 2");
        assertThatThrownBy(() -> canvas.encode(walks(1, 1, 3)))
                .isInstanceOf(WisardException.class)
                .hasMessageContaining("3 channels");
        assertThatIllegalArgumentException()
                .isThrownBy(
                        () -> KernelCanvas.withKernels(8).kernelsFromData(true).build(1));
    }
}
