package org.wisard4j.stream.adaptive;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.wisard4j.internal.format.ModelInput;
import org.wisard4j.internal.format.ModelOutput;
import org.wisard4j.internal.util.SeededRandom;

/**
 * Decides when a chain is replaced, which one, and what window the new one has. The least useful chain goes, and the
 * new one takes after a useful one. So the chains gather on the windows and the columns that suit the stream.
 */
final class Redraws {
    /** Chains have windows of 16 rows or more. In a shorter one a root says all there is. */
    static final int SHORTEST_RUNG = 2;

    /** Up to this many rows, all chains are drawn anew each time the rows have doubled. */
    private static final int FIRST_ROWS = 256;

    /** Rows between two replacements. Fewer find good tuples sooner, and take more time. */
    private static final int PAUSE = 64;

    /** The pause is a row longer for every so many that the new chain was filled with, which keeps the speed even. */
    private static final int FILLED_FOR_A_ROW = 64;

    /** A pause is at most the rows so far divided by this, since early tuples were drawn from very few. */
    private static final int PAUSES_SO_FAR = 64;

    /** While errors have risen, pauses are this many times shorter. */
    private static final int HURRY = 8;

    /** A chain has this many rows to earn its weight before it can be replaced. */
    private static final int TRIAL_ROWS = 200;

    /** The new chain takes after the most useful of this many. More would make the chains too much alike. */
    private static final int CONTENDERS = 4;

    /** How often it tests that one's columns; otherwise it looks at all columns afresh. */
    private static final double SAME_COLUMNS = 0.3;

    /** How often its window is any at all, and how often the next shorter, and the next longer, one. */
    private static final double ANY_WINDOW = 0.15;

    private static final double NEXT_WINDOW = 0.2;

    private int rowsToWait;

    /** Called after each row. The random choices depend only on the seed and the number of rows. */
    void run(Ensemble ensemble) {
        long learned = ensemble.learned;
        if (learned <= FIRST_ROWS && Long.bitCount(learned) == 1) {
            SeededRandom random = new SeededRandom(ensemble.plan.seed(), learned);
            for (int index = ensemble.plan.rungs(); index < ensemble.chains.length; index++) {
                draw(ensemble, index, null, anyRung(ensemble, random), random);
            }
            rowsToWait = PAUSE;
        } else if (--rowsToWait <= 0) {
            int rung = replaceWeakest(ensemble, new SeededRandom(ensemble.plan.seed(), learned));
            int filled = Math.min(ensemble.held(), ensemble.plan.window(rung));
            long pause = Math.min(PAUSE + filled / FILLED_FOR_A_ROW, learned / PAUSES_SO_FAR + 1);
            rowsToWait = (int) (ensemble.errors.haveRisen() ? pause / HURRY : pause);
        }
    }

    /** Returns the new chain's rung. */
    private static int replaceWeakest(Ensemble ensemble, SeededRandom random) {
        int weakest = weakest(ensemble);
        if (weakest < 0) {
            return 0;
        }
        Chain parent = ensemble.chains[useful(ensemble, random)];
        int rung = ensemble.chains[weakest].rung;
        // Each window keeps one chain beside its root, or nothing would show when that window becomes the right one.
        if (chainsOn(ensemble, rung) > 2) {
            rung = rungNear(parent.rung, ensemble, random);
        }
        draw(ensemble, weakest, random.nextDouble() < SAME_COLUMNS ? parent.tuple : null, rung, random);
        return rung;
    }

    private static long chainsOn(Ensemble ensemble, int rung) {
        return Arrays.stream(ensemble.chains)
                .filter(chain -> chain.rung == rung)
                .count();
    }

    /** -1 if all chains are still on trial, which is shorter at the start of a stream. */
    private static int weakest(Ensemble ensemble) {
        Weights weights = ensemble.weights;
        long trial = Math.min(TRIAL_ROWS, ensemble.learned / 8);
        int weakest = -1;
        for (int index = ensemble.plan.rungs(); index < ensemble.chains.length; index++) {
            if (weights.age(index) >= trial
                    && (weakest < 0 || weights.usefulness(index) < weights.usefulness(weakest))) {
                weakest = index;
            }
        }
        return weakest;
    }

    private static int useful(Ensemble ensemble, SeededRandom random) {
        int best = -1;
        for (int round = 0; round < CONTENDERS; round++) {
            int index = ensemble.plan.rungs() + random.nextInt(ensemble.plan.chains());
            best = best < 0 || ensemble.weights.usefulness(index) > ensemble.weights.usefulness(best) ? index : best;
        }
        return best;
    }

    private static int rungNear(int rung, Ensemble ensemble, SeededRandom random) {
        double chance = random.nextDouble();
        if (chance < ANY_WINDOW) {
            return anyRung(ensemble, random);
        }
        int step = chance > 1 - NEXT_WINDOW ? 1 : chance > 1 - 2 * NEXT_WINDOW ? -1 : 0;
        return Math.max(SHORTEST_RUNG, Math.min(longestRung(ensemble), rung + step));
    }

    private static int anyRung(Ensemble ensemble, SeededRandom random) {
        return SHORTEST_RUNG + random.nextInt(longestRung(ensemble) - SHORTEST_RUNG + 1);
    }

    /** Windows that are far longer than the stream so far would all be alike. */
    private static int longestRung(Ensemble ensemble) {
        int rung = SHORTEST_RUNG;
        while (rung + 1 < ensemble.plan.rungs() && ensemble.plan.window(rung) < 4 * ensemble.held()) {
            rung++;
        }
        return rung;
    }

    private static void draw(Ensemble ensemble, int index, @Nullable Tuple parent, int rung, SeededRandom random) {
        TupleSampler sampler =
                new TupleSampler(ensemble.plan, ensemble.rows, ensemble.plan.window(rung), random, parent);
        ensemble.replace(index, sampler.draw(), rung);
    }

    void write(ModelOutput out) {
        out.writeNumber(rowsToWait);
    }

    void read(ModelInput in) {
        rowsToWait = in.readInt(Integer.MAX_VALUE);
    }
}
