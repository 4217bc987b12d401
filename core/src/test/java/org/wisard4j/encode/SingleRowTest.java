package org.wisard4j.encode;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.wisard4j.table.Table;

class SingleRowTest {
    private static final double[] NUMBERS = {
        0, -0.0, 0.1, 1, -1, 2, Double.MIN_VALUE, -Double.MIN_VALUE, Double.MAX_VALUE, -Double.MAX_VALUE
    };

    @Test
    void aRowAloneGetsTheBitsThatItGetsInATable() {
        double infinity = Double.POSITIVE_INFINITY;
        List<Encoder> encoders = List.of(
                MeanThreshold.of(3),
                MeanThreshold.withMissingBits(3),
                Thermometer.threshold(3, 0),
                Thermometer.of(new double[][] {{-infinity, -0.0, infinity}, {}, {-1, 0, 0.1, Double.MAX_VALUE}}),
                Thermometer.fit(Table.of(new double[] {0, 1, 2}, new double[] {2, -1, 0}), Spacing.QUANTILE, 3));
        Random random = new Random(1);
        for (int trial = 0; trial < 2000; trial++) {
            double[] row = random.ints(3, 0, NUMBERS.length)
                    .mapToDouble(i -> NUMBERS[i])
                    .toArray();
            for (Encoder encoder : encoders) {
                assertThat(encoder.transform(row)).isEqualTo(encoder.encode(row).row(0));
            }
        }
    }
}
