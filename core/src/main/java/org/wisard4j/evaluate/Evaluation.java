package org.wisard4j.evaluate;

import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.wisard4j.WisardException;
import org.wisard4j.model.Ranking;
import org.wisard4j.model.Task;
import org.wisard4j.pipeline.Batch;
import org.wisard4j.pipeline.Pipeline;
import org.wisard4j.table.Selection;
import org.wisard4j.table.TableSource;
import org.wisard4j.table.text.Spellings;

/** How a model's answers compare with the truth. */
public interface Evaluation {
    /** Is shown each batch's answers, so that a caller that wants them too need not read the rows again. */
    interface Observer {
        /** A classifier's rankings, beside the rows' labels. */
        default void ranked(Batch batch, List<String> actual, List<Ranking> rankings) {}

        /** A regressor's predictions. */
        default void predicted(Batch batch, double[] predictions) {}
    }

    /** How many rows were judged. */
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

    /**
     * Tests a pipeline on a source that has the label column, which clusters can do without.
     *
     * @throws IOException if the source cannot be read
     * @throws WisardException if it lacks a column, or has a value that cannot be read
     */
    static Evaluation of(Pipeline pipeline, TableSource source) throws IOException {
        boolean unlabelled =
                pipeline.task() == Task.CLUSTER && !pipeline.layout().hasLabelIn(source);
        return of(
                pipeline,
                source,
                unlabelled ? Selection.NONE : pipeline.layout().labelIn(source));
    }

    /**
     * The same with the labels in another column. A label counts for the class that it {@link Spellings spells}.
     *
     * @throws IOException if the source cannot be read
     * @throws WisardException if it lacks a column, or has a value that cannot be read
     */
    static Evaluation of(Pipeline pipeline, TableSource source, Selection labels) throws IOException {
        return of(pipeline, source, labels, new Observer() {});
    }

    /**
     * The same with an observer of the answers.
     *
     * @throws WisardException if there are no rows, or a row has no label
     * @throws IOException if the source cannot be read
     */
    static Evaluation of(Pipeline pipeline, TableSource source, Selection labels, Observer observer)
            throws IOException {
        ClassificationMetrics classes = new ClassificationMetrics();
        RegressionMetrics numbers = new RegressionMetrics();
        ClusteringMetrics clusters = new ClusteringMetrics();
        boolean regress = pipeline.task() == Task.REGRESS;
        Spellings spellings =
                new Spellings(regress ? List.of() : pipeline.classifier().labels());
        pipeline.encodeLabelled(source, labels, batch -> {
            if (pipeline.task() == Task.CLUSTER) {
                clusters.add(batch.labels(), pipeline.classifier().classify(batch.bits()));
                return;
            }
            if (regress) {
                double[] predictions = pipeline.regressor().predict(batch.bits());
                numbers.add(batch.targets(), predictions);
                observer.predicted(batch, predictions);
            } else {
                List<String> actual = classes.respell(batch.labels(), spellings);
                List<Ranking> rankings = pipeline.classifier().rank(batch.bits());
                classes.add(actual, rankings, pipeline.calibration());
                observer.ranked(batch, actual, rankings);
            }
        });
        Evaluation result = pipeline.task() == Task.CLUSTER ? clusters : regress ? numbers : classes;
        if (result.rows() == 0) {
            throw new WisardException(source.name() + ": there are no labelled rows to evaluate");
        }
        return result;
    }
}
