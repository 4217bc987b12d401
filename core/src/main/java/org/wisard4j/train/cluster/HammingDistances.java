package org.wisard4j.train.cluster;

import java.util.Arrays;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.encode.Encoder;
import org.wisard4j.internal.util.Workers;

/**
 * The Hamming distance between every two rows of a sample. Bits are repeated or passed over so that each column of the
 * table weighs the same, however many bits it has.
 */
final class HammingDistances {
    /** Bounds on a row's sketch: more bits weigh the columns more exactly, but slow the distance of every pair. */
    private static final int LEAST_BITS = 1024;

    private static final int MOST_BITS = 4096;

    private HammingDistances() {}

    static char[][] of(BitMatrix rows, Encoder encoder, int threads) {
        long[][] sketches = sketch(rows, linesByWeight(weights(rows, encoder)));
        char[][] distances = new char[sketches.length][sketches.length];
        Workers.forEach(threads, sketches.length, row -> {
            for (int other = 0; other < row; other++) {
                distances[row][other] = distances[other][row] = hamming(sketches[row], sketches[other]);
            }
        });
        return distances;
    }

    private static char hamming(long[] one, long[] other) {
        int distance = 0;
        for (int word = 0; word < one.length; word++) {
            distance += Long.bitCount(one[word] ^ other[word]);
        }
        return (char) distance;
    }

    /** Each line's weight, such that the weighted variance of each column's lines is 1. A constant line has none. */
    private static double[] weights(BitMatrix rows, Encoder encoder) {
        double[] variances = new double[rows.width() * rows.planes()];
        double[] ofColumn = new double[encoder.columns()];
        for (int line = 0; line < variances.length; line++) {
            int set = 0;
            for (int block = 0; block < rows.blocks(); block++) {
                set += Long.bitCount(rows.word(line, block));
            }
            variances[line] = (double) set * (rows.rows() - set) / rows.rows() / rows.rows();
            ofColumn[encoder.columnOf(line / rows.planes())] += variances[line];
        }
        // A column that hardly ever varies must not outweigh the rest: none counts as less than one even bit.
        double[] weights = new double[variances.length];
        Arrays.setAll(
                weights,
                line -> variances[line] == 0
                        ? 0
                        : 1 / Math.max(0.25, ofColumn[encoder.columnOf(line / rows.planes())]));
        return weights;
    }

    /** Lines taken at equal steps along their summed weights. */
    private static int[] linesByWeight(double[] weights) {
        long varying = Arrays.stream(weights).filter(weight -> weight > 0).count();
        int[] lines = new int[(int) Math.max(LEAST_BITS, Math.min(MOST_BITS, 2 * varying))];
        double step = Arrays.stream(weights).sum() / lines.length;
        double passed = weights[0];
        for (int i = 0, line = 0; i < lines.length; i++) {
            while (passed < (i + 0.5) * step && line + 1 < weights.length) {
                passed += weights[++line];
            }
            lines[i] = line;
        }
        return lines;
    }

    private static long[][] sketch(BitMatrix rows, int[] lines) {
        long[][] sketches = new long[rows.rows()][BitMatrix.blocksFor(lines.length)];
        for (int i = 0; i < lines.length; i++) {
            for (int row = 0; row < sketches.length; row++) {
                sketches[row][i / Long.SIZE] |= (long) rows.bit(lines[i], row) << i;
            }
        }
        return sketches;
    }
}
