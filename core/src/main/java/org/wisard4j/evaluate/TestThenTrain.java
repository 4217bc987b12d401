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

    /**
     * A test of a model that has learned at least one row, and that it goes on to change.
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
        List<String> labels = model.task() == Task.REGRESS ? List.of() : batch.labels();
        double[] targets = model.task() == Task.REGRESS ? batch.targets() : new double[0];
        for (int row = 0; row < batch.bits().rows(); row++) {
            try {
                if (model instanceof OnlineRegressor regressor) {
                    add(regressor, batch.bits().row(row), targets[row]);
                } else {
                    add((OnlineClassifier) model, batch.bits().row(row), labels.get(row));
                }
            } catch (RowException e) {
                throw new WisardException(batch.values().place(row) + ": " + e.reason(), e);
            }
        }
    }

    private void add(OnlineRegressor regressor, byte[] row, double target) {
        double prediction = regressor.predict(row);
        regressor.train(row, target);
        numbers.add(target, prediction);
        if (!Double.isNaN(lastTarget)) {
            repeatedNumbers.add(target, lastTarget);
        }
        lastTarget = target;
    }

    private void add(OnlineClassifier classifier, byte[] row, String label) {
        String answer = classifier.classify(row);
        classifier.train(row, label);
        if (model.task() == Task.CLUSTER) {
            clusters.add(label, answer);
        } else if (!label.isEmpty()) {
            classes.add(label, answer);
            if (!lastLabel.isEmpty()) {
                repeatedClasses.add(label, lastLabel);
            }
            lastLabel = label;
        }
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
