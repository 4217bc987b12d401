package org.wisard4j.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The classifier's commands, on the generated letters. */
class CommandsTest {
    @TempDir
    static Path example;

    static Path train;
    static Path test;
    static byte[] trained;

    @TempDir
    Path folder;

    Path model;

    @BeforeAll
    static void runTheExample() throws IOException {
        assertThat(Cli.ok("example", example).out()).contains("estimated  accuracy", "confusion matrix");
        train = example.resolve("letters-train.csv");
        test = example.resolve("letters-test.csv");
        trained = Files.readAllBytes(example.resolve("letters.wisard"));
    }

    @BeforeEach
    void copyTheModel() throws IOException {
        model = Files.write(folder.resolve("m.wisard"), trained);
    }

    private Path file(String text) throws IOException {
        return Files.writeString(folder.resolve("data.csv"), text);
    }

    @Test
    void evaluateAgreesWithPredict() throws IOException {
        List<String> truth = Files.readAllLines(test);
        List<String> answers = Cli.ok("predict", model, test).out().lines().toList();
        assertThat(answers).hasSameSizeAs(truth).startsWith("prediction");
        int right = 0;
        for (int line = 1; line < truth.size(); line++) {
            right += truth.get(line).endsWith("," + answers.get(line)) ? 1 : 0;
        }
        assertThat(Cli.ok("evaluate", model, test, "--json").number("accuracy"))
                .isEqualTo(right / 300.0)
                .isGreaterThan(0.95);
    }

    @Test
    void predictGivesScoresTopClassesAndAbstains() {
        assertThat(Cli.ok("predict", model, test, "--top", 2, "--scores").out())
                .startsWith("prediction,confidence,top1,top1_score,top2,top2_score,score_A,score_E,");
        List<String> rows = Cli.ok("predict", model, test, "--abstain", 0.75)
                .out()
                .lines()
                .skip(1)
                .toList();
        assertThat(rows).anyMatch(row -> row.startsWith(",")).anyMatch(row -> !row.startsWith(","));
        assertThat(rows).allMatch(row -> row.startsWith(",") == (Double.parseDouble(row.split(",", -1)[1]) < 0.75));
        assertThat(Cli.ok("predict", model, test, "--json").out()).startsWith("{\"prediction\":\"A\"}\n");
    }

    @Test
    void updateUntrainAndMergeAreExact() throws IOException {
        Path shard = folder.resolve("shard.wisard");
        Path merged = folder.resolve("merged.wisard");
        Cli.ok("train", test, "--like", model, "-o", shard);
        Cli.ok("merge", shard, model, "-o", merged);
        Cli.ok("update", model, test);
        assertThat(model).hasSameBinaryContentAs(merged);
        assertThat(Cli.ok("inspect", model, "--json").number("rows")).isEqualTo(900);
        Cli.ok("untrain", model, test);
        assertThat(model).hasBinaryContent(trained);
    }

    @ParameterizedTest
    @ValueSource(strings = {"tr-TR", "de-DE"})
    void neitherLocaleNorThreadsChangeAResult(String language) {
        String figures = Cli.ok("evaluate", model, test).out();
        Locale usual = Locale.getDefault();
        Locale.setDefault(Locale.forLanguageTag(language));
        try {
            Cli.ok("train", train, "--threads", 1, "--task", "classify", "--label", "LETTER", "-o", model);
            assertThat(Cli.ok("evaluate", model, test).out()).isEqualTo(figures);
        } finally {
            Locale.setDefault(usual);
        }
        assertThat(model).hasBinaryContent(trained);
    }

    @Test
    void givenSettingsAreKept() {
        for (String way : List.of("none", "fixed", "fixed:1", "best", "share", "bleaching:2")) {
            Cli.ok("train", train, "--tuple-size", 5, "--rams", 9, "--decide", way, "--seed", 7, "-o", model);
            Cli facts = Cli.ok("inspect", model, "--json");
            assertThat(List.of(facts.number("tupleSize"), facts.number("rams"), facts.number("seed")))
                    .containsExactly(5.0, 9.0, 7.0);
            assertThat(facts.out()).contains("\"" + way);
        }
    }

    @Test
    void encodeWritesTheBits() throws IOException {
        assertThat(Cli.ok("encode", file("x,y,kind\n0,9,a\n5,1,b\n"), "--encoder", "threshold:5")
                        .out()
                        .lines())
                .containsExactly("b0,b1,kind", "0,1,a", "1,0,b");
    }

    @Test
    void badInputIsNamedAndLeavesFilesAsTheyWere() throws IOException {
        assertThat(Cli.fails(1, "train", file(""), "-o", model)).contains("data.csv");
        assertThat(Cli.fails(1, "train", train, "--label", "kind", "-o", model)).contains("'kind'", "pixel0");
        assertThat(Cli.fails(1, "train", file("a,b,y\n0,1,p\n1,2,q\n"), "--encoder", "bits", "-o", model))
                .contains("line 3", "'b'", "2 is not a bit");
        assertThat(Cli.fails(1, "update", model, file("1,0,1,A\n0,1,1,E\n"))).contains("data.csv");
        assertThat(Cli.fails(1, "untrain", model, test)).contains("letters-test.csv");
        assertThat(Cli.fails(1, "predict", model, folder.resolve("absent.csv"), "-o", folder.resolve("out.csv")))
                .contains("absent.csv");
        assertThat(Cli.fails(2, "train", train, "--tuple-size", 0, "-o", model)).contains("1 to 1024");
        assertThat(Cli.fails(2, "train", train, "--like", model, "--rams", 5, "-o", folder.resolve("out.wisard")))
                .contains("--rams");
        assertThat(Cli.fails(2, "train", train, "-o", train)).contains("overwrite");
        assertThat(Cli.fails(2, "predict", model, test, "-o", model)).contains("overwrite");
        assertThat(model).hasBinaryContent(trained);
        try (Stream<Path> files = Files.list(folder)) {
            assertThat(files.map(path -> path.getFileName().toString()))
                    .containsExactlyInAnyOrder("m.wisard", ".m.wisard.lock", "data.csv");
        }
    }

    @Test
    void aDamagedModelIsRefused() throws IOException {
        for (int length : new int[] {0, 5, 8, 13, 200, trained.length - 1}) {
            Files.write(model, Arrays.copyOf(trained, length));
            assertThat(Cli.fails(1, "inspect", model)).contains("m.wisard");
        }
        byte[] altered = trained.clone();
        altered[altered.length / 2] ^= 1;
        assertThat(Cli.fails(1, "predict", Files.write(model, altered), test)).contains("damaged");
    }

    @Test
    void everyCommandHasHelpWithAnExample() {
        for (String name : Main.parser("").getSubcommands().keySet()) {
            if (!name.equals("help")) {
                assertThat(Cli.ok(name, "--help").out()).contains("Example", "  wisard " + name);
            }
        }
    }
}
