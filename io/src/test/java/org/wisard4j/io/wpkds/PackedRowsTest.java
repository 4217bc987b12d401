package org.wisard4j.io.wpkds;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.io.PackedRows;

class PackedRowsTest {
    @ParameterizedTest
    @CsvSource({"0, 5", "1, 1", "63, 64", "65, 65", "40000, 7", "3000, 784", "130, 40001"})
    void agreesWithPackingBitByBit(int rows, int width) {
        Random random = new Random(width);
        byte[] bits = new byte[rows * width];
        byte[] packed = new byte[rows * PackedRows.bytesPerRow(width)];
        for (int i = 0; i < bits.length; i++) {
            bits[i] = (byte) random.nextInt(2);
            packed[i / width * PackedRows.bytesPerRow(width) + i % width / 8] |=
                    (byte) (bits[i] << (7 - i % width % 8));
        }
        BitMatrix matrix = BitMatrix.ofFlat(bits, width, 2);
        PackedRows expected = new PackedRows(ByteBuffer.wrap(packed), width);
        assertThat(PackedRows.of(matrix)).isEqualTo(expected);
        assertThat(expected.toMatrix()).isEqualTo(matrix);
        assertThat(PackedBytes.unpack(expected)).isEqualTo(ByteBuffer.wrap(bits));
    }
}
