package org.wisard4j.web.report;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.wisard4j.evaluate.ClassificationMetrics;
import org.wisard4j.evaluate.ClassificationMetrics.ClassScore;
import org.wisard4j.evaluate.ClusteringMetrics;
import org.wisard4j.table.text.LabelOrder;

/** How each class or cluster fared. */
final class ClassSections {
    /** More would show rarer classes, but make tables that no longer fit on a screen. */
    private static final int MOST_CLASSES = 30;

    private static final int CLASSES_OF_A_CLUSTER = 4;

    private ClassSections() {}

    /** As many classes as a table has room for, lowest F1 first. */
    static Stream<ClassScore> worstFirst(List<ClassScore> classes) {
        return classes.stream()
                .sorted(Comparator.comparingDouble(ClassScore::f1).thenComparing(ClassScore::label, LabelOrder.NATURAL))
                .limit(MOST_CLASSES);
    }

    static Html scores(ClassificationMetrics metrics) {
        List<ClassScore> all = metrics.classes();
        return Html.section(
                "classes",
                "Classes",
                "Precision is the share of a class’s answers that are right, recall the share of its rows that are found, and F1 combines the two. "
                        + (all.size() > MOST_CLASSES
                                ? "These are the " + MOST_CLASSES + " with the lowest F1."
                                : "The lowest F1 comes first."),
                Html.table(
                        "figures",
                        Html.of("<th>Class</th><th>Precision</th><th>Recall</th><th>F1</th><th>Rows</th>"
                                + "<th>ROC AUC</th><th>Average precision</th>"),
                        worstFirst(all)
                                .map(score -> Html.of(
                                        "<th scope='row'>%s</th><td>%s</td><td>%s</td><td>%s</td><td>%,d</td>%s",
                                        Html.name(score.label()),
                                        Figures.percent(score.precision()),
                                        Figures.percent(score.recall()),
                                        Figures.percent(score.f1()),
                                        score.support(),
                                        curveCells(metrics, score.label())))));
    }

    private static Html curveCells(ClassificationMetrics metrics, String label) {
        return metrics.probabilities()
                .curve(label)
                .map(curve -> Html.of("<td>%.4f</td><td>%.4f</td>", curve.auc(), curve.averagePrecision()))
                .orElse(Html.of("<td></td><td></td>"));
    }

    static Html clusters(ClusteringMetrics metrics) {
        Map<String, Map<String, Long>> classes = metrics.classes();
        Map<String, Long> sizes = metrics.sizes();
        long largest = Collections.max(sizes.values());
        return Html.section(
                "clusters",
                "Clusters",
                (sizes.size() > MOST_CLASSES
                                ? "Rows in the " + MOST_CLASSES + " largest of " + Figures.whole(sizes.size())
                                        + " clusters"
                                : "Rows in each cluster")
                        + (classes.isEmpty() ? "." : ", and the classes that it mixes."),
                Html.of(
                        "<ul class='bars'>%s</ul>",
                        sizes.entrySet().stream()
                                .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
                                .limit(MOST_CLASSES)
                                .map(size -> Html.bar(
                                        "Cluster " + size.getKey(),
                                        (double) size.getValue() / largest,
                                        Figures.whole(size.getValue()),
                                        mixture(classes.getOrDefault(size.getKey(), Map.of()))))));
    }

    private static Html mixture(Map<String, Long> classes) {
        double rows =
                (double) classes.values().stream().mapToLong(Long::longValue).sum();
        List<Map.Entry<String, Long>> commonest = classes.entrySet().stream()
                .sorted(Map.Entry.<String, Long>comparingByValue()
                        .reversed()
                        .thenComparing(Map.Entry::getKey, LabelOrder.NATURAL))
                .limit(CLASSES_OF_A_CLUSTER)
                .toList();
        double rest =
                1 - (double) commonest.stream().mapToLong(Map.Entry::getValue).sum() / rows;
        int others = classes.size() - commonest.size();
        return classes.isEmpty()
                ? Html.NONE
                : Html.of(
                        "<p class='mixture'>%s%s</p>",
                        commonest.stream()
                                .map(own -> Html.of(
                                        "<span>%s %s</span>",
                                        Figures.percent(own.getValue() / rows), Html.name(own.getKey()))),
                        others == 0
                                ? Html.NONE
                                : Html.of("<span>%s %s</span>", Figures.percent(rest), Figures.count(others, "other")));
    }
}
