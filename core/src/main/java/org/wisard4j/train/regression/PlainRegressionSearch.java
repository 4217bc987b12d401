package org.wisard4j.train.regression;

import java.util.Arrays;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.encode.Encoder;
import org.wisard4j.evaluate.RegressionMetrics;
import org.wisard4j.evaluate.split.Folds;
import org.wisard4j.mapping.Wiring;
import org.wisard4j.mapping.address.Addresses;
import org.wisard4j.model.Capability;
import org.wisard4j.model.Growth;
import org.wisard4j.regress.CellRegressor;
import org.wisard4j.regress.ClusRegressionWisard;
import org.wisard4j.regress.Mean;
import org.wisard4j.regress.RegressionSettings;
import org.wisard4j.regress.RegressionWisard;
import org.wisard4j.regress.TargetGrid;
import org.wisard4j.train.TrainOptions.MappingKind;
import org.wisard4j.train.chain.BitScores;
import org.wisard4j.train.chain.ChainSearch;
import org.wisard4j.train.data.Examples;
import org.wisard4j.train.option.Option;
import org.wisard4j.train.option.Options;
import org.wisard4j.train.search.LineSearch;

/** Chooses the wiring and tuple size of a model with one of the classic means, with steps, or with a pool. */
final class PlainRegressionSearch {
    private static final int USUAL_RAMS = 200;
    private static final int FEWEST_RAMS = 32;
    private static final int TRIAL_RAMS = 60;
    private static final int TRIAL_ROWS = 6000;
    private static final int MOST_TRIAL_STEPS = 5;

    /** A difference in R2 that is too small to end a climb. */
    private static final double NOISE = 0.01;

    private final Examples rows;
    private final BitMatrix bits;
    private final TargetGrid grid;
    private final Options options;

    private PlainRegressionSearch(Encoder encoder, Examples rows, TargetGrid grid, Options options) {
        this.grid = grid;
        this.rows = rows;
        this.bits = encoder.encode(rows.inputs(), options.threads());
        this.options = options;
    }

    /** An empty model. */
    static CellRegressor run(Encoder encoder, Examples all, Options options) {
        PlainRegressionSearch search =
                new PlainRegressionSearch(encoder, all.atMost(TRIAL_ROWS), TargetGrid.fit(all.targets()), options);
        int rams = options.has(Option.RAMS)
                ? options.get(Option.RAMS)
                : (int) Math.max(FEWEST_RAMS, Math.min(USUAL_RAMS, ChainSearch.MOST_CELLS / all.allRows()));
        Wiring[] wirings = search.wirings();
        Wiring best = wirings[0];
        int size = options.get(Option.TUPLE_SIZE, 0);
        double top = Double.NEGATIVE_INFINITY;
        for (int i = 0; i < wirings.length && (wirings.length > 1 || size == 0); i++) {
            Wiring wiring = wirings[i].rams(Math.min(rams, TRIAL_RAMS));
            int own = options.has(Option.TUPLE_SIZE)
                    ? options.get(Option.TUPLE_SIZE)
                    : new LineSearch(rung -> search.score(wiring, rung), LineSearch.USUAL_SIZE, NOISE).bestSize();
            double score = search.score(wiring, own);
            if (i == 0 || score > top) {
                top = score;
                best = wirings[i];
                size = own;
            }
        }
        return search.build(best.rams(rams), size, options.get(Option.STEPS, 0));
    }

    private Wiring[] wirings() {
        MappingKind kind = options.has(Option.MAPPING) ? options.get(Option.MAPPING) : null;
        if (kind == MappingKind.RANDOM || kind == MappingKind.ORDERED) {
            return new Wiring[] {kind == MappingKind.RANDOM ? Wiring.random() : Wiring.ordered()};
        }
        double[] explained = BitScores.explained(bits, rows.targets());
        double[] weights = Arrays.stream(explained)
                .map(times -> times == 0 ? Double.MIN_NORMAL : Math.max(0.1, times - 1))
                .toArray();
        return new Wiring[] {
            Wiring.weighted(Arrays.stream(weights).map(Math::sqrt).toArray()), Wiring.weighted(weights)
        };
    }

    /** R2, by leave-one-out where the model allows that, and else on a held-out third. */
    private double score(Wiring wiring, int size) {
        CellRegressor model = build(wiring, size, Math.min(options.get(Option.STEPS, 0), MOST_TRIAL_STEPS));
        RegressionMetrics metrics = new RegressionMetrics();
        if (model instanceof RegressionWisard single
                && single.can(Capability.LEAVE_ONE_OUT)
                && !rows.splitter().hasRuns()) {
            single.train(bits, rows.targets());
            metrics.add(rows.targets(), single.leaveOneOut(bits, rows.targets()));
        } else {
            Folds third = rows.folds(3, 1);
            for (int fold = 0; fold < third.count(); fold++) {
                rows.select(third.training(fold)).teach(model, bits.select(third.training(fold)));
                metrics.add(rows.select(third.held(fold)).targets(), model.predict(bits.select(third.held(fold))));
            }
        }
        return metrics.r2();
    }

    private CellRegressor build(Wiring wiring, int size, int steps) {
        Mean mean = options.fixed(Option.MEAN).orElse(Mean.power(1));
        Wiring sized = wiring.tupleSize(options.has(Option.TUPLE_SIZE) ? size : usable(size));
        return options.grows()
                ? common(ClusRegressionWisard.builder())
                        .growth(options.growth(Growth.DEFAULT))
                        .mappingPerDiscriminator(options.has(Option.MAPPING_PER_CLASS))
                        .wiring(sized)
                        .mean(mean)
                        .steps(steps)
                        .build()
                : common(RegressionWisard.builder())
                        .wiring(sized)
                        .mean(mean)
                        .steps(steps)
                        .build();
    }

    /** The nearest size with room for the zeros and ones that are asked for, in an address where they can be counted. */
    private int usable(int size) {
        int usable = Math.max(
                size,
                options.get(Option.MIN_ZERO, 0)
                        + Math.max(options.get(Option.MIN_ONE, 0), options.has(Option.IGNORE_ZERO) ? 1 : 0));
        while ((options.get(Option.MIN_ZERO, 0) > 0 || options.get(Option.MIN_ONE, 0) > 1)
                && !Addresses.areExact(usable, bits.base())) {
            usable--;
        }
        return usable;
    }

    private <B extends RegressionSettings<B>> B common(B builder) {
        return builder.width(bits.width())
                .base(bits.base())
                .targetGrid(grid)
                .minZero(options.get(Option.MIN_ZERO, 0))
                .minOne(options.get(Option.MIN_ONE, 0))
                .ignoreZero(options.has(Option.IGNORE_ZERO))
                .seed(options.seed())
                .threads(options.threads());
    }
}
