package org.wisard4j.cli.print;

import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.wisard4j.evaluate.ClassificationMetrics;
import org.wisard4j.evaluate.ClassificationMetrics.ClassScore;
import org.wisard4j.evaluate.ClusteringMetrics;
import org.wisard4j.evaluate.DetectionMetrics;
import org.wisard4j.evaluate.Evaluation;
import org.wisard4j.io.output.FactText;
import org.wisard4j.table.text.LabelOrder;

/** An evaluation as tables for people. */
public final class EvaluationText {
    /** A larger confusion matrix fits no screen; --json has it. */
    private static final int MOST_CLASSES_IN_A_MATRIX = 30;

    private static final int CLASSES_OF_A_CLUSTER = 3;

    private EvaluationText() {}

    public static void print(Evaluation result, Terminal terminal) throws IOException {
        for (Map.Entry<String, Object> figure : result.describe().entrySet()) {
            if (figure.getValue() instanceof Number number) {
                terminal.print(
                        "%-19s %s",
                        FactText.name(figure.getKey()), number instanceof Double value ? Words.figure(value) : number);
            }
        }
        if (result instanceof DetectionMetrics metrics && metrics.answers().rows() > 0) {
            terminal.print("%-19s %s", "normal label", metrics.normalLabel());
            printConfusion(metrics.answers(), "%-7s", terminal);
        }
        if (result instanceof ClusteringMetrics metrics) {
            printClusters(metrics, terminal);
        }
        if (result instanceof ClassificationMetrics metrics) {
            String name = "%-"
                    + Math.max(
                            5,
                            metrics.labels().stream()
                                    .mapToInt(String::length)
                                    .max()
                                    .orElse(0)) + "s";
            printClasses(metrics, name, terminal);
            printConfusion(metrics, name, terminal);
        }
    }

    private static void printClusters(ClusteringMetrics metrics, Terminal terminal) throws IOException {
        Map<String, Map<String, Long>> classes = metrics.classes();
        terminal.print("");
        terminal.print("cluster     rows%s", classes.isEmpty() ? "" : "  commonest classes");
        for (Map.Entry<String, Long> size : metrics.sizes().entrySet()) {
            String commonest = classes.getOrDefault(size.getKey(), Map.of()).entrySet().stream()
                    .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
                    .limit(CLASSES_OF_A_CLUSTER)
                    .map(own -> "  " + own.getKey() + " (" + own.getValue() + ")")
                    .collect(Collectors.joining());
            terminal.print("%7s  %7d%s", size.getKey(), size.getValue(), commonest);
        }
    }

    private static void printClasses(ClassificationMetrics metrics, String name, Terminal terminal) throws IOException {
        boolean ranks = !Double.isNaN(metrics.probabilities().rocAuc());
        terminal.print("");
        terminal.print(
                name + "  precision  recall      F1     rows%s", "class", ranks ? "  ROC AUC  average precision" : "");
        for (ClassScore score : metrics.classes().stream()
                .sorted(Comparator.comparing(ClassScore::label, LabelOrder.NATURAL))
                .toList()) {
            terminal.print(
                    name + "  %9.4f  %6.4f  %6.4f  %7d%s",
                    score.label(),
                    score.precision(),
                    score.recall(),
                    score.f1(),
                    score.support(),
                    metrics.probabilities()
                            .curve(score.label())
                            .map(curve -> String.format(
                                    Locale.ROOT, "  %7.4f  %17.4f", curve.auc(), curve.averagePrecision()))
                            .orElse(""));
        }
    }

    private static void printConfusion(ClassificationMetrics metrics, String name, Terminal terminal)
            throws IOException {
        List<String> labels =
                metrics.labels().stream().sorted(LabelOrder.NATURAL).toList();
        terminal.print("");
        if (labels.size() > MOST_CLASSES_IN_A_MATRIX) {
            terminal.print("The confusion matrix of %d classes is in the output of --json.", labels.size());
            return;
        }
        long largest =
                metrics.classes().stream().mapToLong(ClassScore::support).max().orElse(0);
        int digits = Long.toString(largest).length();
        terminal.print("confusion matrix (a line for each true class, a column for each answer)");
        StringBuilder header = new StringBuilder();
        labels.forEach(label -> header.append(cell(label, label, digits)));
        terminal.print(name + "%s", "", header);
        for (String actual : labels) {
            StringBuilder line = new StringBuilder();
            labels.forEach(
                    answer -> line.append(cell(Long.toString(metrics.confusion(actual, answer)), answer, digits)));
            terminal.print(name + "%s", actual, line);
        }
    }

    private static String cell(String text, String heading, int digits) {
        return " ".repeat(2 + Math.max(digits, heading.length()) - text.length()) + text;
    }
}
