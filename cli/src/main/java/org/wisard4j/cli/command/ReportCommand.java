package org.wisard4j.cli.command;

import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.wisard4j.cli.option.DataOptions;
import org.wisard4j.cli.print.Outputs;
import org.wisard4j.cli.print.Terminal;
import org.wisard4j.pipeline.Pipeline;
import org.wisard4j.table.TableSource;
import org.wisard4j.web.report.Report;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Write one HTML file about a model, and about how it does on a file of rows.",
        footer = {"%nExample:", "  wisard report penguins.wisard test.csv -o penguins.html"})
public final class ReportCommand extends Subcommand {
    @Parameters(index = "0", paramLabel = "MODEL", description = "A model file.")
    private Path model;

    @Parameters(index = "1", arity = "0..1", paramLabel = "DATA", description = "Labelled rows; - for standard input.")
    private @Nullable Path data;

    @Option(
            names = {"-o", "--output"},
            required = true,
            paramLabel = "FILE.html",
            description = "The file to write.")
    private Path output = Path.of("");

    @Mixin
    private DataOptions reading;

    @Override
    public void run(Terminal terminal) throws IOException {
        Outputs.check(output, model, data, reading.labelFile());
        String page = page(load(model), String.valueOf(model.getFileName()), terminal);
        terminal.write(output, out -> out.write(page), model);
        terminal.print("%s: wrote the report", output);
    }

    private String page(Pipeline pipeline, String name, Terminal terminal) throws IOException {
        if (data == null) {
            return Report.of(pipeline, name);
        }
        try (TableSource source = reading.open(data, pipeline.layout(), terminal, threads())) {
            return Report.of(pipeline, name, source, reading.labels(source, pipeline));
        }
    }
}
