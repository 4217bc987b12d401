package org.wisard4j.multipass.boost;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.internal.util.SeededRandom;
import org.wisard4j.mapping.address.AddressKernel;

/**
 * Adds RAMs one at a time, each with its bits chosen for, and its votes fitted to, the errors that the others leave.
 * Rows that it does not train on are scored along the way. For one thread.
 */
public final class Booster {
    /** Bits are chosen on about this many rows; votes are fitted to all. */
    private static final int CHOOSING_ROWS = 3000;

    private final BitSampler candidates;
    private final int[] trainingRows;
    private final Loss loss;
    private final Plan plan;
    private final SeededRandom random;
    private final SplitFinder finder;
    private final AddressKernel kernel;
    private final int[] addresses;
    private final double[] gradients;
    private final double[] hessians;

    /** Each RAM's bits, as numbers of candidates, and its votes. */
    private final List<int[]> tuples = new ArrayList<>();

    private final List<short[]> tables = new ArrayList<>();

    /**
     * How RAMs are made.
     *
     * @param candidates each bit of a tuple is the best of this many
     * @param step the share of the remaining error that a RAM takes on
     * @param smoothing how many rows' weight holds each vote towards 0
     * @param voteBits how many bits a vote takes in a file
     */
    public record Plan(int tupleSize, int candidates, double step, double smoothing, int voteBits) {}

    private Booster(BitSampler candidates, int[] trainingRows, Loss loss, Plan plan, long seed) {
        this.candidates = candidates;
        this.trainingRows = trainingRows;
        this.loss = loss;
        this.plan = plan;
        this.random = new SeededRandom(seed);
        int rows = candidates.bits.rows();
        this.finder = new SplitFinder(candidates.bits, loss.outputs(), plan.tupleSize);
        this.kernel = new AddressKernel(Math.min(rows, AddressKernel.RUN), 2);
        this.addresses = new int[rows];
        this.gradients = new double[loss.outputs() << plan.tupleSize];
        this.hessians = new double[gradients.length];
    }

    /** For rows whose classes are numbered from 0 up to {@code classCount}. Its scores are log odds. */
    public static Booster forClasses(
            BitSampler candidates, int[] classes, int classCount, int[] trainingRows, Plan plan, long seed) {
        return new Booster(candidates, trainingRows, new SoftmaxLoss(classes, classCount, trainingRows), plan, seed);
    }

    /** For numbers: it lowers the squared error, or else the {@code absolute} one. */
    public static Booster forNumbers(
            BitSampler candidates, double[] targets, boolean absolute, int[] trainingRows, Plan plan, long seed) {
        return new Booster(candidates, trainingRows, new RegressionLoss(targets, absolute, trainingRows), plan, seed);
    }

    public int rams() {
        return tuples.size();
    }

    public void addRam() {
        int[] tuple = chooseTuple();
        address(positions(tuple));
        Arrays.fill(gradients, 0);
        Arrays.fill(hessians, 0);
        loss.gather(trainingRows, addresses, gradients, hessians);
        int[] votes = votes();
        loss.add(votes, addresses);
        short[] table = new short[votes.length];
        for (int i = 0; i < votes.length; i++) {
            table[i] = (short) votes[i];
        }
        tuples.add(tuple);
        tables.add(table);
    }

    private int[] chooseTuple() {
        int[] tuple = new int[plan.tupleSize];
        if (plan.candidates == 1) {
            Arrays.setAll(tuple, level -> candidates.any(random));
            return tuple;
        }
        finder.clear();
        loss.sample(trainingRows, CHOOSING_ROWS, random, finder);
        for (int level = 0; level < tuple.length; level++) {
            double most = Double.NEGATIVE_INFINITY;
            for (int i = 0; i < plan.candidates; i++) {
                int candidate = draw(i);
                double gain = finder.gain(candidates.position(candidate), level, plan.smoothing);
                if (gain > most) {
                    most = gain;
                    tuple[level] = candidate;
                }
            }
            finder.split(candidates.position(tuple[level]), level);
        }
        return tuple;
    }

    /** Every third candidate lies by a bit that won before, so that the few columns that matter come up often. */
    private int draw(int turn) {
        if (turn % 3 != 2 || tuples.isEmpty()) {
            return candidates.any(random);
        }
        return candidates.near(tuples.get(random.nextInt(tuples.size()))[random.nextInt(plan.tupleSize)], random);
    }

    private int[] positions(int[] tuple) {
        return Arrays.stream(tuple).map(candidates::position).toArray();
    }

    private void address(int[] positions) {
        BitMatrix bits = candidates.bits;
        for (int first = 0; first < bits.rows(); first += AddressKernel.RUN) {
            int count = Math.min(AddressKernel.RUN, bits.rows() - first);
            long[] computed = kernel.compute(positions, bits, first, count);
            for (int row = 0; row < count; row++) {
                addresses[first + row] = (int) computed[row];
            }
        }
    }

    /** A damped Newton step for each cell, rounded to what a file will hold. Later RAMs make up for the rounding. */
    private int[] votes() {
        double largest = 1;
        for (int i = 0; i < gradients.length; i++) {
            gradients[i] *= plan.step / (hessians[i] + plan.smoothing);
            if (Math.abs(gradients[i]) > largest) {
                largest = Math.abs(gradients[i]);
            }
        }
        int levels = (1 << (plan.voteBits - 1)) - 1;
        int unit = (int) Math.ceil(Math.min(largest, loss.maxVote()) / levels);
        int most = Math.min(levels, loss.maxVote() / unit);
        double perUnit = 1.0 / unit;
        int[] votes = new int[gradients.length];
        for (int i = 0; i < votes.length; i++) {
            votes[i] = unit * Math.max(-most, Math.min(most, (int) Math.rint(gradients[i] * perUnit)));
        }
        return votes;
    }

    /** A smooth measure of the error on these rows, summed. */
    public double loss(int[] rows) {
        return loss.total(rows);
    }

    /** The first {@code rams} RAMs, without the memory that training takes. */
    public Boosted first(int rams) {
        return new Boosted(
                candidates.bits.width(),
                tuples.stream().limit(rams).map(this::positions).toList(),
                List.copyOf(tables.subList(0, rams)),
                loss.scale(),
                loss.bias());
    }
}
