package org.wisard4j.regress;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.mapping.address.AddressRun;
import org.wisard4j.model.RowException;
import org.wisard4j.model.Similarity;

/**
 * Takes a batch out of a pool: all of it, or none. Which discriminator gives up a row depends on the rows before it,
 * and adding a row back would round, so each cell is noted before it changes.
 */
final class PoolRemoval {
    private final Pool pool;
    private final List<Runnable> undo = new ArrayList<>();

    private PoolRemoval(Pool pool) {
        this.pool = pool;
    }

    static void remove(Pool pool, RegressionConfig recipe, Similarity rule, BitMatrix rows, double[] targets) {
        PoolRemoval removal = new PoolRemoval(pool);
        int run = AddressRun.runFor(rows.rows(), pool.addressesPerRow());
        PoolReader reader = new PoolReader(pool.members, recipe, run);
        try {
            BatchPredictor.inRuns(rows, run, 1, () -> (first, count) -> {
                reader.load(addresses -> addresses.load(rows, first, count));
                for (int row = 0; row < count; row++) {
                    reader.compare(row, rule);
                    if (!removal.take(reader, row, targets[first + row])) {
                        throw SumUpdates.notLearned(first + row, targets[first + row]);
                    }
                }
            });
        } catch (RowException e) {
            for (int i = removal.undo.size() - 1; i >= 0; i--) {
                removal.undo.get(i).run();
            }
            throw e;
        }
        pool.forget(targets);
    }

    private boolean take(PoolReader reader, int row, double target) {
        int best = -1;
        for (int index = 0; index < pool.members.size(); index++) {
            if ((best < 0 || reader.similarities[index] > reader.similarities[best])
                    && SumUpdates.holds(
                            pool.members.get(index), reader.addresses(index), reader.start(index, row), target)) {
                best = index;
            }
        }
        if (best >= 0) {
            note(pool.members.get(best), reader.addresses(best), reader.start(best, row));
            SumUpdates.unlearn(pool.members.get(best), reader.addresses(best), reader.start(best, row), target);
        }
        return best >= 0;
    }

    private void note(RegressionDiscriminator own, long[] all, int from) {
        long[] addresses = Arrays.copyOfRange(all, from, from + own.bank.tables.length);
        double[] sums = new double[addresses.length];
        Arrays.setAll(sums, ram -> own.sum(ram, addresses[ram]));
        double targetSum = own.targetSum;
        int magnitude = own.magnitude;
        int negatives = own.negatives;
        undo.add(() -> {
            for (int ram = 0; ram < sums.length; ram++) {
                own.bank.tables[ram].set(addresses[ram], own.lane, own.count(ram, addresses[ram]) + 1, sums[ram]);
            }
            own.rows++;
            own.negatives = negatives;
            own.targetSum = targetSum;
            own.magnitude = magnitude;
        });
    }
}
