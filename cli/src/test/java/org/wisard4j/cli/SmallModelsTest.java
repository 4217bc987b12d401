package org.wisard4j.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SmallModelsTest {
    @TempDir
    static Path folder;

    private static Path train;
    private static Path test;
    private static Path exact;
    private static Path bloom;

    @BeforeAll
    static void trainBoth() throws IOException {
        train = NoisyRule.write(folder.resolve("train.csv"), 1, 1000);
        test = NoisyRule.write(folder.resolve("test.csv"), 2, 500);
        exact = folder.resolve("exact.wisard");
        bloom = folder.resolve("bloom.wisard");
        Cli.ok("train", train, "-o", exact, "--decide", "bleaching", "--tuple-size", 12);
        Cli.ok("train", train, "-o", bloom, "--memory", "bloom:512:2", "--rams", 20, "--tuple-size", 12);
    }

    @Test
    void aBloomModelLearnsEveryRowAndFreezesToTheSameProbabilities() throws IOException {
        Path frozen = folder.resolve("frozen-bloom.wisard");
        Cli.ok("freeze", bloom, "-o", frozen);
        assertThat(Cli.ok("inspect", bloom, "--json").number("rows")).isEqualTo(1000);
        assertThat(Cli.ok("evaluate", frozen, test, "--json").number("accuracy"))
                .isGreaterThan(0.7);
        assertThat(Cli.ok("predict", frozen, test, "--probabilities").out())
                .isEqualTo(Cli.ok("predict", bloom, test, "--probabilities").out());
        assertThat(Files.size(frozen)).isLessThan(2 * 20 * 512 / Byte.SIZE + 2500);
    }

    @Test
    void theWholeFileFitsTheLimit() throws IOException {
        Path frozen = folder.resolve("limited.wisard");
        assertThat(Cli.ok("freeze", exact, train, "--max-size", "3KB", "-o", frozen)
                        .out())
                .contains("leave-one-out on 1,000 rows");
        assertThat(Files.size(frozen)).isLessThanOrEqualTo(3000);
        Cli result = Cli.ok("evaluate", frozen, test, "--json");
        assertThat(result.number("accuracy")).isGreaterThan(0.7);
        assertThat(result.number("calibrationError")).isLessThan(0.1);
    }

    @Test
    void whatIsNotExactIsRefusedWithTheReasonAndChangesNothing() throws IOException {
        Path frozen = folder.resolve("frozen.wisard");
        Path merged = folder.resolve("merged.wisard");
        assertThat(Cli.ok("freeze", exact, "--level", 1, "-o", frozen).err()).contains("not calibrated");
        byte[] before = Files.readAllBytes(bloom);
        assertThat(Cli.fails(1, "untrain", bloom, train)).contains("cannot untrain, because");
        assertThat(Cli.fails(1, "untrain", frozen, train)).contains("cannot untrain, because");
        assertThat(Cli.fails(1, "update", frozen, train)).contains("cannot learn more rows, because");
        for (Path model : new Path[] {bloom, frozen}) {
            assertThat(Cli.fails(1, "merge", model, exact, "-o", merged)).contains("cannot merge, because");
            assertThat(Cli.fails(1, "merge", exact, model, "-o", merged)).contains("cannot merge, because");
        }
        assertThat(bloom).hasBinaryContent(before);
        assertThat(merged).doesNotExist();
    }

    @Test
    void wrongUsageNamesTheWayOut() {
        Path out = folder.resolve("never.wisard");
        assertThat(Cli.fails(2, "freeze", exact, "-o", out)).contains("training rows will do");
        assertThat(Cli.fails(2, "freeze", exact, train, "--max-size", "50", "-o", out))
                .contains("not even one RAM");
        assertThat(Cli.fails(2, "freeze", exact, train, "--max-size", "big", "-o", out))
                .contains("100KB");
        assertThat(Cli.fails(2, "freeze", exact, "--level", -1, "-o", out)).contains("0 or more");
        assertThat(Cli.fails(2, "freeze", exact, train, "-o", exact)).contains("overwrite");
        assertThat(Cli.fails(2, "train", train, "--memory", "bloom:x", "-o", out))
                .contains("bloom[:ENTRIES");
        assertThat(Cli.fails(2, "train", train, "--memory", "bloom", "--decide", "share", "-o", out))
                .contains("fixed");
        assertThat(out).doesNotExist();
    }
}
