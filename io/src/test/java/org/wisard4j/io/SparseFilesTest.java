package org.wisard4j.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.wisard4j.evaluate.Evaluation;
import org.wisard4j.pipeline.Pipeline;
import org.wisard4j.table.Selection;
import org.wisard4j.table.Table;
import org.wisard4j.table.TableSource;
import org.wisard4j.train.TrainOptions;
import org.wisard4j.train.Trainer;

class SparseFilesTest {
    private static final int COLUMNS = 40_000;
    private static final int TELLING = 1200;

    @TempDir
    Path folder;

    /** Each row has noise anywhere, and three of its class's 600 telling columns: too few for 200 rows to show. */
    private static IntStream columnsOf(int row, int seed) {
        Random random = new Random(31L * seed + 1000L * row);
        IntStream telling = random.ints(3, 0, TELLING / 2).map(own -> COLUMNS - 1 - 2 * own - row % 2);
        return IntStream.concat(
                        IntStream.of(random.ints(10, 0, COLUMNS - TELLING).toArray()), telling)
                .distinct()
                .sorted();
    }

    private Path file(String name, String head, int rows, IntFunction<String> line) throws IOException {
        return Files.writeString(
                folder.resolve(name),
                head + IntStream.range(0, rows).mapToObj(line).collect(Collectors.joining("\n")));
    }

    private Path libsvm(int seed) throws IOException {
        return file(
                seed + ".libsvm",
                "",
                3000,
                row -> "c" + row % 2
                        + columnsOf(row, seed)
                                .mapToObj(at -> " " + (at + 1) + ":1")
                                .collect(Collectors.joining()));
    }

    private static String arffHead() {
        return "@relation r\n"
                + IntStream.rangeClosed(1, COLUMNS)
                        .mapToObj(at -> "@attribute feature" + at + " numeric\n")
                        .collect(Collectors.joining())
                + "@attribute label {c0,c1}\n@data\n";
    }

    private static Pipeline train(TableSource source) throws IOException {
        try (source) {
            return Trainer.train(source, new TrainOptions().tupleSize(32).rams(400))
                    .pipeline();
        }
    }

    @Test
    void rareColumnsAreLearnedAndEveryFormGivesOneModel() throws IOException {
        Pipeline pipeline = train(DataFiles.open(libsvm(1)));
        assertThat(pipeline.layout().inputs().size()).isEqualTo(16_384);
        assertThat(Pipeline.fromBytes(pipeline.toBytes()).layout()).isEqualTo(pipeline.layout());
        try (TableSource test = DataFiles.openFor(pipeline, libsvm(2))) {
            assertThat(Evaluation.of(pipeline, test).figures().get("accuracy")).isGreaterThan(0.9);
        }

        Path arff = file(
                "a.arff",
                arffHead(),
                3000,
                row -> columnsOf(row, 1)
                        .mapToObj(at -> at + " 1")
                        .collect(Collectors.joining(",", "{", row % 2 == 0 ? "}" : "," + COLUMNS + " c1}")));
        assertThat(train(DataFiles.open(arff)).toBytes()).isEqualTo(pipeline.toBytes());

        List<Table> batches = new ArrayList<>();
        try (TableSource source = DataFiles.open(arff)) {
            source.read(Selection.all(source.schema()), batches::add);
        }
        assertThat(train(Table.concat(batches)).toBytes()).isEqualTo(pipeline.toBytes());
    }

    @Test
    void badArffRowsNameTheirLine() throws IOException {
        for (String bad : List.of("{5 x}", "{5 1, 4 1}", "{" + COLUMNS + " c2}", "1,2,3")) {
            try (TableSource source = DataFiles.open(file("b.arff", arffHead(), 2, row -> row == 0 ? "{}" : bad))) {
                assertThatThrownBy(() -> source.read(Selection.all(source.schema()), batch -> {}))
                        .hasMessageContaining("line " + (COLUMNS + 5));
            }
        }
    }
}
