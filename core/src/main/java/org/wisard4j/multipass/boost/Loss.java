package org.wisard4j.multipass.boost;

import org.wisard4j.internal.util.SeededRandom;

/**
 * The errors that the RAMs so far leave on a set of rows. A row's <em>pull</em> on an output is the way in which its
 * score should move, and its <em>weight</em> how firmly the loss curves there.
 */
interface Loss {
    int outputs();

    /** The scores before any RAM. */
    double[] bias();

    /** The score that one vote is worth. */
    double scale();

    /** The largest vote that a cell may hold. */
    int maxVote();

    /** Hands about {@code wanted} of the rows to the chooser, those with large errors first. */
    void sample(int[] rows, int wanted, SeededRandom random, SplitFinder chooser);

    /** Adds each row's pulls, in votes, and weights to the cell that it addresses. */
    void gather(int[] rows, int[] addresses, double[] pulls, double[] weights);

    /** Takes in a new RAM, for every row. */
    void add(int[] votes, int[] addresses);

    /** The loss of the scores on these rows, summed. */
    double total(int[] rows);
}
