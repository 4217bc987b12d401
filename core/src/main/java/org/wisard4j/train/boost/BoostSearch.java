package org.wisard4j.train.boost;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.wisard4j.encode.Encoder;
import org.wisard4j.internal.util.SeededRandom;
import org.wisard4j.internal.util.Workers;
import org.wisard4j.train.option.Hyperparameter;
import org.wisard4j.train.option.MethodSpec;
import org.wisard4j.train.search.Budget;
import org.wisard4j.train.search.SearchSpace;
import org.wisard4j.train.search.SearchState;
import org.wisard4j.train.search.Trial;

/** Looks for the best boosted RAMs: first a few unlike settings, then neighbours of the best ones so far. */
public final class BoostSearch {
    /** The number of slants is for each column. */
    private static final List<String> OPENINGS = List.of(
            "tuple=7,candidates=16,step=0.2,smoothing=1,levels=256,slants=0,mix=2",
            "tuple=8,candidates=6,step=0.2,smoothing=0.3,levels=32,slants=4,mix=3",
            "tuple=4,candidates=32,step=0.2,smoothing=3,levels=1024,slants=0,mix=2",
            "tuple=4,candidates=8,step=0.2,smoothing=1,levels=32,slants=8,mix=16",
            "tuple=8,candidates=96,step=0.1,smoothing=0.3,levels=256,slants=1,mix=2",
            "tuple=10,candidates=2,step=0.3,smoothing=0.1,levels=32,slants=0,mix=2");

    /** Averaging more models gains ever less, and each adds to the file and to the time of a prediction. */
    private static final int MOST_BAGS = 16;

    /** A file should have room for so many RAMs, and for so many bytes for each bit that its encoder makes. */
    private static final int FAIR_RAMS = 300;

    private static final long BYTES_PER_BIT = 40;

    /** Shares of the whole time: what one trial may take, and the final training. */
    private static final double TRIAL_SHARE = 0.25;

    private static final double REFIT_SHARE = 0.2;

    /** So many draws in a row that were all tried before mean that nothing is left. */
    private static final int DRAWS = 2000;

    private final SearchState state;
    private final Budget budget;
    private final BoostTrials trials;
    private final SearchSpace space;
    private final SeededRandom random;
    private final Deque<MethodSpec> openings = new ArrayDeque<>();
    private final Set<MethodSpec> seen = new HashSet<>();
    private final List<Result> results = new ArrayList<>();

    private record Result(MethodSpec method, double loss) {}

    public BoostSearch(SearchState state, Encoder onePass) {
        this.state = state;
        this.budget = state.budget;
        this.random = new SeededRandom(state.options.seed(), -1);
        BoostInputs inputs = new BoostInputs(state, onePass);
        this.trials = new BoostTrials(state, inputs);
        double[] levels = inputs.levels();
        double[] slants = inputs.slants();
        space = new SearchSpace(state.fixed)
                .add(Hyperparameter.TUPLE, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 12)
                .add(Hyperparameter.CANDIDATES, 1, 2, 3, 6, 8, 16, 32, 48, 96, 192)
                .add(Hyperparameter.STEP, 0.025, 0.05, 0.1, 0.2, 0.3, 0.5)
                .add(Hyperparameter.SMOOTHING, 0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30)
                .add(Hyperparameter.LEVELS, levels)
                .add(Hyperparameter.SLANTS, slants)
                .add(Hyperparameter.MIX, inputs.mixes());
        if (state.isSizeLimited()) {
            space.add(Hyperparameter.BITS, 2, 3, 4, 6, 8);
        }
        for (String opening : OPENINGS) {
            MethodSpec method = MethodSpec.parse("boost:bits=8," + opening);
            method = method.with(
                            Hyperparameter.SLANTS,
                            slants.length > 1 ? method.get(Hyperparameter.SLANTS) * inputs.slantColumns() : 0)
                    .with(Hyperparameter.LEVELS, levels.length > 1 ? method.get(Hyperparameter.LEVELS) : levels[0]);
            openings.add(space.settle(state.isSizeLimited() ? shrunk(method, inputs) : method));
        }
    }

    /** Gives up levels, slants, bits and tuple size in turn, until a fair number of RAMs fit the file. */
    private MethodSpec shrunk(MethodSpec opening, BoostInputs inputs) {
        MethodSpec method = opening;
        for (int turn = 0; turn < 8; turn++) {
            MethodSpec settled = space.settle(method);
            Encoder encoder = inputs.get(settled).encoder();
            if (state.room(encoder, settled) >= FAIR_RAMS) {
                break;
            }
            if (state.maxBytes() < BYTES_PER_BIT * encoder.width()) {
                method = method.with(Hyperparameter.LEVELS, Math.floor(method.get(Hyperparameter.LEVELS) / 4))
                        .with(Hyperparameter.SLANTS, Math.floor(method.get(Hyperparameter.SLANTS) / 4));
            }
            method = method.with(Hyperparameter.BITS, turn < 2 ? 4 : 3)
                    .with(Hyperparameter.STEP, 0.5)
                    .with(Hyperparameter.CANDIDATES, Math.max(48, opening.count(Hyperparameter.CANDIDATES)))
                    .with(
                            Hyperparameter.TUPLE,
                            Math.max(
                                    Math.min(4, opening.count(Hyperparameter.TUPLE) / 2),
                                    method.count(Hyperparameter.TUPLE) - Math.min(1, turn)));
        }
        return method;
    }

    public void run() {
        // Under a budget in trials, what is tried next must not depend on the number of cores.
        int atOnce = budget.isTimed() ? Math.max(1, state.options.threads() / state.validation.folds.count()) : 1;
        while (budget.trialsLeft() > 0 && (state.needsModel() || budget.left() > reserve())) {
            List<MethodSpec> wave = new ArrayList<>();
            for (MethodSpec next; wave.size() < Math.min(atOnce, budget.trialsLeft()) && (next = next()) != null; ) {
                wave.add(next);
            }
            if (wave.isEmpty()) {
                break;
            }
            runWave(wave);
        }
        Trial winner = state.winner();
        if (winner != null && state.refits(bags(winner) > 0)) {
            int bags = Math.max(1, bags(winner));
            state.replaceWinner(trials.refit(winner, bags, budget::isOverdue));
        }
    }

    private void runWave(List<MethodSpec> wave) {
        double reserve = reserve();
        double end = budget.elapsed() + (budget.trialsLeft() > 1 ? TRIAL_SHARE : 1) * budget.seconds();
        @Nullable Trial[] done = new Trial[wave.size()];
        Workers.forEach(wave.size(), wave.size(), i -> {
            done[i] = trials.run(
                    wave.get(i),
                    state.options.threads() / wave.size(),
                    () -> budget.left() <= reserve
                            || (budget.elapsed() > end && !state.fixed.has(Hyperparameter.RAMS)));
        });
        for (int i = 0; i < done.length; i++) {
            Trial trial = done[i];
            if (trial == null) {
                budget.countTrial();
            } else if (state.needsModel()
                    || !state.fixed.has(Hyperparameter.RAMS)
                    || trial.method().count(Hyperparameter.RAMS) == state.fixed.count(Hyperparameter.RAMS)) {
                results.add(new Result(wave.get(i), trial.score().loss()));
                state.enter(trial);
            }
        }
        results.sort(Comparator.comparingDouble(Result::loss));
    }

    private @Nullable MethodSpec next() {
        for (int draw = 0; draw < DRAWS; draw++) {
            MethodSpec method = openings.poll();
            if (method == null) {
                if (results.isEmpty()) {
                    return null;
                }
                // Mostly near the best; further afield as the near ones run out.
                int among = Math.min(results.size(), 4 + draw / 4);
                MethodSpec parent = results.get(Math.min(random.nextInt(among), random.nextInt(among))).method;
                method = space.neighbour(parent, 3, 2, random);
            }
            if (seen.add(method.count(Hyperparameter.SLANTS) == 0 ? method.with(Hyperparameter.MIX, 2) : method)) {
                return method;
            }
        }
        return null;
    }

    /** How many models to train on all rows and average; 0 if there is no time for one. */
    private int bags(Trial trial) {
        int most = trials.mostBags(trial.method(), trial.method().count(Hyperparameter.RAMS));
        if (state.fixed.has(Hyperparameter.BAGS)) {
            return most;
        }
        // The first model on all rows is worth twice the time that more of them are.
        double fitting = REFIT_SHARE * budget.seconds() / trial.seconds();
        double waves = fitting < 1 ? Math.rint(fitting) : Math.floor(fitting);
        return (int) Math.min(Math.min(most, budget.isTimed() ? MOST_BAGS : 4), waves * state.options.threads());
    }

    /** The seconds to keep back for training the winner on all rows. */
    private double reserve() {
        Trial winner = state.winner();
        return winner == null || !budget.isTimed() || !state.refits(true)
                ? 0
                : winner.seconds() * Math.ceil((double) bags(winner) / state.options.threads());
    }
}
