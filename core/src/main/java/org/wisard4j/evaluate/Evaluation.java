package org.wisard4j.evaluate;

import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.wisard4j.WisardException;
import org.wisard4j.model.Detector;
import org.wisard4j.model.Ranking;
import org.wisard4j.model.Task;
import org.wisard4j.pipeline.Batch;
import org.wisard4j.pipeline.Pipeline;
import org.wisard4j.table.Layout;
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

        /** A detector's anomaly scores. */
        default void scored(Batch batch, double[] scores) {}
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
     * Tests a pipeline on a source that has the label column, which clusters and detectors can do without.
     *
     * @throws IOException if the source cannot be read
     * @throws WisardException if it lacks a column, or has a value that cannot be read
     */
    static Evaluation of(Pipeline pipeline, TableSource source) throws IOException {
        return of(pipeline, source, labelsIn(source, pipeline));
    }

    /**
     * The column that a pipeline is judged by: its label column, which clusters and detectors can do without. For a
     * detector that had none, it is the source's last column, if that is one more than the training rows had.
     *
     * @throws WisardException if the task needs labels, and the source has none
     */
    static Selection labelsIn(TableSource source, Pipeline pipeline) {
        Layout layout = pipeline.layout();
        if (pipeline.task().isSupervised() || layout.hasLabelIn(source)) {
            return layout.labelIn(source);
        }
        int last = source.defaultLabel();
        Selection inputs = layout.inputsIn(source);
        boolean extra = pipeline.task() == Task.DETECT
                && !layout.hasLabel()
                && last != Layout.NO_LABEL
                && source.schema().size() == layout.columns().size() + 1
                && IntStream.range(0, inputs.schema().size()).noneMatch(input -> inputs.position(input) == last);
        return extra ? layout.labelAt(source, last) : Selection.NONE;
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
        Evaluation result = pipeline.task() == Task.DETECT
                ? ofDetector(pipeline, source, labels, observer)
                : ofAnswers(pipeline, source, labels, observer);
        if (result.rows() == 0) {
            throw new WisardException(source.name() + ": there are no labelled rows to evaluate");
        }
        return result;
    }

    private static Evaluation ofDetector(Pipeline pipeline, TableSource source, Selection labels, Observer observer)
            throws IOException {
        Detector detector = pipeline.detector();
        DetectionMetrics metrics = DetectionMetrics.forLabelsOf(source, labels);
        pipeline.encode(source, labels, batch -> {
            double[] scores = detector.anomalyScores(batch.bits());
            metrics.add(batch.labels(), scores, detector.threshold());
            observer.scored(batch, scores);
        });
        return metrics;
    }

    private static Evaluation ofAnswers(Pipeline pipeline, TableSource source, Selection labels, Observer observer)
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
        return pipeline.task() == Task.CLUSTER ? clusters : regress ? numbers : classes;
    }
}
