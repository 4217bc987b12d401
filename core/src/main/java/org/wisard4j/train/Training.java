package org.wisard4j.train;

import java.util.List;
import org.wisard4j.pipeline.Pipeline;

/**
 * A trained pipeline, and what there is to tell about it. None of the telling is saved in the model file.
 *
 * @param rows how many rows it learned
 * @param settings what was chosen, in a line
 * @param estimates how well it is likely to do on new rows; the first is the main one
 */
public record Training(Pipeline pipeline, long rows, String settings, List<Estimate> estimates) {
    /**
     * A figure measured on training rows.
     *
     * @param metric such as "accuracy"
     * @param margin how far the luck of which rows were measured may move it, 19 times in 20; NaN if that is not known
     * @param method such as "leave-one-out on 100 rows"
     */
    public record Estimate(String metric, double value, double margin, String method) {
        /** A figure whose margin is not known. */
        public Estimate(String metric, double value, String method) {
            this(metric, value, Double.NaN, method);
        }
    }
}
