package org.wisard4j.model;

import java.util.Collections;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.wisard4j.WisardException;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.internal.util.Checks;

/** A classifier that learns and unlearns labelled rows at any time. */
public interface OnlineClassifier extends Classifier, OnlineModel {
    /**
     * Learns rows, each with its label.
     *
     * @throws WisardException if a row has the wrong shape, or lacks its label
     */
    void train(BitMatrix rows, List<String> labels);

    /**
     * Learns one row.
     *
     * @throws WisardException as for a batch
     */
    default void train(byte[] row, String label) {
        train(BitMatrix.of(new byte[][] {row}, base()), Collections.singletonList(label));
    }

    @Override
    default void train(BitMatrix rows, Targets targets) {
        train(rows, targets.labels());
    }

    /**
     * Shows {@code judge} each row's label and ranking, and only then learns the row, as on a stream. A model that can
     * start from no rows has no ranking while it has none.
     *
     * @throws RowException if a row is refused; those before it may have been learned
     * @throws WisardException if there is not one label for each row
     */
    default void rankThenTrain(BitMatrix rows, List<String> labels, BiConsumer<String, @Nullable Ranking> judge) {
        Checks.oneEach(rows.rows(), labels.size(), "labels");
        int index = 0;
        for (String label : labels) {
            byte[] row = rows.row(index);
            try {
                judge.accept(label, rank(row));
                train(row, label);
            } catch (RowException e) {
                throw new RowException(index, e.reason());
            }
            index++;
        }
    }

    /**
     * Takes out rows, each with its label.
     *
     * @throws WisardException if the model cannot untrain, or its cells show that it has not learned a row so
     */
    void untrain(BitMatrix rows, List<String> labels);

    /**
     * Takes out one row.
     *
     * @throws WisardException as for a batch
     */
    default void untrain(byte[] row, String label) {
        untrain(BitMatrix.of(new byte[][] {row}, base()), Collections.singletonList(label));
    }

    @Override
    default void untrain(BitMatrix rows, Targets targets) {
        untrain(rows, targets.labels());
    }
}
