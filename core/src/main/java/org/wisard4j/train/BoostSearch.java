package org.wisard4j.train;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.wisard4j.encode.Encoder;
import org.wisard4j.support.SeededRandom;
import org.wisard4j.support.Workers;

/** Looks for the best boosted RAMs: first a few unlike settings, then neighbours of the best ones so far. */
final class BoostSearch {
    /** The number of slants is for each column. */
    private static final List<String> OPENINGS = List.of(
            "tuple=7,candidates=16,step=0.2,smoothing=1,levels=256,slants=0,mix=2",
            "tuple=8,candidates=6,step=0.2,smoothing=0.3,levels=32,slants=4,mix=3",
            "tuple=4,candidates=32,step=0.2,smoothing=3,levels=1024,slants=0,mix=2",
            "tuple=4,candidates=8,step=0.2,smoothing=1,levels=32,slants=8,mix=16",
            "tuple=8,candidates=96,step=0.1,smoothing=0.3,levels=256,slants=1,mix=2",
            "tuple=10,candidates=2,step=0.3,smoothing=0.1,levels=32,slants=0,mix=2");

    private static final int MOST_BAGS = 16;

    /** A file should have room for so many RAMs, and for so many bytes for each bit that its encoder makes. */
    private static final int FAIR_RAMS = 300;

    private static final long BYTES_PER_BIT = 40;

    /** Shares of the whole time: what one trial may take, and the final training. */
    private static final double TRIAL_SHARE = 0.25;

    private static final double REFIT_SHARE = 0.2;

    /** So many draws in a row that were all tried before mean that nothing is left. */
    private static final int DRAWS = 2000;

    private final Arena arena;
    private final Budget budget;
    private final BoostTrials trials;
    private final Ladders ladders;
    private final SeededRandom random;
    private final Deque<Method> openings = new ArrayDeque<>();
    private final Set<Method> seen = new HashSet<>();
    private final List<Result> results = new ArrayList<>();

    private record Result(Method method, double loss) {}

    BoostSearch(Arena arena, Encoder onePass) {
        this.arena = arena;
        this.budget = arena.budget;
        this.random = new SeededRandom(arena.options.seed, -1);
        BoostInputs inputs = new BoostInputs(arena, onePass);
        this.trials = new BoostTrials(arena, inputs);
        double[] levels = inputs.levels();
        double[] slants = inputs.slants();
        ladders = new Ladders(arena.fixed)
                .add(Knob.TUPLE, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 12)
                .add(Knob.CANDIDATES, 1, 2, 3, 6, 8, 16, 32, 48, 96, 192)
                .add(Knob.STEP, 0.025, 0.05, 0.1, 0.2, 0.3, 0.5)
                .add(Knob.SMOOTHING, 0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30)
                .add(Knob.LEVELS, levels)
                .add(Knob.SLANTS, slants)
                .add(Knob.MIX, inputs.mixes());
        if (arena.isSizeLimited()) {
            ladders.add(Knob.BITS, 2, 3, 4, 6, 8);
        }
        for (String opening : OPENINGS) {
            Method method = Method.parse("boost:bits=8," + opening);
            method = method.with(Knob.SLANTS, slants.length > 1 ? method.get(Knob.SLANTS) * inputs.slantColumns() : 0)
                    .with(Knob.LEVELS, levels.length > 1 ? method.get(Knob.LEVELS) : levels[0]);
            openings.add(ladders.settle(arena.isSizeLimited() ? shrunk(method, inputs) : method));
        }
    }

    /** Gives up levels, slants, bits and tuple size in turn, until a fair number of RAMs fit the file. */
    private Method shrunk(Method opening, BoostInputs inputs) {
        Method method = opening;
        for (int turn = 0; turn < 8; turn++) {
            Method settled = ladders.settle(method);
            Encoder encoder = inputs.get(settled).encoder();
            if (arena.room(encoder, settled) >= FAIR_RAMS) {
                break;
            }
            if (arena.maxBytes() < BYTES_PER_BIT * encoder.width()) {
                method = method.with(Knob.LEVELS, Math.floor(method.get(Knob.LEVELS) / 4))
                        .with(Knob.SLANTS, Math.floor(method.get(Knob.SLANTS) / 4));
            }
            method = method.with(Knob.BITS, turn < 2 ? 4 : 3)
                    .with(Knob.STEP, 0.5)
                    .with(Knob.CANDIDATES, Math.max(48, opening.count(Knob.CANDIDATES)))
                    .with(
                            Knob.TUPLE,
                            Math.max(
                                    Math.min(4, opening.count(Knob.TUPLE) / 2),
                                    method.count(Knob.TUPLE) - Math.min(1, turn)));
        }
        return method;
    }

    void run() {
        // Under a budget in trials, what is tried next must not depend on the number of cores.
        int atOnce = budget.isTimed() ? Math.max(1, arena.options.threads / arena.validation.folds.count()) : 1;
        while (budget.trialsLeft() > 0 && (arena.needsModel() || budget.left() > reserve())) {
            List<Method> wave = new ArrayList<>();
            for (Method next; wave.size() < Math.min(atOnce, budget.trialsLeft()) && (next = next()) != null; ) {
                wave.add(next);
            }
            if (wave.isEmpty()) {
                break;
            }
            runWave(wave);
        }
        Trial winner = arena.winner();
        if (winner != null && arena.refits(bags(winner) > 0)) {
            int bags = Math.max(1, bags(winner));
            arena.crown(trials.refit(winner, bags, budget::isOverdue));
        }
    }

    private void runWave(List<Method> wave) {
        double reserve = reserve();
        double end = budget.elapsed() + (budget.trialsLeft() > 1 ? TRIAL_SHARE : 1) * budget.seconds();
        @Nullable Trial[] done = new Trial[wave.size()];
        Workers.forEach(wave.size(), wave.size(), i -> {
            done[i] = trials.run(
                    wave.get(i),
                    arena.options.threads / wave.size(),
                    () -> budget.left() <= reserve || (budget.elapsed() > end && !arena.fixed.has(Knob.RAMS)));
        });
        for (int i = 0; i < done.length; i++) {
            Trial trial = done[i];
            if (trial == null) {
                budget.countTrial();
            } else if (arena.needsModel()
                    || !arena.fixed.has(Knob.RAMS)
                    || trial.method().count(Knob.RAMS) == arena.fixed.count(Knob.RAMS)) {
                results.add(new Result(wave.get(i), trial.score().loss()));
                arena.enter(trial);
            }
        }
        results.sort(Comparator.comparingDouble(Result::loss));
    }

    private @Nullable Method next() {
        for (int draw = 0; draw < DRAWS; draw++) {
            Method method = openings.poll();
            if (method == null) {
                if (results.isEmpty()) {
                    return null;
                }
                // Mostly near the best; further afield as the near ones run out.
                int among = Math.min(results.size(), 4 + draw / 4);
                Method parent = results.get(Math.min(random.nextInt(among), random.nextInt(among))).method;
                method = ladders.neighbour(parent, 3, 2, random);
            }
            if (seen.add(method.count(Knob.SLANTS) == 0 ? method.with(Knob.MIX, 2) : method)) {
                return method;
            }
        }
        return null;
    }

    /** How many models to train on all rows and average; 0 if there is no time for one. */
    private int bags(Trial trial) {
        int most = trials.mostBags(trial.method(), trial.method().count(Knob.RAMS));
        if (arena.fixed.has(Knob.BAGS)) {
            return most;
        }
        // The first model on all rows is worth twice the time that more of them are.
        double fitting = REFIT_SHARE * budget.seconds() / trial.seconds();
        double waves = fitting < 1 ? Math.rint(fitting) : Math.floor(fitting);
        return (int) Math.min(Math.min(most, budget.isTimed() ? MOST_BAGS : 4), waves * arena.options.threads);
    }

    /** The seconds to keep back for training the winner on all rows. */
    private double reserve() {
        Trial winner = arena.winner();
        return winner == null || !budget.isTimed() || !arena.refits(true)
                ? 0
                : winner.seconds() * Math.ceil((double) bags(winner) / arena.options.threads);
    }
}
