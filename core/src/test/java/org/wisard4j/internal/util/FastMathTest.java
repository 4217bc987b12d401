package org.wisard4j.internal.util;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Random;
import org.junit.jupiter.api.Test;

class FastMathTest {
    @Test
    void agreesWithStrictMathToAboutAFloatsPrecision() {
        Random random = new Random(1);
        for (int i = 0; i < 20_000; i++) {
            float x = (float) (160 * random.nextDouble() - 80);
            assertThat(FastMath.exp(x) / StrictMath.exp(x)).isCloseTo(1, within(2e-5));
            float positive = (float) StrictMath.exp(x);
            assertThat((double) FastMath.log(positive)).isCloseTo(StrictMath.log(positive), within(2e-5));
        }
    }

    @Test
    void isExactAtOneAndBoundedFarOut() {
        assertThat(FastMath.log(1)).isZero();
        assertThat(FastMath.exp(0)).isEqualTo(1);
        assertThat(FastMath.exp(1e9f)).isEqualTo(FastMath.exp(80)).isFinite();
        assertThat(FastMath.exp(-1e9f)).isPositive();
    }
}
