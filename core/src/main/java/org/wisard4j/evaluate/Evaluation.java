package org.wisard4j.evaluate;

import java.io.IOException;
import java.util.Map;
import org.wisard4j.WisardException;
import org.wisard4j.model.Task;
import org.wisard4j.pipeline.Batch;
import org.wisard4j.pipeline.Pipeline;
import org.wisard4j.table.Selection;
import org.wisard4j.table.TableSource;

/** How a model's answers compare with the truth. */
public interface Evaluation {
    long rows();

    /** Every figure, as ordered names for strings, numbers, lists and maps. */
    Map<String, Object> describe();

    /** Tests a pipeline on a source that has the label column. */
    static Evaluation of(Pipeline pipeline, TableSource source) throws IOException {
        return of(pipeline, source, pipeline.layout().labelIn(source));
    }

    /** The same with the labels in another column. */
    static Evaluation of(Pipeline pipeline, TableSource source, Selection labels) throws IOException {
        ClassificationMetrics classes = new ClassificationMetrics();
        RegressionMetrics numbers = new RegressionMetrics();
        boolean regress = pipeline.task() == Task.REGRESS;
        pipeline.encode(source, labels, batch -> {
            requireLabels(batch);
            if (regress) {
                numbers.add(batch.targets(), pipeline.regressor().predict(batch.bits()));
            } else {
                classes.add(batch.labels(), pipeline.classifier().rank(batch.bits()), pipeline.calibration());
            }
        });
        Evaluation result = regress ? numbers : classes;
        if (result.rows() == 0) {
            throw new WisardException(source.name() + ": there are no rows to evaluate");
        }
        return result;
    }

    private static void requireLabels(Batch batch) {
        for (int row = 0; row < batch.bits().rows(); row++) {
            if (batch.extra(0).isMissing(row)) {
                throw batch.values().error(row, batch.inputs(), "the label is missing");
            }
        }
    }
}
