package org.wisard4j.evaluate;

import java.io.IOException;

/** A way to measure a way of training on one source: {@link CrossValidation} or {@link StreamValidation}. */
public interface Validation {
    /**
     * The figures. Every call uses the same split of the rows, so that ways of training can be compared.
     *
     * @throws IOException if the source cannot be read
     */
    Evaluation run(Learner learner) throws IOException;
}
