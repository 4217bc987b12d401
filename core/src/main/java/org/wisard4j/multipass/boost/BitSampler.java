package org.wisard4j.multipass.boost;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.encode.Encoder;
import org.wisard4j.internal.util.SeededRandom;

/** The positions of some rows that are worth trying in a tuple. Immutable. */
public final class BitSampler {
    /** How far from a bit that was chosen before a new one is looked for: the thresholds next to it. */
    private static final int NEARBY = 3;

    /** A bit that splits off one row in this many, or more, counts as common. */
    private static final int COMMON = 32;

    final BitMatrix bits;

    /** The positions that tell any rows apart. */
    private final int[] useful;

    /** For each of those, the sum of the weights up to and with it. */
    private final double[] upTo;

    /**
     * A column with many bits is drawn more often than one with few, but far less than in proportion. Within a column,
     * a bit that splits off few rows is drawn less often: most bits of a text are rare.
     */
    public BitSampler(Encoder encoder, BitMatrix bits) {
        this.bits = bits;
        int[] varying = IntStream.range(0, bits.width()).filter(this::isNews).toArray();
        useful = varying.length > 0 ? varying : new int[1];
        int[] columns = Arrays.stream(useful).map(encoder::columnOf).toArray();
        double[] weights = Arrays.stream(useful)
                .mapToDouble(position -> Math.sqrt(1 + Math.min(rarerSide(position), bits.rows() / COMMON)))
                .toArray();
        int[] sizes = new int[encoder.columns()];
        double[] totals = new double[sizes.length];
        for (int i = 0; i < columns.length; i++) {
            sizes[columns[i]]++;
            totals[columns[i]] += weights[i];
        }
        upTo = new double[useful.length];
        for (int i = 0; i < upTo.length; i++) {
            double share = weights[i] / totals[columns[i]];
            upTo[i] = (i > 0 ? upTo[i - 1] : 0) + Math.sqrt(Math.min(sizes[columns[i]], 16)) * share;
        }
    }

    /** Whether a position is neither constant nor a repeat of the one before. */
    private boolean isNews(int position) {
        boolean differs = position == 0;
        for (int block = 0; block < bits.blocks() && !differs; block++) {
            differs = bits.word(position, block) != bits.word(position - 1, block);
        }
        return differs && rarerSide(position) > 0;
    }

    /** How many rows have the less common value at a position. */
    private int rarerSide(int position) {
        int set = 0;
        for (int block = 0; block < bits.blocks(); block++) {
            set += Long.bitCount(bits.word(position, block));
        }
        return Math.min(set, bits.rows() - set);
    }

    /** The number of a random candidate. */
    public int any(SeededRandom random) {
        int found = Arrays.binarySearch(upTo, random.nextDouble() * upTo[upTo.length - 1]);
        return Math.min(useful.length - 1, found >= 0 ? found : -found - 1);
    }

    /** The number of this candidate or of one close to it. */
    public int near(int candidate, SeededRandom random) {
        int moved = random.nextInt(2) == 0 ? candidate : candidate + random.nextInt(2 * NEARBY + 1) - NEARBY;
        return Math.max(0, Math.min(useful.length - 1, moved));
    }

    /** The number of the candidate at a position that this sampler gave. */
    public int candidate(int position) {
        return Arrays.binarySearch(useful, position);
    }

    /** The position of a candidate. */
    public int position(int candidate) {
        return useful[candidate];
    }
}
