package org.wisard4j.train.search;

import java.util.function.Supplier;
import org.wisard4j.encode.Encoder;
import org.wisard4j.model.Model;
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
        Supplier<Model> model,
        double[] scores,
        Validator.Score score,
        double seconds) {}
