package org.wisard4j.regress;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.internal.util.Workers;
import org.wisard4j.mapping.address.AddressKernel;
import org.wisard4j.mapping.address.AddressRun;

/** One discriminator's predictions for a batch, with their coverage. */
final class BatchPredictor {
    /** Bounds the values that a run keeps. */
    private static final int MOST_VALUES = 1 << 18;

    final double[] predictions;
    final double[] coverage;

    private final RegressionDiscriminator own;
    private final RegressionConfig recipe;
    private final BitMatrix rows;

    private BatchPredictor(RegressionDiscriminator own, RegressionConfig recipe, BitMatrix rows) {
        this.own = own;
        this.recipe = recipe;
        this.rows = rows;
        this.predictions = new double[rows.rows()];
        this.coverage = new double[rows.rows()];
    }

    /** With {@code leftOut}, each row is predicted as if it had not been learned with that target. */
    static BatchPredictor of(
            RegressionDiscriminator own,
            RegressionConfig recipe,
            BitMatrix rows,
            double @Nullable [] leftOut,
            int threads) {
        BatchPredictor forecast = new BatchPredictor(own, recipe, rows);
        int workers = own.bank.threadsFor(rows, threads);
        if (leftOut == null) {
            int longest =
                    recipe.mean().needsAllValues() ? MOST_VALUES / own.mapping().rams() : AddressKernel.RUN;
            int share = Math.min(Math.min(longest, AddressKernel.RUN), rows.rows() / workers);
            int run = BitMatrix.blocksFor(Math.max(1, share)) * BitMatrix.BLOCK;
            inRuns(rows, run, workers, () -> new RunningSums(own, recipe, rows, forecast, Math.min(run, rows.rows())));
        } else {
            int run = AddressRun.runFor(rows.rows(), own.mapping().rams());
            inRuns(rows, run, workers, () -> {
                RowPredictor predictor = new RowPredictor(own.bank, new AddressRun(own.mapping(), recipe.base(), run));
                return (first, count) -> forecast.byRow(predictor, leftOut, first, count);
            });
        }
        return forecast;
    }

    /** Work on consecutive rows. */
    @FunctionalInterface
    interface Run {
        void over(int first, int count);
    }

    /** Shares a batch among threads, each with a worker of its own. */
    static void inRuns(BitMatrix rows, int run, int threads, Supplier<Run> workers) {
        Workers.forEachWithState(threads, (rows.rows() + run - 1) / run, () -> {
            Run worker = workers.get();
            return index -> worker.over(index * run, Math.min(run, rows.rows() - index * run));
        });
    }

    private void byRow(RowPredictor predictor, double[] leftOut, int first, int count) {
        predictor.addresses.load(rows, first, count);
        for (int row = first; row < first + count; row++) {
            predictor.find(row - first, recipe.filter());
            double target = leftOut[row];
            double prediction = predictor.predict(own, recipe.mean(), target);
            predictions[row] = predictor.answers > 0 ? prediction : own.targetMeanWithout(target);
            coverage[row] = (double) predictor.answers / own.bank.tables.length;
        }
    }
}
