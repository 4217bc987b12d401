package org.wisard4j.train.wisard;

import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.DoubleSupplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.classify.Decision;
import org.wisard4j.classify.Wisard;
import org.wisard4j.classify.WisardBuilder;
import org.wisard4j.evaluate.ClassificationMetrics;
import org.wisard4j.evaluate.split.Folds;
import org.wisard4j.internal.util.Hashes;
import org.wisard4j.train.data.Examples;
import org.wisard4j.train.option.Option;
import org.wisard4j.train.option.Options;

/** Scores settings by exact leave-one-out, on few enough rows and RAMs that a trial takes a moment. */
final class LeaveOneOutTrials {
    /** More rows make a score less noisy and a trial slower. Many classes get more. */
    private static final int ROWS = 5000;

    private static final int ROWS_PER_CLASS = 20;
    /** Rows times RAMs in a trial: more RAMs are more like the final model, but slower. */
    private static final int LOOKUPS = 300_000;

    private static final int FEWEST_RAMS = 60;

    /** Each row may be scored for every class, so this bounds the rows times the classes. More would be slower. */
    private static final long MOST_SCORES = 20_000_000;

    /** A class of one row is never answered right when that row is left out, so past this many it only takes time. */
    private static final int MOST_LONE_ROWS = 200;

    private final Options options;
    private final Examples sample;
    private final int rams;

    private final Map<Key, Outcome> outcomes = new HashMap<>();
    private @Nullable CrossFitting folds;

    private record Key(InputDesign design, int tupleSize, Decision decision) {}

    /** A score, and how many addresses a RAM held. */
    record Outcome(double score, DoubleSupplier addressesPerRam) {}

    LeaveOneOutTrials(Examples examples, int finalRams, Options options) {
        this.options = options;
        Examples some = ofFewerClasses(examples);
        long classes = some.labels().stream().distinct().count();
        this.sample = some.atMost((int) Math.max(ROWS, ROWS_PER_CLASS * classes));
        this.rams = Math.min(finalRams, Math.max(FEWEST_RAMS, LOOKUPS / sample.rows()));
    }

    /** All the rows of as many classes as a trial has time for. */
    private static Examples ofFewerClasses(Examples examples) {
        List<String> labels = examples.labels();
        Map<String, Integer> sizes = new HashMap<>();
        labels.forEach(label -> sizes.merge(label, 1, Integer::sum));
        List<String> shuffled = sizes.keySet().stream()
                .sorted(Comparator.<String>comparingLong(label -> Hashes.combine(0, label)))
                .toList();
        Set<String> kept = new HashSet<>();
        long rows = 0;
        int lone = 0;
        for (String label : shuffled) {
            int size = sizes.getOrDefault(label, 0);
            if ((rows + size) * (kept.size() + 1) <= MOST_SCORES && (size > 1 || lone++ < MOST_LONE_ROWS)) {
                kept.add(label);
                rows += size;
            }
        }
        return kept.size() == sizes.size()
                ? examples
                : examples.select(IntStream.range(0, labels.size())
                        .filter(row -> kept.contains(labels.get(row)))
                        .toArray());
    }

    int rows() {
        return sample.rows();
    }

    int rams() {
        return rams;
    }

    /** How many times more the final model will learn than a trial's. */
    double growth() {
        return Math.max(1, (double) sample.allRows() / rows());
    }

    /** The standard error of a score. */
    double noise(double score) {
        int rows = rows();
        return Math.sqrt(Math.max(score * (1 - score), 1.0 / rows) / rows);
    }

    Outcome of(InputDesign design, int tupleSize, Decision decision) {
        return outcomes.computeIfAbsent(new Key(design, tupleSize, decision), this::run);
    }

    /** The fixed level that is best on a held-out third of the rows, scaled to the counts that all rows will give. */
    int bestLevel(InputDesign design, int tupleSize, Examples examples) {
        Folds third = examples.folds(3, 1);
        if (third.count() == 0) {
            return 0;
        }
        Examples kept = examples.select(third.training(0));
        Examples heldOut = examples.select(third.held(0));
        Wisard model = train(new Key(design, tupleSize, Decision.none()), kept);
        int level = model.bestLevel(design.bits(heldOut.inputs(), tupleSize, rams), heldOut.labels());
        return (int) Math.min(Integer.MAX_VALUE, level * examples.allRows() / kept.rows());
    }

    private Outcome run(Key key) {
        BitMatrix bits = key.design.bits(sample.inputs(), key.tupleSize, rams);
        ClassificationMetrics metrics = new ClassificationMetrics();
        // Folds have models of their own, so this one is trained only if its addresses are asked for.
        DoubleSupplier addresses = () -> addressesPerRam(train(key, sample));
        if (sample.rows() > 1
                && (key.design.flattersItsRows() || sample.splitter().hasRuns())) {
            folds = folds != null ? folds : new CrossFitting(sample);
            folds.addTo(metrics, key.design, settings(key, bits), bits);
        } else {
            Wisard model = train(key, bits, sample);
            metrics.add(sample.labels(), model.classifyLeftOut(bits, sample.labels()));
            double counted = addressesPerRam(model);
            addresses = () -> counted;
        }
        return new Outcome(options.has(Option.BALANCED) ? metrics.balancedAccuracy() : metrics.accuracy(), addresses);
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

    static WisardBuilder builder(InputDesign design, int tupleSize, int rams, Options options) {
        return Wisard.builder()
                .wiring(design.wiring())
                .tupleSize(tupleSize)
                .rams(rams)
                .ignoreZero(options.has(Option.IGNORE_ZERO))
                .balanced(options.has(Option.BALANCED))
                .seed(options.seed())
                .threads(options.threads());
    }
}
