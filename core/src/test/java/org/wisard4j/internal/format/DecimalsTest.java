package org.wisard4j.internal.format;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class DecimalsTest {
    /** Returns how many bytes the values took. */
    private static int assertComeBack(double... values) {
        ModelOutput out = new ModelOutput(1);
        Decimals.write(out, values);
        byte[] bytes = out.toByteArray();
        assertThat(Decimals.read(new ModelInput(bytes, 0, bytes.length, 1))).isEqualTo(values);
        return bytes.length;
    }

    @Test
    void roundNumbersTakeAboutAByteEach() {
        assertThat(assertComeBack(IntStream.range(-100, 100)
                        .mapToDouble(i -> i * 5 / 100.0)
                        .toArray()))
                .isLessThan(220);
    }

    @Test
    void anyOtherNumbersComeBackExactly() {
        assertComeBack();
        assertComeBack(-1e300, -0.0, 1e-300, 1.0 / 3, 1e300);
        assertComeBack(-9e18, 9e18);
        assertComeBack(0.1 + 0.2, 1e19);
    }
}
