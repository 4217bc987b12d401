package org.wisard4j.cli.command;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.wisard4j.cli.option.DataOptions;
import org.wisard4j.cli.print.EvaluationText;
import org.wisard4j.cli.print.Terminal;
import org.wisard4j.cli.print.Words;
import org.wisard4j.evaluate.ClassificationMetrics;
import org.wisard4j.evaluate.ClassificationMetrics.ClassScore;
import org.wisard4j.evaluate.Evaluation;
import org.wisard4j.io.output.Json;
import org.wisard4j.model.Task;
import org.wisard4j.pipeline.Pipeline;
import org.wisard4j.table.TableSource;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Compare a model's answers with the labels of a file.",
        footer = {
            "%nExamples:",
            "  wisard evaluate penguins.wisard test.csv",
            "  wisard evaluate digits.wisard images.gz --label labels.gz --json"
        })
public final class Evaluate extends Subcommand {

    @Parameters(index = "0", paramLabel = "MODEL", description = "A model file.")
    private Path model;

    @Parameters(index = "1", paramLabel = "DATA", description = "Labelled rows; - for standard input.")
    private Path data;

    @Option(names = "--json", description = "Write the figures as JSON.")
    private boolean json;

    @Mixin
    private DataOptions reading;

    @Override
    public void run(Terminal terminal) throws IOException {
        Pipeline pipeline = load(model);
        Evaluation result;
        try (TableSource source = reading.open(data, pipeline.layout(), terminal, threads())) {
            result = Evaluation.of(pipeline, source, reading.labels(source, pipeline));
        }
        if (result instanceof ClassificationMetrics metrics && pipeline.task() == Task.CLASSIFY) {
            if (!metrics.respelt().isEmpty()) {
                terminal.note("labels are taken for other spellings of the model's classes: "
                        + Words.few(metrics.respelt().keySet()) + " for "
                        + Words.few(metrics.respelt().values()));
            }
            noteUnseenLabels(metrics, pipeline.classifier().labels(), terminal);
        }
        if (json) {
            terminal.out().write(Json.writeIndented(result.describe()) + "\n");
        } else {
            EvaluationText.print(result, terminal);
        }
    }

    private static void noteUnseenLabels(ClassificationMetrics metrics, List<String> trained, Terminal terminal) {
        List<ClassScore> unseen = metrics.classesOutside(trained);
        if (!unseen.isEmpty()) {
            long rows = unseen.stream().mapToLong(ClassScore::support).sum();
            terminal.note("labels never seen in training count as wrong, in " + rows + " of " + metrics.rows()
                    + " rows: "
                    + Words.few(unseen.stream().map(ClassScore::label).toList()) + "; the model knows "
                    + Words.few(trained));
        }
    }
}
