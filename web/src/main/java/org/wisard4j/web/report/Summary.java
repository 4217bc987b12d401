package org.wisard4j.web.report;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import org.wisard4j.evaluate.ClassificationMetrics;
import org.wisard4j.evaluate.ClassificationMetrics.ClassScore;
import org.wisard4j.evaluate.DetectionMetrics;
import org.wisard4j.evaluate.Evaluation;
import org.wisard4j.evaluate.RegressionMetrics;
import org.wisard4j.model.Task;
import org.wisard4j.pipeline.Pipeline;
import org.wisard4j.table.ColumnType;
import org.wisard4j.table.Layout;
import org.wisard4j.table.Schema;

/** The top of a report, for a reader who has not met the model: what it does, how well, and what the figures mean. */
final class Summary {
    private static final int MOST_NAMES = 5;

    private Summary() {}

    static Html purpose(Pipeline pipeline) {
        Layout layout = pipeline.layout();
        Schema inputs = layout.inputs();
        String from = inputs.size() == 1 && inputs.field(0).type() == ColumnType.IMAGE
                ? "an image"
                : Figures.count(inputs.size(), "column");
        Object target = layout.hasLabel() && layout.columns().named()
                ? Html.of(
                        "<b>%s</b>",
                        Html.name(layout.columns().field(layout.label()).name()))
                : "the label";
        if (pipeline.task().answersWithNumbers()) {
            return Html.of("This model predicts %s, a number, from %s.", target, from);
        }
        if (pipeline.task() == Task.DETECT) {
            return Html.of("This model flags rows that are unlike those it has learned, by %s.", from);
        }
        int answers = pipeline.classifier().labels().size();
        return pipeline.task().isSupervised()
                ? Html.of("This model predicts %s, one of %,d classes, from %s.", target, answers, from)
                : Html.of("This model sorts rows into %s, by %s.", Figures.count(answers, "cluster"), from);
    }

    /** How the model compares with the best answer that ignores the inputs. */
    static Html verdict(Evaluation result) {
        if (result instanceof ClassificationMetrics metrics) {
            ClassScore commonest = Collections.max(metrics.classes(), Comparator.comparingLong(ClassScore::support));
            double guess = (double) commonest.support() / metrics.rows();
            return Html.of(
                    " It is right on <b>%s</b> of the rows. Always answering “%s”, their commonest class, would be right on %s.%s",
                    Figures.percent(metrics.accuracy()),
                    Html.name(commonest.label()),
                    Figures.percent(guess),
                    unless(metrics.accuracy() > guess));
        }
        if (result instanceof RegressionMetrics metrics) {
            return Html.of(
                    " Its typical error (RMSE) is <b>%s</b>. Always answering %s, the rows’ mean, would give %s.%s",
                    Figures.rounded(metrics.rmse()),
                    Figures.toShow(metrics.mean(), metrics.deviation()),
                    Figures.rounded(metrics.deviation()),
                    unless(metrics.rmse() < metrics.deviation()));
        }
        if (result instanceof DetectionMetrics metrics && metrics.curve().isDefined()) {
            return Html.of(
                    " It flags <b>%s</b> of the anomalies, and %s of the normal rows, which are those labelled “%s”.",
                    Figures.percent(metrics.recall()),
                    Figures.percent(metrics.falseAlarmRate()),
                    Html.name(metrics.normalLabel()));
        }
        return Html.NONE;
    }

    private static Html unless(boolean better) {
        return better
                ? Html.NONE
                : Html.of(" <b class='wrong'>By this measure the model is no better than that guess.</b>");
    }

    /** What was done about labels that are not the model's, since it bears on every figure. */
    static Html warnings(ClassificationMetrics metrics, List<String> trained) {
        List<ClassScore> unseen = metrics.classesOutside(trained);
        Html neverSeen = Html.of(
                "<p class='warning'>Labels that the model never saw in training count as wrong, in %,d of %s: %s.</p>",
                unseen.stream().mapToLong(ClassScore::support).sum(),
                Figures.count(metrics.rows(), "row"),
                few(unseen.stream().map(score -> Html.name(score.label())).toList()));
        Html respelt = Html.of(
                "<p class='warning'>Labels are taken for other spellings of the model’s classes: %s.</p>",
                few(metrics.respelt().entrySet().stream()
                        .map(label -> Html.of("%s for %s", Html.name(label.getKey()), Html.name(label.getValue())))
                        .toList()));
        return Html.of(
                "%s%s",
                unseen.isEmpty() ? Html.NONE : neverSeen, metrics.respelt().isEmpty() ? Html.NONE : respelt);
    }

    private static Html few(List<Html> names) {
        return new Html(names.stream().limit(MOST_NAMES).map(Html::markup).collect(Collectors.joining(", "))
                + (names.size() > MOST_NAMES ? " and " + Figures.whole(names.size() - MOST_NAMES) + " more" : ""));
    }

    static Html metrics(Evaluation result) {
        String tile = "<div class='card'><dt>%s</dt><dd class='figure'>%s</dd><dd class='hint'>%s</dd></div>\n";
        return Html.of(
                "<dl id='metrics'>%s%s</dl>\n",
                result.figures().entrySet().stream()
                        .map(figure -> Html.of(
                                tile,
                                Figures.title(figure.getKey()),
                                show(figure.getKey(), figure.getValue()),
                                meaning(figure.getKey()))),
                Html.of(tile, "rows", Figures.whole(result.rows()), "The more rows, the surer these figures."));
    }

    private static String show(String key, double figure) {
        return switch (key) {
            case "accuracy",
                    "balancedAccuracy",
                    "macroF1",
                    "calibrationError",
                    "flaggedShare",
                    "falseAlarmRate",
                    "recall",
                    "precision" -> Figures.percent(figure);
            default -> Figures.rounded(figure);
        };
    }

    private static String meaning(String key) {
        return switch (key) {
            case "accuracy" -> "The share of the answers that are right.";
            case "balancedAccuracy" -> "The same, with a rare class counting as much as a common one.";
            case "macroF1" -> "High only if each class has few misses and few false alarms.";
            case "rocAuc" -> "How often a class’s rows rank above others. Chance gives 0.5; 1 is best.";
            case "averagePrecision" -> "How few false alarms rank among a class’s rows. 1 is best.";
            case "calibrationError" -> "The gap between how sure the model is and how often it is right.";
            case "logLoss" -> "A penalty that is steepest for sure, wrong answers. 0 is best.";
            case "rmse" -> "The typical error, with large ones counting extra.";
            case "mae" -> "The average distance from the true value.";
            case "r2" -> "The share of the variation that is explained. The mean gets 0; 1 is best.";
            case "adjustedRandIndex" -> "How well the clusters match the labels. Chance gives 0; 1 is best.";
            case "flaggedShare" -> "The share of all rows that are taken for anomalies.";
            case "falseAlarmRate" -> "The share of the normal rows that are flagged.";
            case "recall" -> "The share of the anomalies that are flagged.";
            case "precision" -> "The share of the flagged rows that are anomalies.";
            default -> "";
        };
    }
}
