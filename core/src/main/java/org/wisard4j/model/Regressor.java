package org.wisard4j.model;

import org.wisard4j.WisardException;
import org.wisard4j.bits.BitMatrix;

/** A model that answers with a number. One that has learned nothing refuses to. */
public interface Regressor extends Model {
    @Override
    default Task task() {
        return Task.REGRESS;
    }

    /**
     * The prediction for each row.
     *
     * @throws WisardException if the model has learned nothing, or a row has another width or base
     */
    double[] predict(BitMatrix rows);

    /**
     * The prediction for one row.
     *
     * @throws WisardException if as for a batch
     */
    default double predict(byte[] row) {
        return predict(BitMatrix.of(new byte[][] {row}, base()))[0];
    }

    /**
     * For each row, the share of the RAMs that answer.
     *
     * @throws WisardException if as for {@link #predict(BitMatrix)}
     */
    double[] coverage(BitMatrix rows);
}
