package org.wisard4j.multipass.image;

import java.util.Arrays;
import org.wisard4j.memory.votes.PackedWeights;

/** Rounds one RAM's votes to multiples of a unit, so few that each takes a given number of bits in a file. */
final class Quantiser {
    /** How many units are tried for coarse votes. Each further one costs a pass over the RAM and may round better. */
    private static final int UNITS_TRIED = 12;

    /** The ratio between the units tried. A smaller unit keeps small votes apart, but clips large ones. */
    private static final double SHRINK = 0.8;

    /** With more bits than this, no vote is worth clipping for a finer unit. */
    private static final int COARSE_BITS = 5;

    private Quantiser() {}

    /** The unit is the one with the least squared error, where a cell counts by how often it is {@code hit}. */
    static int[] toBits(int[] votes, int[] hits, int bits) {
        int levels = (1 << (bits - 1)) - 1;
        double unit = Arrays.stream(votes).map(Math::abs).max().orElseThrow() / (double) levels;
        int[] best = votes;
        double least = Double.POSITIVE_INFINITY;
        for (int turn = 0; turn < (bits > COARSE_BITS ? 1 : UNITS_TRIED); turn++, unit *= SHRINK) {
            int[] rounded = toUnit(votes, Math.max(1, (int) Math.ceil(unit)), levels);
            double error = 0;
            for (int i = 0; i < votes.length; i++) {
                double miss = votes[i] - rounded[i];
                error += (1 + hits[i / (votes.length / hits.length)]) * miss * miss;
            }
            if (error < least) {
                least = error;
                best = rounded;
            }
        }
        return best;
    }

    private static int[] toUnit(int[] votes, int unit, int levels) {
        int most = Math.min(levels, PackedWeights.MAX_VOTE / unit);
        int[] rounded = new int[votes.length];
        for (int i = 0; i < votes.length; i++) {
            rounded[i] = unit * Math.max(-most, Math.min(most, (int) Math.rint((double) votes[i] / unit)));
        }
        return rounded;
    }
}
