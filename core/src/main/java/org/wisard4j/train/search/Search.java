package org.wisard4j.train.search;

import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.wisard4j.WisardException;
import org.wisard4j.encode.Encoder;
import org.wisard4j.evaluate.split.RepeatedFolds;
import org.wisard4j.evaluate.split.StandardErrors;
import org.wisard4j.internal.format.ModelFile;
import org.wisard4j.model.Task;
import org.wisard4j.multipass.MultiPassClassifier;
import org.wisard4j.multipass.MultiPassRegressor;
import org.wisard4j.multipass.WeightTables;
import org.wisard4j.pipeline.Pipeline;
import org.wisard4j.table.ColumnType;
import org.wisard4j.table.Layout;
import org.wisard4j.table.Schema;
import org.wisard4j.table.Table;
import org.wisard4j.table.TableSource;
import org.wisard4j.train.Metric;
import org.wisard4j.train.SearchOptions;
import org.wisard4j.train.TrainOptions;
import org.wisard4j.train.Training;
import org.wisard4j.train.Training.Estimate;
import org.wisard4j.train.boost.BoostSearch;
import org.wisard4j.train.data.Examples;
import org.wisard4j.train.data.ReservoirSample;
import org.wisard4j.train.image.VoteSearch;
import org.wisard4j.train.option.Hyperparameter;
import org.wisard4j.train.option.MethodSpec;
import org.wisard4j.train.option.MethodSpec.Kind;

/** Trains the one-pass model, then lets multi-pass ones try to beat it on held-out training rows. */
public final class Search {
    private static final long MOST_BYTES = 384 << 20;
    private static final int MOST_ROWS = 500_000;

    /** What training takes for a row beside its values, and more for each class. */
    private static final int BYTES_PER_ROW = 256;

    private static final int BYTES_PER_CLASS = 24;

    /** More than a file's calibration, scale, offsets and counts take. */
    private static final int SMALL_PARTS = 200;

    private final TableSource source;
    private final TrainOptions options;
    private final SearchOptions search;
    private final Budget budget;
    private final OnePassEntry onePass;
    private final Pipeline recipe;
    private final Metric metric;

    private Search(TableSource source, TrainOptions options, SearchOptions search) throws IOException {
        this.source = source;
        this.options = options;
        this.search = search;
        this.budget = new Budget(search);
        Training plain = new OnePassTraining(source, options).train();
        this.recipe = plain.pipeline();
        this.onePass = new OnePassEntry(plain, source, options, search.maxBytes);
        Metric usual = options.balanced ? Metric.BALANCED_ACCURACY : Metric.ACCURACY;
        this.metric = search.metric != null ? search.metric : recipe.task() == Task.REGRESS ? Metric.RMSE : usual;
    }

    public static Training train(TableSource source, TrainOptions options, SearchOptions search) throws IOException {
        String obstacle = obstacle(options);
        if (obstacle != null && search.method != null && search.method.kind() != Kind.ONE_PASS) {
            throw new IllegalArgumentException("the method " + search.method.kind() + " cannot be used: " + obstacle);
        }
        return new Search(source, options, search).run(obstacle);
    }

    /** Why the user's settings rule out every multi-pass model, if they do. */
    private static @Nullable String obstacle(TrainOptions options) {
        if (options.tupleSize > WeightTables.MAX_TUPLE_SIZE) {
            return "multi-pass tuples have at most " + WeightTables.MAX_TUPLE_SIZE + " bits";
        }
        return options.hasOnePassSettings() ? "a setting was given that only one-pass models have" : null;
    }

    private Training run(@Nullable String obstacle) throws IOException {
        if (search.metric != null && metric.task() != recipe.task()) {
            throw new IllegalArgumentException("the metric " + metric + " does not suit the task " + recipe.task());
        }
        search.listener.accept(new SearchOptions.Status(budget.done(), 0, metric, Double.NaN));
        if (search.method != null && search.method.kind() == Kind.ONE_PASS) {
            return unsearched("it was asked for");
        }
        if (obstacle != null) {
            return unsearched(obstacle);
        }
        if (recipe.task() == Task.CLUSTER || recipe.encoder().base() != 2) {
            return unsearched("multi-pass models need labels, and rows of bits");
        }
        boolean competes = search.method == null && onePass.fits();
        if (competes && budget.left() <= 0) {
            return unsearched("no time was left for more");
        }
        Examples examples = examples();
        MethodSpec fixed = fixedSettings();
        if (examples.rows() < RepeatedFolds.MIN_ROWS
                || (recipe.task() == Task.CLASSIFY
                        && recipe.classifier().labels().size() < 2)) {
            return unsearched("a search needs " + RepeatedFolds.MIN_ROWS + " rows, and two classes if any");
        }
        Validator validation = new Validator(examples, metric, fixed.kind() == Kind.VOTES, options.seed);
        double bar = competes ? onePass.measure(validation, () -> budget.left() <= 0) : Double.NaN;
        if (competes && Double.isNaN(bar)) {
            return unsearched("no time was left for more");
        }
        long front = frontBytes(validation);
        SearchState arena =
                new SearchState(validation, budget, options, search, fixed, encoder -> front + bytes(encoder), bar);
        arena.doubtBar(() -> onePass.measureStrictly(validation, budget));
        if (fixed.kind() == Kind.VOTES) {
            new VoteSearch(arena).run();
        } else {
            new BoostSearch(arena, recipe.encoder()).run();
        }
        return result(arena);
    }

    private Training unsearched(String reason) {
        if (search.method != null && search.method.kind() != Kind.ONE_PASS) {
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
                ReservoirSample.draw(source, layout, layout.labelAt(source, layout.label()), options.seed, (int)
                        Math.max(RepeatedFolds.MIN_ROWS, Math.min(MOST_ROWS, bytes / each)));
        Table rows = sample.rows();
        int inputs = layout.inputs().size();
        return new Examples(
                rows.selectColumns(IntStream.range(0, inputs).toArray()),
                rows.selectColumns(inputs),
                sample.rowsSeen());
    }

    /** The method that suits the rows, with every setting that the user gave. */
    private MethodSpec fixedSettings() {
        Schema inputs = recipe.layout().inputs();
        boolean votes = recipe.task() == Task.CLASSIFY
                && inputs.size() == 1
                && inputs.field(0).type() == ColumnType.IMAGE
                && options.encoder == null;
        MethodSpec fixed = search.method != null ? search.method : MethodSpec.of(votes ? Kind.VOTES : Kind.BOOST);
        if (fixed.kind() == Kind.VOTES && !votes) {
            throw new IllegalArgumentException(
                    "the method votes classifies images, with an encoder of its own; use --method boost");
        }
        if (options.tupleSize > 0) {
            fixed = fix(fixed, Hyperparameter.TUPLE, options.tupleSize);
        }
        if (options.rams > 0) {
            fixed = fix(fixed, Hyperparameter.RAMS, options.rams);
        }
        return options.balanced && recipe.task() == Task.CLASSIFY ? fix(fixed, Hyperparameter.PRIOR, 1) : fixed;
    }

    private static MethodSpec fix(MethodSpec method, Hyperparameter knob, int value) {
        if (method.has(knob) && method.get(knob) != value) {
            throw new IllegalArgumentException("the method has " + knob + "=" + Hyperparameter.format(method.get(knob))
                    + ", but another option makes it " + value + "; give one of them");
        }
        return method.with(knob, knob.parse(String.valueOf(value)));
    }

    /** At most what a file takes beside its encoder and RAMs. */
    private long frontBytes(Validator validation) {
        if (search.maxBytes == Long.MAX_VALUE) {
            return 0;
        }
        Pipeline empty = recipe.emptyCopy();
        long columns = empty.toBytes().length - bytes(empty.encoder()) - ModelFile.toBytes(empty.model()).length;
        long labels = validation.labels.stream()
                .mapToLong(label -> 3L * label.length() + 3)
                .sum();
        return columns + labels + (long) Double.BYTES * validation.outputs() + SMALL_PARTS;
    }

    private static long bytes(Encoder encoder) {
        return ModelFile.toBytes(encoder).length;
    }

    private Training result(SearchState arena) {
        Trial winner = arena.winner();
        Validator validation = arena.validation;
        double bar = arena.bar();
        String how = String.format(
                Locale.ROOT, "%s; %,d trial%s", validation.folds, budget.trials(), budget.trials() == 1 ? "" : "s");
        if (winner == null) {
            if (Double.isNaN(bar)) {
                throw onePass.tooLarge();
            }
            Training training = onePass.training();
            return new Training(
                    training.pipeline(),
                    training.rows(),
                    asOptions(MethodSpec.of(Kind.ONE_PASS)) + onePass.sizeOption(),
                    estimates(bar, how, validation));
        }
        boolean refit = winner.method().count(Hyperparameter.REFIT) == 1;
        int rows = validation.examples.rows();
        if (!refit && (winner.method().kind() == Kind.VOTES || winner.method().count(Hyperparameter.BAGS) == 1)) {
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
                asOptions(winner.method()),
                estimates(arena.estimate.value(), how + against, validation));
    }

    private List<Estimate> estimates(double value, String how, Validator validation) {
        double margin =
                metric == Metric.ACCURACY ? StandardErrors.ofAccuracy(value, validation.folds.heldRows()) : Double.NaN;
        return List.of(new Estimate(metric.toString(), value, margin, how));
    }

    private Pipeline assemble(Trial winner, Validator validation) {
        WeightTables tables = winner.tables().get();
        double prior = winner.method().get(Hyperparameter.PRIOR);
        Pipeline pipeline = new Pipeline(
                recipe.layout(),
                winner.encoder(),
                recipe.task() == Task.CLASSIFY
                        ? new MultiPassClassifier(tables.plus(validation.offsets(prior)), validation.labels)
                        : new MultiPassRegressor(tables));
        if (recipe.task() == Task.CLASSIFY) {
            pipeline.calibration(validation.calibration(winner.scores(), prior));
        }
        pipeline.threads(options.threads);
        if (search.maxBytes < Long.MAX_VALUE && pipeline.toBytes().length > search.maxBytes) {
            throw onePass.tooLarge();
        }
        return pipeline;
    }

    /** The options that give the same model again, from the same rows. */
    private String asOptions(MethodSpec method) {
        return "--method " + method
                + (options.encoder == null ? "" : " --encoder " + options.encoder)
                + (options.tupleSize == 0 ? "" : " --tuple-size " + options.tupleSize)
                + (options.rams == 0
                        ? ""
                        : " --rams "
                                + (method.has(Hyperparameter.RAMS) ? method.count(Hyperparameter.RAMS) : options.rams))
                + (options.balanced ? " --balanced" : "")
                + (search.metric == null ? "" : " --metric " + metric)
                + " --seed " + options.seed;
    }
}
