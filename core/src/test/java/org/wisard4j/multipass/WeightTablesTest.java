package org.wisard4j.multipass;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.internal.format.ModelFile;
import org.wisard4j.mapping.Mapping;
import org.wisard4j.memory.votes.PackedWeights;
import org.wisard4j.memory.votes.SharedTuples;
import org.wisard4j.model.Contributions;
import org.wisard4j.model.Ranking;
import org.wisard4j.multipass.boost.SplitFinder;
import org.wisard4j.pipeline.Pipeline;

class WeightTablesTest {
    private static final int WIDTH = 60;
    private final Random random = new Random(1);

    @ParameterizedTest
    @CsvSource({"1,1,1,1", "2,8,16,70", "5,7,10,23", "7,9,9,130", "12,3,25,64", "26,10,1,200"})
    void packedSumsEqualPlainOnes(int outputs, int tupleSize, int reads, int rowCount) {
        int rams = 70;
        int[][] tuples = new int[rams][];
        int[][] votes = new int[rams][];
        PackedWeights cells = new PackedWeights(rams, tupleSize, outputs);
        for (int ram = 0; ram < rams; ram++) {
            tuples[ram] = random.ints(tupleSize, 0, WIDTH - reads + 1).toArray();
            // Two outputs sit at the limits, where a lane would overflow first.
            votes[ram] = IntStream.range(0, outputs << tupleSize)
                    .map(i -> i % outputs == 1
                            ? -PackedWeights.MAX_VOTE
                            : i % outputs == 2
                                    ? PackedWeights.MAX_VOTE
                                    : random.nextInt(-PackedWeights.MAX_VOTE, PackedWeights.MAX_VOTE))
                    .toArray();
            cells.set(ram, votes[ram]);
        }
        double[] bias = random.doubles(outputs).toArray();
        WeightTables tables = new WeightTables(
                new SharedTuples(
                        Mapping.of(WIDTH, tuples), IntStream.range(0, reads).toArray()),
                cells,
                0.5,
                bias);
        byte[][] rows = rows(rowCount);
        double[] expected = new double[rowCount * outputs];
        for (int i = 0; i < expected.length; i++) {
            long sum = 0;
            for (int ram = 0; ram < rams; ram++) {
                for (int read = 0; read < reads; read++) {
                    int address = 0;
                    for (int bit = 0; bit < tupleSize; bit++) {
                        address += rows[i / outputs][tuples[ram][bit] + read] << bit;
                    }
                    sum += votes[ram][address * outputs + i % outputs];
                }
            }
            expected[i] = bias[i % outputs] + sum * 0.5;
        }
        assertThat(tables.scores(BitMatrix.of(rows), 3)).isEqualTo(expected);

        List<String> labels =
                IntStream.range(0, outputs).mapToObj(i -> "c" + (100 + i)).toList();
        MultiPassClassifier model = new MultiPassClassifier(tables, labels);
        Ranking loaded =
                Pipeline.fromBytes(ModelFile.toBytes(model)).classifier().rank(rows[0]);
        assertThat(loaded.scores()).isEqualTo(Arrays.copyOf(expected, outputs));

        Contributions parts = model.explainer().of(rows[0]);
        double lead = loaded.score() - bias[loaded.winner()];
        if (outputs > 1) {
            lead -= loaded.score(parts.rival()) - bias[labels.indexOf(parts.rival())];
        }
        assertThat(Arrays.stream(parts.byPosition()).sum()).isCloseTo(lead, within(1e-3));
    }

    @Test
    void votesThatRunAwayAreHeldAtTheLimit() {
        PackedWeights cells = new PackedWeights(1, 1, 3);
        cells.set(0, new int[] {40_000, -5, 7, 0, -40_000, PackedWeights.MAX_VOTE});
        cells.saturate(0);
        assertThat(cells.votes(0))
                .containsExactly(PackedWeights.MAX_VOTE, -5, 7, 0, -PackedWeights.MAX_VOTE, PackedWeights.MAX_VOTE);
    }

    @Test
    void theChoosersGainIsThatOfPlainSums() {
        byte[][] rows = rows(300);
        double[] pulls = random.doubles(rows.length, -1, 1).toArray();
        SplitFinder chooser = new SplitFinder(BitMatrix.of(rows), 1, 3);
        for (int row = 0; row < rows.length; row++) {
            chooser.offer(row, 0, pulls[row], 1);
        }
        chooser.split(0, 0);
        double ratio = chooser.gain(1, 1, 2) / plainGain(rows, pulls, 1);
        for (int position = 2; position < WIDTH; position++) {
            assertThat(chooser.gain(position, 1, 2) / ratio).isCloseTo(plainGain(rows, pulls, position), within(1e-3));
        }
    }

    private static double plainGain(byte[][] rows, double[] pulls, int position) {
        double[] sums = new double[6];
        double[] counts = new double[6];
        for (int row = 0; row < rows.length; row++) {
            for (int cell : new int[] {rows[row][0] + 2 * rows[row][position], 4 + rows[row][0]}) {
                sums[cell] += pulls[row];
                counts[cell]++;
            }
        }
        return IntStream.range(0, 6)
                .mapToDouble(cell -> (cell < 4 ? 1 : -1) * sums[cell] * sums[cell] / (counts[cell] + 2))
                .sum();
    }

    private byte[][] rows(int count) {
        byte[][] rows = new byte[count][WIDTH];
        for (byte[] row : rows) {
            for (int i = 0; i < WIDTH; i++) {
                row[i] = (byte) random.nextInt(2);
            }
        }
        return rows;
    }
}
