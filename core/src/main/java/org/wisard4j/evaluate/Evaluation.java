package org.wisard4j.evaluate;

import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.wisard4j.WisardException;
import org.wisard4j.model.Task;
import org.wisard4j.pipeline.Batch;
import org.wisard4j.pipeline.Pipeline;
import org.wisard4j.table.Selection;
import org.wisard4j.table.Spellings;
import org.wisard4j.table.TableSource;

/** How a model's answers compare with the truth. */
public interface Evaluation {
    long rows();

    /** Every figure, as ordered names for strings, numbers, lists and maps. */
    Map<String, Object> describe();

    /** The figures of {@link #describe} that are measures, not counts or tables. */
    default Map<String, Double> figures() {
        Map<String, Double> figures = new LinkedHashMap<>();
        describe().forEach((name, value) -> {
            if (value instanceof Double figure) {
                figures.put(name, figure);
            }
        });
        return figures;
    }

    /** Tests a pipeline on a source that has the label column, which clusters can do without. */
    static Evaluation of(Pipeline pipeline, TableSource source) throws IOException {
        boolean unlabelled =
                pipeline.task() == Task.CLUSTER && !pipeline.layout().hasLabelIn(source);
        return of(
                pipeline,
                source,
                unlabelled ? Selection.NONE : pipeline.layout().labelIn(source));
    }

    /** The same with the labels in another column. A label counts for the class that it {@link Spellings spells}. */
    static Evaluation of(Pipeline pipeline, TableSource source, Selection labels) throws IOException {
        ClassificationMetrics classes = new ClassificationMetrics();
        RegressionMetrics numbers = new RegressionMetrics();
        ClusteringMetrics clusters = new ClusteringMetrics();
        boolean regress = pipeline.task() == Task.REGRESS;
        Spellings spellings =
                new Spellings(regress ? List.of() : pipeline.classifier().labels());
        pipeline.encode(source, labels, batch -> {
            if (pipeline.task() == Task.CLUSTER) {
                clusters.add(batch.labels(), pipeline.classifier().classify(batch.bits()));
                return;
            }
            requireLabels(batch);
            if (regress) {
                numbers.add(batch.targets(), pipeline.regressor().predict(batch.bits()));
            } else {
                classes.add(
                        classes.respell(batch.labels(), spellings),
                        pipeline.classifier().rank(batch.bits()),
                        pipeline.calibration());
            }
        });
        Evaluation result = pipeline.task() == Task.CLUSTER ? clusters : regress ? numbers : classes;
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
