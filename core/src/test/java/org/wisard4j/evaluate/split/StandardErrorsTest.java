package org.wisard4j.evaluate.split;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.wisard4j.evaluate.RegressionMetrics;

class StandardErrorsTest {
    private static final int SAMPLES = 1000;
    private static final int ROWS = 300;

    private final Random random = new Random(1);

    @Test
    void theTrueAccuracyIsWithinTheMarginNineteenTimesInTwenty() {
        int within = 0;
        for (int sample = 0; sample < SAMPLES; sample++) {
            double accuracy = random.doubles(ROWS).filter(x -> x < 0.8).count() / (double) ROWS;
            within += Math.abs(accuracy - 0.8) <= StandardErrors.ofAccuracy(accuracy, ROWS) ? 1 : 0;
        }
        assertThat(within).isBetween(930, 975);
    }

    @Test
    void soIsTheTrueR2() {
        int within = 0;
        for (int sample = 0; sample < SAMPLES; sample++) {
            double[] predicted =
                    random.doubles(ROWS).map(x -> random.nextGaussian()).toArray();
            double[] actual =
                    Arrays.stream(predicted).map(x -> x + random.nextGaussian()).toArray();
            RegressionMetrics metrics = new RegressionMetrics();
            metrics.add(actual, predicted);
            within += Math.abs(metrics.r2() - 0.5) <= StandardErrors.ofR2(metrics.r2(), actual, predicted) ? 1 : 0;
        }
        assertThat(within).isBetween(930, 975);
    }
}
