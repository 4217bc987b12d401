package org.wisard4j.cli;

import java.nio.file.Path;
import picocli.CommandLine.Option;

/** The option of every command that makes a new model. */
final class ModelTarget {
    @Option(
            names = {"-o", "--output"},
            required = true,
            paramLabel = "MODEL",
            description = "The model file to write.")
    Path file = Path.of("");
}
