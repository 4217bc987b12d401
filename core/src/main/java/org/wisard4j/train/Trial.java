package org.wisard4j.train;

import java.util.function.Supplier;
import org.wisard4j.encode.Encoder;
import org.wisard4j.refine.VoteTables;

/**
 * A multi-pass model that has been validated.
 *
 * @param method every setting, so that it rebuilds the model
 * @param scores what its folds said of their held rows
 * @param seconds about how long it takes to train once more, on all rows
 */
@SuppressWarnings("ArrayRecordComponent")
record Trial(
        Method method,
        Encoder encoder,
        Supplier<VoteTables> tables,
        double[] scores,
        TrialValidation.Score score,
        double seconds) {

    /** The same settings, trained on all rows. */
    Trial refitted(Method rebuild, VoteTables all) {
        return new Trial(rebuild.with(Knob.REFIT, 1), encoder, () -> all, scores, score, seconds);
    }
}
