package org.wisard4j.model;

import org.wisard4j.bits.BitMatrix;

/** A regressor that learns and unlearns rows at any time. */
public interface OnlineRegressor extends Regressor, OnlineModel {
    void train(BitMatrix rows, double[] targets);

    void train(byte[] row, double target);

    void untrain(BitMatrix rows, double[] targets);

    /** Whether it matters how rows are cut into batches. A pipeline then hands over all of a source as one. */
    default boolean learnsByBatch() {
        return false;
    }
}
