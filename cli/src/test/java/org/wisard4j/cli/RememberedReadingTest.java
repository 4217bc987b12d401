package org.wisard4j.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.wisard4j.io.DataFiles;
import org.wisard4j.pipeline.Pipeline;
import org.wisard4j.table.Table;
import org.wisard4j.table.TableSource;
import org.wisard4j.web.api.ModelApi;
import org.wisard4j.web.http.Access;
import org.wisard4j.web.http.WebServer;

/** A model reads later rows as it read its training rows, without being told again. */
class RememberedReadingTest {
    private static final String GAPS = "x;kind\n" + "1;low\n2;low\n8;high\n9;high\n-999;gap\nn.d.;gap\n".repeat(4);

    @TempDir
    Path folder;

    private Path file(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text);
    }

    private Path train(String rows, String... options) throws IOException {
        Path model = folder.resolve("model");
        Cli.ok(Stream.concat(Stream.of("train", file("train", rows), "-o", model), Stream.of(options))
                .toArray());
        return model;
    }

    private Path gaps() throws IOException {
        return train(GAPS, "--missing", "-999", "--missing", "n.d.");
    }

    private List<String> predict(Path model, String rows, String... options) throws IOException {
        return Cli.ok(Stream.concat(Stream.of("predict", model, file("new", rows)), Stream.of(options))
                        .toArray())
                .out()
                .lines()
                .skip(1)
                .toList();
    }

    @ParameterizedTest
    @ValueSource(strings = {"-999", "-999.0", "-999,00", "-9.99e2", "n.d."})
    void aMissingMarkHoldsInEverySpelling(String cell) throws IOException {
        assertThat(predict(gaps(), "x;other\n" + cell + ";a\n-998;b\n")).containsExactly("gap", "low");
    }

    @Test
    void aColumnInAnotherUnitIsRefused() throws IOException {
        Path model = train("mass,kind\n" + "1 kg,low\n2 kg,low\n8 kg,high\n9 kg,high\n".repeat(4));
        assertThat(predict(model, "Mass,other\n1 KG,a\n9,b\n9 KG,c\n")).containsExactly("low", "high", "high");
        Cli refused = Cli.run("predict", model, file("grams", "Mass,other\n1000 g,a\n"));
        assertThat(refused.status()).isEqualTo(1);
        assertThat(refused.err()).contains("column 'mass' is in 'g', but the model learned it in 'kg'");
    }

    @Test
    void aLaterCommandCanAddAMark() throws IOException {
        assertThat(predict(gaps(), "x\n-1\n-999\n", "--missing", "-1")).containsExactly("gap", "gap");
    }

    @Test
    void updateUntrainAndLikeUseTheMarks() throws IOException {
        Path model = gaps();
        byte[] before = Files.readAllBytes(model);
        Cli.ok("update", model, file("marked", "x,kind\n-999,gap\n"));
        Cli.ok("untrain", model, file("empty", "x,kind\n,gap\n"));
        assertThat(model).hasBinaryContent(before);
        Cli.ok("train", file("again", GAPS), "--like", model, "-o", folder.resolve("like"));
        assertThat(folder.resolve("like")).hasBinaryContent(before);
        assertThat(Cli.ok("inspect", model).out()).containsPattern("missing +-999, n.d.");
    }

    @Test
    void theLibraryAndTheServerUseTheMarks() throws Exception {
        Pipeline pipeline = Pipeline.load(gaps());
        assertThat(pipeline.classify(Table.builder().numbers("x", -999, -998).build()))
                .containsExactly("gap", "low");
        assertThat(pipeline.classify(
                        Table.builder().categories("x", "-999.0", "n.d.").build()))
                .containsExactly("gap", "gap");
        try (TableSource unaware = DataFiles.open(file("new", "x,other\n-999,a\n1,b\n"))) {
            assertThat(pipeline.classify(unaware)).containsExactly("gap", "low");
        }
        Consumer<String> log = System.err::println;
        try (WebServer server = WebServer.start(Access.loopback(0), ModelApi.routes(pipeline), log)) {
            HttpRequest request = HttpRequest.newBuilder(server.url().resolve("/predict"))
                    .POST(HttpRequest.BodyPublishers.ofString("{\"rows\": [[-999], [\"n.d.\"]]}"))
                    .build();
            assertThat(HttpClient.newHttpClient()
                            .send(request, HttpResponse.BodyHandlers.ofString())
                            .body())
                    .contains("[{\"prediction\":\"gap\"},{\"prediction\":\"gap\"}]");
        }
    }

    @Test
    void aMarkOfZeroLeavesFalseAlone() throws IOException {
        Pipeline pipeline = Pipeline.load(train("open,kind\n" + "true,a\nfalse,b\n,c\n".repeat(5), "--missing", "0"));
        try (TableSource rows = DataFiles.openFor(pipeline, file("new", "open,kind\nfalse,b\n"))) {
            assertThat(pipeline.classify(rows)).containsExactly("b");
        }
    }

    @Test
    void marksHoldInFormatsWithoutCells() throws IOException {
        Path sparse = train("low 1:1\nhigh 1:9\ngap 1:-999\n".repeat(4), "--missing", "-999");
        assertThat(predict(sparse, "low 1:-999\nlow 1:-998\n")).containsExactly("gap", "low");

        Path wide = train("low 1:1 900:1\nhigh 1:9 900:1\ngap 1:-999 900:1\n".repeat(4), "--missing", "-999");
        assertThat(predict(wide, "low 1:-999 900:1\nlow 1:-998 900:1\n")).containsExactly("gap", "low");

        String header = "@problemName p\n@univariate true\n@classLabel true up down\n@data\n";
        Path series = train(header + "1,2,3,4:up\n4,3,2,1:down\n".repeat(3), "--missing", "-999");
        List<String> scores = predict(series, header + "1,-999,3,4:up\n1,?,3,4:up\n1,-998,3,4:up\n", "--scores");
        assertThat(scores.get(0)).isEqualTo(scores.get(1)).isNotEqualTo(scores.get(2));
    }

    @Test
    void theDecimalMarkSettlesWhatAShortFileLeavesOpen() throws IOException {
        Path model = train("x;kind\n" + "1,5;small\n2,5;small\n1.200,5;large\n1.900,5;large\n".repeat(3));
        assertThat(predict(model, "x;other\n1.500;a\n")).containsExactly("large");
        assertThat(predict(model, "x;other\n1,500;a\n")).containsExactly("small");
        assertThat(predict(model, "x,other\n1.500,a\n2.25,b\n")).containsExactly("small", "small");
        assertThat(predict(model, "{\"x\": 1.500}\n")).containsExactly("small");
        assertThat(Cli.fails(1, "predict", model, file("open", "x,other\n1.500,a\n")))
                .contains("--decimal point");
    }

    @Test
    void theOrderOfDatesSettlesWhatAShortFileLeavesOpen() throws IOException {
        List<String> rows = new ArrayList<>(List.of("day,kind"));
        for (int day = 1; day <= 20; day++) {
            rows.addAll(List.of(day + "/02/2024,winter", day + "/08/2024,summer"));
        }
        Path model = train(String.join("\n", rows));
        assertThat(predict(model, "day\n02/08/2024\n")).containsExactly("summer");
        assertThat(predict(model, "day\n02/08/2024\n02/20/2024\n")).containsExactly("winter", "winter");
        assertThat(predict(model, "day\n02/08/2024\n", "--dates", "month-first"))
                .containsExactly("winter");
    }
}
