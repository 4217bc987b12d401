package org.wisard4j.cli;

import java.io.IOException;
import java.nio.file.Path;
import org.wisard4j.evaluate.Evaluation;
import org.wisard4j.io.Json;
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
final class Evaluate extends Verb {
    @Parameters(index = "0", paramLabel = "MODEL", description = "A model file.")
    private Path model;

    @Parameters(index = "1", paramLabel = "DATA", description = "Labelled rows; - for standard input.")
    private Path data;

    @Option(names = "--json", description = "Write the figures as JSON.")
    private boolean json;

    @Mixin
    private DataOptions reading;

    @Override
    void run(Terminal terminal) throws IOException {
        Pipeline pipeline = load(model);
        Evaluation result;
        try (TableSource source = reading.open(data, pipeline.layout(), terminal, threads())) {
            result = Evaluation.of(pipeline, source, reading.labels(source, pipeline.layout()));
        }
        if (json) {
            terminal.out().write(Json.writeIndented(result.describe()) + "\n");
        } else {
            EvaluationText.print(result, terminal);
        }
    }
}
