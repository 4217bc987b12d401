package org.wisard4j.model.pool;

import org.wisard4j.model.Growth;

/** ClusWiSARD's learning loop, for a pool of any kind of discriminator. For one thread. */
public abstract class GrowingPool {
    private final Growth growth;
    private double[] similarities = {};
    private int[] rows = {};
    private int[] learners = {};

    protected GrowingPool(Growth growth) {
        this.growth = growth;
    }

    protected abstract int size();

    /** How many rows a discriminator has learned. */
    protected abstract int rows(int index);

    /** Asked of every discriminator in turn, from 0, before any of them learns the row. */
    protected abstract double similarity(int row, int index);

    /** Adds an empty discriminator to the end. */
    protected abstract void grow();

    protected abstract void teach(int row, int index);

    /** Teaches a row to the discriminators that {@link Growth#learners} picks. */
    public final void learn(int row) {
        int size = size();
        if (learners.length <= size) {
            learners = new int[2 * size + 1];
            rows = new int[learners.length];
            similarities = new double[learners.length];
        }
        for (int index = 0; index < size; index++) {
            similarities[index] = similarity(row, index);
            rows[index] = rows(index);
        }
        int found = growth.learners(similarities, rows, size, learners);
        if (learners[0] == size) {
            grow();
        }
        for (int i = 0; i < found; i++) {
            teach(row, learners[i]);
        }
    }
}
