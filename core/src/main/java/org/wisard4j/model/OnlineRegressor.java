package org.wisard4j.model;

import org.wisard4j.WisardException;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.internal.util.Checks;

/** A regressor that learns and unlearns rows at any time. */
public interface OnlineRegressor extends Regressor, OnlineModel {
    /**
     * Learns rows, each with its target.
     *
     * @throws WisardException if a row has the wrong shape, or its target is missing or out of range
     */
    void train(BitMatrix rows, double[] targets);

    /**
     * Learns one row.
     *
     * @throws WisardException as for a batch
     */
    void train(byte[] row, double target);

    @Override
    default void train(BitMatrix rows, Targets targets) {
        train(rows, targets.numbers());
    }

    /**
     * Answers each row and only then learns it, as on a stream. A model that can start from no rows answers NaN while
     * it has none.
     *
     * @throws RowException if a row is refused; those before it may have been learned
     * @throws WisardException if there is not one target for each row
     */
    default double[] predictThenTrain(BitMatrix rows, double[] targets) {
        Checks.oneEach(rows.rows(), targets.length, "targets");
        double[] predictions = new double[targets.length];
        for (int index = 0; index < targets.length; index++) {
            byte[] row = rows.row(index);
            try {
                predictions[index] = predict(row);
                train(row, targets[index]);
            } catch (RowException e) {
                throw new RowException(index, e.reason());
            }
        }
        return predictions;
    }

    /**
     * Takes out rows, each with its target.
     *
     * @throws WisardException if the model cannot untrain, or its cells show that it has not learned a row so
     */
    void untrain(BitMatrix rows, double[] targets);

    /**
     * Takes out one row.
     *
     * @throws WisardException as for a batch
     */
    default void untrain(byte[] row, double target) {
        untrain(BitMatrix.of(new byte[][] {row}, base()), new double[] {target});
    }

    @Override
    default void untrain(BitMatrix rows, Targets targets) {
        untrain(rows, targets.numbers());
    }
}
