package org.wisard4j.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.wisard4j.testing.Shared;

class RegressionCommandsTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        "concrete/train.csv, concrete/test.csv, r2, 0.87",
        "japanese-vowels/JapaneseVowels_TRAIN.ts, japanese-vowels/JapaneseVowels_TEST.ts, accuracy, 0.95",
        "gunpoint/GunPoint_TRAIN.ts, gunpoint/GunPoint_TEST.ts, accuracy, 0.94",
        "basic-motions/BasicMotions_TRAIN.ts, basic-motions/BasicMotions_TEST.ts, accuracy, 0.95",
        "omniglot-latin-strokes/OmniglotLatin_TRAIN.ts, omniglot-latin-strokes/OmniglotLatin_TEST.ts, accuracy, 0.78"
    })
    void noOptionsAreNeeded(String train, String test, String metric, double least) {
        Path model = folder.resolve("m.wisard");
        Cli.ok("train", Shared.path("data/" + train), "-o", model);
        assertThat(Cli.ok("evaluate", model, Shared.path("data/" + test), "--json")
                        .number(metric))
                .isGreaterThanOrEqualTo(least);
    }

    @Test
    void regressionOptionsSetTheTaskAndReachTheModel() throws IOException {
        Path data = Files.writeString(folder.resolve("d.csv"), "x,y\n1,2\n2,2\n3,4\n4,4\n5,-6\n");
        Path model = folder.resolve("m.wisard");
        assertThat(Cli.ok(
                                "train",
                                data,
                                "-o",
                                model,
                                "--model",
                                "clusregression",
                                "--mean",
                                "median",
                                "--steps",
                                2,
                                "--min-one",
                                1)
                        .out())
                .contains("regress 'y'", "mean median", "r2");
        Cli facts = Cli.ok("inspect", model, "--json");
        assertThat(facts.number("steps")).isEqualTo(2);
        assertThat(facts.number("minOne")).isEqualTo(1);
        assertThat(Cli.fails(1, "untrain", model, data)).contains("steps");
        assertThat(Cli.fails(1, "train", data, "-o", model, "--mean", "geometric"))
                .contains("line 6", "geometric");
        assertThat(Cli.fails(2, "train", data, "-o", model, "--mean", "mode")).contains("median");
        assertThat(Cli.fails(2, "train", data, "-o", folder.resolve("n"), "--like", model, "--steps", 1))
                .contains("--steps");
    }
}
