package org.wisard4j.encode;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.wisard4j.WisardException;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.internal.format.ModelFile;
import org.wisard4j.table.ImageColumn;
import org.wisard4j.table.Shape;
import org.wisard4j.table.Table;
import org.wisard4j.testing.Shared;

class NumberEncodersTest {
    private static final Pattern CASE =
            Pattern.compile("\"encoder\":\"(\\w+)\",\"arguments\":(.*?),\"input\":(.*?),\"bits\":\"([01]+)\"");

    private static String bits(BitMatrix rows, int row) {
        return IntStream.range(0, rows.width())
                .mapToObj(at -> "" + rows.digit(row, at))
                .collect(Collectors.joining());
    }

    private static String bits(Encoder encoder, double... row) {
        return bits(encoder.encode(row), 0);
    }

    /** The table's rows as a spec encodes them, after saving and loading. */
    private static List<String> encoded(String spec, Table table) {
        Encoder loaded =
                ModelFile.fromBytes(ModelFile.toBytes(EncoderSpec.parse(spec).fit(table)), 1, Encoders::read);
        BitMatrix rows = loaded.encode(table);
        return IntStream.range(0, table.rows()).mapToObj(row -> bits(rows, row)).toList();
    }

    private static double[] numbers(String json) {
        return Pattern.compile("-?[0-9.]+")
                .matcher(json)
                .results()
                .mapToDouble(found -> Double.parseDouble(found.group()))
                .toArray();
    }

    @Test
    void giveTheBitsThatWisardpkgRecorded() throws IOException {
        String json = Files.readString(Shared.path("conformance/encoders.json")).replaceAll("\\s", "");
        List<MatchResult> cases = CASE.matcher(json).results().toList();
        assertThat(cases).hasSize(json.split("\"encoder\"", -1).length - 1).isNotEmpty();
        for (MatchResult found : cases) {
            double[] given = numbers(found.group(2));
            double[] input = numbers(found.group(3));
            int n = input.length;
            Encoder encoder = switch (found.group(1)) {
                case "Thresholding" -> Thermometer.threshold(n, given[0]);
                case "MeanThresholding" -> MeanThreshold.of(n);
                case "SimpleThermometer" -> Thermometer.of(n, (int) given[0], given[1], given[2]);
                case "DynamicThermometer" ->
                    Thermometer.of(
                            Arrays.stream(given, 0, n)
                                    .mapToInt(size -> (int) size)
                                    .toArray(),
                            Arrays.copyOfRange(given, n, 2 * n),
                            Arrays.copyOfRange(given, 2 * n, 3 * n));
                default -> throw new AssertionError(found.group(1));
            };
            assertThat(bits(encoder, input)).as(found.group()).isEqualTo(found.group(4));
        }
    }

    @Test
    void aValueOnAThresholdIsNeverAboveIt() {
        // Adding up the step 0.1 gives 0.7999999999999999 for the ninth threshold.
        for (int tenths = 0; tenths < 10; tenths++) {
            assertThat(bits(Thermometer.of(1, 10, 0, 1), tenths / 10.0))
                    .isEqualTo("1".repeat(tenths) + "0".repeat(10 - tenths));
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {70, 1100, 34_001})
    void longColumnsAreComparedAsSingleNumbersAre(int rows) {
        double[] edges = {
            Double.NEGATIVE_INFINITY,
            -Double.MAX_VALUE,
            -2.5,
            -Double.MIN_VALUE,
            -0.0,
            0,
            Double.MIN_VALUE,
            0.1,
            3,
            Double.POSITIVE_INFINITY
        };
        Random random = new Random(rows);
        double[] numbers = random.ints(rows, 2, edges.length)
                .mapToDouble(
                        at -> random.nextBoolean() ? edges[at] : Math.nextAfter(edges[at], random.nextGaussian() * 100))
                .toArray();
        Thermometer thermometer = Thermometer.of(new double[][] {edges});
        BitMatrix bits =
                thermometer.encode(Table.builder().numbers("x", numbers).build());
        byte[][] expected = new byte[rows][edges.length];
        for (int row = 0; row < rows; row++) {
            for (int bit = 0; bit < edges.length; bit++) {
                expected[row][bit] = (byte) (numbers[row] > edges[bit] ? 1 : 0);
            }
        }
        assertThat(bits).isEqualTo(BitMatrix.of(expected));
        numbers[rows / 2] = Double.NaN;
        assertThatThrownBy(() ->
                        thermometer.encode(Table.builder().numbers("x", numbers).build()))
                .hasMessageContaining("row " + (rows / 2 + 1));
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 3, 8, 24, 61})
    void aCircleIsARotatedRunOfOnes(int size) {
        double[] values = new Random(size).ints(150, -500, 500).asDoubleStream().toArray();
        List<String> expected = new ArrayList<>();
        for (double value : values) {
            int place = Math.floorMod((int) value + 6, 24) * size / 24;
            String run = "1".repeat(size / 2) + "0".repeat(size - size / 2);
            expected.add(run.substring(size - place) + run.substring(0, size - place));
        }
        assertThat(encoded(
                        "circular:" + size + ":-6:18",
                        Table.builder().numbers("x", values).build()))
                .isEqualTo(expected);
    }

    @Test
    void aMissingValueGetsABitOfItsOwnOrIsRefused() {
        Table table = Table.of(new double[] {1, Double.NaN, 3}, new double[] {3, 2, 1});
        assertThat(encoded("mean", table)).containsExactly("000110", "101000");
        assertThat(encoded("circular:2:0:4", table)).containsExactly("100001010", "010010100");
        for (Encoder strict : List.of(MeanThreshold.of(3), Circular.of(3, 2, 0, 4))) {
            assertThatThrownBy(() -> strict.encode(table))
                    .isInstanceOf(WisardException.class)
                    .hasMessageContainingAll("row 1", "missing");
            assertThatThrownBy(() -> bits(strict, 1, 2, Double.POSITIVE_INFINITY))
                    .isInstanceOf(WisardException.class)
                    .hasMessageContaining("Infinity");
        }
    }

    @Test
    void theMeanSurvivesRoundingAndHugeValues() {
        assertThat(bits(MeanThreshold.of(3), 0.1, 0.1, 0.1)).isEqualTo("111");
        assertThat(bits(MeanThreshold.of(3), 1.7e308, 1.6e308, 1e308)).isEqualTo("110");
    }

    @Test
    void pixelsAreComparedWithTheirMeanAsNumbersAre() {
        byte[] pixels = new byte[70 * 6];
        double[][] rows = new double[70][6];
        Random random = new Random(1);
        for (int i = 0; i < pixels.length; i++) {
            rows[i / 6][i % 6] = 126 + random.nextInt(4);
            pixels[i] = (byte) rows[i / 6][i % 6];
        }
        Table images = Table.builder()
                .images("image", new ImageColumn(new Shape(2, 3, 1), pixels))
                .build();
        assertThat(encoded("mean", images)).isEqualTo(encoded("mean", Table.of(rows)));
    }

    @Test
    void dynamicRangesGoToTheColumnsOfNumbersInOrder() {
        Table table = Table.builder()
                .numbers("a", 0.4)
                .categories("kind", "x")
                .numbers("b", 31)
                .build();
        assertThat(encoded("dynamic:2:0:1,3:10:40", table).get(0))
                .startsWith("10")
                .endsWith("111");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> encoded("dynamic:2:0:1", table))
                .withMessageContaining("2 columns");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "dynamic",
                "dynamic:2:0",
                "dynamic:2:1:0",
                "circular:1:0:1",
                "circular:4:1:1",
                "mean:2",
                "canvas",
                "canvas:0",
                "canvas:8:fast",
                "canvas:8:activation=2"
            })
    void badSpecsAreRefused(String spec) {
        assertThatIllegalArgumentException().isThrownBy(() -> EncoderSpec.parse(spec));
    }
}
