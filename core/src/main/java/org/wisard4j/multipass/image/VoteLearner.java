package org.wisard4j.multipass.image;

import java.util.Arrays;
import java.util.function.IntConsumer;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.internal.util.SeededRandom;
import org.wisard4j.internal.util.Workers;
import org.wisard4j.mapping.address.AddressKernel;
import org.wisard4j.memory.votes.PackedWeights;
import org.wisard4j.memory.votes.SharedTuples;

/**
 * Error-driven votes on a fixed wiring. A row that its class does not win clearly moves votes from the rivals to that
 * class in every cell that it addresses. All of it is in whole numbers, so threads never change the result.
 */
final class VoteLearner {
    /** A cell that few rows address moves this many times as far as one that all do. */
    private static final int TOP_RATE = 32;

    /** A cell that this share of the reads address has half the top rate. */
    private static final double HALF_RATE_SHARE = 1.0 / 200;

    /** The lead, in log odds, that a row's class must have over and above the others. */
    private static final double MARGIN = 3;

    /** The mean vote that makes one unit of log odds. */
    private static final double VOTE_PER_LOGIT = 100;

    /** Rows scored between updates. More of them share work better among threads, but learn from staler errors. */
    private static final int BATCH = 128;

    final SharedTuples tuples;
    final PackedWeights cells;
    private final SeededRandom random;
    private final int threads;
    private final int slices;
    private final byte[][] rates;

    /** Of each cell, how many reads of the first round addressed it. */
    private final int[][] hits;

    private long[][] addresses = new long[0][];

    /** The rows of the last batch that had errors, and their packed steps, which the next sweep applies. */
    private final int[] wrong = new int[BATCH];

    private final long[][] steps;
    private int wrongCount;

    VoteLearner(SharedTuples tuples, int classes, long seed, int threads) {
        this.tuples = tuples;
        this.cells = new PackedWeights(tuples.rams(), tuples.tupleSize, classes);
        this.random = new SeededRandom(seed, -2);
        this.threads = Workers.worthwhile(threads, (long) BATCH * tuples.rams() * tuples.reads() / 2);
        this.slices = this.threads == 1 ? 1 : Math.min(tuples.rams(), 4 * this.threads);
        this.rates = new byte[tuples.rams()][];
        this.hits = new int[tuples.rams()][1 << tuples.tupleSize];
        this.steps = cells.packedRows(BATCH);
    }

    /** What turns a sum of votes into log odds. */
    double scale() {
        return 1 / (VOTE_PER_LOGIT * tuples.rams() * tuples.reads());
    }

    /** Goes once through the rows, in their order. A row that is wholly wrong moves {@code step} votes. */
    void learn(BitMatrix rows, int[] classes, double step) {
        address(rows);
        int batch = Math.max(8, Math.min(BATCH, rows.rows() / 16));
        for (int first = 0; first < rows.rows(); first += batch) {
            int count = Math.min(batch, rows.rows() - first);
            judge(sweep(first, count), classes, first, count, step);
        }
        sweep(0, 0);
        Workers.forEach(threads, slices, slice -> forEachRam(slice, cells::saturate));
    }

    private void address(BitMatrix rows) {
        if (addresses.length == 0 || addresses[0].length < rows.rows()) {
            addresses = new long[tuples.rams() * tuples.words()][rows.rows()];
        }
        Workers.forEachWithState(threads, slices, () -> {
            AddressKernel kernel = new AddressKernel(rows.rows(), 2);
            return slice -> forEachRam(slice, ram -> {
                for (int word = 0; word < tuples.words(); word++) {
                    long[] computed = kernel.compute(tuples.positions(ram, word), rows, 0, rows.rows());
                    System.arraycopy(computed, 0, addresses[ram * tuples.words() + word], 0, rows.rows());
                }
                if (rates[ram] == null) {
                    rates[ram] = ratesOf(ram, rows.rows());
                }
            });
        });
    }

    /** Busy cells, such as those of a blank background, get small steps: they would swing with every batch. */
    private byte[] ratesOf(int ram, int rows) {
        int[] counts = hits[ram];
        for (int word = 0; word < tuples.words(); word++) {
            long[] own = addresses[ram * tuples.words() + word];
            for (int read = 0; read < tuples.count(word); read++) {
                for (int row = 0; row < rows; row++) {
                    counts[tuples.address(own[row], read)]++;
                }
            }
        }
        double knee = HALF_RATE_SHARE * rows * tuples.reads();
        byte[] own = new byte[counts.length];
        for (int address = 0; address < counts.length; address++) {
            own[address] = (byte) Math.ceil(TOP_RATE * knee / (knee + counts[address]));
        }
        return own;
    }

    /** How much a RAM's votes differ from row to row. */
    double sway(int ram) {
        int[] votes = cells.votes(ram);
        double reads = Math.max(1, Arrays.stream(hits[ram]).sum());
        double sway = 0;
        for (int output = 0; output < cells.outputs; output++) {
            double sum = 0;
            for (int address = 0; address < hits[ram].length; address++) {
                double vote = votes[address * cells.outputs + output];
                sum += hits[ram][address] * vote;
                sway += hits[ram][address] * vote * vote;
            }
            sway -= sum * sum / reads;
        }
        return sway;
    }

    /** A learner that goes on with these RAMs alone. */
    VoteLearner keep(int[] rams) {
        VoteLearner fewer = new VoteLearner(tuples.select(rams), cells.outputs, random.nextLong(), threads);
        for (int i = 0; i < rams.length; i++) {
            fewer.cells.set(i, cells.votes(rams[i]));
            fewer.hits[i] = hits[rams[i]];
            fewer.rates[i] = rates[rams[i]];
        }
        return fewer;
    }

    /** Rounds a RAM's votes to what so many bits can hold, and keeps them so from now on. */
    void freeze(int ram, int bits) {
        cells.set(ram, Quantiser.toBits(cells.votes(ram), hits[ram], bits));
        rates[ram] = new byte[1 << tuples.tupleSize];
    }

    /** Applies the last batch's steps and sums the next one's votes, so that each table is fetched once for both. */
    private long[] sweep(int first, int count) {
        long[][] sums = new long[slices][];
        Workers.forEach(threads, slices, slice -> {
            PackedWeights.Sum sum = cells.new Sum(count);
            forEachRam(slice, ram -> {
                int at = ram * tuples.words();
                for (int word = 0; word < tuples.words(); word++) {
                    cells.learn(ram, addresses[at + word], tuples.count(word), wrong, wrongCount, steps, rates[ram]);
                }
                for (int word = 0; word < tuples.words(); word++) {
                    sum.add(ram, addresses[at + word], first, tuples.count(word));
                }
            });
            sums[slice] = sum.totals();
        });
        wrongCount = 0;
        for (int slice = 1; slice < slices; slice++) {
            for (int i = 0; i < sums[0].length; i++) {
                sums[0][i] += sums[slice][i];
            }
        }
        return sums[0];
    }

    private void forEachRam(int slice, IntConsumer action) {
        int end = (int) ((slice + 1L) * tuples.rams() / slices);
        for (int ram = (int) ((long) slice * tuples.rams() / slices); ram < end; ram++) {
            action.accept(ram);
        }
    }

    /** Each rival gives up votes in proportion to its chance, rounded up or down by lot. */
    private void judge(long[] sums, int[] classes, int first, int count, double step) {
        for (long[] plane : steps) {
            Arrays.fill(plane, 0);
        }
        double[] chances = new double[cells.outputs];
        for (int row = 0; row < count; row++) {
            int own = classes[first + row];
            for (int output = 0; output < chances.length; output++) {
                chances[output] = sums[row * chances.length + output] * scale() - (output == own ? MARGIN : 0);
            }
            Softmax.apply(chances);
            int moved = 0;
            for (int rival = 0; rival < chances.length; rival++) {
                int votes = rival == own ? 0 : (int) (step * chances[rival] + random.nextDouble());
                if (votes > 0) {
                    cells.pack(steps, wrongCount, rival, -votes);
                    moved += votes;
                }
            }
            if (moved > 0) {
                cells.pack(steps, wrongCount, own, moved);
                wrong[wrongCount++] = first + row;
            }
        }
    }
}
