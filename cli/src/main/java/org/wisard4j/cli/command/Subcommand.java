package org.wisard4j.cli.command;

import java.io.IOException;
import java.nio.file.Path;
import org.wisard4j.cli.print.Terminal;
import org.wisard4j.internal.util.Workers;
import org.wisard4j.pipeline.Pipeline;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** One command, with the options that all have. It parses options, calls the library and prints. */
@Command(sortOptions = false, sortSynopsis = false, abbreviateSynopsis = true)
public abstract class Subcommand {
    private static final int LAST = 1000;

    @Option(
            names = "--threads",
            order = LAST,
            paramLabel = "N",
            description = "Default: all cores. Never changes a result.")
    private int threads = Workers.allCores();

    @Option(names = "--debug", order = LAST + 1, description = "Show a stack trace with an error.")
    boolean debug;

    @Option(
            names = {"-h", "--help"},
            order = LAST + 2,
            usageHelp = true,
            description = "Show this help.")
    boolean help;

    public abstract void run(Terminal terminal) throws IOException;

    final int threads() {
        return Workers.check(threads);
    }

    final Pipeline load(Path model) throws IOException {
        return Pipeline.load(model, threads());
    }
}
