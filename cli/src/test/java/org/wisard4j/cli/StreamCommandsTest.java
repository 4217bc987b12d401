package org.wisard4j.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The model that follows a stream, and windows under drift, as a user runs them. */
class StreamCommandsTest {
    private static final int ROWS = 1200;

    @TempDir
    Path folder;

    /** Some rows of a stream whose label depends on the time of day, and on the town, of which new ones keep coming. */
    private Path trips(int from, int to) throws IOException {
        Random random = new Random(1);
        List<String> lines = new ArrayList<>(List.of("when,town,price,kind"));
        for (int row = 0; row < to; row++) {
            LocalDateTime when = LocalDateTime.of(2020, 1, 1, 0, 0).plusMinutes(97L * row);
            int town = row / 400 + random.nextInt(3);
            String price = random.nextInt(20) == 0 ? "" : String.valueOf(random.nextInt(1000) / 10.0);
            String kind = when.getHour() < 8 ? "night" : "day" + town % 2;
            if (row >= from) {
                lines.add((row % 50 == 49 ? "" : when.toString()) + ",town" + town + "," + price + "," + kind);
            }
        }
        return Files.write(folder.resolve("trips" + from + "-" + to + ".csv"), lines);
    }

    /** The target is one of six columns, and a little noise. */
    private Path numbers(int column) throws IOException {
        Random random = new Random(column);
        List<String> lines = new ArrayList<>(List.of("a,b,c,d,e,f,target"));
        for (int row = 0; row < ROWS; row++) {
            StringBuilder line = new StringBuilder();
            double[] values = random.doubles(6).toArray();
            for (double value : values) {
                line.append(String.format(Locale.ROOT, "%.4f,", value));
            }
            lines.add(line.append(10 * values[column] + 0.3 * random.nextGaussian())
                    .toString());
        }
        return Files.write(folder.resolve("numbers" + column + ".csv"), lines);
    }

    @Test
    void cvTestsFromTheFirstRowAndPlots() throws Exception {
        Path plot = folder.resolve("accuracy.svg");
        Cli result =
                Cli.ok("cv", trips(0, ROWS), "--stream", "--window", "auto", "--warm-up", 0, "--plot", plot, "--json");
        assertThat(result.number("rows")).isEqualTo(ROWS);
        assertThat(result.number("accuracy")).isGreaterThan(0.88);
        var svg = DocumentBuilderFactory.newInstance().newDocumentBuilder().parse(plot.toFile());
        String points = svg.getElementsByTagName("polyline")
                .item(0)
                .getAttributes()
                .getNamedItem("points")
                .getNodeValue();
        assertThat(points.strip().split(" ", -1)).hasSize(ROWS / 20).noneMatch(point -> point.contains("NaN"));
    }

    @Test
    void trainingInPartsGivesTheSameFileAsInOne() throws IOException {
        Path whole = folder.resolve("whole.wisard");
        Path parts = folder.resolve("parts.wisard");
        Cli.ok("train", trips(0, ROWS), "--window", "auto", "--max-memory", "2MB", "-o", whole);
        Cli.ok("train", trips(0, 30), "--window", "auto", "--max-memory", "2MB", "-o", parts);
        Cli.ok("update", parts, trips(30, 700));
        Cli.ok("update", parts, trips(700, ROWS));
        assertThat(parts).hasSameBinaryContentAs(whole);
        assertThat(Cli.ok("inspect", parts).out()).contains("its latest rows");

        assertThat(Cli.fails(1, "untrain", parts, trips(0, 5))).contains("does not hold this row");
        Cli.ok("untrain", parts, trips(ROWS - 5, ROWS));
        assertThat(Cli.fails(1, "merge", parts, whole, "-o", folder.resolve("both.wisard")))
                .contains("order of its rows");
    }

    @ParameterizedTest
    @ValueSource(strings = {"auto", "400"})
    void aRegressorRecoversWhenItsTargetMoves(String window) throws IOException {
        Path model = folder.resolve("model.wisard");
        Cli.ok("train", numbers(0), "--window", window, "-o", model);
        Path moved = numbers(3);
        Cli.ok("update", model, moved);
        List<String> lines = Files.readAllLines(moved);
        Path forgotten = Files.write(folder.resolve("forgotten.csv"), lines.subList(0, 300));
        assertThat(Cli.ok("evaluate", model, forgotten, "--json").number("r2")).isGreaterThan(0.8);
    }

    @Test
    void settingsThatDoNotSuitAreWrongUsage() throws IOException {
        Path data = trips(0, 100);
        assertThat(Cli.fails(2, "cv", data, "--stream", "--window", 20, "--warm-up", 0))
                .contains("--window auto");
        assertThat(Cli.fails(2, "cv", data, "--stream", "--window", "auto", "--tuple-size", 4))
                .contains("--tuple-size");
        assertThat(Cli.fails(2, "cv", data, "--stream", "--window", "auto", "--max-memory", "1KB"))
                .contains("--max-memory must be at least");
        assertThat(Cli.fails(2, "cv", data, "--stream", "--max-memory", "1MB")).contains("--max-memory");
    }
}
