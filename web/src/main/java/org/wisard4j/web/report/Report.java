package org.wisard4j.web.report;

import java.io.IOException;
import java.util.stream.Stream;
import org.wisard4j.WisardException;
import org.wisard4j.evaluate.ClassificationMetrics;
import org.wisard4j.evaluate.ClusteringMetrics;
import org.wisard4j.evaluate.Evaluation;
import org.wisard4j.pipeline.Pipeline;
import org.wisard4j.table.Selection;
import org.wisard4j.table.TableSource;
import org.wisard4j.web.Resources;

/**
 * One HTML page about a model, which needs no script, no other file and no network.
 *
 * <pre>{@code
 * String page = Report.of(pipeline, "fruit.wisard", testRows, pipeline.layout().labelIn(testRows));
 * }</pre>
 */
public final class Report {
    private static final String PAGE = """
            <!doctype html>
            <html lang='en'>
            <head>
            <meta charset='utf-8'>
            <meta name='viewport' content='width=device-width, initial-scale=1'>
            <meta http-equiv='Content-Security-Policy' content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
            <link rel='icon' href='data:,'>
            <title>%1$s: model report</title>
            <style>
            %2$s</style>
            </head>
            <body>
            <header><p class='hint'>WiSARD model report</p><h1>%1$s</h1><p>%3$s</p></header>
            <main>
            %4$s</main>
            </body>
            </html>
            """;

    private Report() {}

    /** What can be said from the model alone. */
    public static String of(Pipeline pipeline, String name) {
        String summary = "To add metrics and errors, give wisard report a file of labelled rows too.";
        return page(pipeline, name, summary, Stream.of(), Html.NONE);
    }

    /**
     * Also how the model does on a source.
     *
     * @throws IOException if the source cannot be read
     * @throws WisardException if it lacks a column, or has a value that cannot be read
     */
    public static String of(Pipeline pipeline, String name, TableSource source, Selection labels) throws IOException {
        Scatter scatter = new Scatter();
        WorstErrors worst = new WorstErrors(pipeline, source, scatter);
        Evaluation result = Evaluation.of(pipeline, source, labels, worst);
        Stream<Html> details;
        if (result instanceof ClassificationMetrics classes) {
            details = Stream.of(ClassSections.confusion(classes), ClassSections.scores(classes));
        } else if (result instanceof ClusteringMetrics clusters) {
            details = Stream.of(ClassSections.clusters(clusters));
        } else {
            details = Stream.of(scatter.section());
        }
        Html errors = result instanceof ClusteringMetrics ? Html.NONE : worst.section();
        String summary = "Tested on " + WorstErrors.withoutFolder(source.name(), source)
                + ". The figures are fair only if the model has not learned these rows.";
        return page(pipeline, name, summary, Stream.concat(Stream.of(metrics(result)), details), errors);
    }

    private static Html metrics(Evaluation result) {
        String tile = "<div class='card'><dt>%s</dt><dd>%s</dd></div>\n";
        return Html.of(
                "<dl id='metrics'>%s%s</dl>\n",
                result.figures().entrySet().stream()
                        .map(figure -> Html.of(
                                tile, Figures.title(figure.getKey()), show(figure.getKey(), figure.getValue()))),
                Html.of(tile, "rows", Figures.whole(result.rows())));
    }

    private static String show(String key, double figure) {
        return switch (key) {
            case "accuracy", "balancedAccuracy", "macroF1", "calibrationError" -> Figures.percent(figure);
            default -> Figures.rounded(figure);
        };
    }

    private static String page(Pipeline pipeline, String name, String summary, Stream<Html> results, Html errors) {
        Stream<Html> rest = Stream.of(
                ModelSections.importance(pipeline),
                ModelSections.mentalImages(pipeline),
                errors,
                ModelSections.saturation(pipeline),
                ModelSections.settings(pipeline));
        Html style = new Html(Resources.text("theme.css") + Resources.text("report.css"));
        return Html.of(PAGE, name, style, summary, Stream.concat(results, rest)).markup();
    }
}
