package org.wisard4j.train.search;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.wisard4j.WisardException;
import org.wisard4j.encode.SeriesEncoder;
import org.wisard4j.internal.format.ModelFile;
import org.wisard4j.model.Calibration;
import org.wisard4j.model.Task;
import org.wisard4j.model.lookup.VoteCount;
import org.wisard4j.multipass.WeightTables;
import org.wisard4j.pipeline.Pipeline;
import org.wisard4j.table.Layout;
import org.wisard4j.table.TableSource;
import org.wisard4j.train.Metric;
import org.wisard4j.train.Training;
import org.wisard4j.train.data.Examples;
import org.wisard4j.train.data.ReservoirSample;
import org.wisard4j.train.image.VoteSearch;
import org.wisard4j.train.option.Hyperparameter;
import org.wisard4j.train.option.MethodSpec;
import org.wisard4j.train.option.MethodSpec.Kind;
import org.wisard4j.train.option.Option;
import org.wisard4j.train.option.Options;

/** Trains the one-pass model, then lets multi-pass ones try to beat it on held-out training rows. */
public final class Search {
    private static final long MOST_BYTES = 384 << 20;
    private static final int MOST_ROWS = 500_000;

    /** What training takes for a row beside its values, and more for each class. */
    private static final int BYTES_PER_ROW = 256;

    private static final int BYTES_PER_CLASS = 24;

    /** More than a file's kinds, scale, offsets and counts take, and more than a calibration does. */
    private static final int SMALL_PARTS = 80;

    private static final int CALIBRATION_BYTES = 110;

    private final TableSource source;
    private final Options options;
    private final Budget budget;
    private final OnePassEntry onePass;
    private final Pipeline recipe;
    private final Metric metric;

    private Search(TableSource source, Options options) throws IOException {
        this.source = source;
        this.options = options;
        this.budget = new Budget(options);
        this.onePass = new OnePassEntry(source, options);
        this.recipe = onePass.recipe();
        Metric usual = options.has(Option.BALANCED) ? Metric.BALANCED_ACCURACY : Metric.ACCURACY;
        this.metric = options.get(Option.METRIC, recipe.task() == Task.REGRESS ? Metric.RMSE : usual);
    }

    public static Training train(TableSource source, Options options) throws IOException {
        String obstacle = obstacle(options);
        if (obstacle != null && insistsOnMultiPass(options)) {
            throw new IllegalArgumentException("the method " + givenKind(options) + " cannot be used: " + obstacle);
        }
        return new Search(source, options).run(obstacle);
    }

    private static boolean insistsOnMultiPass(Options options) {
        Kind kind = givenKind(options);
        return kind != null && kind != Kind.ONE_PASS;
    }

    /** The only method that may be used, if the options leave one. */
    private static @Nullable Kind givenKind(Options options) {
        Kind named = options.has(Option.METHOD) ? options.get(Option.METHOD).kind() : null;
        if (options.has(Option.MAX_LUTS) && named != null && named != Kind.LUTS) {
            throw new IllegalArgumentException("`maxLuts` is for the method luts, not " + named);
        }
        return options.has(Option.MAX_LUTS) ? Kind.LUTS : named;
    }

    /** Why the user's settings rule out every multi-pass model, if they do. */
    private static @Nullable String obstacle(Options options) {
        if (options.get(Option.TUPLE_SIZE, 0) > WeightTables.MAX_TUPLE_SIZE) {
            return "multi-pass tuples have at most " + WeightTables.MAX_TUPLE_SIZE + " bits";
        }
        if (givenKind(options) == Kind.LUTS
                && options.get(Option.TUPLE_SIZE, VoteCount.LUT_INPUTS) != VoteCount.LUT_INPUTS) {
            return "a look-up table reads " + VoteCount.LUT_INPUTS + " bits";
        }
        List<Option<?>> others =
                options.beyond(Set.of(Option.ENCODER, Option.TUPLE_SIZE, Option.RAMS, Option.BALANCED));
        return others.isEmpty() ? null : "only one-pass models take " + others.get(0);
    }

    private Training run(@Nullable String obstacle) throws IOException {
        if (options.has(Option.METRIC) && Validator.taskOf(metric) != recipe.task()) {
            throw new IllegalArgumentException("the metric " + metric + " does not suit the task " + recipe.task());
        }
        budget.report(metric, Double.NaN);
        if (options.has(Option.METHOD) && !insistsOnMultiPass(options)) {
            return unsearched("it was asked for");
        }
        if (obstacle != null) {
            return unsearched(obstacle);
        }
        if (Validator.taskOf(metric) != recipe.task() || recipe.encoder().base() != 2) {
            return unsearched("multi-pass models need labels, and rows of bits");
        }
        if (recipe.encoder() instanceof SeriesEncoder series && series.hasFittedSums()) {
            return unsearched("the fitted sums have had their own search");
        }
        boolean competes = givenKind(options) == null && onePass.fits();
        if (competes && budget.left() <= 0) {
            return unsearched("no time was left for more");
        }
        List<MultiPassFamily> families = families();
        Examples examples = examples();
        if (examples.splitter().testableGroups() < Validator.MIN_ROWS
                || (recipe.task() == Task.CLASSIFY
                        && recipe.classifier().labels().size() < 2)) {
            return unsearched("a search needs " + Validator.MIN_ROWS + " rows, and two classes if any");
        }
        boolean oneFold =
                families.stream().anyMatch(family -> family.kind() != Kind.BOOST) && VoteSearch.suits(recipe, options);
        Validator validation = new Validator(examples, metric, oneFold, options.seed());
        double bar = competes ? onePass.measure(validation, () -> budget.left() <= 0) : Double.NaN;
        return competes && Double.isNaN(bar)
                ? unsearched("no time was left for more")
                : contest(families, validation, bar);
    }

    /** The family of the given method, or those that suit the rows. */
    private List<MultiPassFamily> families() {
        Kind kind = givenKind(options);
        if (kind == null) {
            return Families.MULTI_PASS.stream()
                    .filter(family -> family.suits().test(recipe, options))
                    .toList();
        }
        if (kind == Kind.LUTS && recipe.task() != Task.CLASSIFY) {
            throw new IllegalArgumentException("look-up tables count votes for classes; for numbers use `maxSize`"
                    + (options.task() == null ? ", or use `task=classify`" : ""));
        }
        if (kind == Kind.VOTES && !VoteSearch.suits(recipe, options)) {
            throw new IllegalArgumentException(
                    "the method votes classifies images, with an encoder of its own; use `method=boost`");
        }
        return Families.MULTI_PASS.stream()
                .filter(family -> family.kind() == kind)
                .toList();
    }

    /** Each family tries to beat the one-pass model's figure, the {@code bar}, and the best of their winners is taken. */
    private Training contest(List<MultiPassFamily> families, Validator validation, double bar) {
        long front = frontBytes(validation);
        List<SearchState> states = new ArrayList<>();
        for (MultiPassFamily family : families) {
            SearchState state = new SearchState(validation, budget, options, fixedSettings(family.kind()), front, bar);
            state.doubtBar(() -> onePass.measureStrictly(validation, budget));
            budget.renew();
            family.trials().accept(state, recipe);
            states.add(state);
        }
        return result(Collections.min(states, Comparator.comparingDouble(SearchState::winningLoss)));
    }

    private Training unsearched(String reason) {
        if (insistsOnMultiPass(options)) {
            throw new WisardException(source.name() + ": " + reason);
        }
        Training training = onePass.training();
        return new Training(
                training.pipeline(),
                training.rows(),
                training.settings() + "; one pass, as " + reason,
                training.estimates());
    }

    /** As many rows as memory allows, drawn evenly from the source. */
    private Examples examples() throws IOException {
        Layout layout = recipe.layout();
        int classes =
                recipe.task() == Task.CLASSIFY ? recipe.classifier().labels().size() : 1;
        long bytes = Math.min(MOST_BYTES, Runtime.getRuntime().maxMemory() / 8);
        long each = ReservoirSample.typicalBytes(layout) + BYTES_PER_ROW + (long) BYTES_PER_CLASS * classes;
        ReservoirSample sample =
                ReservoirSample.draw(source, layout, layout.labelAt(source, layout.label()), options.seed(), (int)
                        Math.max(Validator.MIN_ROWS, Math.min(MOST_ROWS, bytes / each)));
        return Examples.ofLabelled(source.name(), sample.rows(), sample.rowsSeen());
    }

    /** A method with every setting that the user gave. */
    private MethodSpec fixedSettings(Kind kind) {
        MethodSpec fixed = options.get(Option.METHOD, MethodSpec.of(kind));
        if (options.has(Option.TUPLE_SIZE) && kind != Kind.LUTS) {
            fixed = fix(fixed, Hyperparameter.TUPLE, options.get(Option.TUPLE_SIZE));
        }
        if (options.has(Option.RAMS)) {
            fixed = fix(fixed, Hyperparameter.RAMS, options.get(Option.RAMS));
        }
        return options.has(Option.BALANCED) && recipe.task() == Task.CLASSIFY
                ? fix(fixed, Hyperparameter.PRIOR, 1)
                : fixed;
    }

    private static MethodSpec fix(MethodSpec method, Hyperparameter parameter, int value) {
        if (method.has(parameter) && method.get(parameter) != value) {
            throw new IllegalArgumentException(
                    "the method has " + parameter + "=" + Hyperparameter.format(method.get(parameter))
                            + ", but another option makes it " + value + "; give one of them");
        }
        return method.with(parameter, parameter.parse(String.valueOf(value)));
    }

    /** At most what a file takes beside its encoder and RAMs. */
    private long frontBytes(Validator validation) {
        if (!options.has(Option.MAX_SIZE)) {
            return 0;
        }
        Pipeline empty = recipe.emptyCopy();
        empty.calibration(Calibration.DEFAULT);
        empty.classWeights(recipe.classWeights().asFor(recipe.model()));
        long columns =
                empty.toBytes().length - SearchState.bytes(empty.encoder()) - ModelFile.toBytes(empty.model()).length;
        long labels = validation.labels.stream()
                .mapToLong(label -> label.getBytes(StandardCharsets.UTF_8).length + 3L)
                .sum();
        return columns
                + labels
                + (long) Double.BYTES * validation.outputs()
                + SMALL_PARTS
                + (validation.classifies() ? CALIBRATION_BYTES : 0);
    }

    private Training result(SearchState state) {
        Trial winner = state.winner();
        Validator validation = state.validation;
        double bar = state.bar();
        String how = String.format(
                        Locale.ROOT,
                        "%s; %,d trial%s",
                        validation.folds,
                        budget.trials(),
                        budget.trials() == 1 ? "" : "s")
                + (recipe.classWeights().isNone() ? "" : "; before class weights");
        if (winner == null) {
            if (Double.isNaN(bar)) {
                throw onePass.tooLarge();
            }
            Training training = onePass.training();
            return new Training(
                    training.pipeline(),
                    training.rows(),
                    asOptions(MethodSpec.of(Kind.ONE_PASS)) + onePass.sizeOption(),
                    List.of(validation.estimate(bar, how)));
        }
        boolean refit = winner.method().count(Hyperparameter.REFIT) == 1;
        int rows = validation.examples.rows();
        if (!refit && (winner.method().kind() != Kind.BOOST || winner.method().count(Hyperparameter.BAGS) == 1)) {
            int limit =
                    winner.method().has(Hyperparameter.ROWS) ? winner.method().count(Hyperparameter.ROWS) : 0;
            rows = Math.min(limit > 0 ? limit : rows, validation.folds.training(0).length);
        }
        String against = String.format(
                        Locale.ROOT, "; the winner had %.4f", winner.score().value())
                + (Double.isNaN(bar) ? "" : String.format(Locale.ROOT, "; one pass had %.4f", bar));
        return new Training(
                assemble(winner, validation),
                rows,
                asOptions(winner.method()) + thresholdOption(winner.method()),
                List.of(validation.estimate(state.estimate.value(), how + against)));
    }

    private Pipeline assemble(Trial winner, Validator validation) {
        Pipeline pipeline =
                new Pipeline(recipe.layout(), winner.encoder(), winner.model().get());
        if (validation.classifies()) {
            pipeline.calibration(
                    validation.calibration(winner.scores(), winner.method().get(Hyperparameter.PRIOR)));
        }
        pipeline.classWeights(recipe.classWeights().asFor(recipe.model()));
        pipeline.threads(options.threads());
        if (options.has(Option.MAX_SIZE) && pipeline.toBytes().length > options.get(Option.MAX_SIZE)) {
            throw onePass.tooLarge();
        }
        return pipeline;
    }

    /** A size limit makes a table's thresholds floats, so it is one of the settings. */
    private String thresholdOption(MethodSpec method) {
        return options.has(Option.MAX_SIZE) && method.has(Hyperparameter.LEVELS)
                ? " `maxSize=" + options.get(Option.MAX_SIZE) + "`"
                : "";
    }

    /** The options that give the same model again, from the same rows. */
    private String asOptions(MethodSpec method) {
        Options again = options.with(Option.METHOD, method).with(Option.SEED, options.seed());
        if (options.has(Option.RAMS) && method.has(Hyperparameter.RAMS)) {
            again = again.with(Option.RAMS, method.count(Hyperparameter.RAMS));
        }
        return again.describe(List.of(
                Option.METHOD,
                Option.ENCODER,
                Option.TUPLE_SIZE,
                Option.RAMS,
                Option.BALANCED,
                Option.METRIC,
                Option.SEED));
    }
}
