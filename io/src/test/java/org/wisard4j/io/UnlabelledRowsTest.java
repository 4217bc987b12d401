package org.wisard4j.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.wisard4j.io.TypesTest.table;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.wisard4j.evaluate.CrossValidation;
import org.wisard4j.evaluate.Evaluation;
import org.wisard4j.evaluate.TestThenTrain;
import org.wisard4j.pipeline.Pipeline;
import org.wisard4j.table.Table;
import org.wisard4j.table.TableSource;
import org.wisard4j.train.Trainer;
import org.wisard4j.train.Training;

class UnlabelledRowsTest {
    private static final String NOTE = "left out 2 rows with no label";

    @TempDir
    Path folder;

    private final List<String> notes = new ArrayList<>();

    private TableSource open(String text) throws IOException {
        notes.clear();
        Path file = Files.writeString(Files.createTempFile(folder, "rows", ".csv"), text);
        return DataFiles.open(file, Read.with().notes(notes::add).build());
    }

    private void assertNotedOnce() {
        assertThat(notes)
                .filteredOn(note -> note.contains("no label"))
                .singleElement()
                .asString()
                .endsWith(NOTE);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void everyTaskGivesWhatTheOtherRowsGive(boolean numbers) throws IOException {
        String clean = table(
                "x,y", 30, i -> i * 7 % 31 + "," + (numbers ? i * 7 % 31 + ".5" : i * 7 % 31 < 15 ? "low" : "high"));
        String gappy = clean.replace("x,y\n", "x,y\n500,\n") + (numbers ? "3,NA\n" : "3,\n");
        Pipeline expected;
        try (TableSource rows = open(clean)) {
            expected = Trainer.train(rows).pipeline();
        }
        try (TableSource rows = open(gappy)) {
            Training training = Trainer.train(rows);
            assertThat(training.rows()).isEqualTo(30);
            assertThat(training.pipeline().toBytes()).isEqualTo(expected.toBytes());
            assertNotedOnce();
        }
        try (TableSource rows = open(gappy)) {
            assertThat(Evaluation.of(expected, rows).rows()).isEqualTo(30);
            assertNotedOnce();
            assertThat(TestThenTrain.of(Pipeline.fromBytes(expected.toBytes()), rows)
                            .rows())
                    .isEqualTo(30);
        }
        try (TableSource rows = open(gappy)) {
            assertThat(expected.train(rows)).isEqualTo(30);
            assertNotedOnce();
            assertThat(expected.untrain(rows)).isEqualTo(30);
        }
        try (TableSource rows = open(gappy)) {
            assertThat(CrossValidation.stratified(rows, 1, expected.task(), 3, 1)
                            .run(part -> Trainer.train(part).pipeline())
                            .describe())
                    .containsEntry("rows", 30L);
            assertNotedOnce();
        }
    }

    @Test
    void aTableInMemoryIsTreatedAlike() throws IOException {
        Table.Builder rows = Table.builder().numbers("x", 1, 2, 3, 4, 5);
        assertThat(Trainer.train(rows.categories("y", "a", "a", "", "b", "b").build())
                        .rows())
                .isEqualTo(4);
    }

    @Test
    void noLabelAtAllIsRefused() throws IOException {
        try (TableSource rows = open("x,y\n1,\n2,\n")) {
            assertThatThrownBy(() -> Trainer.train(rows)).hasMessageContaining("the label 'y' is missing in every row");
        }
    }
}
