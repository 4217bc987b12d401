package org.wisard4j.classify.oneclass;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.classify.store.DiscriminatorSlot;
import org.wisard4j.internal.format.ModelInput;
import org.wisard4j.internal.format.ModelOutput;
import org.wisard4j.internal.util.FastMath;
import org.wisard4j.internal.util.Workers;
import org.wisard4j.mapping.Mapping;
import org.wisard4j.mapping.address.AddressKernel;

/**
 * How counts become an anomaly score. A RAM's <em>rarity</em> for a row is the chance that it would not know the row,
 * had it learned only a random draw of the rows. The score is the weighted sum of the rarities.
 *
 * <p>The size of each draw is fixed, so scores keep their meaning as the counts grow. A small draw overlooks a few rows
 * in a cell, so a few learned anomalies do not hide the next. A row that every RAM knows may be a learned one, so it
 * is scored with one row less in each cell: it cannot vouch for itself.
 *
 * @param draws how many rows each RAM's draw has
 */
@SuppressWarnings("ArrayRecordComponent")
public record Rarity(int[] draws, double[] weights) {
    /** Rarities are tabulated for counts below this. A longer table would save few exponentials. */
    private static final int MOST_TABULATED = 1024;

    /** A chance whose logarithm is below this counts as 0, which spares the exponential for full cells. */
    private static final float LOG_OF_NOTHING = -15;

    public Rarity {
        if (draws.length != weights.length
                || Arrays.stream(draws).anyMatch(rows -> rows < 1)
                || !Arrays.stream(weights).allMatch(weight -> weight >= 0 && weight <= 1)) {
            throw new IllegalArgumentException("each RAM needs a draw of 1 row or more, and a weight from 0 to 1");
        }
    }

    /** The rarity of a cell, by its count, for one size of draw. */
    public static final class Curve {
        private final float logOfMiss;
        private final float[] table;

        /** For a draw from so many learned rows, and about so many {@code lookups}. */
        public Curve(int draw, int rows, int lookups) {
            logOfMiss = draw >= rows ? -Float.MAX_VALUE : (float) StrictMath.log1p(-(double) draw / rows);
            table = new float[Math.min(MOST_TABULATED, lookups)];
            for (int count = 0; count < table.length; count++) {
                table[count] = compute(count);
            }
        }

        public float at(int count) {
            return count < table.length ? table[count] : compute(count);
        }

        private float compute(int count) {
            return count * logOfMiss < LOG_OF_NOTHING ? 0 : FastMath.exp(count * logOfMiss);
        }
    }

    /** Each RAM's curve. */
    Curve[] curves(int rows, int lookups) {
        Map<Integer, Curve> byDraw = new HashMap<>();
        Curve[] curves = new Curve[draws.length];
        Arrays.setAll(curves, ram -> byDraw.computeIfAbsent(draws[ram], draw -> new Curve(draw, rows, lookups)));
        return curves;
    }

    /** For each RAM, the last of its chain: of the RAMs that follow it and whose tuples each extend the one before. */
    public static int[] chainEnds(Mapping mapping) {
        int[] ends = new int[mapping.rams()];
        for (int ram = ends.length - 1; ram >= 0; ram--) {
            int size = mapping.tupleSize(ram);
            boolean extended = ram + 1 < ends.length
                    && size <= mapping.tupleSize(ram + 1)
                    && Arrays.equals(mapping.tuple(ram), 0, size, mapping.tuple(ram + 1), 0, size);
            ends[ram] = extended ? ends[ram + 1] : ram;
        }
        return ends;
    }

    /** Each row's score, given the mapping's {@link #chainEnds}. */
    public double[] scores(DiscriminatorSlot cells, int[] chainEnds, BitMatrix rows, int threads) {
        Curve[] curves = curves(cells.rows, rows.rows());
        double[] scores = new double[rows.rows()];
        int useful = Workers.worthwhile(threads, (long) rows.rows() * draws.length);
        int run = BitMatrix.BLOCK * BitMatrix.blocksFor(Math.max(1, Math.min(AddressKernel.RUN, rows.rows() / useful)));
        int longest = Math.min(run, rows.rows());
        Workers.forEachWithState(useful, (int) ((rows.rows() + run - 1L) / run), () -> {
            AddressKernel kernel = new AddressKernel(longest, 2);
            RarityReader reader = new RarityReader(cells, curves, weights, longest);
            return task -> {
                int first = task * run;
                int count = Math.min(run, rows.rows() - first);
                for (int ram = 0; ram < draws.length; ram = chainEnds[ram] + 1) {
                    long[] finest = kernel.compute(cells.bank.mapping(), chainEnds[ram], rows, first, count);
                    reader.addChain(ram, chainEnds[ram], finest, count);
                }
                reader.finish(count, scores, first);
            };
        });
        return scores;
    }

    public void write(ModelOutput out) {
        out.writePacked(draws);
        out.writeDoubles(weights);
    }

    public static Rarity read(ModelInput in) {
        return new Rarity(in.readPacked(), in.readDoubles());
    }
}
