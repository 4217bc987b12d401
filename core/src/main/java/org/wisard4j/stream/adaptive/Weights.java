package org.wisard4j.stream.adaptive;

import java.util.Arrays;
import java.util.stream.DoubleStream;
import org.wisard4j.internal.format.ModelInput;
import org.wisard4j.internal.format.ModelOutput;

/**
 * Each RAM's weight, which every row moves by a gradient step. It is the sum of a part of the RAM's own and a part that
 * it shares with all RAMs of the same prefix and window, so a new chain starts out with a fair weight. None is below 0.
 */
final class Weights {
    /** About how far a row moves a weight's own part. Larger steps follow a change sooner, and are noisier meanwhile. */
    private static final double OWN_STEP = 0.0005;

    /** It moves by this share of the weight too, so a RAM that matters can rise far while useless ones stay quiet. */
    private static final double RELATIVE_STEP = 0.02;

    private static final double SHARED_STEP = OWN_STEP / 2;

    /** Or a RAM that has long said next to nothing could spoil the first answer in which it says more. */
    private static final double HEAVIEST = 4;

    /** While errors have risen, steps are this many times as large. */
    private static final double HURRY = 4;

    /** Over about how many rows the size of a gradient is averaged, by which its steps are divided. */
    private static final double ROWS_FOR_A_SIZE = 500;

    /** Keeps a gradient that is next to nothing from taking full steps. */
    private static final double LEAST_SQUARE = 1e-6;

    /** Over about how many rows a chain's usefulness is averaged: more judge it better, but later. */
    private static final double ROWS_FOR_USEFULNESS = 250;

    /** Far above what steps can reach; it keeps the scores of a damaged file finite. */
    private static final double LARGEST = 1e18;

    /** By chain, then by prefix. */
    final double[] byRam;

    private final int rungs;

    /** Each RAM's own part, then the shared parts. */
    private final double[] parts;

    private final double[] meanSquares;
    private final double[] slopes;
    private final double[] steps;
    private final double[] usefulness;
    private final double[] ages;

    Weights(Plan plan) {
        rungs = plan.rungs();
        usefulness = new double[rungs + plan.chains()];
        ages = new double[usefulness.length];
        byRam = new double[usefulness.length * Chain.RAMS];
        parts = new double[byRam.length + rungs * Chain.RAMS];
        meanSquares = new double[parts.length];
        slopes = new double[parts.length];
        steps = new double[parts.length];
        Arrays.fill(steps, byRam.length, parts.length, SHARED_STEP);
        Arrays.fill(parts, byRam.length, parts.length, 1.0 / plan.chains());
    }

    /** Takes a step after this many rows. */
    void step(double[] gradient, Chain[] chains, long rows, boolean hurried) {
        System.arraycopy(gradient, 0, slopes, 0, byRam.length);
        Arrays.fill(slopes, byRam.length, slopes.length, 0);
        for (int chain = rungs; chain < chains.length; chain++) {
            double effect = 0;
            for (int level = 0; level < Chain.RAMS; level++) {
                int ram = chain * Chain.RAMS + level;
                slopes[shared(chains[chain], level)] += gradient[ram];
                effect += byRam[ram] * gradient[ram];
            }
            usefulness[chain] += (effect * effect - usefulness[chain]) / Math.min(++ages[chain], ROWS_FOR_USEFULNESS);
        }
        double pace = hurried ? HURRY : 1;
        double share = 1 / Math.min(ROWS_FOR_A_SIZE, (double) rows);
        for (int i = 0; i < parts.length; i++) {
            meanSquares[i] += share * (slopes[i] * slopes[i] - meanSquares[i]);
        }
        for (int i = 0; i < parts.length; i++) {
            parts[i] += pace * steps[i] * slopes[i] / Math.sqrt(meanSquares[i] + LEAST_SQUARE);
        }
        combine(chains);
    }

    private int shared(Chain chain, int level) {
        return byRam.length + chain.rung * Chain.RAMS + level;
    }

    /** Adds up the parts, after bringing each weight within its range. */
    void combine(Chain[] chains) {
        for (int part = byRam.length; part < parts.length; part++) {
            parts[part] = Math.max(parts[part], 0);
        }
        for (int chain = 0; chain < chains.length; chain++) {
            for (int level = 0; level < Chain.RAMS; level++) {
                int ram = chain * Chain.RAMS + level;
                double common = chain < rungs ? 0 : parts[shared(chains[chain], level)];
                parts[ram] = Math.min(Math.max(parts[ram], -common), HEAVIEST - common);
                byRam[ram] = parts[ram] + common;
                steps[ram] = OWN_STEP + RELATIVE_STEP * byRam[ram];
            }
        }
    }

    /** For a chain that has just been replaced. */
    void restart(int chain, Chain[] chains) {
        Arrays.fill(parts, chain * Chain.RAMS, (chain + 1) * Chain.RAMS, 0);
        usefulness[chain] = 0;
        ages[chain] = 0;
        combine(chains);
    }

    /** About twice what the loss would rise by without this chain, if the weights are at their best. */
    double usefulness(int chain) {
        return usefulness[chain];
    }

    /** How many rows a chain has answered. */
    double age(int chain) {
        return ages[chain];
    }

    double sway(int ram) {
        return byRam[ram] * Math.sqrt(meanSquares[ram]);
    }

    void write(ModelOutput out) {
        for (double[] values : new double[][] {parts, meanSquares, usefulness, ages}) {
            out.writeDoubles(values);
        }
    }

    void read(ModelInput in) {
        for (double[] values : new double[][] {parts, meanSquares, usefulness, ages}) {
            readInto(values, values == parts ? -LARGEST : 0, LARGEST, in);
        }
    }

    /** Reads just as many numbers as the array has, each within a range. */
    static void readInto(double[] values, double least, double most, ModelInput in) {
        double[] found = in.readDoubles();
        ModelInput.require(
                found.length == values.length && DoubleStream.of(found).allMatch(each -> each >= least && each <= most),
                "a stream model has impossible weights");
        System.arraycopy(found, 0, values, 0, found.length);
    }
}
