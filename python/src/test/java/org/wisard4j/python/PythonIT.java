package org.wisard4j.python;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.BufferedReader;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Runs the Python tests once the jar is built, with the Python that the variable PYTHON names or the one on the path. */
class PythonIT {
    private static final String PACKAGES = "jpype, numpy, pandas, pytest, scipy, sklearn";

    @Test
    void pythonTestsPass() throws IOException, InterruptedException {
        String chosen = System.getenv("PYTHON");
        Optional<String> python = (chosen != null ? Stream.of(chosen) : Stream.of("python3", "python"))
                .filter(PythonIT::hasPackages)
                .findFirst();
        String lack = "the Python tests need a Python with " + PACKAGES + "; see docs/python.md";
        if (python.isEmpty() && System.getenv("CI") == null) {
            System.out.println("SKIPPED: " + lack);
            assumeTrue(false, lack);
        }
        assertThat(python).as(lack).isPresent();

        Process tests = command(python.get(), "-m", "pytest", "-q").start();
        try (BufferedReader output = tests.inputReader(UTF_8)) {
            output.lines().forEach(System.out::println);
        }
        assertThat(tests.waitFor()).as("pytest's exit status").isZero();
    }

    private static boolean hasPackages(String python) {
        try {
            ProcessBuilder probe = command(python, "-c", "import " + PACKAGES);
            return probe.redirectOutput(ProcessBuilder.Redirect.DISCARD).start().waitFor() == 0;
        } catch (IOException | InterruptedException e) {
            return false;
        }
    }

    private static ProcessBuilder command(String... words) {
        ProcessBuilder builder = new ProcessBuilder(List.of(words)).redirectErrorStream(true);
        // The Java under test is the one that runs this build.
        builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
        builder.environment().put("PYTHONUTF8", "1");
        return builder;
    }
}
