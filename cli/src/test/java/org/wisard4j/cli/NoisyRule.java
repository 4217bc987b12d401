package org.wisard4j.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Random;

/** Rows of four numbers, whose label follows {@code size} alone, with noise. */
final class NoisyRule {
    private NoisyRule() {}

    static Path write(Path file, long seed, int rows) throws IOException {
        Random random = new Random(seed);
        StringBuilder text = new StringBuilder("a,size,b,c,kind\n");
        for (int row = 0; row < rows; row++) {
            double[] x = random.doubles(4).toArray();
            String label = x[1] + 0.2 * random.nextGaussian() > 0.5 ? "large" : "small";
            text.append(String.format(Locale.ROOT, "%.3f,%.3f,%.3f,%.3f,%s\n", x[0], x[1], x[2], x[3], label));
        }
        return Files.writeString(file, text);
    }
}
