package org.wisard4j.io.wisardpkg;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.function.ThrowingConsumer;
import org.junit.jupiter.api.io.TempDir;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.classify.Discriminator;
import org.wisard4j.classify.Wisard;
import org.wisard4j.io.output.Json;
import org.wisard4j.model.Classifier;
import org.wisard4j.model.Model;
import org.wisard4j.model.Regressor;
import org.wisard4j.pipeline.Pipeline;
import org.wisard4j.regress.RegressionDiscriminator;
import org.wisard4j.regress.RegressionWisard;
import org.wisard4j.testing.Shared;

/** Holds this library to what wisardpkg 1.6.3 and 2.0.0a7 were recorded to do. */
class ConformanceTest {
    private static final double ROUNDING = 1e-9;

    @TempDir
    Path folder;

    private static Stream<DynamicTest> forEach(String namePattern, ThrowingConsumer<Case> check) throws IOException {
        List<Case> cases = Case.all().stream()
                .filter(each -> each.toString().matches(namePattern))
                .toList();
        assertThat(cases).isNotEmpty();
        return DynamicTest.stream(cases.stream(), Case::toString, check);
    }

    private static void assertAnswers(Case recorded, Model model) throws IOException {
        BitMatrix rows = recorded.rows("test.csv", model);
        List<String[]> expected = recorded.lines("expected.csv");
        assertThat(expected).isNotEmpty();
        for (String[] line : expected) {
            byte[] row = rows.row(Integer.parseInt(line[0]));
            if (model instanceof Classifier classifier) {
                assertThat(classifier.classify(row)).as("row " + line[0]).isEqualTo(line[1]);
            } else {
                assertThat(((Regressor) model).predict(row))
                        .as("row " + line[0])
                        .isCloseTo(Double.parseDouble(line[1]), within(ROUNDING));
            }
        }
    }

    private static Node json(Path file) throws IOException {
        return new Node(Json.read(Files.readString(file)));
    }

    private static byte[] bits(String text) {
        byte[] bits = new byte[text.length()];
        for (int position = 0; position < bits.length; position++) {
            bits[position] = (byte) (text.charAt(position) - '0');
        }
        return bits;
    }

    @TestFactory
    Stream<DynamicTest> anImportGivesTheAnswersAlsoWhenSavedOrExported() throws IOException {
        return forEach(".*", recorded -> {
            Model model = recorded.model();
            assertAnswers(recorded, model);
            assertAnswers(
                    recorded, Pipeline.fromBytes(Pipeline.of(model).toBytes()).model());
            Wisardpkg.write(model, folder.resolve("exported.json"));
            assertAnswers(recorded, Wisardpkg.read(folder.resolve("exported.json")));
        });
    }

    @TestFactory
    Stream<DynamicTest> trainingAWisardGivesTheCellsAndAnswers() throws IOException {
        return forEach("v.-wisard.*", recorded -> {
            Wisard imported = (Wisard) recorded.model();
            Wisard trained = imported.emptyCopy();
            trained.train(recorded.rows("train.csv", imported), recorded.labels());
            assertThat(Pipeline.of(trained).toBytes())
                    .isEqualTo(Pipeline.of(imported).toBytes());
            assertAnswers(recorded, trained);
        });
    }

    @TestFactory
    Stream<DynamicTest> trainingARegressionGivesTheCellsAndAnswers() throws IOException {
        return forEach("v2-regression.*", recorded -> {
            RegressionWisard imported = (RegressionWisard) recorded.model();
            RegressionWisard trained = imported.emptyCopy();
            trained.train(
                    recorded.rows("train.csv", imported),
                    recorded.labels().stream().mapToDouble(Double::parseDouble).toArray());
            RegressionDiscriminator theirs = imported.discriminator();
            RegressionDiscriminator ours = trained.discriminator();
            assertThat(ours.rows()).isEqualTo(theirs.rows());
            for (int ram = 0; ram < theirs.mapping().rams(); ram++) {
                assertThat(ours.addresses(ram)).isEqualTo(theirs.addresses(ram));
                for (long address : theirs.addresses(ram)) {
                    assertThat(ours.count(ram, address)).isEqualTo(theirs.count(ram, address));
                    assertThat(ours.sum(ram, address)).isCloseTo(theirs.sum(ram, address), within(ROUNDING));
                }
            }
            assertAnswers(recorded, trained);
        });
    }

    @Test
    void mentalImagesAreTheSame() throws IOException {
        List<Case> checked = new ArrayList<>();
        for (Case recorded : Case.all()) {
            Path file = recorded.folder().resolve("mental-images.json");
            if (Files.exists(file)) {
                Wisard model = (Wisard) recorded.model();
                Map<String, Node> images = json(file).members();
                assertThat(model.labels()).containsExactlyInAnyOrderElementsOf(images.keySet());
                images.forEach(
                        (label, image) -> assertThat(model.discriminator(label).mentalImage())
                                .as(recorded + " " + label)
                                .isEqualTo(image.integers()));
                checked.add(recorded);
            }
        }
        assertThat(checked).isNotEmpty();
    }

    @Test
    void aLoneDiscriminatorGivesTheVotes() throws IOException {
        Discriminator model = (Discriminator) Wisardpkg.read(Shared.path("conformance/v2-discriminator.json"));
        assertThat(json(Shared.path("conformance/v2-discriminator-votes.json")).items())
                .isNotEmpty()
                .allSatisfy(each -> assertThat(model.votes(bits(each.get("row").text())))
                        .isEqualTo(each.get("votes").integers()));
    }
}
