package org.wisard4j.evaluate.split;

import java.util.stream.IntStream;
import org.wisard4j.table.Column;
import org.wisard4j.table.ImageColumn;
import org.wisard4j.table.NumberColumn;
import org.wisard4j.table.Table;

/**
 * Finds whether answers come in long runs of rows that are alike, as in a sensor's log. A row's neighbours then give its
 * answer away. A file that is merely sorted by its answers has runs too, but few, and no likeness within them.
 */
final class Runs {
    /** The answer must change at most this often, as a share of what chance gives. More would split ordinary tables. */
    private static final double MOST_CHANGES = 0.33;

    /** The same for a thin sample of the source, which shortens its runs. */
    private static final double MOST_CHANGES_IN_A_SAMPLE = 0.7;

    /** With fewer runs of each answer, the file is taken for sorted: holding a run out would hide a whole class. */
    private static final int FEWEST_RUNS_EACH = 3;

    /** Neighbours must differ by less than this share of what other rows with their answer do. */
    private static final double MOST_DIFFERENCE = 0.7;

    /** Likeness is judged on so many rows and columns, which bounds its time. */
    private static final int PAIRS = 1000;

    private static final int COLUMNS = 64;

    /** Runs are joined into about this many blocks: more share out better, but have more edges that leak. */
    private static final int BLOCKS = 50;

    private Runs() {}

    /** Whether these {@code rows}, which are a {@code share} of their source, come in runs. */
    static boolean areIn(int[] rows, int[] strata, Table firstInputs, double share) {
        int[] sizes = new int[IntStream.of(strata).max().orElse(0) + 1];
        int changes = 0;
        for (int i = 0; i < rows.length; i++) {
            sizes[strata[rows[i]]]++;
            changes += i > 0 && strata[rows[i]] != strata[rows[i - 1]] ? 1 : 0;
        }
        double byChance = rows.length
                - IntStream.of(sizes).mapToLong(size -> (long) size * size).sum() / (double) rows.length;
        double most = Math.min(MOST_CHANGES_IN_A_SAMPLE, 1 - StrictMath.pow(1 - MOST_CHANGES, 1 / share));
        return changes < most * byChance
                && changes + 1
                        >= FEWEST_RUNS_EACH
                                * IntStream.of(sizes).filter(size -> size > 0).count()
                && neighboursAreAlike(
                        IntStream.of(rows)
                                .filter(row -> row < firstInputs.rows())
                                .toArray(),
                        strata,
                        firstInputs);
    }

    private static boolean neighboursAreAlike(int[] rows, int[] strata, Table inputs) {
        int[] shuffled = Dealer.shuffledByStratum(
                IntStream.of(rows).map(row -> strata[row]).toArray(), 1);
        int[] strangers = IntStream.of(shuffled).map(place -> rows[place]).toArray();
        int columns = inputs.schema().size();
        double ratios = 0;
        int judged = 0;
        for (int position = 0; position < columns; position += 1 + columns / COLUMNS) {
            double usual = meanStep(inputs.column(position), strangers, strata);
            if (usual > 0) {
                ratios += meanStep(inputs.column(position), rows, strata) / usual;
                judged++;
            }
        }
        return ratios < MOST_DIFFERENCE * judged;
    }

    /** The mean difference from one row to the next of the same stratum, in this order. */
    private static double meanStep(Column column, int[] order, int[] strata) {
        double sum = 0;
        int pairs = 0;
        for (int i = 1; i < order.length; i += 1 + order.length / PAIRS) {
            double step =
                    strata[order[i]] == strata[order[i - 1]] ? difference(column, order[i], order[i - 1]) : Double.NaN;
            if (Double.isFinite(step)) {
                sum += step;
                pairs++;
            }
        }
        return sum / Math.max(1, pairs);
    }

    private static double difference(Column column, int one, int other) {
        if (column instanceof NumberColumn numbers) {
            return Math.abs(numbers.get(one) - numbers.get(other));
        }
        if (column instanceof ImageColumn images) {
            byte[] pixels = images.pixels();
            int size = images.shape().size();
            return IntStream.range(0, size)
                    .map(at -> Math.abs((pixels[one * size + at] & 0xFF) - (pixels[other * size + at] & 0xFF)))
                    .sum();
        }
        return Repeats.hash(column, one) == Repeats.hash(column, other) ? 0 : 1;
    }

    /** For each of these {@code rows}, the first row of its block. A block ends only where a run does. */
    static int[] blocks(int[] rows, int[] strata) {
        int[] blocks = IntStream.range(0, strata.length).toArray();
        for (int i = 1, start = 0; i < rows.length; i++) {
            if (i - start >= rows.length / BLOCKS && strata[rows[i]] != strata[rows[i - 1]]) {
                start = i;
            }
            blocks[rows[i]] = rows[start];
        }
        return blocks;
    }
}
