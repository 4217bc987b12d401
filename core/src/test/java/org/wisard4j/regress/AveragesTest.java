package org.wisard4j.regress;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;

class AveragesTest {
    private final Random random = new Random(1);

    @Test
    void theMedianIsTheMiddleOfTheSortedValues() {
        for (int count = 1; count < 300; count++) {
            int kinds = 1 + random.nextInt(2 * count);
            double[] values = random.ints(count, 0, kinds)
                    .mapToDouble(n -> (n - kinds / 2.0) / 3)
                    .toArray();
            double[] sorted = Arrays.stream(values).sorted().toArray();
            double expected = (sorted[(count - 1) / 2] + sorted[count / 2]) / 2;
            assertThat(Averages.median(values, count)).isEqualTo(expected);
            assertThat(Averages.median(sorted, count)).isEqualTo(expected);
        }
    }

    @Test
    void thePowerOfEIsTheJdks() {
        assertThat(Averages.expOfNegative(0)).isEqualTo(1);
        assertThat(1 + Averages.expOfNegative(-1e300)).isEqualTo(1);
        random.doubles(5000, -100, 0)
                .forEach(x ->
                        assertThat(Averages.expOfNegative(x)).isCloseTo(StrictMath.exp(x), withinPercentage(1e-13)));
    }
}
