package org.wisard4j.train.chain;

import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import org.wisard4j.bits.BitMatrix;

/**
 * Fits the terms' weights by damped Newton steps, one weight at a time. None may be negative, or it would profit from
 * leave-one-out itself, under which a large cell always speaks a little against the row that it lacks.
 *
 * <p>Weights that the rows leave open are drawn towards a plain average of the chains and towards their neighbours in
 * the chain, never towards 0. So the fine RAMs, which a few rows cannot judge, count once later rows have filled them.
 */
final class Weights {
    /** Weights are fitted again once the model has learned this many times the sample. Below, that changes little. */
    static final double GROWTH_FOR_A_REFIT = 1.5;

    /** Such weights have further to move than those at the end of a search. */
    private static final int SWEEPS_OF_A_REFIT = 12;

    /** In a refit, a standing RAM has this share of the ridge, since a handful of rare rows may be all that judge it. */
    private static final double RIDGE_FOR_RARE_ROWS = 0.02;

    /** Of a full Newton step, which would overshoot where terms overlap. */
    private static final double SWEEP_PACE = 0.7;

    /** Where the loss is nearly flat, a Newton step is far too long. */
    private static final double LONGEST_STEP = 0.5;

    /** A term that would need a negative weight is no help, but of two such the less wrong is preferred. */
    private static final double WRONG_WAY = 0.01;

    /** A chain's terms are taken not to overlap each other, so it may seem to cover more of the whole than there is. */
    private static final double LEAST_UNCOVERED = 0.02;

    private final Loss loss;
    private final Effort effort;
    private final double average;
    private boolean refitting;

    Weights(Loss loss, Effort effort) {
        this.loss = loss;
        this.effort = effort;
        this.average = 1.0 / (effort.drawn() + effort.chosen());
    }

    /**
     * Fits the chains' weights again to a model that has learned many more rows than these, whose finer cells then
     * deserve more trust. {@code cellsFrom} gives the cells of the chain that starts at a RAM.
     */
    void refit(List<Chain> chains, BitMatrix bits, IntFunction<Loss.Learned> cellsFrom) {
        refitting = true;
        Trial trial = new Trial(bits);
        int first = 0;
        for (Chain chain : chains) {
            double[] before = chain.weights();
            chain.terms = loss.terms(trial.cellsOf(chain, cells -> false), cellsFrom.apply(first));
            for (int ram = 0; ram < before.length; ram++) {
                chain.terms.get(ram).move(before[ram]);
            }
            loss.refresh();
            first += before.length;
        }
        for (int sweep = 0; sweep < SWEEPS_OF_A_REFIT; sweep++) {
            sweep(chains);
        }
    }

    /** All terms so far, measured; null if the loss has none that it can scale. New chains are judged beside this. */
    @Nullable
    Term whole() {
        Term whole = loss.whole();
        if (whole != null) {
            whole.measure();
        }
        return whole != null && whole.curvature > 0 ? whole : null;
    }

    /**
     * Finds about how much a new chain would take off the loss. It may displace a share of the {@code whole} so far, or a
     * better version of the earlier chains could never get in beside them. Several threads may ask at once.
     */
    void judge(Chain chain, @Nullable Term whole) {
        double gain = 0;
        double shared = 0;
        double covered = 0;
        for (Term term : chain.terms) {
            term.measure();
            double curvature = term.curvature + effort.ridge() * loss.noise();
            double own = term.slope * term.slope / curvature;
            gain += term.slope > 0 ? own : -WRONG_WAY * own;
            double overlap = whole == null ? 0 : term.overlap();
            shared += overlap * term.slope / curvature;
            covered += overlap * overlap / curvature;
        }
        if (whole != null) {
            double slope = Math.max(0, shared - whole.slope);
            double curvature = Math.max(whole.curvature - covered, LEAST_UNCOVERED * whole.curvature);
            chain.displaced = Math.min(LONGEST_STEP, slope / curvature);
            gain += slope * chain.displaced;
        }
        chain.gain = gain;
    }

    /** Shrinks the weights of the earlier chains, which make up the {@code whole}, by this share. */
    void displace(List<Chain> chains, Term whole, double share) {
        whole.addToScores((float) -share);
        chains.forEach(chain -> chain.terms.forEach(term -> term.weight *= 1 - share));
        loss.refresh();
    }

    void sweep(List<Chain> chains) {
        chains.forEach(chain -> step(chain, SWEEP_PACE));
    }

    /** Moves each weight of a chain by this share of its Newton step. */
    void step(Chain chain, double pace) {
        double ridge = effort.ridge() * loss.noise() * (refitting && chain.standing ? RIDGE_FOR_RARE_ROWS : 1);
        double tie = effort.tie() * loss.noise();
        for (int ram = 0; ram < chain.rams(); ram++) {
            Term term = chain.terms.get(ram);
            term.measure();
            double slope = term.slope + ridge * (Math.max(average, chain.expectedWeight) - term.weight);
            double curvature = term.curvature + ridge;
            for (int neighbour = ram - 1; neighbour <= ram + 1; neighbour += 2) {
                if (neighbour >= 0 && neighbour < chain.rams()) {
                    slope += tie * (chain.terms.get(neighbour).weight - term.weight);
                    curvature += tie;
                }
            }
            term.move(Math.max(-Math.min(term.weight, LONGEST_STEP), Math.min(LONGEST_STEP, pace * slope / curvature)));
        }
        loss.refresh();
    }
}
