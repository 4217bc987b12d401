package org.wisard4j.cli.build;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.wisard4j.cli.Main;
import picocli.AutoComplete;

/** Writes the completion script for bash and zsh, which the build puts in the archive. */
public final class Completion {
    private Completion() {}

    /** The one argument is the file to write. */
    public static void main(String[] args) throws IOException {
        Files.writeString(Path.of(args[0]), AutoComplete.bash("wisard", Main.parser("")));
    }
}
