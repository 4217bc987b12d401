package org.wisard4j.regress;

import java.util.Arrays;
import java.util.function.IntConsumer;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.internal.util.Workers;
import org.wisard4j.memory.sums.SumBank;
import org.wisard4j.memory.sums.SumTable;
import org.wisard4j.model.RowException;

/** Changes of a whole discriminator by a batch, or by another discriminator with its mapping. */
final class SumUpdates {
    /** A difference this small, beside the numbers that it came from, is rounding. */
    private static final double ROUNDING = 0x1p-44;

    /** What rounding can leave in a cell after a long life, as a share of the largest target. */
    private static final int DRIFT_BITS = 24;

    private SumUpdates() {}

    /** A difference in which what cancels is exactly 0, since some means skip zeros and fall apart just above. */
    static double less(double sum, double part) {
        double rest = sum - part;
        return Math.abs(rest) <= ROUNDING * Math.abs(part) ? 0 : rest;
    }

    /** For a discriminator in lane 0. */
    static void learn(RegressionDiscriminator own, BitMatrix rows, double[] targets, int threads) {
        own.checkRoomFor(rows.rows());
        own.bank.learn(rows, targets, threads);
        for (double target : targets) {
            own.tally(target);
        }
    }

    /** A discriminator with this one's mapping that has learned only these rows. */
    static RegressionDiscriminator of(RegressionDiscriminator like, BitMatrix rows, double[] targets, int threads) {
        RegressionDiscriminator part = new RegressionDiscriminator(new SumBank(like.mapping(), like.bank.base, 1), 0);
        learn(part, rows, targets, threads);
        return part;
    }

    static void add(RegressionDiscriminator own, RegressionDiscriminator other, int threads) {
        own.checkRoomFor(other.rows);
        eachRam(other, threads, ram -> {
            for (long address : other.addresses(ram)) {
                own.bank.tables[ram].add(address, own.lane, other.count(ram, address), other.sum(ram, address));
            }
        });
        own.rows += other.rows;
        own.negatives += other.negatives;
        own.targetSum += other.targetSum;
        own.magnitude = Math.max(own.magnitude, other.magnitude);
    }

    /** Adds to each addressed cell's sum the mean error of the rows that address it. */
    static void correct(RegressionDiscriminator own, BitMatrix rows, double[] errors, int threads) {
        RegressionDiscriminator corrections = of(own, rows, errors, threads);
        eachRam(corrections, threads, ram -> {
            SumTable table = own.bank.tables[ram];
            for (long address : corrections.addresses(ram)) {
                int at = table.find(address) + own.lane;
                if (table.counts[at] > 0) {
                    table.sums[at] += corrections.sum(ram, address) / corrections.count(ram, address);
                }
            }
        });
    }

    /** Takes the rows out, or changes nothing and names the first row that is not there to take. */
    static void unlearn(RegressionDiscriminator own, BitMatrix rows, double[] targets, int threads) {
        RegressionDiscriminator part = of(own, rows, targets, threads);
        if (!holds(own, part, threads)) {
            int held = 0;
            for (int refused = rows.rows(); refused - held > 1; ) {
                int middle = (held + refused) >>> 1;
                if (holds(own, of(own, rows.slice(0, middle), Arrays.copyOf(targets, middle), threads), threads)) {
                    held = middle;
                } else {
                    refused = middle;
                }
            }
            throw notLearned(held, targets[held]);
        }
        eachRam(part, threads, ram -> {
            for (long address : part.addresses(ram)) {
                take(own, ram, address, part.count(ram, address), part.sum(ram, address));
            }
        });
        untally(own, part.rows, part.negatives, part.targetSum);
    }

    private static boolean holds(RegressionDiscriminator own, RegressionDiscriminator part, int threads) {
        boolean[] lacks = {part.rows > own.rows};
        eachRam(part, threads, ram -> {
            for (long address : part.addresses(ram)) {
                if (!holds(own, ram, address, part.count(ram, address), part.sum(ram, address))) {
                    lacks[0] = true;
                }
            }
        });
        return !lacks[0];
    }

    /** Whether a discriminator has learned the row whose addresses start at {@code from}, as far as it can tell. */
    static boolean holds(RegressionDiscriminator own, long[] addresses, int from, double target) {
        for (int ram = 0; ram < own.bank.tables.length; ram++) {
            if (!holds(own, ram, addresses[from + ram], 1, target)) {
                return false;
            }
        }
        return own.rows > 0;
    }

    /** The last rows to leave a cell must take its whole sum along; if not, their targets are not those learned. */
    private static boolean holds(RegressionDiscriminator own, int ram, long address, int count, double sum) {
        int left = own.count(ram, address) - count;
        return left > 0
                || (left == 0
                        && Math.abs(own.sum(ram, address) - sum)
                                <= Math.scalb((double) count, own.magnitude - DRIFT_BITS));
    }

    /** Takes out a row that the discriminator {@link #holds}. */
    static void unlearn(RegressionDiscriminator own, long[] addresses, int from, double target) {
        for (int ram = 0; ram < own.bank.tables.length; ram++) {
            take(own, ram, addresses[from + ram], 1, target);
        }
        untally(own, 1, target < 0 ? 1 : 0, target);
    }

    private static void take(RegressionDiscriminator own, int ram, long address, int count, double sum) {
        own.bank.tables[ram].set(address, own.lane, own.count(ram, address) - count, less(own.sum(ram, address), sum));
    }

    private static void untally(RegressionDiscriminator own, int rows, int negatives, double sum) {
        own.rows -= rows;
        own.negatives = Math.min(own.rows, Math.max(0, own.negatives - negatives));
        own.targetSum = own.rows == 0 ? 0 : less(own.targetSum, sum);
        own.magnitude = own.rows == 0 ? Double.MIN_EXPONENT : own.magnitude;
    }

    static RowException notLearned(int row, double target) {
        return new RowException(
                row, "the model has not learned this row with the target " + target + ", so it cannot untrain it");
    }

    private static void eachRam(RegressionDiscriminator source, int threads, IntConsumer task) {
        Workers.forEach(Workers.worthwhile(threads, source.bank.cells()), source.bank.tables.length, task);
    }
}
