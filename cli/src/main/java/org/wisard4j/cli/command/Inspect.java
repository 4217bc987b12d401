package org.wisard4j.cli.command;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.wisard4j.cli.print.Terminal;
import org.wisard4j.io.output.FactText;
import org.wisard4j.io.output.Json;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Show a model's columns, settings, classes and size.",
        footer = {"%nExample:", "  wisard inspect penguins.wisard --json"})
public final class Inspect extends Subcommand {
    @Parameters(paramLabel = "MODEL", description = "A model file.")
    private Path model;

    @Option(names = "--json", description = "Write everything as JSON.")
    private boolean json;

    @Override
    public void run(Terminal terminal) throws IOException {
        Map<String, Object> facts = load(model).describe();
        if (json) {
            terminal.out().write(Json.writeIndented(facts) + "\n");
            return;
        }
        for (Map.Entry<String, Object> fact : facts.entrySet()) {
            terminal.print("%-18s %s", FactText.name(fact.getKey()), FactText.show(fact.getValue()));
        }
    }
}
