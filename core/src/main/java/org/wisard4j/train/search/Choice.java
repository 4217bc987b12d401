package org.wisard4j.train.search;

import java.io.IOException;
import java.util.function.BiFunction;
import org.wisard4j.encode.Encoder;
import org.wisard4j.model.Model;
import org.wisard4j.pipeline.Pipeline;
import org.wisard4j.train.data.TrainingRows;

/**
 * What a {@link ModelFamily} chose.
 *
 * @param model a model that has learned nothing
 * @param summary the settings in a line, for the user
 * @param fit teaches a pipeline around that encoder and model
 */
public record Choice(Encoder encoder, Model model, String summary, Fit fit) {
    /** Teaches an empty pipeline every row, and tests it. */
    @FunctionalInterface
    public interface Fit {
        Fitted run(Pipeline pipeline, TrainingRows rows) throws IOException;

        /** The usual way: one pass over all rows, then a test of the trained pipeline. */
        static Fit testedBy(BiFunction<Pipeline, TrainingRows, HeldOut> test) {
            return (pipeline, rows) -> new Fitted(pipeline.train(rows.all), test.apply(pipeline, rows), "");
        }
    }

    /**
     * What came of a fit.
     *
     * @param rows how many rows were learned
     * @param answers from which the estimate and the calibration are made
     * @param found what to add to the summary
     */
    public record Fitted(long rows, HeldOut answers, String found) {}

    /** For settings that are too few to fit the sample's own noise, so that its rows can test the model. */
    public Choice(Encoder encoder, Model model, String summary) {
        this(encoder, model, summary, Fit.testedBy(HeldOut::ofSample));
    }

    /** The same choice, fitted in one pass and tested another way. */
    public Choice testedBy(BiFunction<Pipeline, TrainingRows, HeldOut> test) {
        return new Choice(encoder, model, summary, Fit.testedBy(test));
    }
}
