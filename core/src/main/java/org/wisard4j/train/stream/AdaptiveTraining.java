package org.wisard4j.train.stream;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.wisard4j.encode.Concatenation;
import org.wisard4j.encode.Concatenation.Part;
import org.wisard4j.encode.Cycles;
import org.wisard4j.encode.Encoder;
import org.wisard4j.encode.EncoderSpec;
import org.wisard4j.encode.ExactNumbers;
import org.wisard4j.encode.HashedCategory;
import org.wisard4j.evaluate.ClassificationMetrics;
import org.wisard4j.evaluate.RegressionMetrics;
import org.wisard4j.evaluate.TestThenTrain;
import org.wisard4j.evaluate.split.StandardErrors;
import org.wisard4j.model.Task;
import org.wisard4j.pipeline.Pipeline;
import org.wisard4j.stream.AdaptiveClassifier;
import org.wisard4j.stream.AdaptiveModel;
import org.wisard4j.stream.AdaptiveRegressor;
import org.wisard4j.table.ColumnType;
import org.wisard4j.table.Table;
import org.wisard4j.train.Training.Estimate;
import org.wisard4j.train.data.TrainingRows;
import org.wisard4j.train.option.Option;
import org.wisard4j.train.option.Options;
import org.wisard4j.train.search.Choice;
import org.wisard4j.train.search.HeldOut;
import org.wisard4j.train.search.ModelFamily;

/**
 * Sets up the model that follows a stream. Nothing is searched: numbers and categories reach the model as they are, so
 * for a table the recipe depends only on the columns' types.
 */
public final class AdaptiveTraining {
    public static final ModelFamily FAMILY = new ModelFamily(
            "`window=auto`, which draws its own tuples",
            Set.of(Option.WINDOW, Option.MAX_MEMORY, Option.ENCODER, Option.RAMS),
            (rows, options) -> rows.task.isSupervised() && options.followsStream(),
            (rows, options) -> choose(rows.examples.inputs(), rows.task, options));

    /** Even levels of grey, which need no rows to be fitted. */
    private static final EncoderSpec FOR_PIXELS = EncoderSpec.parse("thermometer:3:0:255");

    private AdaptiveTraining() {}

    private static Choice choose(Table inputs, Task task, Options options) {
        boolean raw = !options.has(Option.ENCODER);
        List<Integer> numbers = new ArrayList<>();
        List<Part> categories = new ArrayList<>();
        List<Part> bits = new ArrayList<>();
        for (int column = 0; raw && column < inputs.schema().size(); column++) {
            ColumnType type = inputs.schema().field(column).type();
            if (type.isNumeric()) {
                numbers.add(column);
            }
            if (type == ColumnType.CATEGORY) {
                boolean verbatim = inputs.schema()
                        .notation()
                        .verbatim()
                        .contains(inputs.schema().field(column).name());
                categories.add(new Part(HashedCategory.unfitted(verbatim), List.of(column)));
            } else if (type == ColumnType.TIME) {
                bits.add(new Part(Cycles.all(), List.of(column)));
            } else if (!type.isNumeric()) {
                Encoder fitted = FOR_PIXELS.fit(inputs.selectColumns(column));
                List<Integer> own = List.of(column);
                // A series gets several encoders, and concatenations do not nest.
                if (fitted instanceof Concatenation joined) {
                    joined.parts().forEach(part -> bits.add(new Part(part.encoder(), own)));
                } else {
                    bits.add(new Part(fitted, own));
                }
            }
        }
        List<Part> parts = new ArrayList<>();
        if (!numbers.isEmpty()) {
            parts.add(new Part(new ExactNumbers(numbers.size()), numbers));
        }
        parts.addAll(categories);
        parts.addAll(bits);
        Encoder encoder = raw
                ? new Concatenation(inputs.schema().size(), parts)
                : options.get(Option.ENCODER).anonymous().fit(inputs);
        AdaptiveModel model = (task == Task.REGRESS ? AdaptiveRegressor.builder() : AdaptiveClassifier.builder())
                .numbers(numbers.size())
                .categories(categories.size())
                .bits(encoder.width() - Long.SIZE * (numbers.size() + categories.size()))
                .maxMemory(options.get(Option.MAX_MEMORY, AdaptiveModel.DEFAULT_MAX_MEMORY))
                .rams(options.get(Option.RAMS, AdaptiveModel.DEFAULT_RAMS))
                .seed(options.seed())
                .build();
        String summary = String.format(
                Locale.ROOT, "window auto, which holds the latest %,d rows at most", model.longestWindow());
        return new Choice(encoder, model, summary, AdaptiveTraining::fit);
    }

    /** The model answers each row anyway before it learns it, so the estimate costs nothing. */
    private static Choice.Fitted fit(Pipeline pipeline, TrainingRows rows) throws IOException {
        TestThenTrain test = TestThenTrain.of(pipeline, rows.all);
        String method = String.format(Locale.ROOT, "test-then-train on %,d rows", test.rows());
        List<Estimate> estimates = List.of();
        if (test.rows() > 1 && test.metrics() instanceof ClassificationMetrics classes) {
            double margin =
                    StandardErrors.ofAccuracy(classes.accuracy(), (int) Math.min(Integer.MAX_VALUE, test.rows()));
            estimates = List.of(new Estimate("accuracy", classes.accuracy(), margin, method));
        } else if (test.rows() > 1 && test.metrics() instanceof RegressionMetrics numbers) {
            estimates = List.of(
                    new Estimate("r2", numbers.r2(), method),
                    new Estimate("rmse", numbers.rmse(), "the same rows"),
                    new Estimate("mae", numbers.mae(), "the same rows"));
        }
        return new Choice.Fitted(test.learned(), new HeldOut(estimates), "");
    }
}
