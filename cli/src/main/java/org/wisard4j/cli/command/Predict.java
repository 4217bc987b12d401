package org.wisard4j.cli.command;

import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.wisard4j.cli.option.DataOptions;
import org.wisard4j.cli.option.KeptColumns;
import org.wisard4j.cli.print.Outputs;
import org.wisard4j.cli.print.RowWriter;
import org.wisard4j.cli.print.Terminal;
import org.wisard4j.io.output.Predictions;
import org.wisard4j.pipeline.Pipeline;
import org.wisard4j.table.TableSource;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Answer for each row of a file, in order, as CSV whose first column is 'prediction'.",
        footer = {
            "%nExamples:",
            "  wisard predict penguins.wisard new.csv",
            "  wisard predict penguins.wisard new.csv --top 3 --abstain 0.1 -o answers.csv"
        })
public final class Predict extends Subcommand {
    @Parameters(index = "0", paramLabel = "MODEL", description = "A model file.")
    private Path model;

    @Parameters(index = "1", paramLabel = "DATA", description = "The rows; - for standard input.")
    private Path data;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            description = "Write here, not to standard output.")
    private @Nullable Path output;

    @Option(names = "--json", description = "Write JSON Lines, with every label exact.")
    private boolean json;

    @Option(
            names = "--scores",
            description = "Add the confidence and every class's score; for regression, the coverage.")
    private boolean scores;

    @Option(names = "--probabilities", description = "Add every class's calibrated probability.")
    private boolean probabilities;

    @Option(names = "--top", paramLabel = "K", description = "Add the K best classes and their scores.")
    private @Nullable Integer top;

    @Option(
            names = "--abstain",
            paramLabel = "CONFIDENCE",
            description =
                    "Leave the prediction empty when no RAM knows the row, or the confidence (0 to 1) is below this.")
    private @Nullable Double abstain;

    @Mixin
    private KeptColumns.Flag keep;

    @Mixin
    private DataOptions reading;

    @Override
    public void run(Terminal terminal) throws IOException {
        Outputs.check(output, model, data, reading.labelFile());
        Predictions.Details details = new Predictions.Details(scores, top, abstain, probabilities);
        Pipeline pipeline = load(model);
        Predictions predictions = new Predictions(pipeline, details);
        try (TableSource source = reading.open(data, pipeline.layout(), terminal, threads())) {
            KeptColumns kept = new KeptColumns(source, keep.columns);
            terminal.write(output, out -> {
                RowWriter rows = new RowWriter(out, kept.after(predictions.columns()), json);
                pipeline.encode(
                        source,
                        kept.selection(),
                        batch -> predictions.forEach(batch, kept.appending(batch, rows::write)));
                rows.finish();
            });
        }
    }
}
