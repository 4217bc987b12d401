package org.wisard4j.train.search;

import java.util.function.Supplier;
import org.wisard4j.encode.Encoder;
import org.wisard4j.multipass.WeightTables;
import org.wisard4j.train.option.Hyperparameter;
import org.wisard4j.train.option.MethodSpec;

/**
 * A multi-pass model that has been validated.
 *
 * @param method every setting, so that it rebuilds the model
 * @param scores what its folds said of their held rows
 * @param seconds about how long it takes to train once more, on all rows
 */
@SuppressWarnings("ArrayRecordComponent")
public record Trial(
        MethodSpec method,
        Encoder encoder,
        Supplier<WeightTables> tables,
        double[] scores,
        Validator.Score score,
        double seconds) {

    /** The same settings, trained on all rows. */
    public Trial refitted(MethodSpec rebuild, WeightTables all) {
        return new Trial(rebuild.with(Hyperparameter.REFIT, 1), encoder, () -> all, scores, score, seconds);
    }
}
