package org.wisard4j.web;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.wisard4j.classify.Wisard;
import org.wisard4j.encode.OneHot;
import org.wisard4j.pipeline.Pipeline;
import org.wisard4j.table.Layout;
import org.wisard4j.table.Table;
import org.wisard4j.train.Trainer;
import org.wisard4j.web.api.ModelApi;
import org.wisard4j.web.api.WatchedModel;
import org.wisard4j.web.http.Access;
import org.wisard4j.web.http.WebServer;

/** What those who run the server rely on: reloading, versions, metrics, the log and the health check. */
@Timeout(60)
class ProductionTest {
    private static final String RED = "{'colour': 'red'}";
    private static final String TOKEN = "0123456789abcdef";

    private final List<String> log = new CopyOnWriteArrayList<>();

    @TempDir
    Path folder;

    private Path file;

    private static Pipeline model(String column, String redFruit) throws IOException {
        Table rows = Table.builder()
                .categories(column, "red", "yellow")
                .categories("kind", redFruit, "lemon")
                .build();
        Pipeline pipeline = new Pipeline(
                new Layout(rows.schema(), 1),
                new OneHot(List.of("red", "yellow")),
                Wisard.builder().tupleSize(3).build());
        pipeline.train(rows);
        return pipeline;
    }

    @BeforeEach
    void saveModel() throws IOException {
        file = Files.write(folder.resolve("m.wisard"), model("colour", "apple").toBytes());
    }

    /** Moves a file over the model, and returns the header that names it. */
    private String deploy(byte[] bytes) throws Exception {
        Files.move(Files.write(folder.resolve("new"), bytes), file, StandardCopyOption.ATOMIC_MOVE);
        return "Model-Version: "
                + HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(bytes), 0, 6);
    }

    private static void await(BooleanSupplier condition) throws InterruptedException {
        while (!condition.getAsBoolean()) {
            Thread.sleep(20);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aReplacedModelTakesOverWithNoFailedRequest(boolean learn) throws Exception {
        String first = deploy(model("colour", "apple").toBytes());
        try (WatchedModel watched = WatchedModel.open(file, learn, 1, log::add);
                Client client = Client.of(ModelApi.routes(watched))) {
            String second = deploy(model("colour", "cherry").toBytes());
            await(() -> {
                Client.Answer answer = client.post("/predict", RED);
                boolean replaced = answer.each("prediction").equals(List.of("cherry"));
                assertThat(answer.head()).containsIgnoringCase(replaced ? second : first);
                return replaced;
            });
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aFileThatWillNotLoadLeavesTheOldModelAnswering(boolean learn) throws Exception {
        try (WatchedModel watched = WatchedModel.open(file, learn, 1, log::add);
                Client client = Client.of(ModelApi.routes(watched))) {
            deploy(new byte[] {1, 2, 3});
            await(() -> log.toString().contains("not a wisard4j model")
                    && client.get("/health").body().contains("stale"));
            assertThat(client.post("/predict", RED).each("prediction")).containsExactly("apple");
            client.post("/train", "['red', 'plum']").error(learn ? 503 : 403);

            deploy(model("skin", "cherry").toBytes());
            await(() -> client.get("/health").body().contains("ok"));
            assertThat(client.post("/predict", "{'skin': 'red'}").each("prediction"))
                    .containsExactly("cherry");
        }
    }

    @Test
    void aChangeJustAfterADeploymentGoesToTheNewcomer() throws Exception {
        try (WatchedModel watched = WatchedModel.open(file, true, 1, log::add);
                Client client = Client.of(ModelApi.routes(watched))) {
            assertThat(client.post("/train", "['red', 'plum'], ['red', 'apple'], ['red', 'fig']")
                            .json())
                    .isEqualTo(Map.of("rows", 3L, "newClasses", List.of("fig", "plum")));
            assertThat(client.post("/train", "['red', 'plum']").json()).isEqualTo(Map.of("rows", 1L));
            String version = deploy(model("colour", "cherry").toBytes());
            assertThat(client.post("/train", "['red', 'date']").head()).containsIgnoringCase(version);
        }
        assertThat(Pipeline.load(file).classifier().labels()).containsExactly("cherry", "date", "lemon");
        Path rescued = Path.of(log.get(0).replaceFirst(".* is in ", ""));
        assertThat(Pipeline.load(rescued).classifier().labels()).containsExactly("apple", "fig", "lemon", "plum");
    }

    @Test
    void metricsCountRequestsRowsAndUnknownValues() throws IOException {
        try (Client client = Client.of(ModelApi.routes(model("a \"b\"\n\\", "apple")))) {
            client.post("/predict", "['red'], [' Yellow'], ['blue'], [null]").json();
            client.post("/predict", "7").error(400);
            client.get("/nowhere").error(404);
            assertThat(client.get("/metrics").body().lines())
                    .contains(
                            "wisard_values_total 4",
                            "wisard_unknown_values_total{column=\"a \\\"b\\\"\\n\\\\\"} 2",
                            "wisard_rows_total{action=\"predict\"} 4",
                            "wisard_requests_total{path=\"/predict\",status=\"200\"} 1",
                            "wisard_requests_total{path=\"/predict\",status=\"400\"} 1",
                            "wisard_requests_total{path=\"other\",status=\"404\"} 1",
                            "wisard_request_seconds_bucket{path=\"/predict\",le=\"+Inf\"} 2",
                            "wisard_request_seconds_count{path=\"/predict\"} 2");
        }
    }

    @Test
    void theDefaultModelTellsUnknownCategoriesByItsCells() throws IOException {
        Table rows = Table.builder()
                .categories(
                        "town",
                        IntStream.range(0, 60).mapToObj(row -> "town" + row % 5).toArray(String[]::new))
                .categories(
                        "kind",
                        IntStream.range(0, 60)
                                .mapToObj(row -> "kind" + row % 5 / 3)
                                .toArray(String[]::new))
                .build();
        try (Client client = Client.of(ModelApi.routes(Trainer.train(rows).pipeline()))) {
            client.post("/predict", "['town1'], ['TOWN4'], ['town5'], ['Oslo'], [null]")
                    .json();
            assertThat(client.get("/metrics").body().lines())
                    .contains("wisard_unknown_values_total{column=\"town\"} 3");
        }
    }

    @Test
    void onlyHealthAnswersAnyoneAndEachRefusalIsOneLine() throws IOException {
        Access access = new Access(Access.LOOPBACK, 0, TOKEN, List.of());
        try (Client client = new Client(WebServer.start(access, ModelApi.routes(model("a\nb", "apple")), log::add))) {
            assertThat(client.get("/health", "Host: probe.example").json()).isEqualTo(Map.of("status", "ok"));
            client.get("/model", "Host: probe.example", "Authorization: Bearer " + TOKEN)
                    .error(403);
            client.get("/metrics", "Authorization: Bearer " + TOKEN + "x").error(401);
            client.send("POST /predict", "{\"rows\": [[]]}", "Authorization: Bearer " + TOKEN)
                    .error(400);
        }
        assertThat(log).hasSize(3).noneMatch(line -> line.contains("\n") || line.contains(TOKEN));
        assertThat(log.get(0)).contains("403 for 'GET /model' from 127.0.0.1: this server is not called");
        assertThat(log.get(2)).contains("400 for 'POST /predict' from 127.0.0.1: row 1, column 'a b'");
    }
}
