package org.wisard4j.train.chain;

/**
 * The sizes and penalties of a {@link ChainSearch}.
 *
 * @param drawn how many chains over all columns are taken as they are drawn
 * @param chosen how many are each the best of several candidates. More are slower to train and to answer with.
 * @param candidates of how many. More find better chains, and more of the sample's noise.
 * @param splits how often each RAM of a chosen chain splits the rows
 * @param room the longest tuple; a chain of one RAM has just that size
 * @param rams how many RAMs there must be, whatever chains that takes; 0 to go by the chains
 * @param ridge the penalty that draws each weight towards a plain average of the chains
 * @param tie the penalty on the difference between the weights of neighbours in a chain. It costs a little on the sample,
 *     and keeps probabilities true as later rows fill the finer RAMs.
 */
@SuppressWarnings("ArrayRecordComponent")
record Effort(int drawn, int chosen, int candidates, int[] splits, int room, int rams, double ridge, double tie) {
    /** Fewer rows can neither choose nor weigh, so the model is a plain average of drawn chains. */
    static final int FEWEST_ROWS_TO_FIT = 20;

    private static final Effort PLAIN_AVERAGE = new Effort(60, 0, 1, new int[] {4, 12, 36}, Long.SIZE, 0, 1e9, 0);

    /** From this many classes on, a row's nearest neighbours tend to say more than a few chosen columns do. */
    static final int MANY_CLASSES = 6;

    /** From this many rows on, speed is worth more than the last chains. */
    private static final int MANY_ROWS = 100_000;

    /** A thermometer's bit splits the rows less than a grid's, so its tuples are longer. */
    private static final int[] SPLITS_OF_PLAIN_BITS = {4, 12, 36, 128};

    /**
     * For labels, on a sample of {@code rows} out of {@code allRows}. A drawn chain has two or three cells for each row,
     * so large data gets few of them, or none.
     */
    static Effort forLabels(int classes, int rows, long allRows) {
        if (rows < FEWEST_ROWS_TO_FIT) {
            return PLAIN_AVERAGE;
        }
        int drawn =
                (int) (classes >= MANY_CLASSES ? Math.min(128, 1_700_000 / allRows) : Math.min(32, 300_000 / allRows));
        int chosen = drawn > 80 ? 24 : allRows >= MANY_ROWS ? 56 : 64;
        return new Effort(drawn, chosen, 8, new int[] {2, 5, 10, 20, 40}, Long.SIZE, 0, 20, 200);
    }

    /**
     * The same for numbers, whose penalties count in rows of noise. They gain from drawn chains, and from a stronger
     * ridge, only on few rows.
     */
    static Effort forNumbers(int rows, long allRows, boolean grids) {
        if (rows < FEWEST_ROWS_TO_FIT) {
            return PLAIN_AVERAGE;
        }
        return new Effort(
                (int) Math.min(32, 20_000 / allRows),
                allRows >= MANY_ROWS || !grids ? 56 : 128,
                12,
                grids ? new int[] {2, 5, 9, 15, 28} : SPLITS_OF_PLAIN_BITS,
                grids ? Long.SIZE : SPLITS_OF_PLAIN_BITS[SPLITS_OF_PLAIN_BITS.length - 1],
                0,
                200 + 100_000.0 / rows,
                2000);
    }

    /** With every chain one RAM of this size. */
    Effort withTupleSize(int size) {
        return new Effort(0, drawn + chosen, candidates, new int[] {size}, size, rams, ridge, tie);
    }

    /** With just this many RAMs. */
    Effort withRams(int count) {
        int chains = Math.max(1, count / splits.length);
        // Fewer chains need larger weights, which the same penalties would hold back.
        double share = Math.min(1, (double) chains / (drawn + chosen));
        return new Effort(0, chains, candidates, splits, room, count, ridge * share, tie * share);
    }

    /** Whether the search may add RAMs of its own for the values that later rows may bring. */
    boolean isOpen() {
        return chosen > 0 && rams == 0 && splits.length > 1;
    }
}
