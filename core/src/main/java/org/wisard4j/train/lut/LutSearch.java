package org.wisard4j.train.lut;

import static org.wisard4j.train.option.Hyperparameter.LEVELS;
import static org.wisard4j.train.option.Hyperparameter.NOISE;
import static org.wisard4j.train.option.Hyperparameter.PRIOR;
import static org.wisard4j.train.option.Hyperparameter.RAMS;
import static org.wisard4j.train.option.Hyperparameter.VOTE;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.wisard4j.encode.Encoder;
import org.wisard4j.model.Task;
import org.wisard4j.model.lookup.VoteCount;
import org.wisard4j.multipass.LutClassifier;
import org.wisard4j.multipass.lut.LutLearner;
import org.wisard4j.multipass.lut.LutTables;
import org.wisard4j.pipeline.Pipeline;
import org.wisard4j.table.ColumnType;
import org.wisard4j.train.Metric;
import org.wisard4j.train.option.Hyperparameter;
import org.wisard4j.train.option.MethodSpec;
import org.wisard4j.train.option.Option;
import org.wisard4j.train.option.Options;
import org.wisard4j.train.search.Budget;
import org.wisard4j.train.search.SearchState;
import org.wisard4j.train.search.Trial;
import org.wisard4j.train.search.Validator;

/**
 * Looks for the best model of look-up tables, with as many RAMs as the limits allow. Short probes move one setting at a
 * time; one long run follows.
 */
public final class LutSearch {
    /** Above these file sizes, signed votes do better than single bits, so this family is not tried unasked. */
    private static final long MOST_TABLE_BYTES = 64_000;

    private static final long MOST_IMAGE_BYTES = 8_000;

    /** The shares of the time and of the trials that it takes when another family follows. */
    private static final double SHARED_TIME = 0.4;

    private static final double SHARED_TRIALS = 0.5;

    /** More RAMs than these, or than there are rows, learn too slowly to gain anything. */
    private static final int MOST_RAMS = 20_000;

    /** What a class gets without a limit, and may always get within one. */
    private static final int USUAL_RAMS_PER_CLASS = 100;

    /** The most of a file's room that the encoder may take. */
    private static final double ENCODER_SHARE = 0.55;

    private static final double PROBES_SHARE = 0.3;

    private static final Habits IMAGES = new Habits(
            3,
            3,
            1.5,
            List.of(new Move(NOISE, 0.4, 1.1), new Move(LEVELS, 2, 1), new Move(VOTE, 0.6, 1)),
            new Effort(40, 4e9),
            new Effort(400, 6e10));

    private static final Habits TABLES = new Habits(
            32,
            1.5,
            0.5,
            List.of(new Move(VOTE, 0.5, 1), new Move(NOISE, 2, 1), new Move(VOTE, 2, 1), new Move(NOISE, 0.3, 1)),
            new Effort(14, 4e9),
            new Effort(40, 2e10));

    /** Tried first where the encoder takes much of the file, since that leaves room for more RAMs. */
    private static final Move FEWER_LEVELS = new Move(LEVELS, 0.6, 1);

    private final SearchState state;
    private final Budget budget;
    private final Validator validation;
    private final LutTrials trials;
    private final Habits habits;
    private final double end;

    /**
     * Where a search starts, what it tries and how long it trains.
     *
     * @param sharpness the log odds of a vote, times the root of a class's RAMs
     */
    private record Habits(int levels, double sharpness, double noise, List<Move> moves, Effort probe, Effort last) {}

    /**
     * Multiplies a setting, for as long as that helps.
     *
     * @param handicap multiplies the moved setting's loss: noise pays off over more sweeps than a probe makes
     */
    private record Move(Hyperparameter setting, double factor, double handicap) {}

    /** A run refits every RAM so many times, unless all of its folds would take more steps of about a nanosecond. */
    private record Effort(int sweeps, double steps) {}

    /** A search whose encoder, where it fits none itself, is the one-pass model's. */
    public LutSearch(SearchState state, Encoder onePass) {
        this.state = state;
        this.budget = state.budget;
        this.validation = state.validation;
        this.trials = new LutTrials(state, onePass);
        this.habits = trials.onImages ? IMAGES : TABLES;
        this.end = budget.elapsed() + (isAlone() ? 1 : SHARED_TIME) * budget.left();
    }

    /** Whether it is tried unasked: for a classifier whose file must be small. */
    public static boolean suits(Pipeline onePass, Options options) {
        boolean images = onePass.layout().inputs().field(0).type() == ColumnType.IMAGE;
        return onePass.task() == Task.CLASSIFY
                && options.get(Option.MAX_SIZE, Long.MAX_VALUE) <= (images ? MOST_IMAGE_BYTES : MOST_TABLE_BYTES)
                && !options.has(Option.TUPLE_SIZE)
                && !options.has(Option.RAMS);
    }

    private boolean isAlone() {
        return state.options.has(Option.METHOD) || state.options.has(Option.MAX_LUTS);
    }

    /** Enters its trials in the state; none if no model fits the size limit. */
    public void run() {
        int allowed = isAlone() ? budget.trialsLeft() : (int) (SHARED_TRIALS * budget.trialsLeft());
        MethodSpec start = start();
        if (start == null || allowed == 0) {
            return;
        }
        MethodSpec best = probe(start, allowed - 1);
        if (state.needsModel() || left() > 0) {
            boolean refits = state.refits(state.holdsManyOut());
            int folds = validation.folds.count();
            double seconds = left() * folds / (folds + (refits ? 1.3 : 0));
            state.enter(trials.run(lasting(best, habits.last), hasRounds() ? Double.POSITIVE_INFINITY : seconds));
        }
        Trial winner = state.winner();
        if (winner != null && state.refits(state.holdsManyOut())) {
            state.replaceWinner(trials.refit(winner, budget::isOverdue));
        }
    }

    private double left() {
        return Math.min(budget.left(), end - budget.elapsed());
    }

    private boolean hasRounds() {
        return !state.fixed.rounds().isEmpty();
    }

    /** The usual settings, with fewer thresholds if they would crowd the file. Null if no model fits it. */
    private @Nullable MethodSpec start() {
        int levels = state.options.has(Option.ENCODER) ? 0 : habits.levels;
        while (levels > 1 && state.encoderShare(trials.encoder(levels)) > ENCODER_SHARE) {
            levels = levels * 3 / 4;
        }
        double prior =
                validation.metric == Metric.BALANCED_ACCURACY ? 1 : validation.metric == Metric.MACRO_F1 ? 0.5 : 0;
        MethodSpec method = sized(MethodSpec.of(MethodSpec.Kind.LUTS)
                .with(LEVELS, levels)
                .with(NOISE, habits.noise)
                .with(PRIOR, prior)
                .under(state.fixed));
        return method == null
                ? null
                : method.with(VOTE, rounded(habits.sharpness / Math.sqrt(method.get(RAMS) / validation.outputs())))
                        .under(state.fixed)
                        .with(RAMS, method.get(RAMS));
    }

    private static double rounded(double number) {
        return new BigDecimal(number).round(new MathContext(2)).doubleValue();
    }

    /** The method with as many RAMs as fit, the same for each class. Null if the file has no room for that. */
    private @Nullable MethodSpec sized(MethodSpec method) {
        int classes = validation.outputs();
        boolean given = state.fixed.has(RAMS);
        boolean limited = state.isSizeLimited() || state.options.has(Option.MAX_LUTS);
        int useful = Math.min(MOST_RAMS, Math.max(USUAL_RAMS_PER_CLASS * classes, validation.examples.rows()));
        int wanted = given ? state.fixed.count(RAMS) / classes : limited ? useful / classes : USUAL_RAMS_PER_CLASS;
        if (given && (wanted < 1 || wanted > LutTables.MAX_RAMS_PER_CLASS)) {
            throw new IllegalArgumentException("`rams` counts those of all " + classes
                    + " classes, each of which has 1 to " + LutTables.MAX_RAMS_PER_CLASS);
        }
        int each = Math.max(1, wanted);
        int mostLuts = state.options.get(Option.MAX_LUTS, Integer.MAX_VALUE);
        while (VoteCount.lutsOfClassifier(classes, each) > mostLuts) {
            if (given || each == 1) {
                throw new IllegalArgumentException(String.format(
                        Locale.ROOT,
                        "a circuit of %,d RAMs for %,d classes takes %,d LUTs; raise `maxLuts`",
                        each * classes,
                        classes,
                        VoteCount.lutsOfClassifier(classes, each)));
            }
            each--;
        }
        Encoder encoder = trials.encoder(method.count(LEVELS));
        long room = state.room(encoder, LutClassifier.fileBytesPerRam(encoder.width())) / classes;
        return room < (given ? each : 1) ? null : method.with(RAMS, (double) (Math.min(each, room) * classes));
    }

    private MethodSpec probe(MethodSpec start, int allowed) {
        if (allowed < 2) {
            return start;
        }
        double stop = budget.elapsed() + PROBES_SHARE * left();
        Trial first = trials.run(lasting(start, habits.probe), PROBES_SHARE * left() / habits.moves.size());
        state.enter(first);
        if (2 * total(first.method()) < total(lasting(start, habits.probe))) {
            // So short a run would favour whatever learns fastest.
            return start;
        }
        MethodSpec best = start;
        double least = first.score().loss();
        int made = 1;
        List<Move> moves = new ArrayList<>(habits.moves);
        if (state.encoderShare(trials.encoder(start.count(LEVELS))) > ENCODER_SHARE / 3) {
            moves.add(0, FEWER_LEVELS);
        }
        for (Move move : moves) {
            // A setting that has gained by one move is not tried the other way.
            boolean gains = !state.fixed.has(move.setting) && best.get(move.setting) == start.get(move.setting);
            while (gains && made < allowed && budget.elapsed() < stop && left() > 0) {
                double moved = best.get(move.setting) * move.factor;
                double value = move.setting == LEVELS ? Math.floor(moved) : rounded(moved);
                MethodSpec next =
                        value > 0 && move.setting.allows(value) ? sized(best.with(move.setting, value)) : null;
                if (next == null) {
                    break;
                }
                Trial trial = trials.run(next.withRounds(first.method().rounds()), left());
                state.enter(trial);
                made++;
                gains = trial.score().loss() * move.handicap < least;
                if (gains) {
                    best = next;
                    least = trial.score().loss();
                }
            }
        }
        return best;
    }

    private static int total(MethodSpec method) {
        return method.rounds().stream().mapToInt(Integer::intValue).sum();
    }

    /** The method with the user's rounds, or with those of this effort. */
    private MethodSpec lasting(MethodSpec method, Effort effort) {
        if (hasRounds()) {
            return method;
        }
        LutLearner.Plan plan = trials.plan(method);
        double perRound = validation.folds.count()
                * plan.stepsPerRound(
                        validation.examples.rows(),
                        trials.encoder(method.count(LEVELS)).width());
        double sweeps = Math.max(2, Math.min(effort.sweeps, effort.steps / perRound / plan.roundsPerSweep()));
        return method.withRounds(LutTrials.stages(sweeps * plan.roundsPerSweep()));
    }
}
