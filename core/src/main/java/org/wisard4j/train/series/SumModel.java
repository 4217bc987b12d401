package org.wisard4j.train.series;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.classify.Decision;
import org.wisard4j.classify.Wisard;
import org.wisard4j.encode.SeriesEncoder;
import org.wisard4j.encode.series.ValueTests;
import org.wisard4j.evaluate.split.Folds;
import org.wisard4j.internal.util.SeededRandom;
import org.wisard4j.mapping.Mapping;
import org.wisard4j.model.Classifier;
import org.wisard4j.model.OnlineModel;
import org.wisard4j.model.Regressor;
import org.wisard4j.regress.Mean;
import org.wisard4j.regress.RegressionWisard;
import org.wisard4j.regress.TargetGrid;
import org.wisard4j.train.option.Option;
import org.wisard4j.train.option.Options;
import org.wisard4j.train.search.HeldOut;

/**
 * The bits and tuples of a counting model on fitted sums. Each RAM reads a threshold of every sum, which tells the
 * fitted classes apart, and some thresholds of single features, with which it learns what the fit has not seen.
 */
final class SumModel {
    /** More RAMs follow the sums more exactly, and cost time and room. */
    private static final int RAMS = 512;

    private static final int LEVELS_FOR_A_CLASS = 32;
    private static final int LEVELS_FOR_A_NUMBER = 256;
    private static final int FEATURE_BITS = 2048;

    /** More bits of features in a tuple learn new classes better, and blur the fitted ones. RAMs span the range. */
    private static final int FEWEST_FEATURES = 2;

    private static final int MOST_FEATURES = 14;

    /** More thresholds of a fitted number in a tuple follow it more closely, and leave more cells empty. */
    private static final int MOST_BITS_OF_A_NUMBER = 32;

    final SeriesEncoder encoder;

    /** What the encoder makes of the rows of the fit. */
    final BitMatrix bits;

    private final SumFit fit;
    private final Answers answers;
    private final Options options;
    private final ValueTests tests;
    private final Mapping mapping;

    SumModel(SumFit fit, Answers answers, Options options) {
        this.fit = fit;
        this.answers = answers;
        this.options = options;
        SeededRandom random = new SeededRandom(options.seed(), RAMS);
        int levels = answers.areNumbers() ? LEVELS_FOR_A_NUMBER : LEVELS_FOR_A_CLASS;
        ValueTests all = levelsOfSums(levels);
        int first = 0;
        for (int kind = 0; kind < fit.kinds.size(); kind++) {
            int count = (int) Math.ceil(FEATURE_BITS * fit.share(kind));
            all = all.and(ValueTests.around(fit.kinds.get(kind).moments, first, count, random));
            first += fit.kinds.get(kind).kind.count();
        }
        this.tests = all;
        this.encoder = new SeriesEncoder(fit.values, tests);
        this.mapping = drawTuples(levels, random);
        this.bits = tests.encode(fit.rows(), fit::valuesOf, options.threads());
    }

    /** Evenly spaced over the range of the targets. */
    private ValueTests levelsOfSums(int levels) {
        double least =
                answers.areNumbers() ? Arrays.stream(answers.targets[0]).min().orElse(0) : 0;
        double most =
                answers.areNumbers() ? Arrays.stream(answers.targets[0]).max().orElse(0) : 1;
        int[] sources = new int[fit.values.sums() * levels];
        double[] thresholds = new double[sources.length];
        for (int bit = 0; bit < sources.length; bit++) {
            sources[bit] = fit.values.features() + bit / levels;
            thresholds[bit] = least + (most - least) * (bit % levels + 0.5) / levels;
        }
        return new ValueTests(sources, thresholds);
    }

    private Mapping drawTuples(int levels, SeededRandom random) {
        int sums = fit.values.sums();
        int[][] tuples = new int[options.get(Option.RAMS, RAMS)][];
        for (int ram = 0; ram < tuples.length; ram++) {
            int ofSums = answers.areNumbers() ? 1 + ram % MOST_BITS_OF_A_NUMBER : sums;
            int ofFeatures = FEWEST_FEATURES + ram % (MOST_FEATURES - FEWEST_FEATURES + 1);
            tuples[ram] = new int[ofSums + ofFeatures];
            Arrays.setAll(
                    tuples[ram],
                    at -> at < ofSums
                            ? at % sums * levels + random.nextInt(levels)
                            : sums * levels + random.nextInt(tests.width() - sums * levels));
        }
        return Mapping.of(tests.width(), tuples);
    }

    int rams() {
        return mapping.rams();
    }

    int tupleSize() {
        return mapping.tupleSize();
    }

    OnlineModel emptyModel() {
        if (answers.areNumbers()) {
            return RegressionWisard.builder()
                    .mapping(mapping)
                    .mean(Mean.power(1))
                    .targetGrid(TargetGrid.fit(answers.numbers(answers.folds.allRows())))
                    .seed(options.seed())
                    .threads(options.threads())
                    .build();
        }
        return Wisard.builder()
                .mapping(mapping)
                .decision(options.fixed(Option.DECISION).orElse(Decision.bleaching()))
                .balanced(options.get(Option.BALANCED, false))
                .seed(options.seed())
                .threads(options.threads())
                .build();
    }

    /** Asks cells that have not learned a fold about its rows, whose sums come from fits that have not seen them. */
    HeldOut test(String method) {
        Folds folds = answers.folds;
        BitMatrix blind = tests.encode(fit.rows(), fit::blindValuesOf, options.threads());
        int[] groups = answers.splitter.groups();
        HeldOut held = new HeldOut(method);
        for (int fold = 0; fold < folds.count(); fold++) {
            int[] known = folds.training(fold);
            int[] rows = folds.held(fold);
            int[] groupOfRow = IntStream.of(rows).map(row -> groups[row]).toArray();
            OnlineModel model = emptyModel();
            model.train(bits.select(known), answers.of(known));
            if (model instanceof Regressor regressor) {
                held.add(regressor.predict(blind.select(rows)), answers.numbers(rows), groupOfRow);
            } else {
                held.add(((Classifier) model).rank(blind.select(rows)), answers.labels(rows), groupOfRow);
            }
        }
        return held;
    }
}
