package org.wisard4j.train.wisard;

import org.wisard4j.classify.ClusWisard;
import org.wisard4j.classify.Wisard;
import org.wisard4j.model.Growth;
import org.wisard4j.model.Task;
import org.wisard4j.train.data.Examples;
import org.wisard4j.train.data.TrainingRows;
import org.wisard4j.train.option.Option;
import org.wisard4j.train.option.Options;
import org.wisard4j.train.search.Choice;
import org.wisard4j.train.search.Estimates;
import org.wisard4j.train.search.HeldOut;
import org.wisard4j.train.search.ModelFamily;

/** The family of supervised ClusWiSARDs: a WiSARD's settings from the labelled rows, then the growth on held-out ones. */
public final class ClusSearch {
    /** Growing is slow, so trials learn at most this many rows. Each is tested on one quarter, the winner on all. */
    private static final int MOST_ROWS = 5000;

    private static final int PARTS = 4;
    private static final double[] MIN_SCORES = {0, 0.03, 0.1, 0.3};

    public static final ModelFamily FAMILY = new ModelFamily(
            "ClusWiSARD",
            Option.union(ClassifierSearch.OPTIONS, Option.GROWTH),
            (rows, options) -> rows.task == Task.CLASSIFY && options.grows(),
            ClusSearch::choose);

    private ClusSearch() {}

    private static Choice choose(TrainingRows rows, Options options) {
        Examples labelled = rows.examples.answered();
        if (labelled.rows() == 0) {
            throw rows.examples
                    .answers()
                    .error(0, 0, "no row has a label; label a few, or find clusters with `task=cluster`");
        }
        Choice plain = ClassifierSearch.choose(labelled, options);
        TrainingRows few = rows.with(rows.examples.atMost(MOST_ROWS));
        // On this scale a class's first discriminator starts to turn rows away within the data at hand.
        long perClass =
                labelled.allRows() / labelled.labels().stream().distinct().count();
        Growth usual = Growth.DEFAULT.withThreshold((int) Math.max(1, Math.min(Integer.MAX_VALUE, perClass)));
        Growth best = options.growth(usual);
        double most = -1;
        for (int i = 0; !options.has(Option.MIN_SCORE) && i < MIN_SCORES.length; i++) {
            Growth growth = options.growth(usual.withMinScore(MIN_SCORES[i]));
            double accuracy = Estimates.score(test(plain, growth, few, 1));
            if (accuracy > most) {
                most = accuracy;
                best = growth;
            }
        }
        Growth chosen = best;
        return growing(plain, chosen).testedBy((trained, all) -> test(plain, chosen, few, PARTS));
    }

    private static Choice growing(Choice plain, Growth growth) {
        return new Choice(
                plain.encoder(),
                ClusWisard.supervised((Wisard) plain.model(), growth),
                plain.summary() + "; " + summary(growth));
    }

    private static HeldOut test(Choice plain, Growth growth, TrainingRows rows, int count) {
        return HeldOut.byFolds(rows, rows.examples.folds(PARTS, count), known -> growing(plain, growth));
    }

    /** The growth in a few words. */
    public static String summary(Growth growth) {
        return "min score " + growth.minScore() + ", threshold " + growth.threshold() + ", limit " + growth.limit();
    }
}
