package org.wisard4j.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.stream.Stream;

/** Runs a program of the JDK that runs the tests, in a process of its own. */
public final class JdkTool {
    private JdkTool() {}

    /** The exit status, and standard output and error together. */
    public record Result(int status, String output) {
        /** The output, if the program succeeded. */
        public String orFail() {
            assertThat(status).as(output).isZero();
            return output;
        }
    }

    /** Runs a tool, given by its name in the JDK or by an absolute path, in a working folder. */
    public static Result run(Path folder, String tool, String... arguments) throws IOException, InterruptedException {
        Path program = Path.of(System.getProperty("java.home"), "bin").resolve(tool);
        ProcessBuilder builder = new ProcessBuilder(Stream.concat(Stream.of(program.toString()), Stream.of(arguments))
                .toList());
        // The JVM would announce these options in the output.
        builder.environment().remove("JAVA_TOOL_OPTIONS");
        Process process =
                builder.directory(folder.toFile()).redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        return new Result(process.waitFor(), output);
    }
}
