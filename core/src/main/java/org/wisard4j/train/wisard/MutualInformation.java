package org.wisard4j.train.wisard;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.encode.Encoder;
import org.wisard4j.evaluate.split.Splitter;
import org.wisard4j.internal.util.Workers;
import org.wisard4j.table.TextColumn;

/** How much each bit of a row tells about its class. A digit counts as set when it is not 0. */
final class MutualInformation {
    /** Some weight goes to every bit that varies, since bits that tell nothing alone may tell much together. */
    private static final double SHARE_FOR_ALL = 0.05;

    private final double[] mutual;
    private final double[] variance;
    private final double chance;

    MutualInformation(BitMatrix rows, List<String> labels, int threads) {
        int[] classes = Splitter.strataOf(TextColumn.of(labels));
        int[] sizes = new int[IntStream.of(classes).max().orElse(0) + 1];
        IntStream.of(classes).forEach(index -> sizes[index]++);
        int count = rows.rows();
        double[] nLogN = new double[count + 1];
        for (int n = 2; n <= count; n++) {
            nLogN[n] = n * StrictMath.log(n);
        }
        mutual = new double[rows.width()];
        variance = new double[rows.width()];
        // An unrelated bit shows half a chi-squared variable over n; this is about its mean plus a deviation.
        chance = (sizes.length - 1 + Math.sqrt(sizes.length - 1.0)) / (2.0 * count);
        Workers.forEach(Workers.worthwhile(threads, (long) rows.width() * count / 8), rows.width(), position -> {
            int[] set = countSet(rows, position, classes, sizes.length);
            int all = 0;
            double sum = 0;
            for (int index = 0; index < sizes.length; index++) {
                all += set[index];
                sum += nLogN[set[index]] + nLogN[sizes[index] - set[index]] - nLogN[sizes[index]];
            }
            mutual[position] = Math.max(0, (sum - nLogN[all] - nLogN[count - all] + nLogN[count]) / count);
            variance[position] = (double) all * (count - all);
        });
    }

    /** How many rows of this width can be looked at in a moment. */
    static int rowsFor(int width) {
        return Math.max(2000, 100_000_000 / width);
    }

    /** A position's mutual information with the class, in nats. */
    double of(int position) {
        return mutual[position];
    }

    /**
     * Weights for drawing positions, by a power of their information beyond chance. Without that discount, thousands
     * of rare bits would swamp the draw, and each would flatter leave-one-out by having seen its row's label.
     */
    double[] weights(double power) {
        double[] weights = Arrays.stream(mutual)
                .map(nats -> StrictMath.pow(Math.max(0, nats - chance), power))
                .toArray();
        double informed = sum(weights);
        double varied = sum(variance);
        for (int position = 0; position < weights.length; position++) {
            weights[position] = (informed == 0 ? 0 : weights[position] / informed)
                    + SHARE_FOR_ALL * (varied == 0 ? 1 : variance[position] / varied);
        }
        return weights;
    }

    /** Weights by which a column is drawn as often as its best bit deserves, however many bits it has. */
    double[] weightsByColumn(Encoder encoder) {
        double[] weights = weights(1);
        double[] best = new double[encoder.columns()];
        double[] total = new double[encoder.columns()];
        for (int position = 0; position < weights.length; position++) {
            int column = encoder.columnOf(position);
            best[column] = Math.max(best[column], weights[position]);
            total[column] += weights[position];
        }
        for (int position = 0; position < weights.length; position++) {
            int column = encoder.columnOf(position);
            weights[position] *= total[column] == 0 ? 0 : Math.sqrt(best[column]) / total[column];
        }
        return weights;
    }

    /** A stream's sum is compensated, in a way that a JDK may change. */
    private static double sum(double[] values) {
        return Arrays.stream(values).reduce(0, Double::sum);
    }

    private static int[] countSet(BitMatrix rows, int position, int[] classes, int classCount) {
        int[] set = new int[classCount];
        for (int block = 0; block < rows.blocks(); block++) {
            for (long word = rows.nonZero(position, block); word != 0; word &= word - 1) {
                set[classes[block * BitMatrix.BLOCK + Long.numberOfTrailingZeros(word)]]++;
            }
        }
        return set;
    }
}
