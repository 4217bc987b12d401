package org.wisard4j.train.wisard;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.stream.IntStream;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.classify.Wisard;
import org.wisard4j.classify.WisardBuilder;
import org.wisard4j.train.data.Examples;

/**
 * Leave-one-out for a design that {@link InputDesign#flattersItsRows}: each third of the rows is scored by a model whose
 * wiring was chosen without that third's labels.
 */
final class CrossFitting {
    private static final int FOLDS = 3;
    private static final int FEW_ROWS = 1024;

    private final Examples examples;
    private final List<Examples> others;

    /** Trials share their bits, and picking from a few rows, which may be very wide, is slow. */
    private final IdentityHashMap<BitMatrix, List<BitMatrix>> thirds = new IdentityHashMap<>();

    CrossFitting(Examples examples) {
        this.examples = examples;
        this.others = IntStream.range(0, FOLDS)
                .mapToObj(fold -> examples.rows() < FOLDS ? examples : examples.select(rows(fold, false)))
                .toList();
    }

    /** One of a model's ways to answer for rows that it has learned, as if it had not. */
    interface LeaveOneOut<T> {
        List<T> of(Wisard model, BitMatrix rows, List<String> labels);
    }

    /** An answer for each row, from models that {@code settings} builds on the rows' {@code bits}. */
    <T> List<T> answer(InputDesign design, WisardBuilder settings, BitMatrix bits, LeaveOneOut<T> way) {
        List<List<T>> byFold = new ArrayList<>();
        for (int fold = 0; fold < FOLDS; fold++) {
            Wisard model = settings.wiring(design.wiringFrom(others.get(fold))).build();
            model.train(bits, examples.labels());
            int[] own = rows(fold, true);
            byFold.add(way.of(
                    model,
                    third(bits, fold),
                    IntStream.of(own).mapToObj(examples.labels()::get).toList()));
        }
        return IntStream.range(0, examples.rows())
                .mapToObj(row -> byFold.get(row % FOLDS).get(row / FOLDS))
                .toList();
    }

    private BitMatrix third(BitMatrix bits, int fold) {
        if (bits.rows() > FEW_ROWS) {
            return bits.select(rows(fold, true));
        }
        return thirds.computeIfAbsent(
                        bits,
                        all -> IntStream.range(0, FOLDS)
                                .mapToObj(each -> all.select(rows(each, true)))
                                .toList())
                .get(fold);
    }

    private int[] rows(int fold, boolean inside) {
        return IntStream.range(0, examples.rows())
                .filter(row -> (row % FOLDS == fold) == inside)
                .toArray();
    }
}
