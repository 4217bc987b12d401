package org.wisard4j.train.regression;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.internal.util.SeededRandom;
import org.wisard4j.internal.util.Workers;
import org.wisard4j.mapping.Mapping;
import org.wisard4j.mapping.address.AddressKernel;
import org.wisard4j.mapping.address.Addresses;
import org.wisard4j.memory.index.AddressIndex;
import org.wisard4j.regress.Mean;
import org.wisard4j.train.option.Option;
import org.wisard4j.train.option.Options;

/**
 * Chooses a mapping and its {@link Mean#weighted} mean. A chain is one long tuple and its prefixes, drawn at random
 * from a few columns. Chains are added one at a time: of several candidates, most of them variations on chains that
 * have proved useful, the one whose leave-one-out values best explain the errors so far. Only columns are chosen, never
 * single bits, which would fit the noise. Cells play no part in the result, so the model still learns in one pass.
 */
final class ChainSearch {
    /** Large data loses its finest RAMs once the model would pass this many cells, a few hundred megabytes. */
    static final double MOST_CELLS = 10e6;

    private static final int[] LENGTHS = {4, 12, 36, 128};
    private static final int DEFAULT_RAMS = 200;
    private static final int WAVES = 4;
    private static final int CANDIDATES_PER_WAVE = 4;

    /** The time to fit weights grows with the square of their number, so further RAMs go to a new search. */
    private static final int MAX_RAMS_AT_ONCE = 256;

    private final BitMatrix bits;
    private final double[] targets;
    private final ColumnSampler columns;
    private final int[] lengths;
    private final boolean fullLength;
    private final SeededRandom random;
    private final int threads;
    private final double growth;
    private final double mostCellsPerRam;
    private final RidgeFit fit;
    private final List<Chain> chains = new ArrayList<>();
    private final Tables[] tables;

    /** The mapping and mean of a model. */
    record Result(Mapping mapping, Mean mean) {}

    /** Its tuples, the columns that they were drawn from, and for each tuple every row's leave-one-out value. */
    private static final class Chain {
        final int[] columns;
        int[][] tuples;
        double[][] values;
        double gain = Double.NEGATIVE_INFINITY;

        Chain(int[] columns, int[][] tuples) {
            this.columns = columns;
            this.tuples = tuples;
            this.values = new double[tuples.length][];
        }
    }

    private ChainSearch(
            BitMatrix bits, double[] targets, ColumnSampler columns, double growth, Options options, int round) {
        this.growth = growth;
        this.mostCellsPerRam = 3 * MOST_CELLS / ramsFor(options);
        this.bits = bits;
        this.targets = targets;
        this.columns = columns;
        this.fullLength = options.has(Option.TUPLE_SIZE);
        this.lengths = fullLength ? new int[] {options.get(Option.TUPLE_SIZE)} : LENGTHS;
        this.random = new SeededRandom(options.seed(), round);
        this.threads = Workers.worthwhile(options.threads(), 16L * bits.rows());
        this.fit = new RidgeFit(targets, threads);
        this.tables = new Tables[CANDIDATES_PER_WAVE];
        Arrays.setAll(tables, index -> new Tables());
    }

    /** {@code columnOf} gives the column of each position; the model is to learn {@code growth} times these rows. */
    static Result run(BitMatrix bits, double[] targets, int[] columnOf, double growth, Options options) {
        double[] standard = RidgeFit.standardise(targets);
        ColumnSampler columns = new ColumnSampler(bits, standard, columnOf);
        int rams = ramsFor(options);
        int rounds = (rams - 1) / MAX_RAMS_AT_ONCE + 1;
        List<int[]> tuples = new ArrayList<>();
        List<double[]> weights = new ArrayList<>();
        for (int round = 0; round < rounds; round++) {
            ChainSearch search = new ChainSearch(bits, standard, columns, growth, options, round);
            search.grow((rams - tuples.size()) / (rounds - round));
            int ram = 0;
            for (Chain chain : search.chains) {
                tuples.addAll(List.of(chain.tuples));
                weights.add(IntStream.range(ram, ram + chain.tuples.length)
                        .mapToDouble(index -> search.fit.weight(index) / rounds)
                        .toArray());
                ram += chain.tuples.length;
            }
        }
        return new Result(
                Mapping.of(bits.width(), tuples.toArray(int[][]::new)),
                Mean.weighted(weights.toArray(double[][]::new)));
    }

    private static int ramsFor(Options options) {
        return options.has(Option.RAMS)
                ? options.get(Option.RAMS)
                : options.has(Option.TUPLE_SIZE) ? DEFAULT_RAMS / 2 : DEFAULT_RAMS;
    }

    private void grow(int rams) {
        while (fit.size() < rams) {
            Chain best = null;
            for (int wave = 0; wave < WAVES; wave++) {
                Chain[] candidates = new Chain[CANDIDATES_PER_WAVE];
                for (int i = 0; i < candidates.length; i++) {
                    int[] own = best != null && (chains.isEmpty() || random.nextInt(3) == 0)
                            ? columns.vary(best.columns, random)
                            : propose();
                    candidates[i] = chainOf(own, rams - fit.size());
                }
                Workers.forEach(threads, candidates.length, i -> tables[i].score(candidates[i]));
                for (Chain candidate : candidates) {
                    best = best == null || candidate.gain > best.gain ? candidate : best;
                }
            }
            Chain chosen = Objects.requireNonNull(best);
            chains.add(chosen);
            fit.add(chosen.values);
        }
        fit.polish();
    }

    /** New columns, or a variation on those of a chain, which is picked by its weight. */
    private int[] propose() {
        double[] merits = new double[chains.size()];
        for (int index = 0, ram = 0; index < merits.length; index++) {
            for (int end = ram + chains.get(index).tuples.length; ram < end; ram++) {
                merits[index] += Math.max(0, fit.weight(ram));
            }
        }
        return chains.isEmpty() || random.nextInt(4) == 0
                ? columns.fresh(random)
                : columns.vary(chains.get(ColumnSampler.pick(ColumnSampler.running(merits), random)).columns, random);
    }

    private Chain chainOf(int[] own, int mostRams) {
        int[] tuple = columns.tuple(own, lengths[lengths.length - 1], fullLength, random);
        int[] sizes = IntStream.of(lengths)
                .map(length -> Math.min(length, tuple.length))
                .distinct()
                .limit(mostRams)
                .toArray();
        return new Chain(
                own,
                IntStream.of(sizes).mapToObj(size -> Arrays.copyOf(tuple, size)).toArray(int[][]::new));
    }

    /** Trains a candidate's RAMs on the rows and reads them back. For one thread. */
    private final class Tables {
        private final AddressKernel kernel = new AddressKernel(bits.rows(), bits.base());
        private final int[] cells = new int[bits.rows()];
        private final int[] counts = new int[bits.rows() + 1];
        private final double[] sums = new double[bits.rows() + 1];
        private int used;

        void score(Chain chain) {
            double[] coarser = new double[cells.length];
            for (int level = 0; level < chain.tuples.length; level++) {
                number(chain.tuples[level]);
                tally();
                if (level > 0 && expectedCells() > mostCellsPerRam) {
                    chain.tuples = Arrays.copyOf(chain.tuples, level);
                    chain.values = Arrays.copyOf(chain.values, level);
                    return;
                }
                coarser = leaveOneOut(coarser);
                chain.values[level] = coarser;
                chain.gain = Math.max(chain.gain, fit.gain(coarser));
            }
        }

        private void number(int[] tuple) {
            long[] addresses = kernel.compute(tuple, bits, 0, cells.length);
            AddressIndex index = new AddressIndex(Addresses.bitLength(tuple.length, bits.base()));
            index.resize(cells.length);
            int count = 0;
            for (int row = 0; row < cells.length; row++) {
                int slot = index.slotOf(addresses[row]);
                int cell = index.valueAt(slot);
                if (cell == 0) {
                    cell = ++count;
                    index.putAt(slot, addresses[row], cell);
                }
                cells[row] = cell;
            }
            used = count;
        }

        private void tally() {
            Arrays.fill(counts, 0, used + 1, 0);
            Arrays.fill(sums, 0, used + 1, 0);
            for (int row = 0; row < cells.length; row++) {
                counts[cells[row]]++;
                sums[cells[row]] += targets[row];
            }
        }

        /** Cells grow as a power of the rows, and that power is the share of them that hold a single row. */
        private double expectedCells() {
            if (used * growth <= mostCellsPerRam) {
                return used;
            }
            double single = Arrays.stream(counts, 1, used + 1)
                    .filter(count -> count == 1)
                    .count();
            return used * StrictMath.pow(growth, single / used);
        }

        private double[] leaveOneOut(double[] coarser) {
            double[] values = new double[cells.length];
            for (int row = 0; row < values.length; row++) {
                values[row] = Mean.backOff(counts[cells[row]] - 1, sums[cells[row]] - targets[row], coarser[row]);
            }
            return values;
        }
    }
}
