package org.wisard4j.explain;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.util.Random;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.wisard4j.classify.Wisard;
import org.wisard4j.explain.Explanation.Weight;
import org.wisard4j.mapping.Mapping;
import org.wisard4j.model.Task;
import org.wisard4j.pipeline.Pipeline;
import org.wisard4j.table.Selection;
import org.wisard4j.table.Table;
import org.wisard4j.train.TrainOptions;
import org.wisard4j.train.Trainer;

class ImportanceTest {
    /** Random zeros and ones, and a last column that is computed from them. */
    private static Table table(int rows, int columns, ToDoubleFunction<double[]> label) {
        Random random = new Random(1);
        return Table.of(Stream.generate(() -> {
                    double[] row =
                            random.ints(columns + 1, 0, 2).asDoubleStream().toArray();
                    row[columns] = label.applyAsDouble(row);
                    return row;
                })
                .limit(rows)
                .toArray(double[][]::new));
    }

    private static Table exclusiveOr(int rows, int columns) {
        return table(rows, columns, row -> row[2] == row[columns - 1] ? 0 : 1);
    }

    /** Its one RAM reads the two columns that decide, and one that does not. */
    private static Pipeline trained(Table rows) throws IOException {
        int columns = rows.schema().size() - 1;
        Pipeline pipeline = Pipeline.of(Wisard.builder()
                .mapping(Mapping.of(columns, new int[] {0, 2, columns - 1}))
                .build());
        pipeline.train(rows);
        return pipeline;
    }

    @ParameterizedTest
    @ValueSource(ints = {6, 450})
    void bothColumnsOfAnExclusiveOrComeFirst(int columns) throws IOException {
        Table rows = exclusiveOr(64, columns);
        Pipeline pipeline = trained(rows);
        Importance importance = Importance.of(pipeline, rows, pipeline.layout().labelIn(rows));
        assertThat(importance.error()).isZero();
        assertThat(importance.columns()).hasSizeLessThanOrEqualTo(100);
        assertThat(importance.columns().subList(0, 2))
                .allSatisfy(column -> assertThat(column.weight()).isCloseTo(0.5, within(0.08)))
                .extracting(Weight::name)
                .containsExactlyInAnyOrder(
                        pipeline.layout().inputs().field(2).name(),
                        pipeline.layout().inputs().field(columns - 1).name());
        assertThat(importance.columns().stream().skip(2)).allMatch(column -> column.weight() == 0);
    }

    @Test
    void aLongSortedFileIsSampledThroughoutAndNeedsNoLabels() throws IOException {
        Table few = exclusiveOr(64, 4);
        Pipeline pipeline = trained(few);
        Table sorted = few.selectRows(
                IntStream.range(0, 400_000).map(row -> row / 6250).toArray());
        Importance importance = Importance.of(pipeline, sorted, Selection.NONE);
        assertThat(importance.labelled()).isFalse();
        assertThat(importance.rows()).isEqualTo(5000);
        assertThat(importance.columns().get(1).weight()).isCloseTo(0.5, within(0.08));
        assertThat(Importance.of(pipeline, sorted, Selection.NONE)).isEqualTo(importance);
    }

    @Test
    void aRegressorsWeightsAreInTheTargetsUnit() throws IOException {
        Table rows = table(400, 3, row -> 100 * row[1] + 10 * row[2]);
        Pipeline pipeline = Trainer.train(
                        rows,
                        new TrainOptions().task(Task.REGRESS).tupleSize(16).rams(20))
                .pipeline();
        Importance importance = Importance.of(pipeline, rows, pipeline.layout().labelIn(rows));
        // Half of the shuffled rows are off by 100.
        assertThat(importance.error() + importance.columns().get(0).weight())
                .isCloseTo(100 / Math.sqrt(2), within(5.0));
        assertThat(importance.columns().get(0).name())
                .isEqualTo(rows.schema().field(1).name());
    }

    @Test
    void noRowsAreRefused() throws IOException {
        Table rows = exclusiveOr(64, 4);
        Pipeline pipeline = trained(rows);
        assertThatThrownBy(() -> Importance.of(pipeline, rows.selectRows(new int[0]), Selection.NONE))
                .hasMessageContaining("no rows");
    }
}
