package org.wisard4j.io.wisardpkg;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.wisard4j.WisardException;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.classify.Decision;
import org.wisard4j.classify.Discriminator;
import org.wisard4j.classify.Wisard;
import org.wisard4j.classify.WisardBuilder;
import org.wisard4j.io.output.Json;
import org.wisard4j.model.Model;
import org.wisard4j.model.Task;
import org.wisard4j.regress.CellRegressor;
import org.wisard4j.regress.ClusRegressionWisard;
import org.wisard4j.regress.Mean;
import org.wisard4j.regress.RegressionWisard;

class WisardpkgTest {
    private static final BitMatrix ROWS = BitMatrix.of(new byte[][] {{1, 1, 0, 0}, {0, 0, 1, 1}});
    private static final String TWO_ROWS = cells(1, 1, 3, 1);

    @TempDir
    Path folder;

    /** One RAM's data, from pairs of an address and a count. */
    private static String cells(int... pairs) {
        ByteBuffer records = Records.allocate(pairs.length / 2, 12);
        for (int i = 0; i < pairs.length; i += 2) {
            records.putLong(pairs[i]).putInt(pairs[i + 1]);
        }
        return Records.encode(records).toString();
    }

    private static String discriminator(String data) {
        return "{\"count\":2,\"entrySize\":4,\"mapping\":[[0,1],[2,3]],\"data\":\"" + data + "\"}";
    }

    private static Wisard trained(WisardBuilder builder) {
        Wisard model = builder.build();
        model.train(ROWS, List.of("a", "b"));
        return model;
    }

    private static <M extends CellRegressor> M trained(M model) {
        model.train(ROWS, new double[] {100, 300});
        return model;
    }

    private Model read(String json) throws IOException {
        return Wisardpkg.read(Files.writeString(folder.resolve("model.json"), json));
    }

    private void assertRefused(String json, String message) {
        assertThatThrownBy(() -> read(json))
                .isInstanceOf(WisardException.class)
                .hasMessageContainingAll("model.json: ", message);
    }

    private static String json(Model model) {
        return Json.write(Wisardpkg.toJson(model));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void everyCellOfManyClassesComesBack(boolean mappingPerClass) throws IOException {
        Random random = new Random(1);
        byte[] bits = new byte[6000 * 128];
        for (int i = 0; i < bits.length; i++) {
            bits[i] = (byte) (random.nextInt(12) == 0 ? 1 : 0);
        }
        Wisard model =
                Wisard.builder().tupleSize(64).mappingPerClass(mappingPerClass).build();
        model.train(
                BitMatrix.ofFlat(bits, 128, 2),
                random.ints(6000, 0, 40).mapToObj(String::valueOf).toList());
        Wisardpkg.write(model, folder.resolve("many.json"));
        Wisard back = (Wisard) Wisardpkg.read(folder.resolve("many.json"));
        for (String label : model.labels()) {
            assertThat(back.discriminator(label).rows())
                    .isEqualTo(model.discriminator(label).rows());
            assertThat(back.discriminator(label).cells(1))
                    .isEqualTo(model.discriminator(label).cells(1));
        }
        assertThat(folder.resolve("many.json")).hasContent(json(back));
    }

    @Test
    void everyTruncationOfRamDataIsAnError() {
        String data = TWO_ROWS + "." + TWO_ROWS;
        for (int length = 0; length < data.length(); length++) {
            assertRefused(discriminator(data.substring(0, length)), "truncated");
        }
    }

    @Test
    void everyTruncationOfRegressionDataIsAnError() {
        String json = json(trained(RegressionWisard.builder().tupleSize(3).build()));
        int start = json.indexOf("\"memory\":\"") + "\"memory\":\"".length();
        for (int end = json.indexOf('=', start), cut = start; cut < end; cut++) {
            assertRefused(json.substring(0, cut) + json.substring(json.indexOf('"', start)), "truncated");
        }
    }

    @Test
    void countsOfZeroOrLessAreDropped() throws IOException {
        Discriminator model = (Discriminator) read(discriminator(TWO_ROWS + "." + cells(0, -1, 1, 0, 2, 1)));
        assertThat(model.cells(1)).isEqualTo(Map.of(2L, 1));
        assertThat(((Discriminator) read(json(model))).cells(1)).isEqualTo(Map.of(2L, 1));
    }

    @Test
    void aSideFileIsSoughtOnlyBesideTheJson() throws IOException {
        Path elsewhere = Files.createDirectory(folder.resolve("sub")).resolve("cells.wdpkg");
        Files.writeString(elsewhere, TWO_ROWS + "." + TWO_ROWS + "\r\n");
        assertRefused(discriminator("sub/cells.wdpkg"), "the side file 'cells.wdpkg' is missing");
        Files.move(elsewhere, folder.resolve("cells.wdpkg"));
        assertThat(((Discriminator) read(discriminator("C:\\\\runs\\\\cells.wdpkg"))).rows())
                .isEqualTo(2);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "[1, 2] | no model saved by wisardpkg",
                "{\"classes\": { | not valid JSON",
                "{\"classes\":{\"a\":{\"mapping\":[[0]]}}} | classes.a.entrySize: this is missing",
                "{\"entrySize\":2,\"mapping\":[[0,2]]} | mapping: a tuple reads position 2",
                "{\"entrySize\":2,\"mapping\":[[0]],\"count\":1} | data: this is missing",
                "{\"entrySize\":2,\"mapping\":[[0]],\"data\":\"AwAAAAAAAAACAAAA\"} | no address 3",
                "{\"entrySize\":2,\"mapping\":[[0]],\"base\":1} | base",
                "{\"numberOfTrainings\":0,\"mean\":{\"type\":\"Mode\"}} | mean.type: 'Mode' is no mean"
            })
    void aBadFileIsNamedWithItsFault(String json, String message) {
        assertRefused(json, message);
    }

    @Test
    void aClusWisardMayHoldClassesAndClusters() throws IOException {
        String pool = "{\"discriminators\":[" + discriminator(TWO_ROWS + "." + TWO_ROWS) + "]}";
        read("{\"addressSize\":2,\"minScore\":0.1,\"threshold\":9,\"discriminatorsLimit\":2,\"clusters\":{\"a::b\":"
                + pool + "},\"unsupervisedCluster\":" + pool + "}");
        assertThat(Wisardpkg.readAll(folder.resolve("model.json")))
                .extracting(Model::task)
                .containsExactly(Task.CLASSIFY, Task.CLUSTER);
    }

    @Test
    void anImportedModelLearnsNewClasses() throws IOException {
        Wisard model = (Wisard) read(json(trained(Wisard.builder().tupleSize(2).mappingPerClass(true))));
        byte[] row = {1, 1, 1, 1};
        model.train(row, "c");
        assertThat(model.classify(row)).isEqualTo("c");
        assertThat(model.discriminator("c").mapping().tupleSize()).isEqualTo(2);
    }

    static Stream<Arguments> unportable() {
        return Stream.of(
                Arguments.of(trained(Wisard.builder().balanced(true)), "balanced"),
                Arguments.of(trained(Wisard.builder().decision(Decision.best())), "'best'"),
                Arguments.of(trained(Wisard.builder().decision(Decision.weighted(Map.of()))), "'weighted'"),
                Arguments.of(trained(Wisard.builder().decision(Decision.fixed(1))), "'fixed:1'"),
                Arguments.of(trained(Wisard.builder().decision(Decision.bleaching(2))), "'bleaching:2'"),
                Arguments.of(trained(Wisard.builder().tupleSize(65)), "64 bits"),
                Arguments.of(
                        trained(RegressionWisard.builder().mean(Mean.median()).build()), "'median'"),
                Arguments.of(
                        trained(RegressionWisard.builder()
                                .mean(Mean.exponential())
                                .build()),
                        "'exponential'"),
                Arguments.of(
                        trained(RegressionWisard.builder().mean(Mean.power(1.5)).build()), "'power'"),
                Arguments.of(
                        trained(RegressionWisard.builder()
                                .mean(Mean.geometric())
                                .rams(200)
                                .build()),
                        "'geometric'"),
                Arguments.of(trained(ClusRegressionWisard.builder().build()), "similarity"));
    }

    @ParameterizedTest
    @MethodSource("unportable")
    void refusesWhatWisardpkgWouldAnswerOtherwise(Model model, String cause) {
        Path file = folder.resolve("out.json");
        assertThatThrownBy(() -> Wisardpkg.write(model, file))
                .isInstanceOf(WisardException.class)
                .hasMessageContaining(cause);
        assertThat(file).doesNotExist();
    }
}
