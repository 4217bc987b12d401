package org.wisard4j.bits;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.wisard4j.testing.RandomRows;

class SelectionOfRowsTest {
    @ParameterizedTest
    @ValueSource(ints = {0, 1, 64, 128})
    void aSliceIsItsRows(int from) {
        RandomRows all = RandomRows.of(new Random(from), 200, 9, 3, 3, 0.9);
        for (int to : new int[] {from + 1, from + 64, 200}) {
            assertThat(all.matrix().slice(from, to))
                    .isEqualTo(all.slice(from, to).matrix());
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 63, 64, 65, 128, 700})
    void fewOrManyChosenRowsAreThoseRows(int count) {
        Random random = new Random(count);
        for (int width : new int[] {1, 64, 131}) {
            RandomRows all = RandomRows.of(random, 1 + random.nextInt(300), width, 3, 2 + count % 3, 0.9);
            int[] chosen = random.ints(count, 0, all.rows.length).toArray();
            byte[][] expected =
                    IntStream.of(chosen).mapToObj(row -> all.rows[row]).toArray(byte[][]::new);
            assertThat(all.matrix().select(chosen)).isEqualTo(BitMatrix.of(expected, all.base));
            assertThat(all.matrix().selectEach(List.of(chosen, new int[] {0}, chosen)))
                    .containsExactly(
                            BitMatrix.of(expected, all.base),
                            all.slice(0, 1).matrix(),
                            BitMatrix.of(expected, all.base));
        }
    }
}
