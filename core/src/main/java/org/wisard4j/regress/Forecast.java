package org.wisard4j.regress;

import java.util.Arrays;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.mapping.AddressKernel;
import org.wisard4j.support.Workers;

/** One discriminator's predictions for a batch, with their coverage. */
final class Forecast {
    final double[] predictions;
    final double[] coverage;

    private final RegressionDiscriminator own;
    private final Recipe recipe;
    private final BitMatrix rows;

    private Forecast(RegressionDiscriminator own, Recipe recipe, BitMatrix rows) {
        this.own = own;
        this.recipe = recipe;
        this.rows = rows;
        this.predictions = new double[rows.rows()];
        this.coverage = new double[rows.rows()];
    }

    /** With {@code leftOut}, each row is predicted as if it had not been learned with that target. */
    static Forecast of(
            RegressionDiscriminator own, Recipe recipe, BitMatrix rows, double @Nullable [] leftOut, int threads) {
        Forecast forecast = new Forecast(own, recipe, rows);
        int workers = own.bank.threadsFor(rows, threads);
        if (leftOut == null && recipe.mean().isSummed()) {
            int share = BitMatrix.blocksFor(Math.max(1, rows.rows() / workers)) * BitMatrix.BLOCK;
            int run = Math.min(AddressKernel.RUN, share);
            inRuns(rows, run, workers, () -> forecast.new ByRam(Math.min(run, rows.rows()))::predict);
        } else {
            int run = RowAddresses.runFor(rows.rows(), own.mapping().rams());
            inRuns(rows, run, workers, () -> {
                Reading reading = new Reading(own.bank, new RowAddresses(own.mapping(), recipe.base(), run));
                return (first, count) -> forecast.byRow(reading, leftOut, first, count);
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

    private void byRow(Reading reading, double @Nullable [] leftOut, int first, int count) {
        reading.addresses.load(rows, first, count);
        for (int row = first; row < first + count; row++) {
            reading.find(row - first, recipe.filter());
            double target = leftOut == null ? 0 : leftOut[row];
            int without = leftOut == null ? 0 : 1;
            double prediction = reading.predict(own.lane, recipe.mean(), without, target);
            predictions[row] =
                    reading.answers > 0 ? prediction : (own.targetSum - target) / Math.max(1, own.rows - without);
            coverage[row] = (double) reading.answers / own.bank.tables.length;
        }
    }

    /** The quick way for a mean that is made of running sums: one table at a time, while it is in cache. */
    private final class ByRam {
        private final AddressKernel kernel;
        private final int[] cells;
        private final double[] totals;
        private final long[] counts;
        private final int[] answers;

        ByRam(int run) {
            kernel = new AddressKernel(run, recipe.base());
            cells = new int[run];
            totals = new double[run];
            counts = new long[run];
            answers = new int[run];
        }

        void predict(int first, int count) {
            Arrays.fill(totals, 0);
            Arrays.fill(counts, 0);
            Arrays.fill(answers, 0);
            boolean pooled = recipe.mean().kind() == Mean.Kind.SIMPLE;
            SumTable[] tables = own.bank.tables;
            for (int ram = 0; ram < tables.length; ram++) {
                long[] addresses = kernel.compute(own.mapping(), ram, rows, first, count);
                find(tables[ram], addresses, count);
                if (!recipe.filter().isOpen()) {
                    filter(addresses, count, own.mapping().tupleSize(ram));
                }
                if (pooled) {
                    addSums(tables[ram].counts, tables[ram].sums, count);
                } else {
                    addValues(tables[ram].counts, tables[ram].sums, count);
                }
            }
            for (int row = 0; row < count; row++) {
                predictions[first + row] = answers[row] == 0
                        ? own.targetMean()
                        : recipe.mean()
                                .ofSums(totals[row], (double) (pooled ? counts[row] : answers[row]), tables.length);
                coverage[first + row] = (double) answers[row] / tables.length;
            }
        }

        private void find(SumTable table, long[] addresses, int count) {
            for (int row = 0; row < count; row++) {
                cells[row] = table.find(addresses[row]);
            }
        }

        private void filter(long[] addresses, int count, int tupleSize) {
            for (int row = 0; row < count; row++) {
                cells[row] = recipe.filter().admits(addresses[row], tupleSize, recipe.base()) ? cells[row] : 0;
            }
        }

        private void addSums(int[] cellCounts, double[] cellSums, int count) {
            for (int row = 0; row < count; row++) {
                int found = cellCounts[cells[row]];
                totals[row] += cellSums[cells[row]];
                counts[row] += found;
                answers[row] += -found >>> 31;
            }
        }

        private void addValues(int[] cellCounts, double[] cellSums, int count) {
            for (int row = 0; row < count; row++) {
                int found = cellCounts[cells[row]];
                int answer = -found >>> 31;
                totals[row] += cellSums[cells[row]] / (found + 1 - answer);
                answers[row] += answer;
            }
        }
    }
}
