package org.wisard4j.model;

import org.wisard4j.bits.BitMatrix;

/** A model that answers with a number. One that has learned nothing refuses to. */
public interface Regressor extends Model {
    @Override
    default Task task() {
        return Task.REGRESS;
    }

    double[] predict(BitMatrix rows);

    default double predict(byte[] row) {
        return predict(BitMatrix.of(new byte[][] {row}, base()))[0];
    }

    /** For each row, the share of the RAMs that answer. */
    double[] coverage(BitMatrix rows);
}
