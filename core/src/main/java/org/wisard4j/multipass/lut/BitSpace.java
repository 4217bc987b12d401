package org.wisard4j.multipass.lut;

import org.wisard4j.internal.util.SeededRandom;

/**
 * What the learner knows of a row's positions: which are close to each other, and how a row may vary. A variation only
 * moves bits between positions, so one copy of a word varies 64 rows. Immutable.
 */
public interface BitSpace {
    /** Any position that may be worth reading. */
    int any(SeededRandom random);

    /** A position that tests much the same as this one, or something next to it. */
    int near(int position, SeededRandom random);

    /**
     * Draws a variation: for each position, the position whose bit it takes.
     *
     * @param strength 0 for none, and 1 for as much as suits most data
     */
    void vary(double strength, SeededRandom random, int[] sources);
}
