package org.wisard4j.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.wisard4j.WisardException;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.encode.Digits;
import org.wisard4j.encode.Encoder;
import org.wisard4j.encode.EncoderSpec;

class SparseRowsTest {
    private static final int ROWS = 300;
    private static final int WIDTH = 40;

    private final double[][] dense = new double[ROWS][WIDTH];
    private final Table sparse;

    /** Positions come in any order and repeat. Some columns have negative, missing and infinite values, or many. */
    SparseRowsTest() {
        Random random = new Random(1);
        double[] odd = {-2, -0.5, 0, Double.NaN, Double.POSITIVE_INFINITY};
        SparseRows.Builder rows = new SparseRows.Builder(WIDTH);
        for (double[] row : dense) {
            for (int left = random.nextInt(6); left > 0; left--) {
                int position = random.nextInt(1 + random.nextInt(WIDTH));
                row[position] = position % 3 == 0 && random.nextBoolean()
                        ? odd[random.nextInt(odd.length)]
                        : random.nextInt(9) / 4.0;
                rows.add(position, row[position]);
            }
            rows.endRow();
        }
        sparse = new Table(Schema.numbers(WIDTH), rows.build().columns());
    }

    @Test
    void columnsHoldTheDenseValues() {
        Table plain = Table.of(dense);
        for (int position = 0; position < WIDTH; position++) {
            NumberColumn column = (NumberColumn) sparse.column(position);
            double[] expected = ((NumberColumn) plain.column(position)).values();
            assertThat(column.values()).containsExactly(expected);
            assertThat(column.sortedFinite(new Random(position).doubles(ROWS).toArray()))
                    .containsExactly(Arrays.stream(expected)
                            .filter(Double::isFinite)
                            .sorted()
                            .toArray());
            assertThat(column.anyMissing()).isEqualTo(Arrays.stream(expected).anyMatch(Double::isNaN));
            for (int row = 0; row < ROWS; row++) {
                assertThat(Double.compare(column.get(row), expected[row])).isZero();
            }
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"mixed:4", "quantile:3", "threshold:0", "threshold:0.5", "thermometer:4:-1:2", "gaussian:3"})
    void encodesAsDenseRowsDo(String spec) {
        int[] rows = new Random(2).ints(200, 0, ROWS).toArray();
        Table plain = Table.concat(List.of(Table.of(dense).selectRows(rows), Table.of(dense)));
        Table joined = Table.concat(List.of(sparse.selectRows(rows), sparse));
        assertThat(SparseRows.behind(joined)).isPresent();
        Encoder encoder = EncoderSpec.parse(spec).fit(joined);
        assertThat(encoder.encode(joined))
                .isEqualTo(EncoderSpec.parse(spec).fit(plain).encode(plain));
    }

    @Test
    void digitsAreTakenAsTheyAreOrRefusedByPlace() {
        int[] starts = new int[21];
        Arrays.fill(starts, 3, starts.length, 2);
        Table table = new Table(
                Schema.numbers(3), new SparseRows(3, starts, new int[] {0, 2}, new double[] {2, 1}).columns());
        byte[][] digits = new byte[20][3];
        digits[2] = new byte[] {2, 0, 1};
        assertThat(new Digits(3, 3).encode(table)).isEqualTo(BitMatrix.of(digits, 3));
        assertThatThrownBy(() -> new Digits(3, 2).encode(table)).hasMessageStartingWith("row 3, column 'column1'");
    }

    @Test
    void joinsWithDenseRows() {
        Table joined = Table.concat(List.of(sparse, Table.of(dense)));
        double[] values = ((NumberColumn) joined.column(1)).values();
        assertThat(Arrays.copyOf(values, ROWS)).containsExactly(Arrays.copyOfRange(values, ROWS, 2 * ROWS));
    }

    @Test
    void refusesArraysThatAreNoMatrix() {
        assertThatThrownBy(() -> new SparseRows(3, new int[] {0, 2}, new int[] {1}, new double[] {1}))
                .isInstanceOf(IllegalArgumentException.class);
        assertThatThrownBy(() -> new SparseRows(3, new int[] {0, 1}, new int[] {3}, new double[] {1}))
                .isInstanceOf(WisardException.class)
                .hasMessageContaining("index 3");
    }
}
