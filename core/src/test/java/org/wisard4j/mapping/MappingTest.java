package org.wisard4j.mapping;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.math.BigInteger;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.wisard4j.mapping.address.AddressKernel;
import org.wisard4j.mapping.address.Addresses;
import org.wisard4j.testing.RandomRows;

class MappingTest {
    private static int[] positions(Mapping mapping, int fromRam, int toRam) {
        return IntStream.range(fromRam, toRam)
                .flatMap(ram -> IntStream.of(mapping.tuple(ram)))
                .toArray();
    }

    @Test
    void eachShuffleReadsEveryPositionOnce() {
        Mapping mapping = Wiring.random().tupleSize(4).rams(6).draw(12, 1);
        assertThat(positions(mapping, 0, 3))
                .containsExactlyInAnyOrder(IntStream.range(0, 12).toArray());
        assertThat(positions(mapping, 3, 6))
                .containsExactlyInAnyOrder(IntStream.range(0, 12).toArray())
                .isNotEqualTo(positions(mapping, 0, 3));
        assertThat(Wiring.random().tupleSize(4).rams(6).draw(12, 1)).isEqualTo(mapping);
        assertThat(Wiring.random().tupleSize(4).rams(6).draw(12, 2)).isNotEqualTo(mapping);
    }

    @Test
    void aShortLastTupleIsFilledOrDropped() {
        Mapping filled = Wiring.ordered().tupleSize(4).draw(10, 1);
        assertThat(positions(filled, 0, 3))
                .hasSize(12)
                .startsWith(IntStream.range(0, 10).toArray());
        assertThat(filled.tuple(2)).doesNotHaveDuplicates();
        assertThat(Wiring.ordered()
                        .tupleSize(4)
                        .completeAddressing(false)
                        .draw(10, 1)
                        .rams())
                .isEqualTo(2);
    }

    @Test
    void restrictedAndWeightedWiringsReadOnlyWhatTheyMay() {
        assertThat(positions(Wiring.random().tupleSize(2).positions(7, 3, 5).draw(9, 1), 0, 2))
                .containsOnly(3, 5, 7);
        int[] drawn = positions(
                Wiring.weighted(new double[] {0, 9, 0, 1, 0})
                        .tupleSize(1)
                        .rams(2000)
                        .draw(5, 1),
                0,
                2000);
        assertThat(drawn).containsOnly(1, 3);
        assertThat(IntStream.of(drawn).filter(position -> position == 3).count())
                .isBetween(150L, 250L);
    }

    @Test
    void aLocalTupleStaysInsideItsWindow() {
        Mapping mapping = Wiring.local(20, 30, 5).tupleSize(12).rams(100).draw(20 * 30 * 3, 1);
        for (int ram = 0; ram < 100; ram++) {
            var lines =
                    IntStream.of(mapping.tuple(ram)).map(bit -> bit / 3 / 30).summaryStatistics();
            var columns =
                    IntStream.of(mapping.tuple(ram)).map(bit -> bit / 3 % 30).summaryStatistics();
            assertThat(lines.getMax() - lines.getMin()).isLessThan(5);
            assertThat(columns.getMax() - columns.getMin()).isLessThan(5);
        }
    }

    @Test
    void refusesBadSettings() {
        assertThatIllegalArgumentException().isThrownBy(() -> Wiring.random().tupleSize(1025));
        assertThatIllegalArgumentException().isThrownBy(() -> Mapping.of(4, new int[] {0, 4}));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Wiring.random().rams(Integer.MAX_VALUE).draw(8, 1));
    }

    @ParameterizedTest
    @CsvSource({"2,1", "2,9", "2,31", "2,64", "3,40", "10,19", "256,8"})
    void theFirstPositionIsTheLeastSignificantDigit(int base, int tupleSize) {
        RandomRows rows = RandomRows.of(new Random(base), 2200, 70, 1, base, 1);
        Mapping mapping = Wiring.random().tupleSize(tupleSize).draw(70, 1);
        long[] batch = new AddressKernel(2200, base).compute(mapping, 0, rows.matrix(), 64, 2136);
        for (int row = 64; row < 2200; row += 7) {
            BigInteger sum = BigInteger.ZERO;
            for (int i = tupleSize - 1; i >= 0; i--) {
                sum = sum.multiply(BigInteger.valueOf(base))
                        .add(BigInteger.valueOf(rows.rows[row][mapping.tuple(0)[i]] & 0xFF));
            }
            assertThat(sum.bitLength()).isLessThanOrEqualTo(Addresses.bitLength(tupleSize, base));
            assertThat(batch[row - 64])
                    .isEqualTo(sum.longValue())
                    .isEqualTo(Addresses.of(mapping, 0, rows.rows[row], base));
        }
    }
}
