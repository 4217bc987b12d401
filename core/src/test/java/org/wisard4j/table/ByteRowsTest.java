package org.wisard4j.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.wisard4j.encode.Digits;
import org.wisard4j.encode.Encoder;
import org.wisard4j.encode.EncoderSpec;

class ByteRowsTest {
    private static final int WIDTH = 11;
    private static final int ROWS = 150;

    @ParameterizedTest
    @CsvSource({
        "bits, 2",
        "digits:5, 5",
        "digits:256, 256",
        "threshold:128, 256",
        "threshold:0, 3",
        "thermometer:9:-40:300, 256",
        "gaussian:7, 256",
        "mixed:32, 17",
        "quantile:4, 1"
    })
    void encodeAsTheSameNumbersDo(String spec, int bound) {
        Random random = new Random(bound);
        double[][] numbers = new double[ROWS][WIDTH];
        byte[] bytes = new byte[ROWS * WIDTH];
        for (int i = 0; i < bytes.length; i++) {
            bytes[i] = (byte) random.nextInt(bound);
            numbers[i / WIDTH][i % WIDTH] = bytes[i] & 0xFF;
        }
        Table plain = Table.of(numbers);
        Table packed = new Table(plain.schema(), new ByteRows(ByteBuffer.wrap(bytes), WIDTH).columns());
        Encoder encoder = EncoderSpec.parse(spec).fit(plain);
        int[] rows = random.ints(70, 0, ROWS).toArray();
        int[] reversed = IntStream.range(0, WIDTH).map(i -> WIDTH - 1 - i).toArray();

        assertThat(ByteRows.behind(packed.selectRows(rows))).isPresent();
        assertThat(encoder.encode(packed)).isEqualTo(encoder.encode(plain));
        assertThat(encoder.encode(packed.selectRows(rows))).isEqualTo(encoder.encode(plain.selectRows(rows)));
        assertThat(encoder.encode(packed.selectColumns(reversed)))
                .isEqualTo(encoder.encode(plain.selectColumns(reversed)));
        assertThat(encoder.encode(Table.concat(List.of(packed, packed))))
                .isEqualTo(encoder.encode(Table.concat(List.of(plain, plain))));
    }

    @Test
    void aBadDigitIsNamedByItsColumn() {
        Table table =
                new Table(Schema.numbers(2), new ByteRows(ByteBuffer.wrap(new byte[] {0, 1, 1, -1}), 2).columns());
        assertThatThrownBy(() -> new Digits(2, 2).encode(table))
                .hasMessage("row 2, column 'column2': 255 is not a bit, 0 or 1");
    }

    @Test
    void rowsStayTogetherWhenTheyAreSelectedAndJoined() {
        for (NumberRows rows : List.of(
                new ByteRows(ByteBuffer.wrap(new byte[] {1, 2, 3, 4, 5, 6}), 2),
                new DoubleRows(new double[] {1, 2, 3, 4, 5, 6}, 2))) {
            Table table =
                    new Table(Schema.numbers(2), rows.columns()).with(Schema.numbers(3), 1, new NumberColumn(7, 8, 9));
            Table joined = Table.concat(List.of(table.selectRows(new int[] {2, 0}), table));
            assertThat(joined.columns().shared()).hasSameClassAs(rows);
            assertThat(((NumberColumn) joined.column(1)).values()).containsExactly(9, 7, 7, 8, 9);
            assertThat(((NumberColumn) joined.column(2)).values()).containsExactly(6, 2, 2, 4, 6);
        }
    }
}
