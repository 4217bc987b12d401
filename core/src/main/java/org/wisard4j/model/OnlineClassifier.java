package org.wisard4j.model;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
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
     * Answers each row and only then learns it, as on a stream. A model that can start from no rows gives the empty
     * answer while it has none.
     *
     * @throws WisardException if a row is refused; those before it may have been learned
     */
    default List<String> classifyThenTrain(BitMatrix rows, List<String> labels) {
        Checks.oneEach(rows.rows(), labels.size(), "labels");
        List<String> answers = new ArrayList<>();
        for (String label : labels) {
            byte[] row = rows.row(answers.size());
            try {
                String answer = classify(row);
                train(row, label);
                answers.add(answer);
            } catch (RowException e) {
                throw new RowException(answers.size(), e.reason());
            }
        }
        return answers;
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
