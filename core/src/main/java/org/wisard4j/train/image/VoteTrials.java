package org.wisard4j.train.image;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.encode.PixelGrid;
import org.wisard4j.internal.util.SeededRandom;
import org.wisard4j.multipass.WeightTables;
import org.wisard4j.multipass.image.ImageLearner;
import org.wisard4j.multipass.image.ImageWiring;
import org.wisard4j.table.ImageColumn;
import org.wisard4j.table.Table;
import org.wisard4j.train.option.Hyperparameter;
import org.wisard4j.train.option.MethodSpec;
import org.wisard4j.train.search.Budget;
import org.wisard4j.train.search.SearchState;
import org.wisard4j.train.search.Trial;
import org.wisard4j.train.search.Validator;

/**
 * Trains error-driven votes on images with given settings. Where the rounds of each stage are open, the clock or the
 * held rows end it; the counts are kept, so that even such a run can be repeated.
 */
final class VoteTrials {
    /** The share of a run that is over at the end of each stage. */
    private static final double[] MARKS = {0.4, 0.6, 0.8, 0.92, 1};

    /** Checking more often, or with less patience, saves passes but may stop at a chance dip. */
    private static final int PASSES_PER_CHECK = 3;

    private static final int PATIENCE = 2;

    final PixelGrid grid;
    private final SearchState state;
    private final Budget budget;
    private final Validator validation;
    private final ImageColumn images;
    private final int[] training;
    private final BitMatrix held;

    VoteTrials(SearchState state) {
        this.state = state;
        this.budget = state.budget;
        this.validation = state.validation;
        Table rows = validation.examples.inputs();
        images = (ImageColumn) rows.column(0);
        grid = ImageWiring.grid(images, state.options.seed());
        training = validation.folds.training(0);
        new SeededRandom(state.options.seed(), -4).shuffle(training);
        held = grid.encode(rows.selectRows(validation.folds.held(0)), state.options.threads());
    }

    int trainingRows() {
        return training.length;
    }

    /** How many rounds go once through so many rows. */
    double roundsPerPass(int rows) {
        return (double) rows / ImageLearner.roundRows(images, rows);
    }

    /** A run of this many rounds in all, stage by stage. */
    static List<Integer> stages(double rounds) {
        List<Integer> stages = new ArrayList<>();
        for (int stage = 0; stage < MARKS.length; stage++) {
            stages.add((int) Math.ceil(rounds * (MARKS[stage] - (stage == 0 ? 0 : MARKS[stage - 1]))));
        }
        return stages;
    }

    /** Unless the method has its rounds, the run takes up to {@code seconds} and {@code mostRounds}. */
    Trial run(MethodSpec method, double seconds, double mostRounds) {
        double began = budget.elapsed();
        int limit = method.count(Hyperparameter.ROWS);
        int[] rows = limit == 0 || limit > training.length ? training : Arrays.copyOf(training, limit);
        ImageLearner learner = start(method, rows);
        boolean open = method.rounds().isEmpty();
        List<Integer> plan = open ? stages(mostRounds) : method.rounds();
        Stall stall = new Stall(learner, (int) Math.max(16, PASSES_PER_CHECK * roundsPerPass(rows.length)));
        List<Integer> done = new ArrayList<>();
        for (int stage = 0; stage < plan.size() && (stage == 0 || budget.left() > 0); stage++) {
            double end = open ? began + seconds * MARKS[stage] : Double.POSITIVE_INFINITY;
            learner.beginStage(stage);
            int rounds = 0;
            while (rounds < plan.get(stage) && (stage + rounds == 0 || (budget.elapsed() < end && budget.left() > 0))) {
                learner.round();
                state.report();
                if (stall.after(++rounds, open && stage == 0)) {
                    plan = stages(rounds / MARKS[0]);
                    break;
                }
            }
            done.add(rounds);
        }
        WeightTables tables = learner.finish();
        double[] scores = tables.scores(held, state.options.threads());
        return state.judge(method.withRounds(done), grid, () -> tables, scores, budget.elapsed() - began);
    }

    /** The same settings on all rows; the trial itself if the time ran out. */
    Trial refit(Trial trial) {
        MethodSpec method = trial.method();
        ImageLearner learner = start(method, validation.folds.allRows());
        for (int stage = 0; stage < method.rounds().size(); stage++) {
            learner.beginStage(stage);
            for (int round = 0; round < method.rounds().get(stage); round++) {
                if (budget.isOverdue()) {
                    return trial;
                }
                learner.round();
                state.report();
            }
        }
        return state.refitted(trial, method, learner.finish());
    }

    private ImageLearner start(MethodSpec method, int[] rows) {
        ImageLearner.Plan plan = new ImageLearner.Plan(
                method.count(Hyperparameter.RAMS),
                method.count(Hyperparameter.TUPLE),
                method.count(Hyperparameter.BITS),
                method.count(Hyperparameter.WINDOW),
                method.count(Hyperparameter.SPREAD),
                method.count(Hyperparameter.SHIFT),
                method.get(Hyperparameter.WARP),
                method.count(Hyperparameter.MIRROR) == 1);
        return new ImageLearner(
                images,
                validation.classes,
                validation.outputs(),
                rows,
                grid,
                plan,
                state.options.seed(),
                state.options.threads());
    }

    /** Tells when the held rows have stopped gaining from more rounds. */
    private final class Stall {
        private final ImageLearner learner;
        private final int every;
        private double least = Double.POSITIVE_INFINITY;
        private int idle;

        Stall(ImageLearner learner, int every) {
            this.learner = learner;
            this.every = every;
        }

        boolean after(int rounds, boolean watching) {
            if (!watching || rounds % every != 0) {
                return false;
            }
            double[] scores = learner.current().scores(held, state.options.threads());
            double loss = validation.score(scores, 0).loss();
            idle = loss < least ? 0 : idle + 1;
            least = Math.min(least, loss);
            return idle > PATIENCE;
        }
    }
}
