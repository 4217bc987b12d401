package org.wisard4j.web.report;

import java.io.IOException;
import java.util.stream.Stream;
import org.wisard4j.WisardException;
import org.wisard4j.evaluate.ClassificationMetrics;
import org.wisard4j.evaluate.ClusteringMetrics;
import org.wisard4j.evaluate.DetectionMetrics;
import org.wisard4j.evaluate.Evaluation;
import org.wisard4j.explain.Importance;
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
            <header><p class='hint'>WiSARD model report</p><h1><bdi>%1$s</bdi></h1>%3$s</header>
            <main>
            %4$s</main>
            </body>
            </html>
            """;

    private Report() {}

    /** What can be said from the model alone. */
    public static String of(Pipeline pipeline, String name) {
        Html summary = Html.of(
                "<p id='summary'>%s</p><p class='hint'>To add metrics and errors, give wisard report a file of labelled rows too.</p>",
                Summary.purpose(pipeline));
        return page(pipeline, name, summary, Stream.of(ImportanceSections.estimated(pipeline)), Html.NONE);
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
        Html warnings = Html.NONE;
        Html importance = pipeline.encoder().columns() > 1
                ? ImportanceSections.measured(pipeline, Importance.of(pipeline, source, labels))
                : Html.NONE;
        Stream<Html> details;
        if (result instanceof ClassificationMetrics classes) {
            Confusion confusion = new Confusion(classes);
            warnings = Summary.warnings(classes, pipeline.classifier().labels());
            details = Stream.of(confusion.matrix(), confusion.pairs(), importance, ClassSections.scores(classes));
        } else if (result instanceof DetectionMetrics found) {
            details = found.answers().rows() > 0
                    ? Stream.of(new Confusion(found.answers()).matrix(), importance)
                    : Stream.of(importance);
        } else if (result instanceof ClusteringMetrics clusters) {
            details = Stream.of(ClassSections.clusters(clusters), importance);
        } else {
            details = Stream.of(scatter.section(), importance);
        }
        Html errors = result instanceof ClusteringMetrics ? Html.NONE : worst.section();
        Html summary = Html.of(
                "<p id='summary'>%s%s</p><p class='hint'>Tested on %s. The figures are fair only if the model has not learned these rows.</p>%s",
                Summary.purpose(pipeline),
                Summary.verdict(result),
                Html.name(WorstErrors.withoutFolder(source.name(), source)),
                warnings);
        return page(pipeline, name, summary, Stream.concat(Stream.of(Summary.metrics(result)), details), errors);
    }

    private static String page(Pipeline pipeline, String name, Html summary, Stream<Html> results, Html errors) {
        Stream<Html> rest = Stream.of(
                ImportanceSections.pixels(pipeline),
                errors,
                ModelSections.mentalImages(pipeline),
                ModelSections.saturation(pipeline),
                ModelSections.settings(pipeline));
        Html style = new Html(Resources.text("theme.css") + Resources.text("report.css"));
        return Html.of(PAGE, name, style, summary, Stream.concat(results, rest)).markup();
    }
}
