package org.wisard4j.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The detector of anomalies, as a user of the command meets it. */
class DetectCommandsTest {
    @TempDir
    static Path folder;

    private static Path train;
    private static Path model;

    /** With labels, every {@code period}th row is far too hot. */
    private static Path readings(String name, int rows, int period, String... labels) throws IOException {
        Random random = new Random(rows);
        StringBuilder text = new StringBuilder("heat,load,line" + (labels.length > 0 ? ",state\n" : "\n"));
        for (int row = 1; row <= rows; row++) {
            int hot = row % period == 0 ? 1 : 0;
            text.append(String.format(
                    Locale.ROOT,
                    "%.2f,%.2f,%s%s\n",
                    20 + 30 * hot + random.nextGaussian(),
                    random.nextDouble(),
                    random.nextBoolean() ? "left" : "right",
                    labels.length > 0 ? "," + labels[hot] : ""));
        }
        return Files.writeString(folder.resolve(name), text);
    }

    @BeforeAll
    static void trainOnce() throws IOException {
        train = readings("train.csv", 500, 9999);
        model = folder.resolve("model.wisard");
        assertThat(Cli.ok("train", train, "--task", "detect", "--no-label", "-o", model)
                        .out())
                .contains("task       detect\n", "500 rows, 3 columns\n", "1% of false alarms");
    }

    @Test
    void predictAndExplainGiveScoresAndReasons() throws IOException {
        Path rows =
                Files.writeString(folder.resolve("rows.csv"), "heat,load,line\n20,.5,left\n20,.5,middle\n90,.5,left\n");
        assertThat(Cli.ok("predict", model, rows).out())
                .matches("prediction,anomaly_score\nnormal,[-0-9.E]+\nanomaly,[0-9.]+\nanomaly,[0-9.]+\n");
        List<String> why =
                Cli.ok("explain", model, rows, "--top", 1).out().lines().toList();
        assertThat(why.get(0)).isEqualTo("prediction,anomaly_score,why1,why1_weight");
        assertThat(why.get(2)).contains(",line,");
        assertThat(why.get(3)).contains(",heat,");
        assertThat(Cli.ok("explain", model, rows, "--row", 3).out()).contains("'anomaly', with an anomaly score of");
        assertThat(Cli.fails(2, "predict", model, rows, "--probabilities")).contains("anomaly_score");
    }

    @ParameterizedTest
    @CsvSource({"0,1,10", "1,-1,10", "fine,hot,10", "OK.,broken.,2", "False,True,1"})
    void evaluateFindsWhichLabelIsNormal(String normal, String anomaly, int period) throws IOException {
        Path test = readings("test.csv", 200, period, normal, anomaly);
        Cli result = Cli.ok("evaluate", model, test, "--json");
        assertThat(result.number("recall")).isEqualTo(1);
        if (period > 1) {
            assertThat(result.number("rocAuc")).isGreaterThan(0.99);
            assertThat(result.number("falseAlarmRate")).isLessThan(0.05);
        }
    }

    @Test
    void reportsAndValidationWorkWithAndWithoutLabels() throws IOException {
        Path labelled = readings("labelled.csv", 600, 100, "ok", "broken");
        Path page = folder.resolve("report.html");
        Cli.ok("report", model, labelled, "-o", page);
        assertThat(page).content().contains("ROC AUC", "Strangest rows", "broken");
        Cli.ok("report", model, train, "-o", page);
        assertThat(page).content().contains("Strangest rows").doesNotContain("ROC AUC");
        assertThat(Cli.ok("evaluate", model, train, "--json").number("flaggedShare"))
                .isBetween(0.002, 0.02);
        assertThat(Cli.ok("cv", labelled, "--task", "detect", "--folds", 2, "--json")
                        .number("rocAuc"))
                .isGreaterThan(0.98);
        assertThat(Cli.ok("cv", labelled, "--task", "detect", "--stream", "--window", 200, "--warm-up", 250, "--json")
                        .number("rocAuc"))
                .isGreaterThan(0.98);
    }

    @Test
    void shardsMergeAndRowsComeOut() throws IOException {
        Path more = readings("more.csv", 80, 9999);
        Path updated = Files.copy(model, folder.resolve("updated.wisard"));
        Path shard = folder.resolve("shard.wisard");
        Path merged = folder.resolve("merged.wisard");
        Cli.ok("train", more, "--like", model, "-o", shard);
        Cli.ok("merge", model, shard, "-o", merged);
        Cli.ok("update", updated, more);
        assertThat(merged).hasSameBinaryContentAs(updated);
        Cli.ok("untrain", updated, more);
        assertThat(updated).hasSameBinaryContentAs(model);
    }

    @Test
    void optionsThatDoNotSuitAreRefused() {
        Path none = folder.resolve("none.wisard");
        assertThat(Cli.fails(2, "train", train, "--false-alarms", 5, "-o", none))
                .contains("0.01 for 1%");
        assertThat(Cli.fails(2, "train", train, "--task", "detect", "--window", "auto", "-o", none))
                .contains("number of rows");
        assertThat(Cli.fails(2, "train", train, "--task", "detect", "--window", 9, "--tuple-size", 8, "-o", none))
                .contains("--tuple-size does not go with");
    }
}
