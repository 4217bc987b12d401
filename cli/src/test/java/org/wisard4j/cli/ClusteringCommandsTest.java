package org.wisard4j.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.wisard4j.testing.Shared;

/** ClusWiSARD, windows, cv and images, as a user runs them. */
class ClusteringCommandsTest {
    private static final int ROWS = 150;

    @TempDir
    Path folder;

    /** Three blobs, one after another, with a label column unless {@code label} is null. */
    private Path blobs(String name, IntFunction<String> label) throws IOException {
        Random random = new Random(name.hashCode());
        StringBuilder text = new StringBuilder(label == null ? "x,y\n" : "x,y,kind\n");
        for (int row = 0; row < ROWS; row++) {
            double x = (row / 50 == 1 ? 12 : 0) + random.nextGaussian();
            double y = (row / 50 == 2 ? 1200 : 0) + 100 * random.nextGaussian();
            text.append(String.format(Locale.ROOT, "%.3f,%.1f%s\n", x, y, label == null ? "" : "," + label.apply(row)));
        }
        return Files.writeString(folder.resolve(name), text);
    }

    private Path blobs(String name) throws IOException {
        return blobs(name, row -> "blob" + row / 50);
    }

    private Path model() {
        return folder.resolve("m.wisard");
    }

    @Test
    void findsTheClustersOfASortedFileWithoutItsLabels() throws IOException {
        assertThat(Cli.ok("train", blobs("a.csv"), "--task", "cluster", "-o", model())
                        .out())
                .contains("without the column 'kind'", "2 columns, 3 clusters");
        assertThat(Cli.ok("evaluate", model(), blobs("b.csv"), "--json").number("adjustedRandIndex"))
                .isGreaterThan(0.97);
        assertThat(Cli.ok("predict", model(), blobs("c.csv", null))
                        .out()
                        .lines()
                        .skip(1)
                        .distinct())
                .containsExactlyInAnyOrder("0", "1", "2");
    }

    @Test
    void aLastColumnOfQuantitiesIsAnInputAndNoLabelMakesAnyColumnOne() throws IOException {
        assertThat(Cli.ok("train", blobs("a.csv", null), "--clusters", 3, "-o", model())
                        .out())
                .contains("2 columns");
        assertThat(Cli.ok("evaluate", model(), blobs("b.csv"), "--label", "kind", "--json")
                        .number("adjustedRandIndex"))
                .isGreaterThan(0.97);
        assertThat(Cli.ok("evaluate", model(), blobs("b.csv", null)).out()).doesNotContain("rand");
        assertThat(Cli.ok("train", blobs("c.csv"), "--clusters", 2, "--no-label", "-o", model())
                        .out())
                .contains("3 columns, 2 clusters");
    }

    @Test
    void clustersLearnAndUnlearnRowsWithoutLabels() throws IOException {
        Cli.ok("train", blobs("a.csv"), "--clusters", 3, "-o", model());
        byte[] before = Files.readAllBytes(model());
        Cli.ok("update", model(), blobs("b.csv", null));
        assertThat(Cli.ok("inspect", model(), "--json").number("rows")).isEqualTo(2 * ROWS);
        Cli.ok("untrain", model(), blobs("b.csv", null));
        assertThat(model()).hasBinaryContent(before);
        assertThat(Cli.fails(1, "merge", model(), model(), "-o", folder.resolve("both")))
                .contains("merge");
    }

    @Test
    void aGivenGrowthRuleIsFollowedInOnePass() throws IOException {
        Cli.ok(
                "train",
                blobs("a.csv"),
                "--clusters",
                9,
                "--min-score",
                0,
                "--threshold",
                1000000,
                "--tuple-size",
                2,
                "--similarity",
                "wisardpkg",
                "-o",
                model());
        // Every row is like the first discriminator in some RAM, so no second one is ever made.
        assertThat(Cli.ok("predict", model(), blobs("b.csv")).out().lines().skip(1))
                .containsOnly("0");
        assertThat(Cli.ok("inspect", model(), "--json").number("limit")).isEqualTo(9);
    }

    @Test
    void anEmptyLabelMeansUnlabelledOnlyForClusWisard() throws IOException {
        Path few = blobs("a.csv", row -> row % 10 == 9 ? "blob" + row / 50 : "");
        assertThat(Cli.ok("train", few, "-o", model()).err()).contains("left out 135 rows with no label");
        Cli.ok("train", few, "--model", "cluswisard", "-o", model());
        assertThat(Cli.ok("inspect", model(), "--json").number("rows")).isGreaterThanOrEqualTo(ROWS);
        assertThat(Cli.ok("evaluate", model(), blobs("b.csv"), "--json").number("accuracy"))
                .isGreaterThan(0.95);
    }

    @Test
    void aRaisedLimitMakesRoomForDiscriminatorsWhoseScoresAreShown() throws IOException {
        Cli.ok("train", blobs("a.csv"), "--limit", 1, "--rams", 30, "-o", model());
        Cli.ok("set", model(), "--limit", 2, "--min-score", 1);
        Cli.ok("update", model(), blobs("b.csv", row -> "blob0"));
        List<String> lines = Cli.ok("predict", model(), blobs("c.csv"), "--scores")
                .out()
                .lines()
                .toList();
        assertThat(lines.get(0))
                .endsWith(
                        "discriminator,discriminator_blob0_0,discriminator_blob0_1,discriminator_blob1_0,discriminator_blob2_0");
        assertThat(lines).allMatch(line -> line.split(",", -1).length == 10);
        assertThat(Cli.fails(1, "set", model(), "--mean", "median")).contains("no mean");
        Cli.fails(2, "set", model());
    }

    @Test
    void theMeanOfARegressorChangesInPlace() throws IOException {
        Cli.ok("train", blobs("a.csv", null), "--mean", "simple", "--rams", 30, "-o", model());
        Cli.ok("set", model(), "--mean", "median");
        assertThat(Cli.ok("inspect", model()).out()).contains("median");
        assertThat(Cli.fails(1, "set", model(), "--limit", 3)).contains("grows no discriminators");
    }

    @Test
    void aWindowIsSavedAndForgetsOnUpdate() throws IOException {
        Cli.ok("train", blobs("a.csv"), "--window", 60, "--rams", 30, "-o", model());
        assertThat(Cli.ok("inspect", model()).out()).contains("blob1 (10), blob2 (50)");
        Cli.ok("update", model(), blobs("b.csv", row -> "new"));
        assertThat(Cli.ok("inspect", model()).out()).contains("new (60)").doesNotContain("blob");
    }

    @Test
    void settingsThatContradictAreWrongUsage() throws IOException {
        Path data = blobs("a.csv");
        for (String options : List.of(
                "--window 0",
                "--window soon",
                "--window 5 --model cluswisard",
                "--window 5 --task cluster",
                "--model wisard --limit 3",
                "--min-score 2",
                "--clusters 0",
                "--clusters 2 --task regress",
                "--no-label --label kind --task cluster")) {
            Cli.fails(
                    2,
                    Stream.concat(Stream.of("train", data, "-o", model()), Stream.of(options.split(" ")))
                            .toArray());
        }
        for (String options : List.of("--folds 1", "--stream --folds 3", "--window 5", "--sweep 0", "--plot a.svg")) {
            Cli.fails(
                    2,
                    Stream.concat(Stream.of("cv", data), Stream.of(options.split(" ")))
                            .toArray());
        }
        assertThat(model()).doesNotExist();
    }

    @Test
    void cvGivesTheMeanAndSpreadAndPlotsASweep() throws Exception {
        Cli result = Cli.ok("cv", blobs("a.csv"), "--folds", 3, "--rams", 30, "--json");
        assertThat(result.number("rows")).isEqualTo(ROWS);
        assertThat(result.number("accuracy")).isGreaterThan(0.95);
        assertThat(result.out()).contains("spread", "byFold");

        Path plot = folder.resolve("sizes.svg");
        assertThat(Cli.ok("cv", blobs("a.csv"), "--sweep", "16,1,4", "--rams", 30, "--plot", plot)
                        .out()
                        .lines())
                .hasSize(4)
                .anyMatch(line -> line.endsWith("best"));
        var svg = DocumentBuilderFactory.newInstance().newDocumentBuilder().parse(plot.toFile());
        assertThat(svg.getElementsByTagName("circle").getLength()).isEqualTo(3);
        assertThat(Files.readString(plot)).doesNotContain("NaN");
    }

    @Test
    void aWindowBeatsRepeatingTheLastLabelOnElectricity() {
        Cli result = Cli.ok(
                "cv", Shared.path("data/electricity/elec.csv.gz"), "--stream", "--window", 32, "--rams", 50, "--json");
        assertThat(result.number("accuracy")).isGreaterThan(result.number("repeatLastAccuracy") + 0.02);
    }

    @Test
    void everyLabelGetsItsOwnPictureInsideTheFolder() throws IOException {
        List<String> labels = List.of("../up", "Cat", "cat", "CON", "a/b", "a_b", "=1+1", "猫", "犬", "x".repeat(300));
        Cli.ok("train", blobs("a.csv", row -> labels.get(row / 15)), "--rams", 30, "-o", model());
        Path pictures = folder.resolve("new/pictures");
        Cli.ok("images", model(), "-o", pictures, "--synthesize", 2);
        try (Stream<Path> files = Files.walk(folder)) {
            List<Path> pngs =
                    files.filter(file -> file.toString().endsWith(".png")).toList();
            assertThat(pngs)
                    .hasSize(3 * labels.size())
                    .allMatch(file -> file.getParent().equals(pictures));
            assertThat(pngs.stream().map(file -> file.toString().toLowerCase(Locale.ROOT)))
                    .doesNotHaveDuplicates();
        }
        assertThat(ImageIO.read(pictures.resolve("CON_.png").toFile()).getWidth())
                .isGreaterThan(100);
        assertThat(Files.readAllLines(pictures.resolve("mental-images.csv")))
                .hasSize(1 + labels.size())
                .anyMatch(line -> line.startsWith("Cat,0,15,Cat.png,"))
                .noneMatch(line -> line.startsWith("="));
        assertThat(Files.readAllLines(pictures.resolve("synthesized.csv"))).hasSize(1 + 2 * labels.size());
    }

    @Test
    void aRegressorHasNoPictures() throws IOException {
        Cli.ok("train", blobs("a.csv", null), "--rams", 30, "-o", model());
        assertThat(Cli.fails(1, "images", model(), "-o", folder.resolve("pictures")))
                .contains("no mental images");
        assertThat(folder.resolve("pictures")).doesNotExist();
    }
}
