package org.wisard4j.regress;

import org.wisard4j.model.Similarity;

/** The cells that one row addresses in a bank, and what a discriminator makes of them. For one thread. */
final class Reading {
    /** How many RAMs answered in the last prediction. */
    int answers;

    final RowAddresses addresses;

    private final SumBank bank;
    private final int[] cells;
    private final double[] values;

    Reading(SumBank bank, RowAddresses addresses) {
        this.bank = bank;
        this.addresses = addresses;
        this.cells = new int[bank.tables.length];
        this.values = new double[cells.length];
    }

    /** Looks up a row of the loaded run. An address that may not answer reads as unknown. */
    void find(int row, Filter filter) {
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

    /** The prediction, or NaN where no RAM answers, with {@code leftOut} rows of this target taken off each cell. */
    double predict(int lane, Mean mean, int leftOut, double target) {
        boolean pooled = mean.kind() == Mean.Kind.SIMPLE;
        double total = 0;
        double weight = 0;
        int found = 0;
        for (int ram = 0; ram < cells.length; ram++) {
            SumTable table = bank.tables[ram];
            int count = table.counts[cells[ram] + lane] - leftOut;
            if (count > 0) {
                double sum =
                        leftOut == 0 ? table.sums[cells[ram] + lane] : Sums.less(table.sums[cells[ram] + lane], target);
                values[found] = pooled ? sum : sum / count;
                total += values[found++];
                weight += pooled ? count : 1;
            }
        }
        answers = found;
        if (found == 0) {
            return Double.NaN;
        }
        return mean.isSummed() ? mean.ofSums(total, weight, cells.length) : mean.ofValues(values, found);
    }
}
