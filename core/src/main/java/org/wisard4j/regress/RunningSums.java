package org.wisard4j.regress;

import java.util.Arrays;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.mapping.address.AddressKernel;
import org.wisard4j.memory.sums.RecentAddressCache;
import org.wisard4j.memory.sums.SumTable;
import org.wisard4j.model.Backoff;

/** Predicts a run of rows one table at a time, while that is in cache. For one thread. */
final class RunningSums implements BatchPredictor.Run {
    private final RegressionDiscriminator own;
    private final RegressionConfig recipe;
    private final BitMatrix rows;
    private final BatchPredictor forecast;
    private final AddressKernel kernel;
    private final RecentAddressCache lookup;
    private final double[] totals;
    private final int[] answers;

    /** The simple mean's counts, or the weighted mean's last values. */
    private final double[] carried;

    /** For a mean that needs them all at once: the values at {@code ram * step + row}, NaN without an answer. */
    private final double[] values;

    private final int step;
    private final double[] valuesOfRow;

    RunningSums(
            RegressionDiscriminator own, RegressionConfig recipe, BitMatrix rows, BatchPredictor forecast, int run) {
        this.own = own;
        this.recipe = recipe;
        this.rows = rows;
        this.forecast = forecast;
        this.kernel = new AddressKernel(run, recipe.base());
        this.lookup = new RecentAddressCache(run);
        this.totals = new double[run];
        this.answers = new int[run];
        this.carried = new double[run];
        this.valuesOfRow = new double[recipe.mean().needsAllValues() ? own.bank.tables.length : 0];
        // A step of a power of two would put all of a row's values in one set of the cache.
        this.step = run + 8;
        this.values = new double[step * valuesOfRow.length];
    }

    @Override
    public void over(int first, int count) {
        Arrays.fill(totals, 0);
        Arrays.fill(carried, 0);
        Arrays.fill(answers, 0);
        SumTable[] tables = own.bank.tables;
        for (int ram = 0; ram < tables.length; ram++) {
            long[] addresses = kernel.compute(own.mapping(), ram, rows, first, count);
            tables[ram].findAll(addresses, count, lookup);
            recipe.filter().apply(addresses, lookup.cells, count, own.mapping().tupleSize(ram), recipe.base());
            switch (recipe.mean().kind()) {
                case SIMPLE -> addSums(tables[ram].counts, tables[ram].sums, count);
                case WEIGHTED -> addWeighted(ram, count);
                default -> {
                    if (values.length == 0) {
                        addValues(tables[ram].counts, tables[ram].sums, count);
                    } else {
                        keepValues(tables[ram].counts, tables[ram].sums, count, ram * step);
                    }
                }
            }
        }
        for (int row = 0; row < count; row++) {
            forecast.predictions[first + row] = answers[row] == 0 ? own.targetMean() : finish(row);
            forecast.coverage[first + row] = (double) answers[row] / tables.length;
        }
    }

    private double finish(int row) {
        return switch (recipe.mean().kind()) {
            case SIMPLE -> totals[row] / carried[row];
            case WEIGHTED -> BackoffChains.finish(own.targetMean(), totals[row], own.negatives);
            default ->
                values.length == 0
                        ? recipe.mean().ofSums(totals[row], answers[row], own.bank.tables.length)
                        : ofValues(row);
        };
    }

    private double ofValues(int row) {
        for (int at = row, found = 0; found < answers[row]; at += step) {
            valuesOfRow[found] = values[at];
            found += Double.isNaN(values[at]) ? 0 : 1;
        }
        return recipe.mean().ofValues(valuesOfRow, answers[row]);
    }

    private void addSums(int[] counts, double[] sums, int count) {
        int[] cells = lookup.cells;
        for (int row = 0; row < count; row++) {
            int found = counts[cells[row]];
            totals[row] += sums[cells[row]];
            carried[row] += found;
            answers[row] += -found >>> 31;
        }
    }

    private void addValues(int[] counts, double[] sums, int count) {
        int[] cells = lookup.cells;
        for (int row = 0; row < count; row++) {
            int found = counts[cells[row]];
            int answer = -found >>> 31;
            totals[row] += sums[cells[row]] / (found + 1 - answer);
            answers[row] += answer;
        }
    }

    private void keepValues(int[] counts, double[] sums, int count, int at) {
        int[] cells = lookup.cells;
        for (int row = 0; row < count; row++) {
            int found = counts[cells[row]];
            values[at + row] = sums[cells[row]] / found;
            answers[row] += -found >>> 31;
        }
    }

    private void addWeighted(int ram, int count) {
        double centre = own.targetMean();
        Backoff backoff = recipe.mean().backoff().at(own.rows);
        if (backoff.startsChain(ram)) {
            Arrays.fill(carried, centre);
        }
        double weight = backoff.weight(ram);
        int[] cells = lookup.cells;
        int[] counts = own.bank.tables[ram].counts;
        double[] sums = own.bank.tables[ram].sums;
        for (int row = 0; row < count; row++) {
            int found = counts[cells[row]];
            carried[row] = backoff.estimate(found, sums[cells[row]], carried[row]);
            totals[row] += weight * (carried[row] - centre);
            answers[row] += -found >>> 31;
        }
    }
}
