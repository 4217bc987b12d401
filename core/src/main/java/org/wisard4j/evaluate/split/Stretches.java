package org.wisard4j.evaluate.split;

import java.util.stream.IntStream;

/** Joins the pieces of a recording into stretches that are held out whole, since a piece is much like its neighbours. */
final class Stretches {
    /** Each class gets about this many stretches at least, so that holding one out leaves most of the class. */
    private static final int FEWEST_EACH = 5;

    /** A class with this many runs keeps them whole, and so is tested on runs that training has not seen. */
    private static final int ENOUGH_RUNS = 3;

    /** A stretch is this many times as long as the pieces that training loses at each of its ends. */
    private static final int TIMES_THE_OVERLAP = 4;

    private Stretches() {}

    /**
     * For each row, the first row of its stretch. A stretch ends where the stratum changes, unless it would be too short.
     *
     * @param reach how many rows on either side of a row overlap it
     */
    static int[] of(int[] strata, int reach) {
        int[] sizes = new int[IntStream.of(strata).max().orElse(0) + 2];
        int[] runs = new int[sizes.length];
        for (int row = 0; row < strata.length; row++) {
            sizes[strata[row] + 1]++;
            runs[strata[row] + 1] += row == 0 || strata[row] != strata[row - 1] ? 1 : 0;
        }
        long shortest = Math.min((long) TIMES_THE_OVERLAP * reach, strata.length / (2 * FEWEST_EACH));
        int[] stretches = new int[strata.length];
        for (int row = 1, start = 0; row < strata.length; row++) {
            int own = strata[row] + 1;
            // Even among enough runs, one that holds most of its class is cut.
            int longest = sizes[own] / (runs[own] >= ENOUGH_RUNS ? 2 : FEWEST_EACH) + 1;
            if (row - start >= shortest && (strata[row] != strata[row - 1] || row - start >= longest)) {
                start = row;
            }
            stretches[row] = start;
        }
        return stretches;
    }

    /** How many rows of a sample, which is this share of the pieces, may overlap a row on either side. */
    static int reach(int overlapping, double share) {
        double expected = overlapping * share;
        return (int) Math.min(overlapping, Math.ceil(expected + 4 * Math.sqrt(expected) + 1));
    }
}
