package org.wisard4j.bits;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.wisard4j.WisardException;
import org.wisard4j.internal.util.Transposition;
import org.wisard4j.testing.RandomRows;

class BitMatrixTest {
    @ParameterizedTest
    @CsvSource({"1,1,2", "63,7,2", "65,1031,2", "130,2049,2", "64,8,3", "129,1025,5", "70,33,256"})
    void givesBackTheRowsThatItWasGiven(int count, int width, int base) {
        byte[][] rows = RandomRows.of(new Random(count), count, width, 1, base, 1).rows;
        BitMatrix matrix = BitMatrix.of(rows, base);
        byte[] flat = new byte[count * width];
        for (int row = 0; row < count; row++) {
            assertThat(matrix.row(row)).isEqualTo(rows[row]);
            System.arraycopy(rows[row], 0, flat, row * width, width);
        }
        assertThat(BitMatrix.ofFlat(flat, width, base)).isEqualTo(matrix);
        assertThat(BitMatrix.ofFlat(ByteBuffer.allocateDirect(flat.length).put(flat), width, base))
                .isEqualTo(matrix);
        int cut = count / 3;
        assertThat(matrix.slice(cut, count)).isEqualTo(BitMatrix.of(Arrays.copyOfRange(rows, cut, count), base));
        assertThat(BitMatrix.concat(List.of(matrix.slice(0, cut), matrix.slice(cut, count))))
                .isEqualTo(matrix);
    }

    @ParameterizedTest
    @ValueSource(ints = {8, 16, 32, 64})
    void transpositionExchangesLinesAndBits(int size) {
        Random random = new Random(size);
        long[][] before = new long[size][];
        Arrays.setAll(before, line -> random.longs(37).toArray());
        long[][] after = Arrays.stream(before).map(long[]::clone).toArray(long[][]::new);
        Transposition.transpose(after, size, 37);
        long[][] expected = new long[size][37];
        for (int line = 0; line < size; line++) {
            for (int bit = 0; bit < 64; bit++) {
                for (int word = 0; word < 37; word++) {
                    expected[bit % size][word] |= ((before[line][word] >>> bit) & 1) << (bit / size * size + line);
                }
            }
        }
        assertThat(after).isDeepEqualTo(expected);
    }

    @Test
    void refusesValuesThatAreNoDigitsAndRaggedRows() {
        assertThatThrownBy(() -> BitMatrix.of(new byte[] {0, 1}, new byte[] {1, 2}))
                .isInstanceOf(WisardException.class)
                .hasMessage("row 2, position 2: 2 is not a bit");
        assertThatThrownBy(() -> BitMatrix.of(new byte[] {0, 0, 0, -1, 0, 0, 0, 0, 0}))
                .hasMessage("row 1, position 4: 255 is not a bit");
        assertThatThrownBy(() -> BitMatrix.ofFlat(ByteBuffer.allocate(9000).put(4500, (byte) 2), 3000, 2))
                .hasMessage("row 2, position 1501: 2 is not a bit");
        assertThatThrownBy(() -> BitMatrix.of(new byte[][] {{1, 2, 3}}, 3))
                .hasMessageContaining("3 is not a digit in base 3");
        assertThatThrownBy(() -> BitMatrix.of(new byte[] {0, 1}, new byte[] {1}))
                .hasMessageContaining("row 2 has 1");
    }
}
