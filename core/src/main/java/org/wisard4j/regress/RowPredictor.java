package org.wisard4j.regress;

import org.wisard4j.mapping.address.AddressRun;
import org.wisard4j.memory.sums.SumBank;
import org.wisard4j.memory.sums.SumTable;
import org.wisard4j.model.Backoff;
import org.wisard4j.model.Similarity;

/** The cells that one row addresses in a bank, and what a discriminator makes of them. For one thread. */
final class RowPredictor {
    /** How many RAMs answered in the last prediction. */
    int answers;

    final AddressRun addresses;

    private final SumBank bank;
    private final int[] cells;
    private final int[] counts;
    private final double[] values;

    RowPredictor(SumBank bank, AddressRun addresses) {
        this.bank = bank;
        this.addresses = addresses;
        this.cells = new int[bank.tables.length];
        this.counts = new int[cells.length];
        this.values = new double[cells.length];
    }

    /** Looks up a row of the loaded run. An address that may not answer reads as unknown. */
    void find(int row, AddressFilter filter) {
        long[] all = addresses.values;
        int from = row * cells.length;
        for (int ram = 0; ram < cells.length; ram++) {
            cells[ram] = bank.tables[ram].find(all[from + ram]);
        }
        if (!filter.isOpen()) {
            for (int ram = 0; ram < cells.length; ram++) {
                cells[ram] = filter.admits(all[from + ram], bank.mapping.tupleSize(ram), bank.base) ? cells[ram] : 0;
            }
        }
    }

    double similarity(int lane, Similarity rule) {
        int answering = 0;
        long total = 0;
        int most = 0;
        for (int ram = 0; ram < cells.length; ram++) {
            int count = bank.tables[ram].counts[cells[ram] + lane];
            answering += -count >>> 31;
            total += count;
            most = Math.max(most, count);
        }
        return rule.of(answering, total, most, cells.length);
    }

    /** The prediction, or NaN where no RAM answers. A target other than NaN is first taken out of each cell. */
    double predict(RegressionDiscriminator own, Mean mean, double leftOut) {
        int without = Double.isNaN(leftOut) ? 0 : 1;
        answers = 0;
        for (int ram = 0; ram < cells.length; ram++) {
            SumTable table = bank.tables[ram];
            int count = table.counts[cells[ram] + own.lane] - without;
            double sum = table.sums[cells[ram] + own.lane];
            counts[ram] = Math.max(0, count);
            values[ram] = without == 0 ? sum : count > 0 ? SumUpdates.less(sum, leftOut) : 0;
            answers += -counts[ram] >>> 31;
        }
        if (answers == 0) {
            return Double.NaN;
        }
        return switch (mean.kind()) {
            case SIMPLE -> pooled();
            case WEIGHTED ->
                weighted(
                        mean.backoff().at(own.rows - without),
                        own.targetMeanWithout(leftOut),
                        own.negatives - (leftOut < 0 ? 1 : 0));
            default -> ofValues(mean);
        };
    }

    private double pooled() {
        double total = 0;
        long rows = 0;
        for (int ram = 0; ram < counts.length; ram++) {
            total += values[ram];
            rows += counts[ram];
        }
        return total / (double) rows;
    }

    private double weighted(Backoff backoff, double centre, int negatives) {
        return BackoffChains.finish(centre, BackoffChains.toParts(backoff, counts, values, centre), negatives);
    }

    private double ofValues(Mean mean) {
        double total = 0;
        int found = 0;
        for (int ram = 0; ram < counts.length; ram++) {
            int answer = -counts[ram] >>> 31;
            double value = values[ram] / (counts[ram] + 1 - answer);
            values[found] = value;
            total += value;
            found += answer;
        }
        return mean.isSummed() ? mean.ofSums(total, found, counts.length) : mean.ofValues(values, found);
    }
}
