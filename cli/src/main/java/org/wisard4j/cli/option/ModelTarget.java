package org.wisard4j.cli.option;

import java.nio.file.Path;
import picocli.CommandLine.Option;

/** The option of every command that makes a new model. */
public final class ModelTarget {
    @Option(
            names = {"-o", "--output"},
            required = true,
            paramLabel = "MODEL",
            description = "The model file to write.")
    public Path file = Path.of("");
}
