package org.wisard4j.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.wisard4j.testing.Shared;

class DataFilesTest {
    private static final String TABLE = "id,x,kind\n007,1.5,low\n=A1,2.5,low\nc,8.5,high\nd,9.5,high\n";

    @TempDir
    Path folder;

    private Path file(String name, CharSequence text) throws IOException {
        return Files.writeString(folder.resolve(name), text);
    }

    private Path train(Object data, String... options) {
        Path model = folder.resolve("model");
        Cli.ok(Stream.concat(Stream.of("train", data, "-o", model), Stream.of(options))
                .toArray());
        return model;
    }

    @Test
    void keepsAnIdAsWrittenAndAsText() throws IOException {
        Path data = file("a.csv", TABLE);
        Path model = train(data);
        assertThat(Cli.ok("predict", model, data, "--keep", "ID").out())
                .isEqualTo("prediction,id\nlow,007\nlow,'=A1\nhigh,c\nhigh,d\n");
        assertThat(Cli.ok("predict", model, data, "--keep", "id", "--json").out())
                .contains("\"id\":\"=A1\"");
        assertThat(Cli.fails(1, "predict", model, data, "--keep", "key")).contains("no column 'key'");
    }

    @Test
    void explainKeepsAnIdToo() throws IOException {
        Path data = file("a.csv", TABLE);
        assertThat(Cli.ok("explain", train(data), data, "--keep", "id")
                        .out()
                        .lines()
                        .limit(2))
                .satisfiesExactly(
                        header -> assertThat(header).endsWith("why1_weight,id"),
                        first -> assertThat(first).startsWith("low,high,x,").endsWith(",007"));
    }

    @Test
    void aSerialNumberInFrontIsLeftOut() throws IOException {
        Path model = train(file("a.csv", "bird_no,x,kind\n1466,1,a\n1253,2,a\n1784,8,b\n1012,9,b\n"));
        assertThat(Cli.ok("inspect", model).out()).doesNotContain("bird_no");
    }

    @Test
    void aSecondDataFileIsNamed() throws IOException {
        Path data = file("a.csv", TABLE);
        assertThat(Cli.fails(2, "predict", train(data), data, file("b.csv", TABLE)))
                .contains("b.csv' is one file too many");
    }

    @Test
    void evaluateNamesLabelsThatTrainingNeverSaw() throws IOException {
        Path model = train(file("a.csv", TABLE));
        assertThat(Cli.ok("evaluate", model, file("b.csv", TABLE)).err()).isEmpty();
        assertThat(Cli.ok("evaluate", model, file("c.csv", TABLE.replace("low", "mid")))
                        .err())
                .contains("never seen in training", "2 of 4 rows", "'mid'");
        Cli dotted = Cli.ok("evaluate", model, file("d.csv", TABLE.replace("low", "Low.")), "--json");
        assertThat(dotted.number("accuracy")).isEqualTo(1);
        assertThat(dotted.err()).contains("'Low.' for 'low'").doesNotContain("never seen");
    }

    @Test
    void updateNamesTheClassesThatItAdds() throws IOException {
        Path model = train(file("a.csv", TABLE));
        assertThat(Cli.ok("update", model, file("b.csv", TABLE)).err()).isEmpty();
        assertThat(Cli.ok("update", model, file("c.csv", TABLE.replace("low", "Low")))
                        .err())
                .contains("new classes: 'Low'");
    }

    @Test
    void trainingSaysHowManySparseColumnsItLeftOut() throws IOException {
        Path rows = file("wide.libsvm", "1 1:1 20000:1\n2 2:1\n".repeat(5));
        assertThat(Cli.ok("train", rows, "-o", folder.resolve("model")).out())
                .contains("16,384 columns, 2 classes; 3,616 columns left out");
    }

    @Test
    void seriesThatAreReadAsATableArePointedOut() throws IOException {
        StringBuilder steps = new StringBuilder("run,x,y,label\n");
        StringBuilder mixed = new StringBuilder(steps);
        for (int row = 0; row < 120; row++) {
            steps.append("r%d,%d,%d,c%d\n".formatted(row / 10, row % 7, row % 5, row / 10 % 2));
            mixed.append("r%d,%d,%d,c%d\n".formatted(row / 10, row % 7, row % 5, row / 4 % 2));
        }
        Path model = folder.resolve("model");
        Path series = file("steps.csv", steps.toString());
        assertThat(Cli.ok("train", series, "-o", model).err()).contains("--series-id 'run'");
        assertThat(Cli.ok("train", series, "-o", model, "--type", "run=id").err())
                .doesNotContain("--series-id");
        assertThat(Cli.ok("train", file("mixed.csv", mixed.toString()), "-o", model)
                        .err())
                .doesNotContain("--series-id");
    }

    @Test
    void optionsAndStandardInputGiveTheCleanFilesModel() throws IOException {
        byte[] clean = Files.readAllBytes(train(file("a.csv", TABLE)));
        Path odd = file("b.txt", "1~2~3\n" + TABLE.replace(',', '~'));
        assertThat(train(odd, "--delimiter", "~", "--skip-rows", "1", "--header"))
                .hasBinaryContent(clean);
        Path words = file("c.csv", "a,b\nc,d\n");
        assertThat(Cli.ok("train", words, "-o", folder.resolve("other"), "--no-header")
                        .out())
                .contains("2 rows");
        InputStream original = System.in;
        try {
            System.setIn(new ByteArrayInputStream(Files.readAllBytes(folder.resolve("a.csv"))));
            assertThat(train("-")).hasBinaryContent(clean);
        } finally {
            System.setIn(original);
        }
        for (String wrong : List.of("--type=x=float", "--dates=x", "--decimal=;", "--encoding=?", "--image-size=9")) {
            Cli.fails(2, "train", odd, "-o", folder.resolve("model"), wrong);
        }
    }

    @Test
    void learnsTheCyclesOfTimesAndAppliesThemLater() throws IOException {
        Path model = train(shifts("past.csv", 2020));
        assertThat(Cli.ok("evaluate", model, shifts("future.csv", 2030), "--json")
                        .number("accuracy"))
                .isGreaterThan(0.93);
    }

    private Path shifts(String name, int year) throws IOException {
        StringBuilder text = new StringBuilder("at,shift\n");
        new Random(year).ints(2000, 0, 1_000_000).forEach(minutes -> {
            LocalDateTime at = LocalDateTime.of(year, 1, 1, 0, 0).plusMinutes(minutes);
            boolean night = at.getHour() >= 22 || at.getHour() < 6;
            text.append(at).append(night ? ",night\n" : at.getDayOfWeek().getValue() > 5 ? ",weekend\n" : ",day\n");
        });
        return file(name, text);
    }

    @Test
    void aSortedFileIsSampledThroughoutOnAnyNumberOfThreads() throws IOException {
        StringBuilder text = new StringBuilder("x,y,kind\n");
        IntStream.range(0, 1_000_000)
                .forEach(row -> text.append(row + 5)
                        .append(",0,k")
                        .append(row / 250_000)
                        .append('\n'));
        Path data = file("sorted.csv", text);
        byte[] onOne = Files.readAllBytes(train(data, "--tuple-size=16", "--rams=20", "--threads=1"));
        Path model = train(data, "--tuple-size=16", "--rams=20", "--threads=2");
        assertThat(model).hasBinaryContent(onOne);
        assertThat(Cli.ok("predict", model, file("new.csv", "x,y\n100000,0\n900000,0\n"))
                        .out())
                .isEqualTo("prediction\nk0\nk3\n");
    }

    @Test
    void findsSpamInAHeldBackThird() throws IOException {
        List<String> lines = Files.readAllLines(Shared.path("data/sms-spam/SMSSpamCollection"));
        int cut = 2 * lines.size() / 3;
        Path model = train(Files.write(folder.resolve("train"), lines.subList(0, cut)), "--label=1");
        Cli result = Cli.ok(
                "evaluate", model, Files.write(folder.resolve("test"), lines.subList(cut, lines.size())), "--json");
        assertThat(result.number("rows")).isEqualTo(lines.size() - cut);
        assertThat(result.number("accuracy")).isGreaterThan(0.97);
    }
}
