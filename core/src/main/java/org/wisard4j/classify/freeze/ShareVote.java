package org.wisard4j.classify.freeze;

import org.wisard4j.internal.util.FastMath;

/**
 * One RAM of a frozen model. It has the tuple of the source's {@code ram}, and sets a class's bit in the cells where
 * that class reaches the {@code grade}. A source's RAM may give several, and so weighs more.
 */
public record ShareVote(int ram, Grading grading, int grade) {
    /** How many grades there are. Every class that is graded at all reaches grade 0. */
    static final int GRADES = 16;

    /** The log odds between two grades. Finer steps would tell little more, and cover fewer of the sure cells. */
    private static final float STEP = 0.5f;

    /**
     * A way to grade a class's share of a cell, as back-off estimates it.
     *
     * @param relative whether it is set against the class's share of all rows, which lets a rare class win votes
     * @param level only classes with a count above this are graded
     */
    public record Grading(boolean relative, int level) {
        int of(float share, float overall) {
            float steps = (logOdds(share) - (relative ? logOdds(overall) : 0)) / STEP;
            return (int) Math.max(0, Math.min(GRADES - 1, steps + GRADES / 2f));
        }

        private static float logOdds(float share) {
            return FastMath.log(Math.max(1e-9f, share) / Math.max(1e-6f, 1 - share));
        }
    }
}
