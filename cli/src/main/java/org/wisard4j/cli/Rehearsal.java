package org.wisard4j.cli;

import java.io.OutputStream;
import java.nio.file.Path;

/** Runs the common commands once, so that the launcher can archive their classes and later runs start sooner. */
public final class Rehearsal {
    private Rehearsal() {}

    /** The one argument is a folder for scratch files. */
    public static void main(String[] args) {
        String model = Path.of(args[0], "letters.wisard").toString();
        String data = Path.of(args[0], "letters-test.csv").toString();
        String[][] commands = {
            {"example", args[0]},
            {"predict", model, data},
            {"predict", model, data, "--json", "--scores"},
            {"evaluate", model, data, "--json"},
            {"update", model, data},
            {"untrain", model, data},
            {"inspect", model},
            {"--help"}
        };
        for (String[] command : commands) {
            Main.run(OutputStream.nullOutputStream(), OutputStream.nullOutputStream(), command);
        }
    }
}
