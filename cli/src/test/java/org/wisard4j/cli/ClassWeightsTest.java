package org.wisard4j.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Class weights and a decision threshold, as a user of the command meets them. */
class ClassWeightsTest {
    @TempDir
    static Path folder;

    private static Path train;
    private static Path test;
    private static Path plain;

    @BeforeAll
    static void trainOnFewLargeRows() throws IOException {
        List<String> lines = Files.readAllLines(NoisyRule.write(folder.resolve("all.csv"), 1, 900));
        train = Files.writeString(
                folder.resolve("train.csv"),
                IntStream.range(0, lines.size())
                        .filter(line -> line % 6 == 0 || lines.get(line).endsWith("small"))
                        .mapToObj(line -> lines.get(line) + "\n")
                        .collect(Collectors.joining()));
        test = NoisyRule.write(folder.resolve("test.csv"), 2, 600);
        plain = folder.resolve("plain.wisard");
        Cli.ok("train", train, "-o", plain);
    }

    private static Path plainWith(String name, String option, String value) throws IOException {
        Path copy = Files.copy(plain, folder.resolve(name));
        Cli.ok("set", copy, option, value);
        return copy;
    }

    private static List<String[]> answers(Path model) {
        return Cli.ok("predict", model, test, "--probabilities")
                .out()
                .lines()
                .skip(1)
                .map(line -> line.split(",", -1))
                .toList();
    }

    @Test
    void aWeightMultipliesTheOddsAndIsTheSameFromTrainAndSet() throws IOException {
        Path model = plainWith("four.wisard", "--class-weight", "large=4");
        List<String[]> before = answers(plain);
        List<String[]> after = answers(model);
        for (int row = 0; row < before.size(); row++) {
            double old = Double.parseDouble(before.get(row)[2]);
            double now = Double.parseDouble(after.get(row)[2]);
            assertThat(now).isCloseTo(4 * old / (4 * old + 1 - old), within(1e-9));
            assertThat(after.get(row)[0]).isEqualTo(now > 0.5 ? "large" : "small");
        }
        Path trained = folder.resolve("trained.wisard");
        Cli.ok("train", train, "--class-weight", "large=4", "-o", trained);
        assertThat(trained).hasSameBinaryContentAs(model);
        assertThat(Cli.ok("inspect", model).out()).contains("large (4.0)");
        assertThat(Cli.fails(1, "merge", plain, model, "-o", trained)).contains("--class-weight");
        Cli.ok("set", model, "--class-weight", "none");
        assertThat(model).hasSameBinaryContentAs(plain);
    }

    @Test
    void aThresholdChangesAnswersAndNoProbability() throws IOException {
        Path model = plainWith("low.wisard", "--decision-threshold", "large=0.15");
        List<String[]> before = answers(plain);
        List<String[]> after = answers(model);
        List<String> explained =
                Cli.ok("explain", model, test).out().lines().skip(1).toList();
        for (int row = 0; row < before.size(); row++) {
            assertThat(after.get(row)[2]).isEqualTo(before.get(row)[2]);
            boolean large = Double.parseDouble(after.get(row)[2]) >= 0.15;
            assertThat(after.get(row)[0]).isEqualTo(large ? "large" : "small");
            assertThat(explained.get(row)).startsWith(large ? "large,small," : "small,large,");
        }
        Cli weighted = Cli.ok("evaluate", model, test, "--json");
        Cli unweighted = Cli.ok("evaluate", plain, test, "--json");
        assertThat(weighted.number("accuracy")).isGreaterThan(unweighted.number("accuracy"));
        assertThat(weighted.number("rocAuc"))
                .isEqualTo(unweighted.number("rocAuc"))
                .isGreaterThan(0.8);
        assertThat(Cli.fails(1, "export", model, "--decide", "none", "-o", folder.resolve("low.json")))
                .contains("--decision-threshold none");
    }

    @Test
    void balancedWeightsFollowNewClassesAndKeepNoName() throws IOException {
        Path model = plainWith("balanced.wisard", "--class-weight", "balanced");
        assertThat(Cli.ok("evaluate", model, test, "--json").number("accuracy"))
                .isGreaterThan(Cli.ok("evaluate", plain, test, "--json").number("accuracy"));
        byte[] before = Files.readAllBytes(model);
        Path more = Files.writeString(folder.resolve("more.csv"), "a,size,b,c,kind\n.5,.5,.5,.5,rare\n");
        Path shard = folder.resolve("shard.wisard");
        Path merged = folder.resolve("merged.wisard");
        Cli.ok("train", more, "--like", model, "-o", shard);
        Cli.ok("merge", model, shard, "-o", merged);
        Cli.ok("update", model, more);
        assertThat(merged).hasSameBinaryContentAs(model);
        assertThat(Cli.ok("predict", model, more).out()).contains("rare");
        Cli.ok("untrain", model, more);
        assertThat(model).hasBinaryContent(before);
    }

    @Test
    void searchesAndValidationTakeWeightsAndTheRankingMetrics() {
        Path best = folder.resolve("best.wisard");
        for (String metric : List.of("roc-auc", "average-precision")) {
            assertThat(Cli.ok(
                                    "train",
                                    train,
                                    "-o",
                                    best,
                                    "--method",
                                    "boost",
                                    "--trials",
                                    1,
                                    "--metric",
                                    metric,
                                    "--class-weight",
                                    "balanced")
                            .out())
                    .containsPattern(metric + " 0\\.[789]");
        }
        assertThat(Cli.ok("inspect", best).out()).containsPattern("class weight +large \\(2.9.*small \\(0.6");
        assertThat(Cli.ok("cv", train, "--folds", 2, "--json").number("averagePrecision"))
                .isBetween(0.9, 1.0);
    }

    @Test
    void aMisspeltClassOrABadNumberIsRefused() {
        Path none = folder.resolve("none.wisard");
        assertThat(Cli.fails(2, "train", train, "--class-weight", "larg=4", "-o", none))
                .contains("'larg'", "--class-weight", "'large', 'small'");
        assertThat(Cli.fails(2, "set", plain, "--decision-threshold", "big=0.2"))
                .contains("'big'");
        assertThat(Cli.fails(2, "set", plain, "--decision-threshold", "0.2")).contains("yes=0.2");
        assertThat(Cli.fails(2, "set", plain, "--decision-threshold", "large=1"))
                .contains("below 1");
        assertThat(Cli.fails(2, "set", plain, "--class-weight", "large=-1")).contains("from 0 up");
        assertThat(Cli.fails(2, "set", plain, "--class-weight", "large=1,large=2"))
                .contains("twice");
        assertThat(Cli.fails(2, "train", train, "--task", "regress", "--class-weight", "balanced", "-o", none))
                .contains("classify");
    }
}
