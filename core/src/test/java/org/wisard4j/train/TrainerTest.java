package org.wisard4j.train;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.wisard4j.evaluate.ClassificationMetrics;
import org.wisard4j.evaluate.Evaluation;
import org.wisard4j.model.Task;
import org.wisard4j.pipeline.Pipeline;
import org.wisard4j.table.Schema;
import org.wisard4j.table.Selection;
import org.wisard4j.table.Table;
import org.wisard4j.table.TableSource;
import org.wisard4j.train.data.TaskGuess;

class TrainerTest {
    private static Table rows(int seed, int count, int columns, Predicate<double[]> rule) {
        Random random = new Random(seed);
        double[][] values = IntStream.range(0, count)
                .mapToObj(row -> random.doubles(columns).toArray())
                .toArray(double[][]::new);
        Table.Builder table = Table.builder();
        IntStream.range(0, columns)
                .forEach(c -> table.numbers(
                        "x" + c,
                        IntStream.range(0, count)
                                .mapToDouble(row -> values[row][c])
                                .toArray()));
        return table.categories(
                        "y",
                        IntStream.range(0, count)
                                .mapToObj(row -> rule.test(values[row]) ? "yes" : "no")
                                .toArray(String[]::new))
                .build();
    }

    private static double accuracy(Training training, Table test) throws IOException {
        return ((ClassificationMetrics) Evaluation.of(training.pipeline(), test)).accuracy();
    }

    /** The table in batches of a given size. */
    private record Batched(Table table, int size) implements TableSource {
        @Override
        public String name() {
            return "batches";
        }

        @Override
        public Schema schema() {
            return table.schema();
        }

        @Override
        public void read(Selection selection, Consumer<Table> sink) {
            for (int first = 0; first < table.rows(); first += size) {
                table.selectRows(IntStream.range(first, Math.min(table.rows(), first + size))
                                .toArray())
                        .read(selection, sink);
            }
        }
    }

    @Test
    void findsAFewUsefulColumnsAmongManyAndEstimatesHonestly() throws IOException {
        Predicate<double[]> rule = x -> x[3] + x[17] > 1;
        Training training = Trainer.train(rows(1, 1000, 60, rule));
        double accuracy = accuracy(training, rows(2, 2000, 60, rule));
        assertThat(accuracy).isGreaterThan(0.93);
        assertThat(training.estimates().get(0).value()).isCloseTo(accuracy, within(0.03));
    }

    @Test
    void moreBitsThanRowsDoNotFlatterTheEstimate() throws IOException {
        Random coin = new Random(4);
        Training training = Trainer.train(rows(1, 150, 400, x -> coin.nextBoolean()));
        assertThat(training.estimates().get(0).value()).isCloseTo(0.5, within(0.13));
    }

    @Test
    void learnsColumnsThatTellNothingAlone() throws IOException {
        Predicate<double[]> rule = x -> (x[0] > 0.5) != (x[1] > 0.5);
        assertThat(accuracy(Trainer.train(rows(1, 1500, 4, rule)), rows(2, 1000, 4, rule)))
                .isGreaterThan(0.9);
    }

    @Test
    void repeatedRowsDoNotFoolTheSearchOrTheEstimate() throws IOException {
        Random noise = new Random(3);
        Predicate<double[]> rule = x -> x[0] + x[1] + 0.3 * noise.nextGaussian() > 1;
        Table once = rows(1, 200, 8, rule);
        Table test = rows(2, 2000, 8, rule);
        Training repeated = Trainer.train(Table.concat(Collections.nCopies(20, once)));
        assertThat(accuracy(repeated, test)).isGreaterThan(accuracy(Trainer.train(once), test) - 0.03);
        assertThat(repeated.estimates().get(0).value()).isCloseTo(accuracy(repeated, test), within(0.08));
    }

    @Test
    void neitherThreadsNorBatchSizesChangeTheFile() throws IOException {
        Table table = rows(1, 45_000, 3, x -> x[0] > x[1]);
        TrainOptions options = new TrainOptions().rams(8);
        assertThat(Trainer.train(new Batched(table, 777), options.threads(1))
                        .pipeline()
                        .toBytes())
                .isEqualTo(Trainer.train(table, options.threads(3)).pipeline().toBytes());
    }

    @Test
    void aFailureInALaterBatchUndoesTheEarlierOnes() throws IOException {
        Table table = rows(1, 90, 3, x -> x[0] > x[1]);
        Pipeline pipeline = Trainer.train(table).pipeline();
        byte[] before = pipeline.toBytes();
        assertThatThrownBy(() -> pipeline.untrain(new Batched(Table.concat(List.of(table, table)), 20)))
                .hasMessageContaining("row 1:");
        assertThat(pipeline.toBytes()).isEqualTo(before);
    }

    @Test
    void tellsClassesFromQuantities() {
        Random random = new Random(1);
        assertThat(TaskGuess.of("y", new double[] {1, 2, 2.5})).isEqualTo(Task.REGRESS);
        assertThat(TaskGuess.of("y", new double[] {3, 5, 8, Double.NaN})).isEqualTo(Task.CLASSIFY);
        assertThat(TaskGuess.of("y", random.ints(2000, 1, 27).asDoubleStream().toArray()))
                .isEqualTo(Task.CLASSIFY);
        double[] ages = IntStream.range(0, 3000)
                .mapToDouble(row -> Math.rint(Math.abs(12 + 4 * random.nextGaussian())))
                .toArray();
        assertThat(TaskGuess.of("rings", ages)).isEqualTo(Task.REGRESS);
        assertThat(TaskGuess.of("class", ages)).isEqualTo(Task.CLASSIFY);
        assertThat(TaskGuess.of(
                        "price", random.ints(2000, 100, 9000).asDoubleStream().toArray()))
                .isEqualTo(Task.REGRESS);
    }
}
