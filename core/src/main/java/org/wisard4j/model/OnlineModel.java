package org.wisard4j.model;

import java.util.Optional;
import org.wisard4j.WisardException;
import org.wisard4j.bits.BitMatrix;

/** A model that goes on learning after it is made. A call that is refused says why, and changes nothing. */
public interface OnlineModel extends Model {
    /** A model with this one's recipe that has learned nothing. */
    OnlineModel emptyCopy();

    /**
     * Learns rows.
     *
     * @throws WisardException if the rows or the targets do not suit the model
     */
    void train(BitMatrix rows, Targets targets);

    /**
     * Takes learned rows out.
     *
     * @throws WisardException if the model cannot untrain, or its cells show that it has not learned a row
     */
    void untrain(BitMatrix rows, Targets targets);

    /** Whether it matters how rows are cut into batches. A pipeline then hands over all of a source as one. */
    default boolean learnsByBatch() {
        return false;
    }

    /**
     * Adds what another model with the same recipe has learned.
     *
     * @throws WisardException if either model cannot merge, or their recipes differ
     */
    default void merge(Model other) {
        throw Capability.MERGE.refusal(this);
    }

    /** Unless a model says otherwise, it updates and untrains, and no more. */
    @Override
    default Optional<String> whyNot(Capability wish) {
        return switch (wish) {
            case UPDATE, UNTRAIN -> Optional.empty();
            case MERGE, LEAVE_ONE_OUT ->
                Optional.of("what it holds depends on the order of its rows; update it with the other rows");
            case FREEZE -> Optional.of("only a wisard or a bloom-wisard model has a form with one bit a cell");
            case SELF_TRAIN -> Optional.of("only a supervised cluswisard model labels rows for itself");
        };
    }
}
