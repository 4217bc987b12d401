package org.wisard4j.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;

/** Finds the reference files in the folder {@code shared} beside the checkout. */
public final class Shared {
    private Shared() {}

    /** The file or folder. Without it the calling test is skipped, or fails under CI. */
    public static Path path(String relative) {
        Path path = Path.of(System.getProperty("wisard4j.root", ".."))
                .resolve("../shared")
                .resolve(relative)
                .normalize();
        if (System.getenv("CI") == null) {
            assumeTrue(Files.exists(path), () -> "needs ../shared/" + relative);
        }
        assertThat(path).exists();
        return path;
    }
}
