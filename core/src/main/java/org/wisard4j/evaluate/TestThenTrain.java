package org.wisard4j.evaluate;

import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.wisard4j.WisardException;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.model.Capability;
import org.wisard4j.model.Detector;
import org.wisard4j.model.Model;
import org.wisard4j.model.OnlineClassifier;
import org.wisard4j.model.OnlineModel;
import org.wisard4j.model.OnlineRegressor;
import org.wisard4j.model.Ranking;
import org.wisard4j.model.RowException;
import org.wisard4j.model.Targets;
import org.wisard4j.model.Task;
import org.wisard4j.pipeline.Batch;
import org.wisard4j.pipeline.Pipeline;
import org.wisard4j.table.Selection;
import org.wisard4j.table.TableSource;

/** Tests a model as a stream would: it answers each row, and only then learns it. */
public final class TestThenTrain implements Evaluation {
    private final Model model;

    /** Has the calibration and the class weights; null for a bare model, whose probabilities are not judged. */
    private @Nullable Pipeline pipeline;

    private DetectionMetrics anomalies = new DetectionMetrics(Detector.NORMAL);
    private final ClassificationMetrics classes = new ClassificationMetrics();
    private final RegressionMetrics numbers = new RegressionMetrics();
    private final ClusteringMetrics clusters = new ClusteringMetrics();

    /** The baseline that a stream must beat: repeating the answer of the row before. */
    private final ClassificationMetrics repeatedClasses = new ClassificationMetrics();

    private final RegressionMetrics repeatedNumbers = new RegressionMetrics();
    private String lastLabel = "";
    private double lastTarget = Double.NaN;

    private final Stretches stretches = new Stretches();
    private long learned;

    /**
     * The figure for some neighbouring rows.
     *
     * @param end how many rows had been tested with the last of them
     */
    public record Stretch(long end, double value) {}

    /**
     * A test of a model that it goes on to change. Only one that follows a stream may have learned nothing yet. Its
     * first row then counts as wrong if it has a label, and is left out if it has a number.
     *
     * @throws WisardException if the model cannot learn more rows
     */
    public TestThenTrain(Model model) {
        model.require(Capability.UPDATE);
        this.model = model;
    }

    /**
     * Tests a pipeline on the rows of a source, in order. It has learned them afterwards.
     *
     * @throws IOException if the source cannot be read
     * @throws WisardException if it lacks a column, or has a value that cannot be read
     */
    public static TestThenTrain of(Pipeline pipeline, TableSource source) throws IOException {
        TestThenTrain test = new TestThenTrain(pipeline.model());
        Selection labels = pipeline.layout().labelIn(source);
        test.pipeline = pipeline;
        if (pipeline.task() == Task.DETECT) {
            test.anomalies = DetectionMetrics.forLabelsOf(source, labels);
        }
        if (pipeline.model().can(Capability.SELF_TRAIN)) {
            pipeline.encode(source, labels, test::add);
        } else {
            pipeline.encodeLabelled(source, labels, test::add);
        }
        return test;
    }

    /**
     * Takes a batch whose first extra column has the labels.
     *
     * @throws WisardException if the model refuses a row
     */
    public void add(Batch batch) {
        try {
            if (model instanceof OnlineRegressor regressor) {
                double[] targets = batch.targets();
                double[] predictions = regressor.predictThenTrain(batch.bits(), targets);
                for (int row = 0; row < targets.length; row++) {
                    add(targets[row], predictions[row]);
                }
            } else if (model instanceof Detector detector) {
                detect(detector, batch);
            } else {
                ((OnlineClassifier) model).rankThenTrain(batch.bits(), batch.labels(), this::add);
            }
        } catch (RowException e) {
            throw new WisardException(batch.values().place(e.row()) + ": " + e.reason(), e);
        }
        learned += batch.bits().rows();
    }

    private void add(double target, double prediction) {
        if (!Double.isNaN(prediction)) {
            numbers.add(target, prediction);
            stretches.add(Math.abs(target - prediction));
        }
        if (!Double.isNaN(lastTarget)) {
            repeatedNumbers.add(target, lastTarget);
        }
        lastTarget = target;
    }

    private void detect(Detector detector, Batch batch) {
        List<String> labels = batch.labels();
        for (int row = 0; row < labels.size(); row++) {
            BitMatrix one = batch.bits().select(new int[] {row});
            double[] score = detector.anomalyScores(one);
            anomalies.add(List.of(labels.get(row)), score, detector.threshold());
            stretches.add(score[0] > detector.threshold() ? 1 : 0);
            ((OnlineModel) model).train(one, new Targets.None(1));
        }
    }

    private void add(String label, @Nullable Ranking own) {
        Ranking ranking = own == null || pipeline == null
                ? own
                : pipeline.weigh(List.of(own)).get(0);
        String answer = ranking == null ? "" : ranking.label();
        if (model.task() == Task.CLUSTER) {
            clusters.add(label, answer);
        } else if (!label.isEmpty()) {
            if (ranking == null) {
                classes.addUnanswered(label);
            } else if (pipeline != null) {
                classes.add(List.of(label), List.of(ranking), pipeline.calibration());
            } else {
                classes.add(label, answer);
            }
            stretches.add(label.equals(answer) ? 1 : 0);
            if (!lastLabel.isEmpty()) {
                repeatedClasses.add(label, lastLabel);
            }
            lastLabel = label;
        }
    }

    /** How many rows the model has been given, tested or not. */
    public long learned() {
        return learned;
    }

    /** The figure along the stream, for up to 100 stretches of about equal length; none for clusters. */
    public List<Stretch> stretches() {
        return stretches.means();
    }

    /** The name of that figure: {@code accuracy}, for numbers {@code mae}, or for a detector {@code flaggedShare}. */
    public String metricOfStretches() {
        return switch (model.task()) {
            case CLASSIFY, CLUSTER -> "accuracy";
            case REGRESS -> "mae";
            case DETECT -> "flaggedShare";
        };
    }

    /** The metrics of the model's task. */
    public Evaluation metrics() {
        return switch (model.task()) {
            case CLASSIFY -> classes;
            case REGRESS -> numbers;
            case CLUSTER -> clusters;
            case DETECT -> anomalies;
        };
    }

    @Override
    public long rows() {
        return metrics().rows();
    }

    @Override
    public Map<String, Object> describe() {
        Map<String, Object> facts = new LinkedHashMap<>(metrics().describe());
        if (repeatedClasses.rows() > 0) {
            facts.put("repeatLastAccuracy", repeatedClasses.accuracy());
        }
        if (repeatedNumbers.rows() > 0) {
            facts.put("repeatLastR2", repeatedNumbers.r2());
        }
        return facts;
    }
}
