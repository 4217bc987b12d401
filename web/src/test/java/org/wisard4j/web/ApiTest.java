package org.wisard4j.web;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.wisard4j.io.output.Json;
import org.wisard4j.model.Task;
import org.wisard4j.pipeline.LivePipeline;
import org.wisard4j.pipeline.Pipeline;
import org.wisard4j.table.Table;
import org.wisard4j.web.api.ModelApi;

class ApiTest {
    private static final String APPLE = "{'grams': 150, 'colour': 'red'}";
    private static final String PLUM = "{'grams': 30, 'colour': 'red', 'kind': 'plum'}";

    @TempDir
    Path folder;

    private static Client serveFruit() throws IOException {
        return Client.of(ModelApi.routes(Samples.train(Samples.fruit(1, 90))));
    }

    private Path save(Pipeline pipeline) throws IOException {
        pipeline.save(folder.resolve("m.wisard"));
        return folder.resolve("m.wisard");
    }

    @Test
    void rowsAreReadAsPeopleWriteThem() throws IOException {
        try (Client client = serveFruit()) {
            assertThat(client.post("/predict", APPLE).body())
                    .isEqualTo("{\"predictions\":[{\"prediction\":\"apple\"}]}\n");
            assertThat(client.post(
                                    "/predict",
                                    "{'Colour': ' yellow', 'note': {'a': [1]}, 'grams': '1.5e2', 'kind': 7},"
                                            + "[950.5, 'red'], {'grams': 950, 'colour': null}")
                            .each("prediction"))
                    .containsExactly("lemon", "melon", "melon");
            assertThat(client.post("/predict", "").each("prediction")).isEmpty();
        }
    }

    @Test
    void detailsComeOnRequest() throws IOException {
        try (Client client = serveFruit()) {
            Client.Answer answer = client.post("/predict?scores=true&top=2&probabilities", APPLE);
            assertThat(answer.each("top1")).containsExactly("apple");
            assertThat(answer.each("score_apple")).isEqualTo(answer.each("top1_score"));
            assertThat((Double) answer.each("probability_apple").get(0)).isGreaterThan(0.5);
            for (String query : List.of("top=0", "top=x", "abstain=2", "abstain=x", "scores=maybe", "score")) {
                assertThat(client.post("/predict?" + query, APPLE).error(400)).contains(query.split("=", 2)[0]);
            }
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {'grams': 'heavy', 'colour': 'red'}       | row 2, column 'grams': 'heavy'
            {'grams': true, 'colour': 'red'}          | row 2, column 'grams': 'true'
            {'gram': 1, 'colour': 'red'}              | row 2, column 'grams': the row lacks
            {'grams': 1, 'GRAMS': 2, 'colour': 'red'} | row 2, column 'grams': the row has this column twice
            {'grams': 1, 'colour': ['red']}           | row 2, column 'colour': it takes one value
            [1]                                       | row 2, column 'colour': the row lacks
            [1, 'red', 'apple']                       | row 2 has more than 2 values
            7                                         | row 2 is no object
            {'grams': 1,                              | not valid JSON at line 1
            """)
    void anErrorNamesItsPlace(String row, String message) throws IOException {
        try (Client client = serveFruit()) {
            assertThat(client.post("/predict", APPLE + "," + row).error(400)).startsWith(message);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "[]", "null", "{}", "{\"rows\": 1}", "{\"rows\": [", "{\"rows\": [], \"rows\": []}"})
    void aBodyOfAnotherFormIsRefused(String body) throws IOException {
        try (Client client = serveFruit()) {
            assertThat(client.send("POST /predict", body).error(400)).containsAnyOf("must be {\"rows\"", "valid JSON");
        }
    }

    @Test
    void learningIsOffUnlessAskedFor() throws IOException {
        try (Client client = serveFruit()) {
            assertThat(client.post("/train", PLUM).error(403)).contains("--learn");
            assertThat(client.get("/openapi.json").body()).doesNotContain("/train");
        }
    }

    @Test
    void rowsAreLearnedAndUnlearnedWhollyOrNotAtAll() throws IOException {
        Pipeline original = Samples.train(Samples.fruit(1, 90));
        Path file = save(original);
        try (LivePipeline live = LivePipeline.open(file, 1);
                Client client = Client.of(ModelApi.routes(live))) {
            assertThat(client.post("/train", PLUM + "," + PLUM).json())
                    .isEqualTo(Map.of("rows", 2L, "newClasses", List.of("plum")));
            assertThat(client.post("/train", "").json()).isEqualTo(Map.of("rows", 0L));
            assertThat(client.post("/train", PLUM + "," + APPLE).error(400)).startsWith("row 2, column 'kind'");
            assertThat(client.post("/train", PLUM + ",[1, 'red', null]").error(400))
                    .startsWith("row 2");
            assertThat(client.post("/train", "[1, 'red', '\\ud800']").error(400))
                    .contains("not valid Unicode");
            assertThat(client.post("/untrain", PLUM + ",[950, 'red', 'plum']").error(400))
                    .startsWith("row 2");
            assertThat(client.get("/model").body()).contains("\"plum\":2");
            assertThat(Json.write(Pipeline.load(file).describe())).contains("\"plum\":2");
            client.post("/untrain", PLUM + "," + PLUM).json();
        }
        assertThat(file).hasBinaryContent(original.toBytes());
    }

    @Test
    void predictionsGoOnWhileRowsAreLearned() throws IOException {
        Path file = save(Samples.train(Samples.fruit(1, 90)));
        try (LivePipeline live = LivePipeline.open(file, 2);
                Client client = Client.of(ModelApi.routes(live))) {
            IntStream.range(0, 300).parallel().forEach(i -> {
                client.post("/train", "[950, 'yellow', 'melon " + i + "']").json();
                assertThat(client.post("/predict?scores", APPLE).each("prediction"))
                        .containsExactly("apple");
            });
            assertThat(Pipeline.load(file).classifier().labels()).hasSize(303);
        }
    }

    @Test
    void aRegressorAnswersWithNumbers() throws IOException {
        Table rows = Samples.fruit(1, 90).selectColumns(2, 1, 0);
        Pipeline pipeline = Samples.train(rows, Samples.options().task(Task.REGRESS));
        try (Client client = Client.of(ModelApi.routes(pipeline))) {
            String first = "{'kind': 'melon', 'colour': '" + Samples.text(rows, 1, 0) + "'}";
            assertThat(client.post("/predict", first).each("prediction")).containsExactly(pipeline.predict(rows)[0]);
            assertThat(client.post("/predict?top=1", first).error(400)).contains("predicts numbers");
        }
    }

    @Test
    void imagesAreFlatOrNestedAndSurviveTheJournal() throws IOException {
        int[][] lines = new int[Samples.SIDE][Samples.SIDE];
        IntStream.range(2, Samples.SIDE - 2).forEach(y -> Arrays.fill(lines[y], 6, 8, 255));
        String nested = Json.write(lines);
        String flat =
                Json.write(Arrays.stream(lines).flatMapToInt(Arrays::stream).toArray());
        Path file = save(Samples.train(Samples.bars(255, 0)));
        try (LivePipeline live = LivePipeline.open(file, 1);
                Client client = Client.of(ModelApi.routes(live))) {
            assertThat(client.post("/predict", "{'image': " + nested + "}, [" + flat + "]")
                            .each("prediction"))
                    .containsExactly("upright", "upright");
            for (String bad :
                    List.of("null", "[1]", "[" + flat + "]", flat.replace("255", "256"), flat.replace("255", "0.5"))) {
                assertThat(client.post("/predict", "[" + bad + "]").error(400)).startsWith("row 1, column 'image'");
            }
            client.post("/train", "[" + flat + ", 'new']").json();
            assertThat(Pipeline.load(file).toBytes()).isEqualTo(live.read(Pipeline::toBytes));
        }
    }

    @Test
    void seriesAreListsAndSurviveTheJournal() throws IOException {
        Path file = save(Samples.train(Samples.slopes()));
        try (LivePipeline live = LivePipeline.open(file, 1);
                Client client = Client.of(ModelApi.routes(live))) {
            assertThat(client.post("/predict", "[[0, 1, 2, 3, 4, 5]], {'series': [[5, 4, 3, 2, 1, 0]]}")
                            .each("prediction"))
                    .containsExactly("rising", "falling");
            assertThat(client.post("/predict", "[[[1], [2]]]").error(400)).startsWith("row 1, column 'series'");
            client.post("/train", "[[1, null, 1], 'flat'], [null, 'none'], [[], 'none']")
                    .json();
            assertThat(Pipeline.load(file).toBytes()).isEqualTo(live.read(Pipeline::toBytes));
        }
    }

    @Test
    void theServerDescribesItself() throws IOException {
        Path file = save(Samples.train(Samples.fruit(1, 90)));
        try (LivePipeline live = LivePipeline.open(file, 1);
                Client client = Client.of(ModelApi.routes(live))) {
            assertThat(client.get("/health").json()).isEqualTo(Map.of("status", "ok"));
            assertThat(client.get("/model").json())
                    .isEqualTo(Json.read(Json.write(Pipeline.load(file).describe())));
            Client.Answer openApi = client.get("/openapi.json");
            assertThat(openApi.body()).contains("\"/untrain\"", "\"required\":[\"grams\",\"colour\",\"kind\"]");
            List<String> references = new ArrayList<>();
            Pattern.compile("\"#/([^\"]+)\"")
                    .matcher(openApi.body())
                    .results()
                    .forEach(ref -> references.add(ref.group(1)));
            assertThat(references).isNotEmpty().allSatisfy(reference -> {
                Map<?, ?> target = openApi.json();
                for (String key : reference.split("/", -1)) {
                    target = (Map<?, ?>) target.get(key);
                }
                assertThat(target).isNotEmpty();
            });
        }
    }
}
