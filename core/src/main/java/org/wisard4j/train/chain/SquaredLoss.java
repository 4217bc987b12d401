package org.wisard4j.train.chain;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Squared error, on targets that are scaled to a mean of 0 and a variance of 1. */
final class SquaredLoss extends OneScoreLoss {
    /** The noise counts this many rows of pure noise too, so that a few rows cannot claim a perfect fit. */
    private static final double DOUBTING_ROWS = 10;

    private final float[] targets;
    private final double mean;
    private final double perUnit;
    private final float strength;
    private double noise = 1;

    SquaredLoss(double[] raw, double strength) {
        super(raw.length);
        this.strength = (float) strength;
        this.mean = Arrays.stream(raw).reduce(0, Double::sum) / raw.length;
        double variance = Arrays.stream(raw).reduce(0, (sum, target) -> sum + (target - mean) * (target - mean));
        this.perUnit = variance > 0 ? 1 / Math.sqrt(variance / raw.length) : 0;
        this.targets = new float[raw.length];
        for (int row = 0; row < raw.length; row++) {
            targets[row] = (float) ((raw[row] - mean) * perUnit);
        }
        System.arraycopy(targets, 0, errors, 0, targets.length);
        Arrays.fill(curvatures, 1);
    }

    @Override
    public List<Term> terms(List<Partition> rams, @Nullable Learned learned) {
        List<Term> terms = new ArrayList<>();
        float[] estimates = new float[targets.length];
        for (Partition ram : rams) {
            int[] cellOfRow = ram.cellOfRow();
            float[] counts = new float[ram.cells()];
            float[] sums = new float[ram.cells()];
            for (int row = 0; learned == null && row < targets.length; row++) {
                counts[cellOfRow[row]]++;
                sums[cellOfRow[row]] += targets[row];
            }
            for (int cell = 0; learned != null && cell < counts.length; cell++) {
                int count = learned.count(terms.size(), ram.addresses()[cell], 0);
                counts[cell] = count;
                sums[cell] = (float) ((learned.sum(terms.size(), ram.addresses()[cell]) - count * mean) * perUnit);
            }
            terms.add(term(refine(estimates, cellOfRow, counts, sums)));
        }
        return terms;
    }

    /** Moves each row's estimate on to this RAM's, and returns by how much. */
    private float[] refine(float[] estimates, int[] cellOfRow, float[] counts, float[] sums) {
        float[] changes = new float[estimates.length];
        for (int row = 0; row < changes.length; row++) {
            float others = counts[cellOfRow[row]] - 1;
            changes[row] = (sums[cellOfRow[row]] - targets[row] - others * estimates[row]) / (others + strength);
            estimates[row] += changes[row];
        }
        return changes;
    }

    @Override
    public void refresh() {
        double squares = DOUBTING_ROWS;
        for (float error : errors) {
            squares += error * error;
        }
        noise = squares / (errors.length + DOUBTING_ROWS);
    }

    @Override
    float start() {
        return 0;
    }

    @Override
    public double noise() {
        return noise;
    }
}
