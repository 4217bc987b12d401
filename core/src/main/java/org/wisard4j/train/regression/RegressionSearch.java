package org.wisard4j.train.regression;

import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.encode.Encoder;
import org.wisard4j.encode.EncoderSpec;
import org.wisard4j.model.RowException;
import org.wisard4j.model.Task;
import org.wisard4j.regress.CellRegressor;
import org.wisard4j.regress.Mean;
import org.wisard4j.regress.RegressionWisard;
import org.wisard4j.train.TrainOptions.MappingKind;
import org.wisard4j.train.chain.ChainTraining;
import org.wisard4j.train.data.Examples;
import org.wisard4j.train.option.Option;
import org.wisard4j.train.option.Options;
import org.wisard4j.train.search.Choice;
import org.wisard4j.train.search.HeldOut;
import org.wisard4j.train.search.ModelFamily;
import org.wisard4j.train.series.CanvasSearch;
import org.wisard4j.train.wisard.Designs;

/**
 * Chooses a regression model's settings by leave-one-out, and estimates its error. The search picks so much that its
 * own score flatters it, so the estimate comes from rows that a search has not seen.
 */
public final class RegressionSearch {
    private static final int MOST_THRESHOLDS = 128;
    private static final int BITS_FOR_NUMBERS = 16_384;

    public static final ModelFamily FAMILY = new ModelFamily(
            "regression",
            Option.union(
                    Option.union(Option.WIRING, Option.GROWTH),
                    Set.of(Option.MEAN, Option.STEPS, Option.MIN_ZERO, Option.MIN_ONE)),
            (rows, options) -> rows.task == Task.REGRESS,
            (rows, options) -> choose(rows.examples, options));

    private RegressionSearch() {}

    public static Choice choose(Examples examples, Options options) {
        check(examples, options);
        if (fitsChains(options)) {
            return ChainTraining.choose(examples, options);
        }
        Encoder encoder = encoderFor(examples, options);
        CellRegressor model = PlainRegressionSearch.run(encoder, examples.unreserved(), options);
        return new Choice(
                        encoder,
                        model,
                        String.format(
                                Locale.ROOT,
                                "%s (%,d bits); %s%s RAMs; tuple size %s; mean %s%s",
                                encoder,
                                encoder.width(),
                                options.grows() ? "up to " + model.describe().get("limit") + " discriminators of " : "",
                                model.describe().get("rams"),
                                model.describe().get("tupleSize"),
                                model.mean(),
                                model.steps() > 0 ? "; steps " + model.steps() : ""))
                .testedBy((trained, rows) -> HeldOut.ofSearch(
                        trained,
                        rows,
                        known -> new Choice(encoder, PlainRegressionSearch.run(encoder, known, options), "")));
    }

    /** The given encoder, or else thermometers, fitted to these rows. */
    public static Encoder encoderFor(Examples examples, Options options) {
        EncoderSpec spec = options.get(
                Option.ENCODER, Designs.defaultEncoder(examples.inputs(), MOST_THRESHOLDS, BITS_FOR_NUMBERS));
        return Designs.requireBits(CanvasSearch.fit(spec.anonymous(), examples, options));
    }

    /** Whether the given settings leave room for chains with a weighted mean. */
    public static boolean fitsChains(Options options) {
        return options.fixed(Option.MEAN).isEmpty()
                && Stream.of(Option.MAPPING, Option.STEPS, Option.MIN_ZERO, Option.MIN_ONE, Option.IGNORE_ZERO)
                        .noneMatch(options::has)
                && !options.grows();
    }

    /** Refuses options that do not suit regression, and targets that no model could learn. */
    public static void check(Examples examples, Options options) {
        checkOptions(options);
        checkTargets(examples, options);
    }

    private static void checkOptions(Options options) {
        if (options.get(Option.MAPPING, MappingKind.RANDOM) == MappingKind.LOCAL
                || (options.has(Option.MAPPING_PER_CLASS) && !options.grows())) {
            throw new IllegalArgumentException(
                    "the task is to regress, which has no classes and no local mapping; leave that option out, or use `task=classify`");
        }
        if (options.isToBeFound(Option.MEAN) && !fitsChains(options)) {
            throw new IllegalArgumentException("the weighted mean chooses its own mapping, and takes no steps, pool,"
                    + " minZero, minOne or ignoreZero; use the mean power:1 with those");
        }
    }

    /** A model of one position refuses just what the real one would, and here the row's place is still known. */
    private static void checkTargets(Examples examples, Options options) {
        try {
            RegressionWisard.builder()
                    .tupleSize(1)
                    .mean(options.fixed(Option.MEAN).orElse(Mean.simple()))
                    .steps(options.get(Option.STEPS, 0))
                    .build()
                    .train(BitMatrix.builder(examples.rows(), 1, 2).build(), examples.targets());
        } catch (RowException e) {
            throw examples.answers().error(e.row(), 0, e.reason());
        }
    }
}
