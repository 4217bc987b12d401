package org.wisard4j.train.wisard;

import java.util.IdentityHashMap;
import java.util.List;
import java.util.stream.IntStream;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.classify.Wisard;
import org.wisard4j.classify.WisardBuilder;
import org.wisard4j.evaluate.ClassificationMetrics;
import org.wisard4j.evaluate.split.Folds;
import org.wisard4j.train.data.Examples;

/**
 * Scores a design where plain leave-one-out would flatter it: one that {@link InputDesign#flattersItsRows}, or any on
 * rows that come in runs. Each third of the rows is answered by a model whose wiring was chosen without it.
 */
final class CrossFitting {
    /** More folds would each choose from more rows, but every trial trains one model for each. */
    static final int FOLDS = 3;

    private final Examples examples;
    private final Folds folds;
    private final List<Examples> known;

    /** Trials share their bits, and picking from a few rows, which may be very wide, is slow. */
    private final IdentityHashMap<BitMatrix, List<BitMatrix>> heldBits = new IdentityHashMap<>();

    /** Up to this many rows the held bits are kept, which spends heap to save time. */
    private static final int FEW_ROWS = 1024;

    CrossFitting(Examples examples) {
        this.examples = examples;
        this.folds = examples.folds(FOLDS, FOLDS);
        this.known = IntStream.range(0, folds.count())
                .mapToObj(fold -> examples.select(folds.training(fold)))
                .toList();
    }

    /** Adds the answers of models that {@code settings} builds on the rows' {@code bits}. */
    void addTo(ClassificationMetrics metrics, InputDesign design, WisardBuilder settings, BitMatrix bits) {
        List<BitMatrix> held = bits.rows() > FEW_ROWS ? split(bits) : heldBits.computeIfAbsent(bits, this::split);
        for (int fold = 0; fold < folds.count(); fold++) {
            Wisard model = settings.wiring(design.wiringFrom(known.get(fold))).build();
            List<String> labels = IntStream.of(folds.held(fold))
                    .mapToObj(examples.labels()::get)
                    .toList();
            if (examples.splitter().hasRuns()) {
                model.train(bits.select(folds.training(fold)), known.get(fold).labels());
                metrics.add(labels, model.classify(held.get(fold)));
            } else {
                model.train(bits, examples.labels());
                metrics.add(labels, model.classifyLeftOut(held.get(fold), labels));
            }
        }
    }

    private List<BitMatrix> split(BitMatrix bits) {
        return IntStream.range(0, folds.count())
                .mapToObj(fold -> bits.select(folds.held(fold)))
                .toList();
    }
}
