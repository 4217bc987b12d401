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
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.wisard4j.io.output.Json;
import org.wisard4j.pipeline.LivePipeline;
import org.wisard4j.pipeline.Pipeline;
import org.wisard4j.web.api.ModelApi;
import org.wisard4j.web.http.Access;
import org.wisard4j.web.http.Route;
import org.wisard4j.web.http.WebServer;

/** Each kind of model gets a report, and over HTTP answers as predict does and learns as update does. */
class EveryModelOnTheWebTest {
    private static final HttpClient HTTP = HttpClient.newHttpClient();

    @TempDir
    Path folder;

    private final List<Map<String, Object>> rows = new ArrayList<>();

    private Path writeRows() throws IOException {
        Random random = new Random(1);
        StringBuilder csv = new StringBuilder("x,day,open,y\n");
        for (int row = 0; row < 90; row++) {
            double x = row % 3 * 10 + random.nextDouble();
            String day = "2024-03-1" + random.nextInt(10);
            boolean open = random.nextBoolean();
            rows.add(Map.of("x", x, "day", day, "open", open, "y", row % 3));
            csv.append(x + "," + day + "," + open + "," + row % 3 + "\n");
        }
        return Files.writeString(folder.resolve("rows.csv"), csv);
    }

    private Object post(List<Route> routes, String path) throws IOException, InterruptedException {
        Consumer<String> log = System.err::println;
        try (WebServer server = WebServer.start(Access.loopback(0), routes, log)) {
            HttpResponse<String> answer = HTTP.send(
                    HttpRequest.newBuilder(server.url().resolve(path))
                            .POST(HttpRequest.BodyPublishers.ofString(Json.write(Map.of("rows", rows))))
                            .build(),
                    HttpResponse.BodyHandlers.ofString());
            assertThat(answer.statusCode()).as(answer.body()).isEqualTo(200);
            return Json.read(answer.body());
        }
    }

    @ParameterizedTest
    @CsvSource({
        "--task classify, learns, confusion",
        "--model cluswisard, learns, confusion",
        "--memory bloom, learns, confusion",
        "--window 50, learns, confusion",
        "--window auto, learns, confusion",
        "--task regress, learns, scatter",
        "--task regress --model clusregression, learns, scatter",
        "--task regress --window 50, learns, scatter",
        "--task regress --window auto, learns, scatter",
        "--task cluster --label y, learns, clusters",
        "--method boost --rams 20, fixed, confusion",
        "--task regress --method boost --rams 20, fixed, scatter",
        "--task classify, frozen, confusion",
        "--memory bloom, frozen, confusion"
    })
    void isReportedAndServed(String options, String use, String section) throws Exception {
        Path data = writeRows();
        Path model = folder.resolve("m.wisard");
        Cli.ok((Object[]) ("train\t" + data + "\t-o\t" + model + "\t" + options.replace(' ', '\t')).split("\t", -1));
        if (use.equals("frozen")) {
            Path frozen = folder.resolve("frozen.wisard");
            if (options.contains("bloom")) {
                Cli.ok("freeze", model, "-o", frozen);
            } else {
                Cli.ok("freeze", model, data, "-o", frozen);
            }
            model = frozen;
        }

        Path page = folder.resolve("report.html");
        Cli.ok("report", model, data, "-o", page);
        assertThat(page)
                .content()
                .contains("id='" + section + "'", "id='importance'", "id='saturation'", "id='settings'")
                .doesNotContain("NaN", folder.toString());

        List<Object> expected = Cli.ok("predict", model, data, "--json", "--scores")
                .out()
                .lines()
                .map(Json::read)
                .toList();
        assertThat(post(ModelApi.routes(Pipeline.load(model)), "/predict?scores"))
                .isEqualTo(Map.of("predictions", expected));

        if (!use.equals("learns")) {
            assertThat(Cli.fails(1, "serve", model, "--learn", "--port", 0)).contains("cannot learn more rows");
            return;
        }
        Path updated = Files.copy(model, folder.resolve("updated.wisard"));
        Cli.ok("update", updated, data);
        try (LivePipeline live = LivePipeline.open(model, 1)) {
            post(ModelApi.routes(live), "/train");
            assertThat(updated).hasBinaryContent(Pipeline.load(model).toBytes());
        }
        assertThat(model).hasSameBinaryContentAs(updated);
    }
}
