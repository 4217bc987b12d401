package org.wisard4j.evaluate;

import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.wisard4j.model.Calibration;
import org.wisard4j.model.Ranking;
import org.wisard4j.table.text.Spellings;

/** Accuracy, per-class precision, recall and F1, and the confusion matrix. A ratio of nothing is 0. */
public final class ClassificationMetrics implements Evaluation {
    private final Map<String, Counts> classes = new HashMap<>();
    private final ProbabilityMetrics probabilities = new ProbabilityMetrics();
    private final Map<String, String> respelt = new TreeMap<>();
    private long rows;
    private long right;

    /** One class's figures; {@code support} is the number of its rows. */
    public record ClassScore(String label, double precision, double recall, double f1, long support) {}

    private static final class Counts {
        final Map<String, Long> answers = new HashMap<>();
        long actual;
        long predicted;
    }

    /**
     * Adds rows, each with its label and its answer.
     *
     * @throws IllegalArgumentException if the two differ in length
     */
    public void add(List<String> actual, List<String> predicted) {
        if (actual.size() != predicted.size()) {
            throw new IllegalArgumentException(actual.size() + " labels for " + predicted.size() + " answers");
        }
        Iterator<String> answers = predicted.iterator();
        actual.forEach(label -> add(label, answers.next()));
    }

    /** Adds rows whose probabilities are judged too. */
    public void add(List<String> actual, List<Ranking> rankings, Calibration calibration) {
        add(actual, rankings.stream().map(Ranking::label).toList());
        Iterator<Ranking> answers = rankings.iterator();
        actual.forEach(label -> probabilities.add(label, answers.next(), calibration));
    }

    /** Adds one row. */
    public void add(String actual, String predicted) {
        Counts own = classes.computeIfAbsent(actual, label -> new Counts());
        own.actual++;
        own.answers.merge(predicted, 1L, Long::sum);
        classes.computeIfAbsent(predicted, label -> new Counts()).predicted++;
        rows++;
        right += actual.equals(predicted) ? 1 : 0;
    }

    /** Adds a row that got no answer, which counts as wrong. */
    void addUnanswered(String actual) {
        classes.computeIfAbsent(actual, label -> new Counts()).actual++;
        rows++;
    }

    List<String> respell(List<String> labels, Spellings spellings) {
        List<String> known = spellings.known(labels);
        for (int row = 0; row < known.size(); row++) {
            if (!known.get(row).equals(labels.get(row))) {
                respelt.put(labels.get(row), known.get(row));
            }
        }
        return known;
    }

    /** The labels that {@link Evaluation#of} took for other spellings, each with its class. */
    public Map<String, String> respelt() {
        return Collections.unmodifiableMap(respelt);
    }

    @Override
    public long rows() {
        return rows;
    }

    /** The share of the rows whose answer is their label. */
    public double accuracy() {
        return ratio(right, rows);
    }

    /** The mean recall of the classes that have rows. */
    public double balancedAccuracy() {
        return classes().stream()
                .filter(score -> score.support > 0)
                .mapToDouble(ClassScore::recall)
                .average()
                .orElse(0);
    }

    /** The mean F1 of every class that has rows or answers. */
    public double macroF1() {
        return classes().stream().mapToDouble(ClassScore::f1).average().orElse(0);
    }

    /** The figures of the rows that came with rankings. */
    public ProbabilityMetrics probabilities() {
        return probabilities;
    }

    /** Every label among the rows or the answers, sorted. */
    public List<String> labels() {
        return classes.keySet().stream().sorted().toList();
    }

    /** How many rows of one class got one answer. */
    public long confusion(String actual, String predicted) {
        Counts own = classes.get(actual);
        return own == null ? 0 : own.answers.getOrDefault(predicted, 0L);
    }

    /** Each class's figures, sorted by label. */
    public List<ClassScore> classes() {
        return classes.entrySet().stream()
                .sorted(Map.Entry.comparingByKey())
                .map(entry -> {
                    Counts own = entry.getValue();
                    long hits = confusion(entry.getKey(), entry.getKey());
                    return new ClassScore(
                            entry.getKey(),
                            ratio(hits, own.predicted),
                            ratio(hits, own.actual),
                            ratio(2 * hits, own.actual + own.predicted),
                            own.actual);
                })
                .toList();
    }

    /** Those of {@link #classes} that are not among these labels, such as the ones that a model was never taught. */
    public List<ClassScore> classesOutside(List<String> labels) {
        Set<String> known = Set.copyOf(labels);
        return classes().stream()
                .filter(score -> !known.contains(score.label()))
                .toList();
    }

    /** The confusion matrix is by actual label, then by answer, and leaves out its zeros. */
    @Override
    public Map<String, Object> describe() {
        Map<String, Object> facts = new LinkedHashMap<>();
        facts.put("rows", rows);
        facts.put("accuracy", accuracy());
        facts.put("balancedAccuracy", balancedAccuracy());
        facts.put("macroF1", macroF1());
        double rocAuc = probabilities.rocAuc();
        if (!Double.isNaN(rocAuc)) {
            facts.put("rocAuc", rocAuc);
            facts.put("averagePrecision", probabilities.averagePrecision());
        }
        if (probabilities.rows() > 0) {
            facts.put("calibrationError", probabilities.calibrationError());
            facts.put("logLoss", probabilities.logLoss());
        }
        Map<String, Object> byClass = new LinkedHashMap<>();
        for (ClassScore score : classes()) {
            Map<String, Object> own = new LinkedHashMap<>();
            own.put("precision", score.precision);
            own.put("recall", score.recall);
            own.put("f1", score.f1);
            own.put("support", score.support);
            probabilities.curve(score.label).ifPresent(curve -> {
                own.put("rocAuc", curve.auc());
                own.put("averagePrecision", curve.averagePrecision());
            });
            byClass.put(score.label, own);
        }
        facts.put("classes", byClass);
        Map<String, Object> confusion = new TreeMap<>();
        classes.forEach((label, own) -> confusion.put(label, new TreeMap<>(own.answers)));
        facts.put("confusion", confusion);
        return facts;
    }

    private static double ratio(long part, long whole) {
        return whole == 0 ? 0 : (double) part / whole;
    }
}
