package org.wisard4j.regress;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.encode.Digits;
import org.wisard4j.mapping.Mapping;
import org.wisard4j.testing.Shared;

/** Training with wisardpkg's mapping gives the answers that it recorded. */
class RegressionConformanceTest {
    private static final Pattern TUPLE = Pattern.compile("\"mapping\":\\[([0-9,]+)],\"memory\"");

    @ParameterizedTest
    @CsvSource({
        "simple, simple, 0, 0",
        "power, power:3, 0, 0",
        "harmonic, harmonic, 0, 0",
        "harmonic-power, harmonic-power:2, 0, 0",
        "geometric, geometric, 0, 0",
        "logistic, logistic:0.5:-1:0.25, 0, 0",
        "min-zero-one, simple, 2, 0",
        "steps, simple, 0, 3"
    })
    void sameAnswers(String name, String mean, int least, int steps) throws IOException {
        Path folder = Shared.path("conformance/v2-regression-" + name);
        int[][] tuples = TUPLE.matcher(
                        Files.readString(folder.resolve("model.json")).replaceAll("\\s", ""))
                .results()
                .map(found -> Arrays.stream(found.group(1).split(","))
                        .mapToInt(Integer::parseInt)
                        .toArray())
                .toArray(int[][]::new);
        RegressionWisard model = RegressionWisard.builder()
                .mapping(Mapping.of(36, tuples))
                .mean(Mean.parse(mean))
                .minZero(least)
                .minOne(least)
                .steps(steps)
                .build();
        List<double[]> train = numbers(folder.resolve("train.csv"));
        model.train(bits(train), train.stream().mapToDouble(row -> row[36]).toArray());

        double[] predictions = model.predict(bits(numbers(folder.resolve("test.csv"))));
        assertThat(numbers(folder.resolve("expected.csv")))
                .isNotEmpty()
                .allSatisfy(row -> assertThat(predictions[(int) row[0]]).isCloseTo(row[1], within(1e-9)));
    }

    private static List<double[]> numbers(Path file) throws IOException {
        return Files.readAllLines(file).stream()
                .skip(1)
                .map(line -> Arrays.stream(line.split(","))
                        .mapToDouble(Double::parseDouble)
                        .toArray())
                .toList();
    }

    private static BitMatrix bits(List<double[]> rows) {
        return new Digits(36, 2)
                .encode(rows.stream().map(row -> Arrays.copyOf(row, 36)).toArray(double[][]::new));
    }
}
