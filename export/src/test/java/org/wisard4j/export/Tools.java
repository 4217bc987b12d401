package org.wisard4j.export;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;
import org.wisard4j.testing.JdkTool;

/** Runs compilers and simulators. Without one, the calling test is skipped, or fails under CI. */
final class Tools {
    private Tools() {}

    /** The words of the command are split at spaces; those of {@code more} are not. */
    static JdkTool.Result run(Path folder, String command, String... more) throws IOException, InterruptedException {
        String[] words = command.split(" ", -1);
        return JdkTool.run(
                folder,
                words[0].startsWith("./") ? folder.resolve(words[0]).toString() : find(words[0]),
                Stream.concat(Stream.of(words).skip(1), Stream.of(more)).toArray(String[]::new));
    }

    static String find(String name) {
        Optional<Path> found = Stream.of(System.getenv("PATH").split(File.pathSeparator))
                .map(folder -> Path.of(folder, name))
                .filter(Files::isExecutable)
                .findFirst();
        if (System.getenv("CI") == null) {
            assumeTrue(found.isPresent(), () -> "needs " + name + " on the PATH");
        }
        assertThat(found).as(name + " on the PATH").isPresent();
        return found.orElseThrow().toAbsolutePath().toString();
    }
}
