package org.wisard4j.stream.adaptive;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.encode.ExactNumbers;

/** The packed tables and tests, against plain counting and comparing. */
class CountingTest {
    @Test
    void cellsCountJustTheRowsThatWereAddedAndNotRemoved() {
        Random random = new Random(1);
        Cells cells = new Cells(64);
        List<int[]> held = new ArrayList<>();
        for (int step = 0; step < 3000; step++) {
            if (held.size() == 64) {
                int[] row = held.remove(random.nextInt(64));
                cells.remove(row[0], row[1] / Cells.GROUP, Cells.oneOf(row[1]));
            }
            int[] added = {random.nextInt(step % 1000 < 500 ? 5 : 300) - 2, random.nextInt(11)};
            cells.add(added[0], added[1] / Cells.GROUP, Cells.oneOf(added[1]));
            held.add(added);

            int address = held.get(random.nextInt(held.size()))[0];
            int id = random.nextInt(11);
            int at = cells.find(address, id / Cells.GROUP);
            assertThat(Cells.rowsOf(id, cells.table[at + 1]))
                    .isEqualTo(held.stream()
                            .filter(row -> row[0] == address && row[1] == id)
                            .count());
            assertThat(Cells.countOf(cells.table[at]))
                    .isEqualTo(held.stream()
                            .filter(row -> row[0] == address && row[1] / Cells.GROUP == id / Cells.GROUP)
                            .count());
        }
        assertThat(cells.table.length).isLessThanOrEqualTo(Cells.mostLongs(64));
    }

    @Test
    void aTestOnANumberIsLessThanWithMissingAboveAll() {
        double[] rising = {
            Double.NEGATIVE_INFINITY,
            -1e300,
            -2,
            -1e-300,
            0,
            1e-300,
            1,
            1.000001,
            1e300,
            Double.POSITIVE_INFINITY,
            Double.NaN
        };
        RowShape shape = new RowShape(1, 0, 0);
        Tuple tuple = new Tuple(shape, 1, Direction.NONE, 0);
        for (int limit = 0; limit < rising.length; limit++) {
            tuple.set(0, 0, RowShape.wordOf(rising[limit]));
            for (int value = 0; value < rising.length; value++) {
                assertThat(tuple.address(shape.wordsOf(new double[] {rising[value]}), 0))
                        .isEqualTo(value < limit ? 1 : 0);
            }
        }
        assertThat(RowShape.wordOf(-0.0)).isEqualTo(RowShape.wordOf(0));
        assertThat(RowShape.numberOf(RowShape.wordOf(-2.5))).isCloseTo(-2.5, within(1e-15));
    }

    @Test
    void aTestOnAPlainBitIsThatBit() {
        RowShape shape = new RowShape(1, 1, 130);
        double[] values = new Random(2).ints(132, 0, 2).asDoubleStream().toArray();
        Tuple tuple = new Tuple(shape, 1, Direction.NONE, 0);
        for (int field = 2; field < values.length; field++) {
            tuple.set(0, field, 77);
            assertThat(tuple.address(shape.wordsOf(values), 0)).isEqualTo((int) values[field]);
        }
    }

    @Test
    void encodedNumbersAreReadBackAsTheyWere() {
        Random random = new Random(3);
        double[][] rows = IntStream.range(0, 70)
                .mapToObj(row -> new double[] {random.nextGaussian(), row % 9 == 0 ? Double.NaN : row, -1e200 * row})
                .toArray(double[][]::new);
        RowShape shape = new RowShape(3, 0, 0);
        BitMatrix bits = new ExactNumbers(3).encode(rows);
        List<long[]> read = new ArrayList<>();
        shape.forEach(bits, (words, row) -> read.add(words.clone()));
        for (int row = 0; row < rows.length; row++) {
            assertThat(read.get(row)).isEqualTo(shape.wordsOf(rows[row])).isEqualTo(shape.wordsOf(bits.row(row)));
        }
    }
}
