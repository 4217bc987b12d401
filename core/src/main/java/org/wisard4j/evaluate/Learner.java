package org.wisard4j.evaluate;

import java.io.IOException;
import org.wisard4j.pipeline.Pipeline;
import org.wisard4j.table.TableSource;

/** Any way of training. It sees only the rows that it may learn from, so its encoder and settings come from those. */
@FunctionalInterface
public interface Learner {
    /**
     * Trains a new pipeline on these rows.
     *
     * @throws IOException if they cannot be read
     */
    Pipeline train(TableSource rows) throws IOException;
}
