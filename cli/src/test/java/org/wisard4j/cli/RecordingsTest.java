package org.wisard4j.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RecordingsTest {
    private static final int RUN = 512;

    @TempDir
    Path folder;

    /** Runs of vibration, each at its own strength. Where {@code telling} is false, the labels say nothing of the rate. */
    private Path recording(int runs, boolean telling, long seed) throws IOException {
        Random random = new Random(seed);
        StringBuilder text = new StringBuilder("seconds,x,state\n");
        for (int run = 0; run < runs; run++) {
            double rate = telling ? 0.1 + 0.04 * (run % 3) : 0.05 + 0.3 * random.nextDouble();
            double strength = 1 + random.nextDouble();
            for (int line = run * RUN; line < (run + 1) * RUN; line++) {
                double value = strength * Math.sin(2 * Math.PI * rate * line) + random.nextGaussian() / 2;
                text.append(String.format(Locale.ROOT, "%.2f,%.3f,state%d\n", line / 100.0, value, run % 3));
            }
        }
        return Files.writeString(folder.resolve(seed + ".csv"), text);
    }

    private static double estimate(Path rows, Path model) {
        String printed =
                Cli.ok("train", rows, "--segment", "64:32", "-o", model).out();
        return Double.parseDouble(printed.replaceAll("(?s).*accuracy\\D+(\\d\\.\\d+).*", "$1"));
    }

    @Test
    void classesThatDifferOnlyInRateAreLearnedFromPieces() throws IOException {
        Path model = folder.resolve("model");
        Path train = recording(12, true, 1);
        Path test = recording(6, true, 2);
        double estimate = estimate(train, model);
        assertThat(Cli.ok("evaluate", model, test, "--json").number("accuracy"))
                .isGreaterThan(0.95)
                .isCloseTo(estimate, within(0.05));
        assertThat(Cli.ok("predict", model, test)
                        .out()
                        .lines()
                        .limit(3)
                        .map(line -> line.replaceAll(",0\\.\\d+|,1\\.0+", "")))
                .satisfiesExactly(
                        header -> assertThat(header).startsWith("prediction").endsWith(",first_line,last_line"),
                        first -> assertThat(first).startsWith("state0").endsWith(",1,64"),
                        second -> assertThat(second).endsWith(",33,96"));
        byte[] before = Files.readAllBytes(model);
        Cli.ok("update", model, test);
        Cli.ok("untrain", model, test);
        assertThat(model).hasBinaryContent(before);
    }

    @Test
    void piecesAreFollowedAsAStream() throws IOException {
        Path model = folder.resolve("model");
        Path rows = recording(6, true, 4);
        Cli.ok("train", rows, "--segment", "64", "--window", "auto", "-o", model);
        assertThat(Cli.ok("predict", model, rows).out().lines()).hasSize(1 + 6 * RUN / 64);
    }

    @Test
    void piecesAtAnotherRateAreAnomalies() throws IOException {
        Path model = folder.resolve("model");
        Cli.ok("train", hum(0.08, 1), "--task", "detect", "--no-label", "--segment", "64:32", "-o", model);
        assertThat(shareOfAnomalies(model, hum(0.08, 2))).isLessThan(0.05);
        assertThat(shareOfAnomalies(model, hum(0.2, 3))).isGreaterThan(0.9);
    }

    private Path hum(double rate, long seed) throws IOException {
        Random random = new Random(seed);
        StringBuilder text = new StringBuilder("x\n");
        for (int line = 0; line < 6400; line++) {
            text.append(Math.sin(2 * Math.PI * rate * line) + random.nextGaussian() / 3)
                    .append('\n');
        }
        return Files.writeString(folder.resolve(seed + ".csv"), text);
    }

    private static double shareOfAnomalies(Path model, Path rows) {
        return Cli.ok("predict", model, rows)
                .out()
                .lines()
                .skip(1)
                .mapToInt(line -> line.startsWith("anomaly") ? 1 : 0)
                .average()
                .orElseThrow();
    }

    @Test
    void neighbouringPiecesDoNotFlatterAnEstimate() throws IOException {
        Path train = recording(24, false, 3);
        assertThat(estimate(train, folder.resolve("model"))).isLessThan(0.6);
        assertThat(Cli.ok("cv", train, "--segment", "64:32", "--folds", "3", "--json")
                        .number("accuracy"))
                .isLessThan(0.6);
    }
}
