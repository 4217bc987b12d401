package org.wisard4j.encode.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.DoubleStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LevelTableTest {
    @ParameterizedTest
    @CsvSource({"0, 1", "1, 1", "255, 1", "255, 9", "40, 1e-310", "40, 1e300"})
    void givesTheLevelsOfTheSearch(int size, double span) {
        Random random = new Random(size);
        // Crowded near 0, and some on either side of the range.
        double[] thresholds = random.doubles(size)
                .map(share -> (1.2 * Math.pow(share, 6) - 0.001) * span)
                .sorted()
                .distinct()
                .toArray();
        Scale scale = new Scale(thresholds, 0, span);
        double[] numbers = DoubleStream.concat(Arrays.stream(thresholds), DoubleStream.of(0, span, -span, Double.NaN))
                .flatMap(number ->
                        DoubleStream.of(Math.nextDown(number), number, Math.nextUp(number), random.nextDouble() * span))
                .toArray();
        assertThat(Arrays.stream(numbers)
                        .mapToInt(new LevelTable(scale)::levelOf)
                        .toArray())
                .isEqualTo(Arrays.stream(numbers).mapToInt(scale::levelOf).toArray());
    }
}
