package org.wisard4j.train.chain;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.internal.util.SeededRandom;
import org.wisard4j.internal.util.Workers;

/**
 * Chooses chains and their weights. It starts with chains over all columns, taken as they are drawn, which together
 * find a row's neighbours. Then it adds chains one at a time: of several candidates, most of them variations on chains
 * that have proved useful, the one whose leave-one-out evidence best explains the errors so far.
 */
public final class ChainSearch {
    /** Large data loses its finest RAMs once the model would pass this many cells, a few hundred megabytes. */
    public static final double MOST_CELLS = 10e6;

    /** How often each RAM of a drawn chain splits the rows: the last ones single out a row's nearest neighbours. */
    private static final int[] DRAWN_SPLITS = {12, 24, 36, 48};

    /** The share of its best weights that a new chain gets at first, which leaves room for those that follow. */
    private static final double CHOSEN_PACE = 0.5;

    /** The same for drawn chains, of which many alike are to share the work. */
    private static final double DRAWN_PACE = 0.1;

    /** The share of what a new chain would displace that is taken at once. More loses what averaging chains gains. */
    private static final double DISPLACING_PACE = 0.25;

    /** Candidates are tried this many at once, and later ones may vary the best so far. */
    private static final int WAVE = 4;

    /** All weights are fitted again after this many new chains, or more beside many drawn ones. More often is slower, and chooses little better. */
    private static final int CHAINS_PER_SWEEP = 6;

    /** Only a few sweeps end the search, since stopping early spreads weight over more chains. */
    private static final int LAST_SWEEPS = 5;

    private final ChainSampler sampler;
    private final Effort effort;
    private final SeededRandom random;
    private final int threads;
    private final double growth;
    private final Trial[] trials = new Trial[WAVE];
    private final List<Chain> chains = new ArrayList<>();
    private final Weights weights;
    private final Loss loss;

    /** The model is to learn {@code growth} times these rows. */
    ChainSearch(BitMatrix bits, List<Input> inputs, Loss loss, Effort effort, double growth, long seed, int threads) {
        this.loss = loss;
        this.effort = effort;
        this.growth = growth;
        this.random = new SeededRandom(seed);
        this.sampler = new ChainSampler(bits, inputs, loss, random);
        this.weights = new Weights(loss, effort);
        this.threads = Workers.worthwhile(threads, 16L * bits.rows());
        Arrays.setAll(trials, index -> new Trial(bits));
    }

    /** The chains, with their weights. The drawn ones read only the first {@code plainInputs}. */
    List<Chain> run(int plainInputs) {
        while (chains.size() < effort.drawn()) {
            Chain[] wave = new Chain[Math.min(WAVE, effort.drawn() - chains.size())];
            Arrays.setAll(wave, i -> sampler.draw(sampler.all(plainInputs), DRAWN_SPLITS, Long.SIZE, false));
            Workers.forEach(threads, wave.length, i -> test(wave[i], trials[i]));
            for (Chain chain : wave) {
                add(chain, DRAWN_PACE);
            }
        }
        while (effort.rams() > 0 ? rams() < effort.rams() : chains.size() < effort.drawn() + effort.chosen()) {
            Term whole = weights.whole();
            Chain best = bestCandidate(whole);
            if (whole != null) {
                weights.displace(chains, whole, DISPLACING_PACE * best.displaced);
            }
            add(best, CHOSEN_PACE);
        }
        for (Chain chain : effort.isOpen()
                ? sampler.standing(plainInputs, growth > Weights.GROWTH_FOR_A_REFIT)
                : List.<Chain>of()) {
            test(chain, trials[0]);
            chains.add(chain);
        }
        for (int sweep = 0; sweep < LAST_SWEEPS; sweep++) {
            weights.sweep(chains);
        }
        return chains;
    }

    private int rams() {
        return chains.stream().mapToInt(Chain::rams).sum();
    }

    private void add(Chain chain, double pace) {
        if (effort.rams() > 0) {
            chain.keep(effort.rams() - rams());
        }
        chains.add(chain);
        weights.step(chain, pace);
        if (chains.size() >= effort.drawn()
                && (chains.size() - effort.drawn()) % Math.max(CHAINS_PER_SWEEP, effort.drawn() / 8) == 0) {
            weights.sweep(chains);
            sampler.follow(loss);
        }
    }

    private Chain bestCandidate(@Nullable Term whole) {
        double[] merits = ChainSampler.running(chains.stream()
                .skip(effort.drawn())
                .mapToDouble(chain -> Arrays.stream(chain.weights()).reduce(Double.MIN_NORMAL, Double::sum))
                .toArray());
        Chain best = null;
        for (int left = effort.candidates(); left > 0; left -= WAVE) {
            Chain[] wave = new Chain[Math.min(WAVE, left)];
            for (int i = 0; i < wave.length; i++) {
                wave[i] = sampler.draw(propose(best, merits), effort.splits(), effort.room(), true);
            }
            Workers.forEach(threads, wave.length, i -> {
                test(wave[i], trials[i]);
                weights.judge(wave[i], whole);
            });
            for (Chain candidate : wave) {
                best = best == null || candidate.gain > best.gain ? candidate : best;
            }
        }
        return Objects.requireNonNull(best);
    }

    /** New inputs, or a variation on those of the best candidate or of a chosen chain, picked by its weight. */
    private int[] propose(@Nullable Chain best, double[] merits) {
        if (best != null && (merits.length == 0 || random.nextInt(3) == 0)) {
            return sampler.vary(best.inputs);
        }
        return merits.length == 0 || random.nextInt(4) == 0
                ? sampler.fresh()
                : sampler.vary(chains.get(chains.size() - merits.length + ChainSampler.pick(merits, random)).inputs);
    }

    /** Gives a new chain its terms, without the RAMs that would have too many cells. */
    private void test(Chain chain, Trial trial) {
        double mostCells = MOST_CELLS / Math.max(1, effort.drawn() + effort.chosen());
        List<Partition> rams = trial.cellsOf(
                chain, cells -> cells.cells() * growth > mostCells && cells.expectedCells(growth) > mostCells);
        chain.keep(rams.size());
        chain.terms = loss.terms(rams, null);
    }
}
