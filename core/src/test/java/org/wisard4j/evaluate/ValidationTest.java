package org.wisard4j.evaluate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.wisard4j.model.Task;
import org.wisard4j.table.ColumnType;
import org.wisard4j.table.Selection;
import org.wisard4j.table.Table;
import org.wisard4j.table.TableSource;
import org.wisard4j.table.TextColumn;
import org.wisard4j.train.TrainOptions;
import org.wisard4j.train.Trainer;

class ValidationTest {
    private static final int LABEL = 2;

    /** What each training saw of one column. */
    private final List<List<String>> seen = new ArrayList<>();

    /** A row's number, its group of ten, and a label. */
    private static Table table(int rows, IntFunction<String> label) {
        return Table.builder()
                .numbers("x", IntStream.range(0, rows).asDoubleStream().toArray())
                .categories(
                        "group",
                        IntStream.range(0, rows).mapToObj(row -> "g" + row / 10).toArray(String[]::new))
                .categories("label", IntStream.range(0, rows).mapToObj(label).toArray(String[]::new))
                .build();
    }

    private Learner watching(int column, TrainOptions options) {
        return (TableSource rows) -> {
            List<String> values = new ArrayList<>();
            rows.read(
                    Selection.of(rows.schema(), column, ColumnType.CATEGORY),
                    batch -> values.addAll(((TextColumn) batch.column(0)).values()));
            seen.add(values);
            return Trainer.train(rows, options.tupleSize(12).rams(30)).pipeline();
        };
    }

    @Test
    void eachRowIsHeldOutOnceAndEachFoldHasItsShareOfARareClass() throws IOException {
        Table table = table(100, row -> row < 10 ? "rare" : "common");
        CrossValidation folds = CrossValidation.stratified(table, LABEL, Task.CLASSIFY, 5, 1);
        folds.run(watching(0, new TrainOptions()));
        List<String> all = seen.stream().flatMap(List::stream).toList();
        IntStream.range(0, 100)
                .forEach(row -> assertThat(Collections.frequency(all, "" + row)).isEqualTo(4));

        seen.clear();
        FoldResults results = folds.run(watching(LABEL, new TrainOptions()));
        assertThat(seen)
                .allSatisfy(labels ->
                        assertThat(Collections.frequency(labels, "rare")).isEqualTo(8));
        assertThat(results.rows()).isEqualTo(100);
    }

    @Test
    void groupsStayWholeAndAreNoInput() throws IOException {
        Table table = table(120, row -> row < 40 ? "a" : "b");
        Learner watcher = watching(1, new TrainOptions());
        FoldResults results = CrossValidation.grouped(table, LABEL, 1, Task.CLASSIFY, 4, 1)
                .run(rows -> {
                    var pipeline = watcher.train(rows);
                    assertThat(pipeline.layout().inputs().size()).isEqualTo(1);
                    return pipeline;
                });
        assertThat(seen)
                .hasSize(4)
                .allSatisfy(groups ->
                        assertThat(groups).hasSize(90).allMatch(group -> Collections.frequency(groups, group) == 10));
        assertThat(results.folds())
                .allSatisfy(fold -> assertThat(((ClassificationMetrics) fold).classes())
                        .extracting(ClassificationMetrics.ClassScore::support)
                        .containsExactly(10L, 20L));
        assertThatThrownBy(() -> CrossValidation.grouped(table, LABEL, 1, Task.CLASSIFY, 13, 1))
                .hasMessageContaining("there are 12");
    }

    @Test
    void unlabelledRowsAreLearnedButNeverTested() throws IOException {
        Table table = table(90, row -> row % 3 == 0 ? "" : row < 45 ? "a" : "b");
        FoldResults results = CrossValidation.stratified(table, LABEL, Task.CLASSIFY, 3, 1)
                .run(watching(LABEL, new TrainOptions().limit(2)));
        assertThat(results.rows()).isEqualTo(60);
        assertThat(seen)
                .allSatisfy(
                        labels -> assertThat(Collections.frequency(labels, "")).isEqualTo(30));
    }

    @Test
    void reportsTheMeanAndTheSampleDeviation() {
        ClassificationMetrics perfect = new ClassificationMetrics();
        perfect.add("a", "a");
        ClassificationMetrics half = new ClassificationMetrics();
        half.add(List.of("a", "b"), List.of("a", "a"));
        FoldResults results = new FoldResults(List.of(perfect, half));
        assertThat(results.figures()).containsEntry("accuracy", 0.75);
        assertThat(results.spread()).containsEntry("accuracy", Math.sqrt(0.125));
    }

    @Test
    void aStreamIsTestedBeforeItIsLearnedAndOnlyItsFirstPartIsFitted() throws IOException {
        Random random = new Random(1);
        Table noise = table(600, row -> random.nextBoolean() ? "a" : "b");
        TestThenTrain result = StreamValidation.of(noise, LABEL).run(watching(0, new TrainOptions().window(1)));
        assertThat(seen.get(0)).hasSize(60).endsWith("59");
        assertThat(result.rows()).isEqualTo(540);
        // A window of one row can only repeat the last label, and would be always right if it learned first.
        assertThat(result.figures().get("accuracy"))
                .isCloseTo(result.figures().get("repeatLastAccuracy"), within(0.003))
                .isCloseTo(0.5, within(0.1));
    }

    @Test
    void aWindowFollowsADriftThatAWholeHistoryCannot() throws IOException {
        Random random = new Random(2);
        double[] x = random.doubles(2000).toArray();
        Table drifting = Table.builder()
                .numbers("x", x)
                .numbers(
                        "y",
                        IntStream.range(0, 2000)
                                .mapToDouble(row -> row / 500 % 2 == 0 ? x[row] : -x[row])
                                .toArray())
                .build();
        StreamValidation stream = new StreamValidation(drifting, 200);
        assertThat(stream.run(watching(0, new TrainOptions().window(30)))
                        .figures()
                        .get("r2"))
                .isGreaterThan(0.85);
        assertThat(stream.run(watching(0, new TrainOptions())).figures().get("r2"))
                .isLessThan(0.3);
    }

    private static double adjustedRandIndex(String labels, String clusters) {
        ClusteringMetrics metrics = new ClusteringMetrics();
        metrics.add(List.of(labels.split("")), List.of(clusters.split("")));
        return metrics.adjustedRandIndex();
    }

    @Test
    void theAdjustedRandIndexMatchesWorkedExamples() {
        assertThat(adjustedRandIndex("aabb", "1100")).isEqualTo(1);
        assertThat(adjustedRandIndex("aaaa", "0000")).isEqualTo(1);
        assertThat(adjustedRandIndex("aabc", "0011")).isCloseTo(4.0 / 7, within(1e-12));
        assertThat(adjustedRandIndex("aabb", "0101")).isCloseTo(-0.5, within(1e-12));
        assertThat(adjustedRandIndex("aaaa", "0123")).isEqualTo(0);
    }
}
