package org.wisard4j.cli.command;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.wisard4j.WisardException;
import org.wisard4j.cli.print.Outputs;
import org.wisard4j.cli.print.Terminal;
import org.wisard4j.cli.print.Words;
import org.wisard4j.internal.file.WriterLock;
import org.wisard4j.internal.format.ModelFile;
import org.wisard4j.pipeline.Pipeline;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Join models with one recipe into the model that all their rows would have given.",
        footer = {
            "%nExample:",
            "  wisard train north.csv -o north.wisard",
            "  wisard train south.csv --like north.wisard -o south.wisard",
            "  wisard merge north.wisard south.wisard -o all.wisard"
        })
public final class Merge extends Subcommand {
    @Parameters(arity = "2..*", paramLabel = "MODEL", description = "Two or more model files.")
    private List<Path> models;

    @Option(
            names = {"-o", "--output"},
            required = true,
            paramLabel = "MODEL",
            description = "The model file to write, which may be one of those.")
    private Path output = Path.of("");

    @Override
    public void run(Terminal terminal) throws IOException {
        Outputs.check(output);
        try (WriterLock unused = Outputs.lockIfPresent(output)) {
            Pipeline merged = load(models.get(0));
            for (Path model : models.subList(1, models.size())) {
                Pipeline next = load(model);
                try {
                    merged.merge(next);
                } catch (WisardException e) {
                    throw new WisardException(models.get(0) + " and " + model + ": " + e.getMessage(), e);
                }
            }
            ModelFile.save(merged, output, threads(), models.toArray(Path[]::new));
        }
        terminal.print("%s: merged %s", output, Words.count(models.size(), "model"));
    }
}
