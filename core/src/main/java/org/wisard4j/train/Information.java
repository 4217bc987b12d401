package org.wisard4j.train;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.support.Workers;

/** How much each bit of a row tells about its class. */
final class Information {
    private Information() {}

    /** Numbers the labels from 0, in order of appearance. */
    static int[] classesOf(List<String> labels) {
        Map<String, Integer> numbers = new HashMap<>();
        return labels.stream()
                .mapToInt(label -> numbers.computeIfAbsent(label, absent -> numbers.size()))
                .toArray();
    }

    /** The mutual information of each position with the class, in nats. A digit counts as set when it is not 0. */
    static double[] of(BitMatrix rows, int[] classes, int threads) {
        int[] sizes = new int[IntStream.of(classes).max().orElse(0) + 1];
        IntStream.of(classes).forEach(index -> sizes[index]++);
        double[] nLogN = new double[rows.rows() + 1];
        for (int n = 2; n < nLogN.length; n++) {
            nLogN[n] = n * StrictMath.log(n);
        }
        double[] information = new double[rows.width()];
        Workers.forEach(Workers.worthwhile(threads, (long) rows.width() * rows.rows() / 8), rows.width(), position -> {
            int[] set = countSet(rows, position, classes, sizes.length);
            int all = 0;
            double sum = 0;
            for (int index = 0; index < sizes.length; index++) {
                all += set[index];
                sum += nLogN[set[index]] + nLogN[sizes[index] - set[index]] - nLogN[sizes[index]];
            }
            sum -= nLogN[all] + nLogN[rows.rows() - all] - nLogN[rows.rows()];
            information[position] = Math.max(0, sum / rows.rows());
        });
        return information;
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
