package org.wisard4j.classify.score;

import java.util.Arrays;

/** One discriminator's balanced votes: the chance that a cell would be set had some rows been dropped. For one thread. */
final class ClassBalancing {
    /** Votes are cached for counts up to this, which saves their arithmetic at the cost of a small array. */
    private static final int REMEMBERED = 1024;

    private static final double UNKNOWN = -1;

    /** A power below this is lost when it is taken from 1. */
    private static final double NEGLIGIBLE = 0x1p-60;

    private double dropped = Double.NaN;
    private double[] votes = {};

    /** From this count on, every vote is 1. */
    private int certain;

    /** Sets the share of the discriminator's rows that is dropped, from 0 up to 1. */
    void drop(double share) {
        if (share != dropped) {
            dropped = share;
            certain = (int) Math.min(Integer.MAX_VALUE - 1.0, Math.log(NEGLIGIBLE) / Math.log(share)) + 1;
            if (votes.length != Math.min(certain, REMEMBERED) + 1) {
                votes = new double[Math.min(certain, REMEMBERED) + 1];
            }
            Arrays.fill(votes, UNKNOWN);
        }
    }

    double vote(int count) {
        int capped = Math.min(count, certain);
        if (capped >= votes.length) {
            return 1 - power(capped);
        }
        if (votes[capped] == UNKNOWN) {
            votes[capped] = 1 - power(capped);
        }
        return votes[capped];
    }

    /** By squaring: the same on every JDK, and quicker than {@link StrictMath#pow}. */
    private double power(int exponent) {
        double result = 1;
        double square = dropped;
        for (int rest = exponent; rest > 0; rest >>>= 1) {
            result *= (rest & 1) == 0 ? 1 : square;
            square *= square;
        }
        return result;
    }
}
