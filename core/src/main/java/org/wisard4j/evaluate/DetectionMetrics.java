package org.wisard4j.evaluate;

import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.wisard4j.WisardException;
import org.wisard4j.model.Detector;
import org.wisard4j.table.Selection;
import org.wisard4j.table.TableSource;
import org.wisard4j.table.TextColumn;
import org.wisard4j.table.text.Values;

/** How many rows a detector flags, and where they have labels, how well it tells anomalies from normal rows. */
public final class DetectionMetrics implements Evaluation {
    private static final Set<String> NORMAL_WORDS =
            Set.of("0", "false", "no", "normal", "ok", "good", "inlier", "benign");

    private static final Set<String> ANOMALY_WORDS =
            Set.of("1", "-1", "true", "yes", "anomaly", "anomalous", "abnormal", "outlier", "bad");

    /** A column with more values is no label, and would only fill the memory. */
    private static final int MOST_LABELS = 1000;

    private final String normalLabel;
    private final RocCurve curve = new RocCurve();
    private final ClassificationMetrics answers = new ClassificationMetrics();
    private long rows;
    private long flagged;

    /** For rows that are normal if they have this label, and anomalies if they have any other but the empty one. */
    public DetectionMetrics(String normalLabel) {
        this.normalLabel = normalLabel;
    }

    /**
     * For the labels of a source, if it has any. Normal is a word such as {@code 0}, {@code no} or {@code normal}; or
     * {@code 1} beside {@code -1}; or else the commonest label that is no word such as {@code yes} or {@code anomaly}.
     *
     * @throws IOException if the source cannot be read
     * @throws WisardException if the column has over 1,000 different values
     */
    public static DetectionMetrics forLabelsOf(TableSource source, Selection labels) throws IOException {
        Map<String, Long> sizes = new TreeMap<>();
        if (labels.schema().size() > 0) {
            source.read(labels, batch -> {
                ((TextColumn) batch.column(0)).values().forEach(label -> sizes.merge(label, 1L, Long::sum));
                if (sizes.size() > MOST_LABELS) {
                    throw new WisardException(source.name() + ": the column "
                            + Values.quote(labels.schema().field(0).name())
                            + " has too many different values to mark anomalies; name another `label`");
                }
            });
        }
        sizes.remove("");
        if (sizes.keySet().equals(Set.of("1", "-1"))) {
            return new DetectionMetrics("1");
        }
        sizes.keySet().removeIf(label -> ANOMALY_WORDS.contains(Values.loosely(label)));
        if (sizes.keySet().stream().map(Values::loosely).anyMatch(NORMAL_WORDS::contains)) {
            sizes.keySet().removeIf(label -> !NORMAL_WORDS.contains(Values.loosely(label)));
        }
        return new DetectionMetrics(sizes.entrySet().stream()
                .max(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey)
                .orElse(Detector.NORMAL));
    }

    /** The label of the normal rows. */
    public String normalLabel() {
        return normalLabel;
    }

    private String meaningOf(String label) {
        return Values.loosely(label).equals(Values.loosely(normalLabel)) ? Detector.NORMAL : Detector.ANOMALY;
    }

    /** Adds rows with their labels and scores, which are flagged if those are above the threshold. */
    public void add(List<String> labels, double[] scores, double threshold) {
        int row = 0;
        for (String label : labels) {
            boolean alarm = scores[row] > threshold;
            if (!label.isEmpty()) {
                String truth = meaningOf(label);
                curve.add(scores[row], truth.equals(Detector.ANOMALY));
                answers.add(truth, alarm ? Detector.ANOMALY : Detector.NORMAL);
            }
            flagged += alarm ? 1 : 0;
            rows++;
            row++;
        }
    }

    @Override
    public long rows() {
        return rows;
    }

    /** How well the scores of the labelled rows rank anomalies first. */
    public RocCurve curve() {
        return curve;
    }

    /** The answers for the labelled rows, as those of a classifier of two classes. */
    public ClassificationMetrics answers() {
        return answers;
    }

    /** The share of the normal rows that are flagged; NaN if there are none. */
    public double falseAlarmRate() {
        return flaggedShareOf(Detector.NORMAL);
    }

    /** The share of the anomalies that are flagged; NaN if there are none. */
    public double recall() {
        return flaggedShareOf(Detector.ANOMALY);
    }

    private double flaggedShareOf(String truth) {
        double alarms = (double) answers.confusion(truth, Detector.ANOMALY);
        return alarms / (alarms + answers.confusion(truth, Detector.NORMAL));
    }

    /** A figure that the rows do not give is left out. */
    @Override
    public Map<String, Object> describe() {
        Map<String, Object> facts = new LinkedHashMap<>();
        facts.put("rows", rows);
        facts.put("flagged", flagged);
        facts.put("flaggedShare", (double) flagged / rows);
        if (answers.rows() > 0) {
            double hits = (double) answers.confusion(Detector.ANOMALY, Detector.ANOMALY);
            facts.put("normalLabel", normalLabel);
            facts.put("rocAuc", curve.auc());
            facts.put("averagePrecision", curve.averagePrecision());
            facts.put("falseAlarmRate", falseAlarmRate());
            facts.put("recall", recall());
            facts.put("precision", hits / (hits + answers.confusion(Detector.NORMAL, Detector.ANOMALY)));
        }
        facts.values().removeIf(value -> value instanceof Double figure && figure.isNaN());
        return facts;
    }
}
