package org.wisard4j.train;

import java.util.List;
import java.util.stream.IntStream;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.classify.Wisard;
import org.wisard4j.classify.WisardBuilder;
import org.wisard4j.model.Ranking;

/**
 * Leave-one-out for a design that {@link Design#flattersItsRows}: each third of the rows is scored by a model whose
 * wiring was chosen without that third's labels.
 */
final class BlindFolds {
    private static final int FOLDS = 3;

    private final Examples examples;
    private final List<Examples> others;

    BlindFolds(Examples examples) {
        this.examples = examples;
        this.others = IntStream.range(0, FOLDS)
                .mapToObj(fold -> examples.rows() < FOLDS ? examples : examples.select(rows(fold, false)))
                .toList();
    }

    /** A ranking for each row, from models that {@code settings} builds on the rows' {@code bits}. */
    List<Ranking> rank(Design design, WisardBuilder settings, BitMatrix bits) {
        Ranking[] rankings = new Ranking[examples.rows()];
        for (int fold = 0; fold < FOLDS; fold++) {
            Wisard model = settings.wiring(design.wiringFrom(others.get(fold))).build();
            model.train(bits, examples.labels());
            int[] own = rows(fold, true);
            List<Ranking> ranked = model.leaveOneOut(
                    bits.select(own),
                    IntStream.of(own).mapToObj(examples.labels()::get).toList());
            for (int i = 0; i < own.length; i++) {
                rankings[own[i]] = ranked.get(i);
            }
        }
        return List.of(rankings);
    }

    private int[] rows(int fold, boolean inside) {
        return IntStream.range(0, examples.rows())
                .filter(row -> (row % FOLDS == fold) == inside)
                .toArray();
    }
}
