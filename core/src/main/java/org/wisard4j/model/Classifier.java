package org.wisard4j.model;

import java.util.List;
import org.wisard4j.WisardException;
import org.wisard4j.bits.BitMatrix;

/** A model that answers with a label. One that has learned nothing refuses to. */
public interface Classifier extends Model {
    @Override
    default Task task() {
        return Task.CLASSIFY;
    }

    /** The classes, sorted. */
    List<String> labels();

    /**
     * The answer for each row.
     *
     * @throws WisardException if the model has learned nothing, or a row has another width or base
     */
    List<String> classify(BitMatrix rows);

    /**
     * Every class with its score, for each row.
     *
     * @throws WisardException if as for {@link #classify(BitMatrix)}
     */
    List<Ranking> rank(BitMatrix rows);

    /**
     * The answer for one row.
     *
     * @throws WisardException if as for a batch
     */
    default String classify(byte[] row) {
        return classify(BitMatrix.of(new byte[][] {row}, base())).get(0);
    }

    /**
     * Every class with its score, for one row.
     *
     * @throws WisardException if as for a batch
     */
    default Ranking rank(byte[] row) {
        return rank(BitMatrix.of(new byte[][] {row}, base())).get(0);
    }

    /**
     * The share of the rows that get their label.
     *
     * @throws WisardException if there are no rows, or not one label for each
     */
    default double score(BitMatrix rows, List<String> labels) {
        if (rows.rows() == 0 || labels.size() != rows.rows()) {
            throw new WisardException("cannot score " + rows.rows() + " rows with " + labels.size() + " labels");
        }
        List<String> answers = classify(rows);
        int row = 0;
        int right = 0;
        for (String label : labels) {
            right += label.equals(answers.get(row++)) ? 1 : 0;
        }
        return (double) right / row;
    }
}
