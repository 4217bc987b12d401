package org.wisard4j.stream.adaptive;

import org.wisard4j.internal.format.ModelInput;
import org.wisard4j.internal.format.ModelOutput;

/**
 * The recipe of an ensemble.
 *
 * @param summing whether it learns numbers, not classes
 * @param memory the most bytes that it may take
 * @param rungs how many lengths of window there are: 1, 4, 16 and so on
 * @param chains how many chains there are beside the roots, of which each window has one
 */
public record Plan(RowShape shape, boolean summing, long seed, long memory, int rungs, int chains) {
    /** Enough for the largest plan on rows of up to a few hundred columns. */
    public static final long DEFAULT_MEMORY = 128_000_000;

    private static final int MOST_CHAINS = 1024;

    /** A small memory takes no more chains away than leaves this many, which is about one for each window. */
    private static final int FEWEST_CHAINS = 8;

    /** The longest window then has 16,384 rows. A longer one gains little, and takes longer to fill a new chain from. */
    private static final int MOST_RUNGS = 8;

    private static final int FEWEST_RUNGS = 3;

    /** Down to 1,024 rows a shorter window costs less accuracy than fewer chains do. */
    private static final int RUNGS_WORTH_CHAINS = 6;

    /** A chain's tuple, weights and scratch space, and its objects' headers. */
    static final int BYTES_AROUND_A_CHAIN = 2048;

    /**
     * The largest plan that cannot outgrow the memory.
     *
     * @throws IllegalArgumentException if even the smallest could, or the RAMs are out of range
     */
    public static Plan within(long memory, int rams, RowShape shape, boolean summing, long seed) {
        if (rams < 1 || rams > MOST_CHAINS * Chain.RAMS) {
            throw new IllegalArgumentException(
                    "`rams` must be from 1 to " + MOST_CHAINS * Chain.RAMS + " for this model, not " + rams);
        }
        Plan plan = new Plan(shape, summing, seed, memory, MOST_RUNGS, (rams + Chain.RAMS - 1) / Chain.RAMS);
        while (!plan.fits()) {
            if (plan.rungs == FEWEST_RUNGS && plan.chains <= FEWEST_CHAINS) {
                throw new IllegalArgumentException(
                        "`maxMemory` must be at least " + plan.mostBytes() + " bytes for these columns, not " + memory);
            }
            boolean shorten =
                    plan.rungs > RUNGS_WORTH_CHAINS || plan.chains <= FEWEST_CHAINS || 2 * plan.rowBytes() > memory;
            plan = shorten && plan.rungs > FEWEST_RUNGS
                    ? new Plan(shape, summing, seed, memory, plan.rungs - 1, plan.chains)
                    : new Plan(shape, summing, seed, memory, plan.rungs, plan.chains - 1);
        }
        return plan;
    }

    /** How many rows the window on this rung has. */
    int window(int rung) {
        return 1 << (2 * rung);
    }

    /** The most rows that are held. */
    public int longestWindow() {
        return window(rungs - 1);
    }

    /** The rows are in one array, which has a limit of its own. */
    private boolean fits() {
        return mostBytes() <= memory && rowBytes() <= Integer.MAX_VALUE;
    }

    private long rowBytes() {
        return longestWindow() * RecentRows.bytesEach(shape.words());
    }

    /** If every chain had the longest window, and every row a cell of its own. One more chain covers the roots. */
    private long mostBytes() {
        return rowBytes()
                + (chains + 1L) * Chain.mostBytes(longestWindow())
                + (chains + rungs) * (long) BYTES_AROUND_A_CHAIN;
    }

    void write(ModelOutput out) {
        shape.write(out);
        out.writeNumber(seed);
        out.writeNumber(memory);
        out.writeNumber(rungs);
        out.writeNumber(chains);
    }

    static Plan read(boolean summing, ModelInput in) {
        Plan plan = new Plan(
                RowShape.read(in),
                summing,
                in.readNumber(),
                in.readNumber(),
                in.readInt(MOST_RUNGS),
                in.readInt(MOST_CHAINS));
        ModelInput.require(
                plan.rungs >= FEWEST_RUNGS && plan.chains > 0 && plan.fits(), "a stream model has impossible sizes");
        return plan;
    }
}
