package org.wisard4j.train.wisard;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleSupplier;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.classify.Decision;
import org.wisard4j.classify.Wisard;
import org.wisard4j.classify.WisardBuilder;
import org.wisard4j.evaluate.ClassificationMetrics;
import org.wisard4j.train.TrainOptions;
import org.wisard4j.train.data.Examples;

/** Scores settings by exact leave-one-out, on few enough rows and RAMs that a trial takes a moment. */
final class LeaveOneOutTrials {
    private static final int ROWS = 5000;
    private static final int ROWS_PER_CLASS = 20;
    private static final int LOOKUPS = 300_000;
    private static final int FEWEST_RAMS = 60;

    private final TrainOptions options;
    private final List<Examples> sets = new ArrayList<>();
    private final int rams;
    private final long usefulRows;
    private final Map<Key, Outcome> outcomes = new HashMap<>();
    private final Map<Examples, CrossFitting> folds = new HashMap<>();

    private record Key(InputDesign design, int tupleSize, Decision decision) {}

    /** A score, and how many addresses a RAM held. */
    record Outcome(double score, DoubleSupplier addressesPerRam) {}

    LeaveOneOutTrials(Examples examples, int finalRams, TrainOptions options) {
        this.options = options;
        long classes = examples.labels().stream().distinct().count();
        Examples some = examples.atMost((int) Math.max(ROWS, ROWS_PER_CLASS * classes));
        Examples distinct = some.distinct();
        sets.add(some);
        // A row's twin answers for it at any tuple size. New rows may have twins too, so both views count.
        if (some.hasManyTwins(distinct)) {
            sets.add(distinct);
        }
        this.usefulRows = sets.size() > 1 ? distinct.rows() : examples.allRows();
        this.rams = Math.min(finalRams, Math.max(FEWEST_RAMS, LOOKUPS / some.rows()));
    }

    int rows() {
        return sets.get(0).rows();
    }

    int rams() {
        return rams;
    }

    /** How many times more the final model will learn than a trial's, twins aside. */
    double growth() {
        return Math.max(1, (double) usefulRows / rows());
    }

    /** The standard error of a score. */
    double noise(double score) {
        int rows = sets.get(sets.size() - 1).rows();
        return Math.sqrt(Math.max(score * (1 - score), 1.0 / rows) / rows);
    }

    Outcome of(InputDesign design, int tupleSize, Decision decision) {
        return outcomes.computeIfAbsent(new Key(design, tupleSize, decision), this::run);
    }

    /** The fixed level that is best on a held-out third of the rows, scaled to the counts that all rows will give. */
    int bestLevel(InputDesign design, int tupleSize, Examples examples) {
        Examples kept = examples.thirds(false);
        Examples heldOut = examples.thirds(true);
        if (heldOut.rows() == 0) {
            return 0;
        }
        Wisard model = train(new Key(design, tupleSize, Decision.none()), kept);
        int level = model.bestLevel(design.bits(heldOut.inputs(), tupleSize, rams), heldOut.labels());
        return (int) Math.min(Integer.MAX_VALUE, level * examples.allRows() / kept.rows());
    }

    /** The same folds for the same rows, so that a design judges each only once. */
    CrossFitting blindFolds(Examples set) {
        return folds.computeIfAbsent(set, CrossFitting::new);
    }

    private Outcome run(Key key) {
        double score = 0;
        // Blind folds have models of their own, so this one is trained only if its addresses are asked for.
        DoubleSupplier addresses = () -> addressesPerRam(train(key, sets.get(sets.size() - 1)));
        for (Examples set : sets) {
            BitMatrix bits = key.design.bits(set.inputs(), key.tupleSize, rams);
            ClassificationMetrics metrics = new ClassificationMetrics();
            if (key.design.flattersItsRows()) {
                metrics.add(
                        set.labels(),
                        blindFolds(set).answer(key.design, settings(key, bits), bits, Wisard::classifyLeftOut));
            } else {
                Wisard model = train(key, bits, set);
                metrics.add(set.labels(), model.classifyLeftOut(bits, set.labels()));
                double counted = addressesPerRam(model);
                addresses = () -> counted;
            }
            score += (options.balanced ? metrics.balancedAccuracy() : metrics.accuracy()) / sets.size();
        }
        return new Outcome(score, addresses);
    }

    private double addressesPerRam(Wisard model) {
        return ((Number) model.describe().getOrDefault("cells", 0)).doubleValue() / rams;
    }

    private Wisard train(Key key, Examples set) {
        return train(key, key.design.bits(set.inputs(), key.tupleSize, rams), set);
    }

    private Wisard train(Key key, BitMatrix bits, Examples set) {
        Wisard model = settings(key, bits).build();
        model.train(bits, set.labels());
        return model;
    }

    private WisardBuilder settings(Key key, BitMatrix bits) {
        return builder(key.design, key.tupleSize, rams, options)
                .base(bits.base())
                .decision(key.decision);
    }

    static WisardBuilder builder(InputDesign design, int tupleSize, int rams, TrainOptions options) {
        return Wisard.builder()
                .wiring(design.wiring())
                .tupleSize(tupleSize)
                .rams(rams)
                .ignoreZero(options.ignoreZero)
                .balanced(options.balanced)
                .seed(options.seed)
                .threads(options.threads);
    }
}
