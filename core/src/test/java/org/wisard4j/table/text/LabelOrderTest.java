package org.wisard4j.table.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class LabelOrderTest {
    @Test
    void numbersComeBySizeAndThenWords() {
        List<String> ordered = List.of("-10", "-2", "0.25", "0.5", "2", "10", "a", "size 9", "size 10", "size 10b");
        assertThat(ordered.stream().sorted().sorted(LabelOrder.NATURAL)).containsExactlyElementsOf(ordered);
    }
}
