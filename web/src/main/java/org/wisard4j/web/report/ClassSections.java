package org.wisard4j.web.report;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.wisard4j.evaluate.ClassificationMetrics;
import org.wisard4j.evaluate.ClassificationMetrics.ClassScore;
import org.wisard4j.evaluate.ClusteringMetrics;

/** How each class or cluster fared. */
final class ClassSections {
    /** More would show rarer classes, but make tables that no longer fit on a screen. */
    private static final int MOST_CLASSES = 30;

    private ClassSections() {}

    static Html confusion(ClassificationMetrics metrics) {
        List<ClassScore> all = metrics.classes();
        List<ClassScore> shown = all.stream()
                .sorted(Comparator.comparingDouble(ClassScore::f1))
                .limit(MOST_CLASSES)
                .sorted(Comparator.comparing(ClassScore::label))
                .toList();
        Function<ClassScore, Html> line = actual -> Html.of(
                "<th scope='row' title='%1$s'>%1$s</th>%2$s",
                actual.label(), shown.stream().map(answer -> cell(metrics, actual, answer.label())));
        boolean upright = shown.stream().allMatch(score -> score.label().length() <= (shown.size() > 8 ? 3 : 10));
        return Html.section(
                "confusion",
                "Confusion matrix",
                "A line for each true class, and a column for each answer."
                        + (shown.size() < all.size()
                                ? " These are the " + MOST_CLASSES + " of " + Figures.whole(all.size())
                                        + " classes with the lowest F1."
                                : ""),
                Html.table(
                        "matrix" + (shown.size() > 12 ? " dense" : "") + (upright ? "" : " turned"),
                        Html.of(
                                "<td></td>%s",
                                shown.stream()
                                        .map(score -> Html.of(
                                                "<th scope='col' title='%1$s'><span>%1$s</span></th>", score.label()))),
                        shown.stream().map(line)));
    }

    private static Html cell(ClassificationMetrics metrics, ClassScore actual, String answer) {
        long rows = metrics.confusion(actual.label(), answer);
        if (rows == 0) {
            return Html.of("<td class='zero'>·</td>");
        }
        // The root keeps a rare mistake visible beside the diagonal.
        double strength = 10 + 35 * Math.sqrt((double) rows / actual.support());
        return Html.of(
                "<td style='background:color-mix(in srgb, var(--%s) %.0f%%, transparent)'>%,d</td>",
                answer.equals(actual.label()) ? "accent" : "bad", strength, rows);
    }

    static Html scores(ClassificationMetrics metrics) {
        List<ClassScore> all = metrics.classes();
        return Html.section(
                "classes",
                "Classes",
                all.size() > MOST_CLASSES ? "The " + MOST_CLASSES + " with the lowest F1." : "Lowest F1 first.",
                Html.table(
                        "figures",
                        Html.of("<th>Class</th><th>Precision</th><th>Recall</th><th>F1</th><th>Rows</th>"
                                + "<th>ROC AUC</th><th>Average precision</th>"),
                        all.stream()
                                .sorted(Comparator.comparingDouble(ClassScore::f1))
                                .limit(MOST_CLASSES)
                                .map(score -> Html.of(
                                        "<th scope='row'>%s</th><td>%s</td><td>%s</td><td>%s</td><td>%,d</td>%s",
                                        score.label(),
                                        Figures.percent(score.precision()),
                                        Figures.percent(score.recall()),
                                        Figures.percent(score.f1()),
                                        score.support(),
                                        curveCells(metrics, score.label())))));
    }

    private static Html curveCells(ClassificationMetrics metrics, String label) {
        return metrics.probabilities()
                .curve(label)
                .map(curve -> Html.of(
                        "<td>%s</td><td>%s</td>",
                        Figures.rounded(curve.auc()), Figures.rounded(curve.averagePrecision())))
                .orElse(Html.of("<td></td><td></td>"));
    }

    static Html clusters(ClusteringMetrics metrics) {
        Map<String, Map<String, Long>> classes = metrics.classes();
        Map<String, Long> sizes = metrics.sizes();
        long largest = Collections.max(sizes.values());
        return Html.section(
                "clusters",
                "Clusters",
                "Rows in each of the largest clusters" + (classes.isEmpty() ? "." : ", with its commonest label."),
                Html.of(
                        "<ul class='bars'>%s</ul>",
                        sizes.entrySet().stream()
                                .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
                                .limit(MOST_CLASSES)
                                .map(size -> Html.bar(
                                        "Cluster " + size.getKey()
                                                + commonest(classes.getOrDefault(size.getKey(), Map.of())),
                                        (double) size.getValue() / largest,
                                        Figures.whole(size.getValue())))));
    }

    private static String commonest(Map<String, Long> classes) {
        double rows = (double) classes.values().stream().collect(Collectors.summingLong(Long::longValue));
        return classes.entrySet().stream()
                .max(Map.Entry.comparingByValue())
                .map(top -> ": " + Figures.percent(top.getValue() / rows) + " " + top.getKey())
                .orElse("");
    }
}
