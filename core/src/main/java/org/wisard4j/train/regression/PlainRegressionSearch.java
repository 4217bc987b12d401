package org.wisard4j.train.regression;

import java.util.Arrays;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.evaluate.RegressionMetrics;
import org.wisard4j.mapping.Wiring;
import org.wisard4j.mapping.address.Addresses;
import org.wisard4j.model.Growth;
import org.wisard4j.regress.CellRegressor;
import org.wisard4j.regress.ClusRegressionWisard;
import org.wisard4j.regress.Mean;
import org.wisard4j.regress.RegressionSettings;
import org.wisard4j.regress.RegressionWisard;
import org.wisard4j.train.TrainOptions;
import org.wisard4j.train.TrainOptions.MappingKind;
import org.wisard4j.train.regression.RegressionSearch.Rows;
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

    private final Rows rows;
    private final TrainOptions options;

    private PlainRegressionSearch(Rows rows, TrainOptions options) {
        this.rows = rows;
        this.options = options;
    }

    /** An empty model, which is to learn {@code growth} times these rows. */
    static CellRegressor run(Rows all, double growth, TrainOptions options) {
        int stride = (all.size() - 1) / TRIAL_ROWS + 1;
        PlainRegressionSearch search = new PlainRegressionSearch(all.where(row -> row % stride == 0), options);
        int rams = options.rams > 0
                ? options.rams
                : (int) Math.max(FEWEST_RAMS, Math.min(USUAL_RAMS, ChainSearch.MOST_CELLS / (growth * all.size())));
        Wiring[] wirings = search.wirings();
        Wiring best = wirings[0];
        int size = options.tupleSize;
        double top = Double.NEGATIVE_INFINITY;
        for (int i = 0; i < wirings.length && (wirings.length > 1 || size == 0); i++) {
            Wiring wiring = wirings[i].rams(Math.min(rams, TRIAL_RAMS));
            int own = options.tupleSize > 0
                    ? options.tupleSize
                    : new LineSearch(rung -> search.score(wiring, rung), LineSearch.USUAL_SIZE, NOISE).bestSize();
            double score = search.score(wiring, own);
            if (i == 0 || score > top) {
                top = score;
                best = wirings[i];
                size = own;
            }
        }
        return search.build(best.rams(rams), size, options.steps);
    }

    private Wiring[] wirings() {
        MappingKind kind = options.mapping;
        if (kind == MappingKind.RANDOM || kind == MappingKind.ORDERED) {
            return new Wiring[] {kind == MappingKind.RANDOM ? Wiring.random() : Wiring.ordered()};
        }
        double[] explained = ColumnSampler.explained(rows.bits(), RidgeFit.standardise(rows.targets()));
        double[] weights = Arrays.stream(explained)
                .map(times -> times < 0 ? Double.MIN_NORMAL : Math.max(0.1, times - 1))
                .toArray();
        return new Wiring[] {
            Wiring.weighted(Arrays.stream(weights).map(Math::sqrt).toArray()), Wiring.weighted(weights)
        };
    }

    /** R2, by leave-one-out where the model allows that, and else on every third row. */
    private double score(Wiring wiring, int size) {
        CellRegressor model = build(wiring, size, Math.min(options.steps, MOST_TRIAL_STEPS));
        RegressionMetrics metrics = new RegressionMetrics();
        if (model instanceof RegressionWisard single && single.steps() == 0) {
            single.train(rows.bits(), rows.targets());
            metrics.add(rows.targets(), single.leaveOneOut(rows.bits(), rows.targets()));
        } else {
            Rows tested = rows.where(row -> row % 3 == 2);
            metrics.add(
                    tested.targets(),
                    rows.where(row -> row % 3 != 2).teach(model).predict(tested.bits()));
        }
        return metrics.r2();
    }

    private CellRegressor build(Wiring wiring, int size, int steps) {
        Mean mean = options.mean != null ? options.mean : Mean.power(1);
        Wiring sized = wiring.tupleSize(options.tupleSize > 0 ? size : usable(size));
        return options.grows()
                ? common(ClusRegressionWisard.builder(), rows.bits(), options)
                        .growth(options.growth(Growth.DEFAULT))
                        .mappingPerDiscriminator(options.mappingPerClass)
                        .wiring(sized)
                        .mean(mean)
                        .steps(steps)
                        .build()
                : common(RegressionWisard.builder(), rows.bits(), options)
                        .wiring(sized)
                        .mean(mean)
                        .steps(steps)
                        .build();
    }

    /** The nearest size with room for the zeros and ones that are asked for, in an address where they can be counted. */
    private int usable(int size) {
        int usable = Math.max(size, options.minZero + Math.max(options.minOne, options.ignoreZero ? 1 : 0));
        while ((options.minZero > 0 || options.minOne > 1)
                && !Addresses.areExact(usable, rows.bits().base())) {
            usable--;
        }
        return usable;
    }

    static <B extends RegressionSettings<B>> B common(B builder, BitMatrix bits, TrainOptions options) {
        return builder.width(bits.width())
                .base(bits.base())
                .minZero(options.minZero)
                .minOne(options.minOne)
                .ignoreZero(options.ignoreZero)
                .seed(options.seed)
                .threads(options.threads);
    }
}
