package org.wisard4j.train.regression;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.DoubleConsumer;
import java.util.function.IntPredicate;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.encode.Encoder;
import org.wisard4j.encode.EncoderSpec;
import org.wisard4j.evaluate.RegressionMetrics;
import org.wisard4j.evaluate.split.StandardErrors;
import org.wisard4j.internal.util.Hashes;
import org.wisard4j.model.RowException;
import org.wisard4j.pipeline.Pipeline;
import org.wisard4j.regress.CellRegressor;
import org.wisard4j.regress.Mean;
import org.wisard4j.regress.RegressionWisard;
import org.wisard4j.train.TrainOptions;
import org.wisard4j.train.TrainOptions.MappingKind;
import org.wisard4j.train.Training.Estimate;
import org.wisard4j.train.data.Examples;
import org.wisard4j.train.search.Choice;
import org.wisard4j.train.series.CanvasSearch;
import org.wisard4j.train.wisard.Designs;

/**
 * Chooses a regression model's settings by leave-one-out, and estimates its error. The search picks so much that its
 * own score flatters it, so the estimate comes from rows that a search has not seen.
 */
public final class RegressionSearch {
    private static final int MOST_THRESHOLDS = 128;
    private static final int BITS_FOR_NUMBERS = 16_384;

    /** Up to this many rows, the search sees all, and is repeated for each fold of the estimate. */
    private static final int MOST_ROWS_FOR_FOLDS = 2000;

    private static final int FOLDS = 4;
    private static final int FEWEST_HELD_OUT = 500;

    private final BitMatrix bits;
    private final double[] targets;
    private final int[] columnOf;
    private final long allRows;
    private final TrainOptions options;

    private RegressionSearch(Encoder encoder, Examples examples, TrainOptions options) {
        this.bits = encoder.encode(examples.inputs(), options.threads);
        this.targets = examples.targets();
        this.columnOf =
                IntStream.range(0, encoder.width()).map(encoder::columnOf).toArray();
        this.allRows = examples.allRows();
        this.options = options;
    }

    public static Choice choose(Examples examples, TrainOptions options) {
        checkOptions(options);
        checkTargets(examples, options);
        EncoderSpec spec = options.encoder != null
                ? options.encoder
                : Designs.defaultEncoder(examples.inputs(), MOST_THRESHOLDS, BITS_FOR_NUMBERS);
        Encoder encoder = Designs.requireBits(CanvasSearch.fit(spec, examples, options));
        RegressionSearch search = new RegressionSearch(encoder, examples, options);
        CellRegressor model = search.searchWithout(search::isHeldOut);
        return new Choice(
                encoder,
                model,
                String.format(
                        Locale.ROOT,
                        "%s (%,d bits); %s%s RAMs; tuple size %s%s; mean %s%s",
                        encoder,
                        encoder.width(),
                        options.grows() ? "up to " + model.describe().get("limit") + " discriminators of " : "",
                        model.describe().get("rams"),
                        model.mean().kind() == Mean.Kind.WEIGHTED && options.tupleSize == 0 ? "up to " : "",
                        model.describe().get("tupleSize"),
                        model.mean(),
                        model.steps() > 0 ? "; steps " + model.steps() : ""));
    }

    /** Whether the given settings leave room for a {@link ChainSearch}. */
    private static boolean fitsChains(TrainOptions options) {
        return options.mean == null
                && options.mapping == null
                && options.steps == 0
                && options.minZero == 0
                && options.minOne == 0
                && !options.ignoreZero
                && !options.grows();
    }

    private static void checkOptions(TrainOptions options) {
        if (options.decision != null
                || options.balanced
                || options.mapping == MappingKind.LOCAL
                || (options.mappingPerClass && !options.grows())) {
            throw new IllegalArgumentException("the task is to regress, which has no way to decide, no classes and no"
                    + " local mapping; leave that option out, or use --task classify");
        }
        if (options.weightedMeanIsGiven && !fitsChains(options)) {
            throw new IllegalArgumentException("the weighted mean chooses its own mapping, and takes no steps, pool,"
                    + " minZero, minOne or ignoreZero; use the mean power:1 with those");
        }
    }

    /** A model of one position refuses just what the real one would, and here the row's place is still known. */
    private static void checkTargets(Examples examples, TrainOptions options) {
        try {
            RegressionWisard.builder()
                    .tupleSize(1)
                    .mean(options.mean != null ? options.mean : Mean.simple())
                    .steps(options.steps)
                    .build()
                    .train(BitMatrix.builder(examples.rows(), 1, 2).build(), examples.targets());
        } catch (RowException e) {
            throw examples.answers().error(e.row(), 0, e.reason());
        }
    }

    /** R2, RMSE and MAE for a pipeline that {@link #choose} made from these rows, once it has learned them. */
    public static List<Estimate> estimate(Pipeline pipeline, Examples examples, TrainOptions options) {
        if (examples.rows() < FOLDS) {
            return List.of();
        }
        RegressionSearch search = new RegressionSearch(pipeline.encoder(), examples, options);
        DoubleStream.Builder targets = DoubleStream.builder();
        DoubleStream.Builder predictions = DoubleStream.builder();
        if (examples.rows() > MOST_ROWS_FOR_FOLDS) {
            search.test((CellRegressor) pipeline.model(), search::isHeldOut, targets, predictions);
        } else {
            for (int fold = 0; fold < FOLDS; fold++) {
                int own = fold;
                IntPredicate inFold = row -> row % FOLDS == own;
                search.test(search.searchWithout(inFold), inFold, targets, predictions);
            }
        }
        double[] actual = targets.build().toArray();
        double[] predicted = predictions.build().toArray();
        RegressionMetrics metrics = new RegressionMetrics();
        metrics.add(actual, predicted);
        String method =
                String.format(Locale.ROOT, "on %,d rows, each left out of training and of the search", metrics.rows());
        return List.of(
                new Estimate("r2", metrics.r2(), StandardErrors.ofR2(metrics.r2(), actual, predicted), method),
                new Estimate("rmse", metrics.rmse(), "the same rows"),
                new Estimate("mae", metrics.mae(), "the same rows"));
    }

    private boolean isHeldOut(int row) {
        int rows = targets.length;
        return rows > MOST_ROWS_FOR_FOLDS
                && (Hashes.combine(rows, row) >>> 1) % rows < Math.max(FEWEST_HELD_OUT, rows / 8);
    }

    private Rows rowsWhere(IntPredicate wanted) {
        return new Rows(bits, targets).where(wanted);
    }

    private CellRegressor searchWithout(IntPredicate leftOut) {
        Rows rows = rowsWhere(leftOut.negate());
        double growth = (double) allRows / rows.size();
        if (!fitsChains(options)) {
            return PlainRegressionSearch.run(rows, growth, options);
        }
        ChainSearch.Result found = ChainSearch.run(rows.bits(), rows.targets(), columnOf, growth, options);
        return PlainRegressionSearch.common(RegressionWisard.builder(), bits, options)
                .mapping(found.mapping())
                .mean(found.mean())
                .build();
    }

    /** Scores rows by leave-one-out where the model allows that, and else with a copy that has not learned them. */
    private void test(CellRegressor model, IntPredicate tested, DoubleConsumer actual, DoubleConsumer predicted) {
        Rows rows = rowsWhere(tested);
        Arrays.stream(rows.targets()).forEach(actual);
        if (model instanceof RegressionWisard single && single.steps() == 0) {
            if (single.discriminator().rows() == 0) {
                single.train(bits, targets);
            }
            Arrays.stream(single.leaveOneOut(rows.bits(), rows.targets())).forEach(predicted);
        } else {
            Arrays.stream(rowsWhere(tested.negate()).teach(model).predict(rows.bits()))
                    .forEach(predicted);
        }
    }

    /** Encoded rows with their targets. */
    @SuppressWarnings("ArrayRecordComponent")
    record Rows(BitMatrix bits, double[] targets) {
        int size() {
            return targets.length;
        }

        Rows where(IntPredicate wanted) {
            int[] chosen = IntStream.range(0, size()).filter(wanted).toArray();
            return chosen.length == size()
                    ? this
                    : new Rows(
                            bits.select(chosen),
                            Arrays.stream(chosen)
                                    .mapToDouble(row -> targets[row])
                                    .toArray());
        }

        /** A model with this one's recipe that has learned just these rows. */
        CellRegressor teach(CellRegressor like) {
            CellRegressor model = (CellRegressor) like.emptyCopy();
            model.train(bits, targets);
            return model;
        }
    }
}
