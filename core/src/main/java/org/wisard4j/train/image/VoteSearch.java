package org.wisard4j.train.image;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.wisard4j.internal.util.SeededRandom;
import org.wisard4j.model.Task;
import org.wisard4j.multipass.image.ImageLearner;
import org.wisard4j.pipeline.Pipeline;
import org.wisard4j.table.ColumnType;
import org.wisard4j.table.Schema;
import org.wisard4j.train.option.Hyperparameter;
import org.wisard4j.train.option.MethodSpec;
import org.wisard4j.train.option.Option;
import org.wisard4j.train.option.Options;
import org.wisard4j.train.search.Budget;
import org.wisard4j.train.search.SearchSpace;
import org.wisard4j.train.search.SearchState;
import org.wisard4j.train.search.Trial;

/**
 * Looks for the best votes on images. Small, short probes choose the windows and how images vary; most of the budget
 * then goes to one model as large as it allows.
 */
public final class VoteSearch {
    private static final String START = "votes:tuple=9,bits=8,window=4,spread=3,shift=1,warp=0,mirror=0";

    /** Few images must vary more, and are too few to tell so themselves. */
    private static final String START_FOR_FEW = "votes:window=7,spread=6,shift=2,warp=0.15";

    private static final int FEW_ROWS = 2000;

    /** Smaller images have no room for that much movement. */
    private static final int ROOMY_SIDE = 20;

    /** What is tried first, each on top of the best so far. */
    private static final List<String> MOVES =
            List.of("window=7", "warp=0.15", "spread=4", "mirror=1", "shift=0", "window=10", "spread=2", "spread=5");

    /** Sizes, as look-ups for one image. */
    private static final int PROBE_READS = 1600;

    private static final int UNTIMED_READS = 6400;
    private static final int MOST_READS = 32_000;
    private static final long MOST_HEAP = 192 << 20;

    /** A probe is a short trial. Larger ones rank settings more surely, but take time from the final model. */
    private static final int PROBE_ROWS = 16_000;

    private static final int PROBE_PASSES = 8;
    private static final double PROBES_SHARE = 0.22;

    /** Warping pays off over more passes than a probe makes, so it wins a near tie. */
    private static final double WARP_CREDIT = 0.985;

    /** Passes of the final model: within a time, more of them mean fewer RAMs. */
    private static final int PASSES = 20;

    private static final int MOST_PASSES = 100;

    /** Few images take many passes, as there is little in each. */
    private static final int LEAST_ROUNDS = 40;

    /** So many draws in a row that were all tried before mean that nothing is left. */
    private static final int DRAWS = 500;

    private final SearchState state;
    private final Budget budget;
    private final VoteTrials trials;
    private final SearchSpace space;
    private final SeededRandom random;
    private final Deque<String> moves = new ArrayDeque<>(MOVES);
    private final Set<MethodSpec> seen = new HashSet<>();

    /** The best settings so far, without a size or a length. */
    private MethodSpec best;

    private double secondsPerRead = Double.NaN;

    public VoteSearch(SearchState state) {
        this.state = state;
        this.budget = state.budget;
        this.trials = new VoteTrials(state);
        this.random = new SeededRandom(state.options.seed(), -1);
        space = new SearchSpace(state.fixed)
                .add(Hyperparameter.WINDOW, 3, 4, 5, 7, 10, 14)
                .add(Hyperparameter.SPREAD, 1, 2, 3, 4, 5, 6, 8)
                .add(Hyperparameter.SHIFT, 0, 1, 2, 3)
                .add(Hyperparameter.WARP, 0, 0.08, 0.15, 0.22, 0.3)
                .add(Hyperparameter.MIRROR, 0, 1);
        boolean few =
                trials.trainingRows() < FEW_ROWS && Math.min(trials.grid.high(), trials.grid.wide()) >= ROOMY_SIDE;
        best = MethodSpec.parse(START)
                .under(MethodSpec.parse(few ? START_FOR_FEW : START))
                .under(state.fixed);
        // Under a size limit, coarse votes and short tuples leave room for more RAMs.
        for (int turn = 0; turn < 6 && state.room(trials.grid, best) < 300; turn++) {
            best = (turn < 2 ? best.with(Hyperparameter.BITS, 4 - turn) : best.with(Hyperparameter.TUPLE, 10 - turn))
                    .under(state.fixed);
        }
        for (int tuple = 4; tuple > 1 && state.room(trials.grid, best) < 100; tuple--) {
            best = best.with(Hyperparameter.TUPLE, tuple).under(state.fixed);
        }
    }

    /** Whether the rows are images to classify, with no encoder given: votes have their own. */
    public static boolean suits(Pipeline onePass, Options options) {
        Schema inputs = onePass.layout().inputs();
        return onePass.task() == Task.CLASSIFY
                && inputs.size() == 1
                && inputs.field(0).type() == ColumnType.IMAGE
                && !options.has(Option.ENCODER);
    }

    public void run() {
        if (state.room(trials.grid, best) < (best.has(Hyperparameter.RAMS) ? best.count(Hyperparameter.RAMS) : 1)) {
            return;
        }
        probe();
        if (wantsMoreReads()) {
            moves.addFirst("spread=" + (best.count(Hyperparameter.SPREAD) + 2));
        }
        seen.clear();
        seen.add(best);
        double least = Double.POSITIVE_INFINITY;
        MethodSpec next = best;
        while (next != null && budget.trialsLeft() > 0 && (state.needsModel() || spare() > 0.04 * pace())) {
            Trial trial = train(next);
            if (trial.score().loss() < least) {
                least = trial.score().loss();
                best = next;
            }
            next = next();
        }
        Trial winner = state.winner();
        if (winner != null && state.refits(state.holdsManyOut() && winner.seconds() < 1.1 * budget.left())) {
            state.replaceWinner(trials.refit(winner));
        }
    }

    /** A small file has room for few RAMs, but reading each at more places takes none. Probes are too small to show it. */
    private boolean wantsMoreReads() {
        return !state.fixed.has(Hyperparameter.SPREAD)
                && state.room(trials.grid, best) * readsPerRam(best) < UNTIMED_READS / 3.0;
    }

    private void probe() {
        int rows = Math.min(PROBE_ROWS, trials.trainingRows());
        double rounds = Math.max(LEAST_ROUNDS, PROBE_PASSES * trials.roundsPerPass(rows));
        double end = budget.elapsed() + PROBES_SHARE * budget.left();
        double least = Double.POSITIVE_INFINITY;
        List<Integer> stages = List.of();
        seen.add(best);
        for (MethodSpec next = best; next != null && budget.trialsLeft() > (wantsMoreReads() ? 2 : 1); next = next()) {
            if (budget.elapsed() >= end || budget.isStopped()) {
                return;
            }
            MethodSpec method = sized(next, PROBE_READS)
                    .with(Hyperparameter.ROWS, rows < trials.trainingRows() ? rows : 0)
                    .withRounds(stages);
            Trial trial = trials.run(method.under(state.fixed), PROBES_SHARE * budget.seconds() / 6, rounds);
            stages = trial.method().rounds();
            note(trial);
            double loss = trial.score().loss() * (next.get(Hyperparameter.WARP) > 0 ? WARP_CREDIT : 1);
            if (loss < least) {
                least = loss;
                best = next;
            }
        }
    }

    /** Trains as large a model as gets its passes in the time that is left. */
    private Trial train(MethodSpec settings) {
        double perPass = trials.roundsPerPass(trials.trainingRows());
        double rounds = Math.max(2 * LEAST_ROUNDS, PASSES * perPass);
        double seconds = 0.97 * Math.min(spare(), budget.left() / (state.holdsManyOut() ? 2.1 : 1));
        double reads = budget.isTimed() && secondsPerRead > 0
                ? Math.max(PROBE_READS, Math.min(MOST_READS, seconds / rounds / secondsPerRead - encodingReads()))
                : UNTIMED_READS;
        Trial trial = trials.run(
                sized(settings, reads).with(Hyperparameter.ROWS, 0).under(state.fixed),
                seconds,
                budget.isTimed() ? Math.max(5 * LEAST_ROUNDS, MOST_PASSES * perPass) : rounds);
        note(trial);
        return trial;
    }

    private MethodSpec sized(MethodSpec method, double reads) {
        long heap = Math.min(MOST_HEAP, Runtime.getRuntime().maxMemory() / 8)
                / ImageLearner.heapBytesPerRam(
                        method.count(Hyperparameter.TUPLE),
                        method.count(Hyperparameter.SPREAD),
                        state.validation.outputs());
        long rams = Math.min((long) (reads / readsPerRam(method)), heap);
        return method.with(Hyperparameter.RAMS, (int) Math.max(1, Math.min(rams, state.room(trials.grid, method))));
    }

    private static double readsPerRam(MethodSpec method) {
        return method.get(Hyperparameter.SPREAD) * method.get(Hyperparameter.SPREAD);
    }

    private void note(Trial trial) {
        MethodSpec method = trial.method();
        int rounds = method.rounds().stream().mapToInt(Integer::intValue).sum();
        secondsPerRead =
                trial.seconds() / rounds / (method.get(Hyperparameter.RAMS) * readsPerRam(method) + encodingReads());
        state.enter(trial);
    }

    /** What encoding an image costs, as a number of look-ups. */
    private double encodingReads() {
        return trials.grid.width() / 16.0;
    }

    private @Nullable MethodSpec next() {
        for (int draw = 0; draw < DRAWS; draw++) {
            String move = moves.poll();
            MethodSpec method = move != null
                    ? space.settle(best.under(MethodSpec.parse("votes:" + move)))
                    : space.neighbour(best, 1 + draw / 20, 1 + draw / 100, random);
            if (seen.add(method)) {
                return method;
            }
        }
        return null;
    }

    private double pace() {
        return budget.isTimed() ? budget.seconds() : 0;
    }

    /** The seconds that are left once the winner's training on all rows is set aside. */
    private double spare() {
        Trial winner = state.winner();
        return budget.left() - (winner != null && state.refits(state.holdsManyOut()) ? winner.seconds() : 0);
    }
}
