package org.wisard4j.evaluate;

import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.wisard4j.WisardException;
import org.wisard4j.model.Capability;
import org.wisard4j.model.Model;
import org.wisard4j.model.OnlineClassifier;
import org.wisard4j.model.OnlineRegressor;
import org.wisard4j.model.RowException;
import org.wisard4j.model.Task;
import org.wisard4j.pipeline.Batch;
import org.wisard4j.pipeline.Pipeline;
import org.wisard4j.table.Selection;
import org.wisard4j.table.TableSource;

/** Tests a model as a stream would: it answers each row, and only then learns it. */
public final class TestThenTrain implements Evaluation {
    private final Model model;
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
            } else {
                List<String> labels = batch.labels();
                List<String> answers = ((OnlineClassifier) model).classifyThenTrain(batch.bits(), labels);
                for (int row = 0; row < labels.size(); row++) {
                    add(labels.get(row), answers.get(row));
                }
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

    private void add(String label, String answer) {
        if (model.task() == Task.CLUSTER) {
            clusters.add(label, answer);
        } else if (!label.isEmpty()) {
            if (answer.isEmpty()) {
                classes.addUnanswered(label);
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

    /** The name of that figure: {@code accuracy}, or for numbers {@code mae}. */
    public String metricOfStretches() {
        return model.task() == Task.REGRESS ? "mae" : "accuracy";
    }

    /** The metrics of the model's task. */
    public Evaluation metrics() {
        return switch (model.task()) {
            case CLASSIFY -> classes;
            case REGRESS -> numbers;
            case CLUSTER -> clusters;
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
