package org.wisard4j.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.wisard4j.io.Json;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Show a model's columns, settings, classes and size.",
        footer = {"%nExample:", "  wisard inspect penguins.wisard --json"})
final class Inspect extends Verb {
    private static final int MOST_ITEMS = 30;

    @Parameters(paramLabel = "MODEL", description = "A model file.")
    private Path model;

    @Option(names = "--json", description = "Write everything as JSON.")
    private boolean json;

    @Override
    void run(Terminal terminal) throws IOException {
        Map<String, Object> facts = load(model).describe();
        if (json) {
            terminal.out().write(Json.writeIndented(facts) + "\n");
            return;
        }
        for (Map.Entry<String, Object> fact : facts.entrySet()) {
            terminal.print("%-18s %s", Words.spaced(fact.getKey()), show(fact.getValue()));
        }
    }

    private static String show(@Nullable Object value) {
        if (value instanceof Map<?, ?> map) {
            return show(map.entrySet());
        }
        if (value instanceof Map.Entry<?, ?> entry) {
            return entry.getKey() + " (" + show(entry.getValue()) + ")";
        }
        if (value instanceof Collection<?> items) {
            return items.stream().limit(MOST_ITEMS).map(Inspect::showItem).collect(Collectors.joining(", "))
                    + (items.size() > MOST_ITEMS ? " and " + (items.size() - MOST_ITEMS) + " more" : "");
        }
        return value instanceof Boolean yes ? (yes ? "yes" : "no") : String.valueOf(value);
    }

    /** A record in a list, such as a column, as its first value and then the rest in brackets. */
    private static String showItem(Object item) {
        if (item instanceof Map<?, ?> fields && fields.size() > 1) {
            return show(fields.values().iterator().next()) + " ("
                    + show(fields.values().stream().skip(1).toList()) + ")";
        }
        return show(item);
    }
}
