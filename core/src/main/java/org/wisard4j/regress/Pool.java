package org.wisard4j.regress;

import java.util.ArrayList;
import java.util.List;
import org.wisard4j.internal.format.ModelInput;
import org.wisard4j.internal.format.ModelOutput;
import org.wisard4j.mapping.Mapping;
import org.wisard4j.memory.sums.SumBank;

/** ClusRegression's discriminators. Neighbours with one mapping share a bank, so that one look-up serves them. */
final class Pool {
    /** Lanes are dense, so more of them would cost memory for every address that only one has seen. */
    private static final int MAX_LANES = 8;

    final List<RegressionDiscriminator> members = new ArrayList<>();

    /** A row may go to several discriminators, so the rows and their targets are counted here too. */
    long rows;

    double targetSum;

    /** A new, empty discriminator, after which up to {@code toCome} more are likely to have this mapping. */
    RegressionDiscriminator add(Mapping mapping, int base, int toCome) {
        RegressionDiscriminator last = members.isEmpty() ? null : members.get(members.size() - 1);
        RegressionDiscriminator added = last != null
                        && last.lane + 1 < last.bank.lanes
                        && last.mapping().equals(mapping)
                ? new RegressionDiscriminator(last.bank, last.lane + 1)
                : new RegressionDiscriminator(
                        new SumBank(mapping, base, 1 + Math.max(0, Math.min(MAX_LANES - 1, toCome))), 0);
        members.add(added);
        return added;
    }

    /** The mean target of the rows learned; of the discriminators' rows where the cells were set by hand. */
    double targetMean() {
        if (rows > 0) {
            return targetSum / (double) rows;
        }
        double sum = 0;
        double count = 0;
        for (RegressionDiscriminator own : members) {
            sum += own.targetSum;
            count += own.rows;
        }
        return sum / count;
    }

    /** Where the cells were set by hand, takes the discriminators' rows for the pool's own. */
    void adoptTotals() {
        if (rows == 0 && !isEmpty()) {
            double mean = targetMean();
            rows = members.stream().mapToLong(own -> own.rows).sum();
            targetSum = mean * (double) rows;
        }
    }

    /** Accounts for rows that have left, and drops the discriminators that they left empty. */
    void forget(double[] targets) {
        for (double target : targets) {
            targetSum = SumUpdates.less(targetSum, target);
        }
        rows = Math.max(0, rows - targets.length);
        targetSum = rows == 0 ? 0 : targetSum;
        members.removeIf(own -> own.rows == 0);
    }

    boolean isEmpty() {
        for (RegressionDiscriminator own : members) {
            if (own.rows > 0) {
                return false;
            }
        }
        return true;
    }

    /** How many addresses a row has in all. */
    long addressesPerRow() {
        return Math.max(
                1,
                members.stream()
                        .map(RegressionDiscriminator::mapping)
                        .distinct()
                        .mapToLong(Mapping::rams)
                        .sum());
    }

    void write(ModelOutput out, RegressionConfig recipe) {
        out.writeNumber(rows);
        out.writeDouble(targetSum);
        out.writeNumber(members.size());
        for (RegressionDiscriminator own : members) {
            boolean ownMapping = !own.mapping().equals(recipe.mapping());
            out.writeBoolean(ownMapping);
            if (ownMapping) {
                own.mapping().write(out);
            }
            own.write(out, recipe);
        }
    }

    void readTotals(ModelInput in) {
        rows = in.readNumber();
        targetSum = in.readDouble();
        ModelInput.require(rows >= 0 && Double.isFinite(targetSum), "the mean target is no number");
    }
}
