package org.wisard4j.model;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.wisard4j.internal.format.ModelInput;
import org.wisard4j.internal.format.ModelOutput;

/**
 * The weights of a read-out with back-off. The RAMs, in the mapping's order, are cut into <em>chains</em>, each from
 * coarse to fine. A RAM's estimate is that of its cell, with the estimate before it in the chain counted as {@link
 * #strength} more rows; so a thin or empty cell falls back on a coarser one, and the first on all rows. Immutable.
 */
public final class Backoff {
    /** Bounds the strength from both sides, so that no estimate leaves the range of a float. */
    private static final double LARGEST = 1e6;

    /** At 1, more rows would only steady the estimates and never refine them. At 0, the weights would overshoot. */
    private static final double GROWTH_POWER = 0.6;

    private final double strength;

    /** How many rows the weights were fitted to; 0 if the strength is never to grow. */
    private final long fittedRows;

    private final double[] weights;
    private final int[] ends;
    private final boolean[] starts;

    private Backoff(double strength, double[][] chains) {
        if (chains.length == 0 || Arrays.stream(chains).anyMatch(chain -> chain.length == 0)) {
            throw new IllegalArgumentException("there must be a chain, and each needs at least one weight");
        }
        this.strength = strength;
        this.fittedRows = 0;
        this.weights = Arrays.stream(chains).flatMapToDouble(Arrays::stream).toArray();
        if (!(strength >= 1 / LARGEST && strength <= LARGEST)
                || !Arrays.stream(weights).allMatch(Double::isFinite)) {
            throw new IllegalArgumentException("weights must be finite, and the strength of back-off above 0");
        }
        this.ends = new int[chains.length];
        this.starts = new boolean[weights.length];
        for (int chain = 0; chain < ends.length; chain++) {
            starts[start(chain)] = true;
            ends[chain] = start(chain) + chains[chain].length;
        }
    }

    private Backoff(Backoff weights, double strength, long fittedRows) {
        this.strength = strength;
        this.fittedRows = fittedRows;
        this.weights = weights.weights;
        this.ends = weights.ends;
        this.starts = weights.starts;
    }

    /**
     * Each array holds one chain's weights, one for each of its RAMs.
     *
     * @throws IllegalArgumentException if a chain is empty, a weight is not finite, or the strength is not above 0
     */
    public static Backoff of(double strength, double[]... chains) {
        return new Backoff(strength, chains);
    }

    /**
     * These weights, as fitted to a model of this many rows. Fitted weights make up for how much thin cells are shrunk,
     * and would overshoot once more rows have filled those. So the strength then grows, a little slower than the rows.
     *
     * @throws IllegalArgumentException if the number is negative
     */
    public Backoff fittedTo(long rows) {
        if (rows < 0) {
            throw new IllegalArgumentException("the number of rows must be 0 or more, not " + rows);
        }
        return new Backoff(this, strength, rows);
    }

    /** These weights with the strength that they have in a model that has learned this many rows. */
    public Backoff at(long rows) {
        return fittedRows == 0 || rows <= fittedRows
                ? this
                : new Backoff(this, strength * StrictMath.pow((double) rows / fittedRows, GROWTH_POWER), 0);
    }

    /** As how many rows a coarser estimate counts. */
    public double strength() {
        return strength;
    }

    /** How many chains there are. */
    public int chains() {
        return ends.length;
    }

    /** How many RAMs all chains have together. */
    public int rams() {
        return weights.length;
    }

    /** A chain's first RAM. */
    public int start(int chain) {
        return chain == 0 ? 0 : ends[chain - 1];
    }

    /** The RAM after a chain's last. */
    public int end(int chain) {
        return ends[chain];
    }

    /** Whether a RAM is the first of its chain. */
    public boolean startsChain(int ram) {
        return starts[ram];
    }

    /** One RAM's weight. */
    public double weight(int ram) {
        return weights[ram];
    }

    /** A copy of one chain's weights. */
    public double[] weights(int chain) {
        return Arrays.copyOfRange(weights, start(chain), end(chain));
    }

    /** The estimate of a cell with this many rows, whose values add up to {@code sum}. */
    public double estimate(int rows, double sum, double coarser) {
        return (sum + strength * coarser) / (rows + strength);
    }

    /** For the library itself: writes its part of a model file. */
    public void write(ModelOutput out) {
        out.writeDouble(strength);
        out.writeNumber(fittedRows);
        out.writeNumber(chains());
        for (int chain = 0; chain < chains(); chain++) {
            out.writeDoubles(weights(chain));
        }
    }

    /** For the library itself: reads its part of a model file. */
    public static Backoff read(ModelInput in) {
        double strength = in.readDouble();
        long fittedRows = in.readNumber();
        double[][] chains = new double[in.readCount(Double.BYTES)][];
        for (int chain = 0; chain < chains.length; chain++) {
            chains[chain] = in.readDoubles();
        }
        return new Backoff(strength, chains).fittedTo(fittedRows);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Backoff that
                && strength == that.strength
                && fittedRows == that.fittedRows
                && Arrays.equals(weights, that.weights)
                && Arrays.equals(ends, that.ends);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(weights);
    }
}
