package org.wisard4j.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.wisard4j.io.output.Json;

/** Probabilities and explanations, as a user of the command meets them. */
class ProbabilitiesTest {
    @TempDir
    static Path folder;

    private static Path train;
    private static Path test;
    private static Path model;

    @BeforeAll
    static void trainOnce() throws IOException {
        train = NoisyRule.write(folder.resolve("train.csv"), 1, 1500);
        test = NoisyRule.write(folder.resolve("test.csv"), 2, 3000);
        model = folder.resolve("model.wisard");
        Cli.ok("train", train, "-o", model, "--threads", 2);
    }

    @Test
    void probabilitiesAreCalibratedOnNewRows() {
        Cli result = Cli.ok("evaluate", model, test, "--json");
        assertThat(result.number("calibrationError")).isLessThan(0.05);
        assertThat(result.number("logLoss")).isLessThan(0.5);
    }

    @Test
    void theCalibrationIsPartOfTheRecipe() throws IOException {
        Path other = folder.resolve("other.wisard");
        Cli.ok("train", train, "-o", other, "--threads", 1);
        assertThat(other).hasSameBinaryContentAs(model);
        Path shard = folder.resolve("shard.wisard");
        Path merged = folder.resolve("merged.wisard");
        Path more = Files.writeString(folder.resolve("more.csv"), "a,size,b,c,kind\n.5,.5,.5,.5,new\n");
        Cli.ok("train", more, "--like", model, "-o", shard);
        Cli.ok("merge", shard, model, "-o", merged);
        Cli.ok("update", other, more);
        assertThat(merged).hasSameBinaryContentAs(other);

        List<String> lines =
                Cli.ok("predict", other, test, "--probabilities").out().lines().toList();
        assertThat(lines.get(0)).isEqualTo("prediction,confidence,probability_large,probability_new,probability_small");
        for (String line : lines.subList(1, lines.size())) {
            List<String> cells = List.of(line.split(",", -1));
            List<Double> odds =
                    cells.subList(2, 5).stream().map(Double::valueOf).toList();
            assertThat(odds.get(0) + odds.get(1) + odds.get(2)).isCloseTo(1, within(1e-9));
            double ofAnswer = odds.get(List.of("large", "new", "small").indexOf(cells.get(0)));
            assertThat(odds).allMatch(probability -> probability <= ofAnswer);
        }
        Cli.ok("untrain", other, more);
        assertThat(other).hasSameBinaryContentAs(model);
    }

    @Test
    void explainNamesTheColumnThatDecides() throws IOException {
        assertThat(Cli.ok("explain", model).out().lines().toList().get(1)).startsWith("  size ");
        Path rows = Files.writeString(folder.resolve("rows.csv"), "a,size,b,c\n.5,.02,.5,.5\n.5,.98,.5,.5\n");
        assertThat(Cli.ok("explain", model, rows, "--top", 1)
                        .out()
                        .lines()
                        .map(line -> line.replaceAll("[.0-9]+$", "")))
                .containsExactly("prediction,rival,why1,why1_weight", "small,large,size,", "large,small,size,");
        Map<?, ?> second = (Map<?, ?>)
                Json.read(Cli.ok("explain", model, rows, "--row", 2, "--json").out());
        assertThat(second.get("prediction")).isEqualTo("large");
        assertThat(((Map<?, ?>) second.get("columns")).keySet().iterator().next())
                .isEqualTo("size");
        assertThat(Cli.fails(1, "explain", model, rows, "--row", 3)).contains("no row 3 in its 2 rows");
    }

    @Test
    void explainMeasuresImportanceWithOrWithoutLabels() throws IOException {
        String rows = "a,size,b,c,kind\n" + ".5,.02,.5,.5,small\n.5,.98,.5,.5,large\n".repeat(20);
        Path file = Files.writeString(folder.resolve("rows.csv"), rows);
        assertThat(Cli.ok("explain", model, file, "--importance", "--label", "kind", "--top", 1)
                        .out())
                .matches("What is added to an error rate of 0.0000 .* 40 rows:\\R  size  \\+0\\.[45]\\d+  #+\\R");
        Files.writeString(file, rows.replaceAll(",[a-z]+\n", "\n"));
        Map<?, ?> facts = (Map<?, ?>) Json.read(
                Cli.ok("explain", model, file, "--importance", "--json").out());
        assertThat(facts.get("labelled")).isEqualTo(false);
        assertThat(((Map<?, ?>) facts.get("columns")).keySet().iterator().next())
                .isEqualTo("size");
        assertThat(Cli.fails(2, "explain", model, "--importance")).contains("needs a DATA file");
    }
}
