package org.wisard4j.train.lut;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.wisard4j.encode.Encoder;
import org.wisard4j.evaluate.split.Folds;
import org.wisard4j.internal.util.Hashes;
import org.wisard4j.internal.util.Workers;
import org.wisard4j.multipass.LutClassifier;
import org.wisard4j.multipass.lut.LutLearner;
import org.wisard4j.table.ColumnType;
import org.wisard4j.table.ImageColumn;
import org.wisard4j.table.Table;
import org.wisard4j.train.option.Hyperparameter;
import org.wisard4j.train.option.MethodSpec;
import org.wisard4j.train.option.Option;
import org.wisard4j.train.search.Budget;
import org.wisard4j.train.search.SearchState;
import org.wisard4j.train.search.Trial;
import org.wisard4j.train.search.Validator;

/**
 * Trains look-up tables with given settings: on every fold side by side, or at the end on all rows. Where the clock cuts
 * a stage short, its count of rounds is kept, so that even such a run can be repeated.
 */
final class LutTrials {
    /** The share of a run that is over at the end of each stage. */
    private static final double[] MARKS = {0.25, 0.5, 0.72, 0.9, 1};

    /** Thresholds are placed by at most so many rows. More move them little, and take longer to sort. */
    private static final int FITTING_ROWS = 20_000;

    final boolean onImages;
    private final SearchState state;
    private final Budget budget;
    private final Validator validation;
    private final Table rows;
    private final Encoder onePass;
    private final Map<Integer, Encoder> encoders = new HashMap<>();
    private @Nullable LutInputs latest;

    LutTrials(SearchState state, Encoder onePass) {
        this.state = state;
        this.budget = state.budget;
        this.validation = state.validation;
        this.rows = validation.examples.inputs();
        this.onePass = onePass;
        this.onImages = rows.schema().size() == 1
                && rows.schema().field(0).type() == ColumnType.IMAGE
                && !state.options.has(Option.ENCODER);
    }

    /** The encoder with so many thresholds for each value; for 0, the one-pass model's. */
    Encoder encoder(int levels) {
        return encoders.computeIfAbsent(
                levels,
                absent -> levels == 0 || state.options.has(Option.ENCODER) || hasSeries()
                        ? onePass
                        : onImages
                                ? LutInputs.grid((ImageColumn) rows.column(0), levels)
                                : state.thresholds(
                                        levels,
                                        validation.examples.atMost(FITTING_ROWS).inputs()));
    }

    private boolean hasSeries() {
        return rows.schema().fields().stream().anyMatch(field -> field.type() == ColumnType.SERIES);
    }

    private LutInputs inputs(MethodSpec method) {
        Encoder encoder = encoder(method.count(Hyperparameter.LEVELS));
        if (latest == null || !latest.encoder().equals(encoder)) {
            latest = LutInputs.of(encoder, rows, state.options.threads());
        }
        return latest;
    }

    LutLearner.Plan plan(MethodSpec method) {
        return new LutLearner.Plan(
                validation.outputs(),
                method.count(Hyperparameter.RAMS) / validation.outputs(),
                method.get(Hyperparameter.VOTE),
                method.get(Hyperparameter.NOISE),
                method.get(Hyperparameter.PRIOR));
    }

    /** A run of about this many rounds in all, stage by stage. */
    static List<Integer> stages(double rounds) {
        return IntStream.range(0, MARKS.length)
                .mapToObj(stage -> (int) Math.ceil(rounds * (MARKS[stage] - (stage == 0 ? 0 : MARKS[stage - 1]))))
                .toList();
    }

    /** Runs the method's rounds, or as many of each stage as its share of {@code seconds} allows. */
    Trial run(MethodSpec method, double seconds) {
        double began = budget.elapsed();
        LutInputs inputs = inputs(method);
        Folds folds = validation.folds;
        int threads = state.options.threads();
        LutLearner[] learners = new LutLearner[folds.count()];
        Arrays.setAll(
                learners,
                fold -> start(method, inputs, folds.training(fold), -1 - fold, Math.max(1, threads / learners.length)));
        List<Integer> done = new ArrayList<>();
        for (int stage = 0; stage < method.rounds().size(); stage++) {
            int own = stage;
            double end = began + seconds * MARKS[stage];
            int rounds = 0;
            while (rounds < method.rounds().get(stage)
                    && (stage + rounds == 0 || (budget.elapsed() < end && budget.left() > 0))) {
                Workers.forEach(threads, learners.length, fold -> learners[fold].round(own));
                state.report();
                rounds++;
            }
            done.add(rounds);
        }
        double[] scores = IntStream.range(0, learners.length)
                .mapToObj(fold -> model(method, inputs, learners[fold])
                        .scores(inputs.bits().select(folds.held(fold))))
                .flatMapToDouble(Arrays::stream)
                .toArray();
        return state.judgeWithoutPrior(
                method.withRounds(done),
                inputs.encoder(),
                model(method, inputs, learners[0]),
                scores,
                (budget.elapsed() - began) / learners.length);
    }

    /** The same settings on all rows; the trial itself if it got {@code late}. */
    Trial refit(Trial trial, BooleanSupplier late) {
        MethodSpec method = trial.method();
        LutInputs inputs = inputs(method);
        LutLearner learner = start(method, inputs, validation.folds.allRows(), 0, state.options.threads());
        for (int stage = 0; stage < method.rounds().size(); stage++) {
            for (int round = 0; round < method.rounds().get(stage); round++) {
                if (late.getAsBoolean()) {
                    return trial;
                }
                learner.round(stage);
                state.report();
            }
        }
        return state.refitted(trial, method, model(method, inputs, learner));
    }

    private LutLearner start(MethodSpec method, LutInputs inputs, int[] chosen, int stream, int threads) {
        long seed = Hashes.combine(state.options.seed(), stream);
        return new LutLearner(inputs.bits(), validation.classes, chosen, inputs.space(), plan(method), seed, threads);
    }

    private LutClassifier model(MethodSpec method, LutInputs inputs, LutLearner learner) {
        return new LutClassifier(
                learner.tables(), state.labels(), inputs.encoder().width(), method.get(Hyperparameter.VOTE));
    }
}
