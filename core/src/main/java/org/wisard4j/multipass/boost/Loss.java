package org.wisard4j.multipass.boost;

import org.wisard4j.internal.util.SeededRandom;

/**
 * The errors that the RAMs so far leave on a set of rows. A row's <em>gradient</em> for an output is
 * negated, so it is the way in which the score should move; its <em>hessian</em> is how firmly the loss curves there.
 */
interface Loss {
    int outputs();

    /** The scores before any RAM. */
    double[] bias();

    /** The score that one vote is worth. */
    double scale();

    /** The largest vote that a cell may hold. */
    int maxVote();

    /** Hands about {@code wanted} of the rows to the finder, those with large errors first. */
    void sample(int[] rows, int wanted, SeededRandom random, SplitFinder finder);

    /** Adds each row's gradients, in votes, and hessians to the cell that it addresses. */
    void gather(int[] rows, int[] addresses, double[] gradients, double[] hessians);

    /** Takes in a new RAM, for every row. */
    void add(int[] votes, int[] addresses);

    /** The loss of the scores on these rows, summed. */
    double total(int[] rows);
}
