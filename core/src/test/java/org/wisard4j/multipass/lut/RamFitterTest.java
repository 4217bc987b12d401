package org.wisard4j.multipass.lut;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.internal.util.SeededRandom;

class RamFitterTest {
    private static final int WIDTH = 26;

    /** Offers each position that the RAM does not read once, so that the best move is known. */
    private static final class EachInTurn implements BitSpace {
        private int next = LutTables.TUPLE_SIZE;

        @Override
        public int any(SeededRandom random) {
            return next++;
        }

        @Override
        public int near(int position, SeededRandom random) {
            return next++;
        }

        @Override
        public void vary(double strength, SeededRandom random, int[] sources) {
            Arrays.setAll(sources, position -> position);
        }
    }

    private static float[] gainsByCell(byte[][] rows, float[] gains, int[] tuple) {
        float[] sums = new float[Long.SIZE];
        for (int row = 0; row < rows.length; row++) {
            byte[] bits = rows[row];
            sums[IntStream.range(0, tuple.length).map(i -> bits[tuple[i]] << i).sum()] += gains[row];
        }
        return sums;
    }

    private static double worth(float[] sums) {
        return IntStream.range(0, sums.length)
                .mapToDouble(cell -> Math.max(0, sums[cell]))
                .sum();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5, 6})
    void takesTheBestOfAllSingleRewirings(int seed) {
        Random random = new Random(seed);
        byte[][] rows = new byte[333][WIDTH];
        float[] gains = new float[rows.length];
        for (int row = 0; row < rows.length; row++) {
            gains[row] = random.nextInt(41) - 20;
            for (int position = 0; position < WIDTH; position++) {
                rows[row][position] = (byte) random.nextInt(2);
            }
        }
        int[] tuple = {0, 1, 2, 3, 4, 5};
        double best = worth(gainsByCell(rows, gains, tuple));
        for (int move = 0; move < tuple.length * WIDTH; move++) {
            int[] moved = tuple.clone();
            moved[move % tuple.length] = move / tuple.length;
            best = Math.max(best, worth(gainsByCell(rows, gains, moved)));
        }
        float[] alwaysWrong = new float[101];
        Arrays.fill(alwaysWrong, 1);
        HardRows hard = new HardRows(BitMatrix.of(rows), gains, new int[rows.length]);

        long cells = new RamFitter(hard, alwaysWrong, new EachInTurn(), new SeededRandom(1))
                .fit(tuple, 0, new float[Long.SIZE], 0, 0);

        float[] sums = gainsByCell(rows, gains, tuple);
        assertThat(worth(sums)).isEqualTo(best);
        for (int cell = 0; cell < sums.length; cell++) {
            assertThat((cells >>> cell & 1) == 1).isEqualTo(sums[cell] > 0);
        }
    }
}
