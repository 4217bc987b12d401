package org.wisard4j.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The servers as processes of their own, which is what locks and signals need. */
@Timeout(120)
class ServeTest {
    private static final HttpClient HTTP = HttpClient.newHttpClient();
    private static final String PLUM = "{\"rows\": [{\"grams\": 30, \"kind\": \"plum\"}]}";

    @TempDir
    Path folder;

    private Path model;
    private Path data;
    private Process server;
    private String url;

    @BeforeEach
    void train() throws IOException {
        model = folder.resolve("fruit.wisard");
        data = Files.writeString(
                folder.resolve("fruit.csv"), "grams,kind\n100,apple\n120,apple\n900,melon\n950,melon\n");
        Cli.ok("train", data, "-o", model);
    }

    private void start(Object... args) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-Xmx64m",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName()));
        Stream.concat(Stream.of(args), Stream.of("--port", "0")).forEach(arg -> command.add(arg.toString()));
        ProcessBuilder builder = new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.DISCARD);
        builder.environment().remove("WISARD_TOKEN");
        server = builder.start();
        url = server.inputReader(UTF_8).readLine();
        assertThat(url).startsWith("http://127.0.0.1:");
    }

    @AfterEach
    void kill() throws InterruptedException {
        if (server != null) {
            server.destroyForcibly().waitFor();
        }
    }

    private int post(String path, String body) throws IOException, InterruptedException {
        HttpRequest request = HttpRequest.newBuilder(URI.create(url).resolve(path))
                .POST(HttpRequest.BodyPublishers.ofString(body))
                .build();
        return HTTP.send(request, HttpResponse.BodyHandlers.discarding()).statusCode();
    }

    private String get(String path) throws IOException, InterruptedException {
        HttpRequest request =
                HttpRequest.newBuilder(URI.create(url).resolve(path)).build();
        return HTTP.send(request, HttpResponse.BodyHandlers.ofString()).body();
    }

    /** Moves a model whose columns are in another order over the served one. */
    private void deploy() throws IOException {
        Path rows = Files.writeString(folder.resolve("new.csv"), "kind,grams\npear,200\nfig,50\n");
        Cli.ok("train", rows, "--label", "kind", "-o", folder.resolve("new.wisard"));
        Files.move(folder.resolve("new.wisard"), model, StandardCopyOption.ATOMIC_MOVE);
    }

    private double rows() {
        return Cli.ok("inspect", model, "--json").number("rows");
    }

    @Test
    void anAcknowledgedRowSurvivesAKillAndIsCountedOnce() throws Exception {
        start("serve", model, "--learn");
        assertThat(post("/train", PLUM)).isEqualTo(200);
        assertThat(rows()).isEqualTo(5);
        assertThat(Cli.fails(1, "update", model, data)).contains("another writer");
        assertThat(Cli.fails(1, "train", data, "-o", model)).contains("another writer");
        assertThat(Cli.fails(1, "serve", model, "--learn", "--port", 0)).contains("another writer");
        kill();
        assertThat(rows()).isEqualTo(5);
        Cli.ok("update", model, data);
        assertThat(rows()).isEqualTo(9);
    }

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "Java cannot send Ctrl-C there")
    void stoppingLeavesEverythingInTheModelFile() throws Exception {
        start("serve", model, "--learn");
        assertThat(post("/train", PLUM)).isEqualTo(200);
        server.destroy();
        server.waitFor();
        assertThat(folder.resolve("fruit.wisard-journal")).doesNotExist();
        assertThat(rows()).isEqualTo(5);
    }

    @Test
    void noOutputReplacesALiveModelOrAJournal() throws Exception {
        Path other = Files.copy(model, folder.resolve("other.wisard"));
        Path journal = folder.resolve("fruit.wisard-journal");
        start("serve", model, "--learn");
        assertThat(post("/train", PLUM)).isEqualTo(200);
        assertThat(Cli.fails(1, "predict", other, data, "-o", model)).contains("another writer");
        assertThat(Cli.fails(1, "report", other, "-o", model)).contains("another writer");
        kill();
        assertThat(Cli.fails(1, "predict", model, data, "-o", journal)).contains("side file");
        assertThat(Cli.fails(1, "train", data, "-o", journal)).contains("side file");
        assertThat(rows()).isEqualTo(5);
    }

    @Test
    void anotherModelsJournalIsReportedAndCanBeLearned() throws Exception {
        Path journal = folder.resolve("fruit.wisard-journal");
        start("serve", model, "--learn");
        assertThat(post("/train", PLUM)).isEqualTo(200);
        kill();
        assertThat(Cli.ok("inspect", model).err()).isEmpty();
        assertThat(Cli.fails(1, "update", model, journal)).contains("own journal");
        deploy();
        assertThat(Cli.ok("inspect", model).err()).contains("fruit.wisard-journal holds rows of another model");
        assertThat(Cli.ok("update", model, journal).err()).contains("new classes: 'plum'");
        assertThat(rows()).isEqualTo(3);
    }

    private static String randomRows(int count, int classes, Random random) {
        return IntStream.range(0, count)
                .mapToObj(row -> random.ints(16, 0, 100)
                        .mapToObj(String::valueOf)
                        .collect(joining(",", "[", ",\"c" + row % classes + "\"]")))
                .collect(joining(",", "{\"rows\": [", "]}"));
    }

    @Test
    void aServerRefusesToFillItsHeapAndStartsAgainInIt() throws Exception {
        Random random = new Random(1);
        Files.writeString(
                data,
                IntStream.range(0, 20)
                        .mapToObj(row -> random.ints(16, 0, 100)
                                .mapToObj(String::valueOf)
                                .collect(joining(",", "", ",c" + row % 2)))
                        .collect(joining("\n")));
        Cli.ok("train", data, "--encoder", "thermometer:16", "--tuple-size", 32, "--rams", 400, "-o", model);
        start("serve", model, "--learn");
        assertThat(post("/train", randomRows(13_000, 26, random))).isEqualTo(507);
        assertThat(post("/train", randomRows(10_000, 10_000, random))).isEqualTo(507);
        assertThat(get("/model")).contains("\"rows\":20,");
        int acknowledged = 20;
        int status;
        while ((status = post("/train", randomRows(40, 26, random))) == 200) {
            acknowledged += 40;
        }
        assertThat(status).isEqualTo(507);
        assertThat(get("/health")).contains("full");
        kill();
        start("serve", model, "--learn");
        assertThat(post("/predict", "{\"rows\": [[" + "1,".repeat(15) + "1]]}")).isEqualTo(200);
        assertThat(rows()).isEqualTo(acknowledged).isGreaterThan(500);
    }

    @Test
    void thePlaygroundPrintsItsTokenAndAsksForIt() throws Exception {
        start("playground", "--token-file", Files.writeString(folder.resolve("token"), "0123456789abcdef\r\n"));
        assertThat(url).endsWith("/#token=0123456789abcdef");
        assertThat(post("/api/ram", "{}")).isEqualTo(401);
    }

    @Test
    void wrongUseIsExplained() {
        assertThat(Cli.fails(2, "serve", model, "--port", 70_000)).contains("port");
        assertThat(Cli.fails(1, "serve", folder.resolve("none"), "--learn")).contains("no such file");
        assertThat(Cli.fails(1, "serve", data, "--learn")).contains("not a wisard4j model");
        assertThat(Cli.fails(1, "playground", model)).contains("classifies images");
    }
}
