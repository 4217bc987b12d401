package org.wisard4j.web.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;

class FiguresTest {
    @Test
    void aFewMistakesAreNotRoundedAway() {
        assertThat(DoubleStream.of(0, 0.0001, 0.9994, 0.9998, 1).mapToObj(Figures::percent))
                .containsExactly("0.0%", "< 0.1%", "99.9%", "> 99.9%", "100.0%");
    }

    @Test
    void aNumberKeepsTheDigitsInWhichAnotherDiffers() {
        assertThat(Figures.toShow(1_000_000.1234567, 0.02)).isEqualTo("1000000.123");
        assertThat(Figures.toShow(12.34567, -500)).isEqualTo("12.35");
        assertThat(Figures.toShow(0, 0)).isEqualTo("0");
        assertThat(Figures.toShow(0.1, 0)).isEqualTo("0.1");
    }
}
