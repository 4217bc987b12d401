package org.wisard4j.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.Map;
import org.wisard4j.io.output.Json;

/** One run of the command, inside this process. */
record Cli(int status, String out, String err) {
    static Cli run(Object... args) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        int status = Main.run(out, err, Arrays.stream(args).map(String::valueOf).toArray(String[]::new));
        return new Cli(status, out.toString(UTF_8), err.toString(UTF_8));
    }

    /** Runs a command that must succeed. */
    static Cli ok(Object... args) {
        Cli result = run(args);
        assertThat(result.status).as(result.err).isZero();
        return result;
    }

    /** Runs a command that must end with this status and a short message, and returns the message. */
    static String fails(int status, Object... args) {
        Cli result = run(args);
        assertThat(result.status).as(result.err).isEqualTo(status);
        assertThat(result.err.lines().filter(line -> !line.startsWith("note: ")))
                .hasSizeBetween(1, 2);
        assertThat(result.err).doesNotContain("unexpected error");
        return result.err;
    }

    /** A number of the JSON object that was printed. */
    double number(String key) {
        return ((Number) ((Map<?, ?>) Json.read(out)).get(key)).doubleValue();
    }
}
