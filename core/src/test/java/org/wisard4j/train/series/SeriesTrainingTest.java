package org.wisard4j.train.series;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.wisard4j.WisardException;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.encode.Encoder;
import org.wisard4j.evaluate.Evaluation;
import org.wisard4j.pipeline.Pipeline;
import org.wisard4j.table.ColumnType;
import org.wisard4j.table.Field;
import org.wisard4j.table.SeriesColumn;
import org.wisard4j.table.Shape;
import org.wisard4j.table.Table;
import org.wisard4j.train.TrainOptions;
import org.wisard4j.train.Trainer;
import org.wisard4j.train.Training;

class SeriesTrainingTest {
    private static double[][] tone(double rate, int length, Random random) {
        double phase = random.nextDouble() * 7;
        return new double[][] {
            IntStream.range(0, length)
                    .mapToDouble(step -> Math.sin(2 * Math.PI * rate * step + phase) + random.nextGaussian() / 2)
                    .toArray()
        };
    }

    private static Table.Builder with(List<double[][]> series) {
        return Table.builder().add(new Field("wave", ColumnType.SERIES, new Shape(0, 0, 1)), new SeriesColumn(series));
    }

    /** Noisy tones of unequal length, whose classes differ only in rate. */
    private static Table tones(int rows, int firstClass, int classes, long seed) {
        Random random = new Random(seed);
        List<double[][]> series = new ArrayList<>();
        String[] labels = new String[rows];
        for (int row = 0; row < rows; row++) {
            int kind = firstClass + row % classes;
            series.add(tone(0.08 + 0.05 * kind, 60 + random.nextInt(30), random));
            labels[row] = "rate" + kind;
        }
        return with(series).categories("kind", labels).build();
    }

    private static double score(Pipeline pipeline, Table rows, String metric) throws IOException {
        return ((Number) Objects.requireNonNull(
                        Evaluation.of(pipeline, rows).describe().get(metric)))
                .doubleValue();
    }

    @Test
    void theDefaultUpdatesUntrainsAndMergesExactlyOnAnyThreads() throws IOException {
        Table first = tones(45, 0, 3, 1);
        Table more = tones(30, 0, 3, 2);
        Pipeline pipeline = Trainer.train(first, new TrainOptions().threads(1)).pipeline();
        byte[] before = pipeline.toBytes();
        assertThat(pipeline.encoder().toString()).contains("3 fitted sums");
        assertThat(score(Pipeline.fromBytes(before), more, "accuracy")).isGreaterThan(0.95);
        assertThat(Trainer.train(first, new TrainOptions().threads(3))
                        .pipeline()
                        .toBytes())
                .isEqualTo(before);

        Pipeline shard = Pipeline.fromBytes(before).emptyCopy();
        shard.train(first);
        assertThat(shard.toBytes()).isEqualTo(before);
        Pipeline other = shard.emptyCopy();
        other.train(more);
        shard.merge(other);
        pipeline.train(more);
        assertThat(shard.toBytes()).isEqualTo(pipeline.toBytes());
        pipeline.untrain(more);
        assertThat(pipeline.toBytes()).isEqualTo(before);
    }

    @Test
    void anUpdateTeachesAClassThatTheSumsWereNotFittedTo() throws IOException {
        Pipeline pipeline = Trainer.train(tones(45, 0, 3, 1)).pipeline();
        pipeline.train(tones(15, 3, 1, 2));
        assertThat(score(pipeline, tones(80, 0, 4, 3), "accuracy")).isGreaterThan(0.9);
    }

    @Test
    void labelsThatMeanNothingGetAnEstimateOfChance() throws IOException {
        Random random = new Random(4);
        Table noise = with(IntStream.range(0, 160)
                        .mapToObj(row -> tone(0.1, 40, random))
                        .toList())
                .categories(
                        "coin",
                        random.ints(160, 0, 2).mapToObj(side -> "side" + side).toArray(String[]::new))
                .build();
        assertThat(Trainer.train(noise).estimates().get(0).value()).isCloseTo(0.5, within(0.12));
    }

    @Test
    void aRateIsRegressed() throws IOException {
        Random random = new Random(5);
        Table[] parts = new Table[2];
        for (int part = 0; part < 2; part++) {
            double[] rates = random.doubles(100, 0.05, 0.25).toArray();
            parts[part] = with(IntStream.range(0, 100)
                            .mapToObj(row -> tone(rates[row], 64, random))
                            .toList())
                    .numbers("rate", rates)
                    .build();
        }
        Training training = Trainer.train(parts[0]);
        assertThat(score(training.pipeline(), parts[1], "r2"))
                .isGreaterThan(0.9)
                .isCloseTo(training.estimates().get(0).value(), within(0.05));
        byte[] before = training.pipeline().toBytes();
        training.pipeline().train(parts[1]);
        training.pipeline().untrain(parts[1]);
        assertThat(training.pipeline().toBytes()).isEqualTo(before);
    }

    @ParameterizedTest
    @ValueSource(strings = {"series", "shapes:500", "rhythm:300"})
    void eachEncoderLearnsRatesAndTakesOddSeries(String spec) throws IOException {
        Pipeline pipeline = Trainer.train(tones(45, 0, 3, 1), new TrainOptions().set("encoder", spec))
                .pipeline();
        assertThat(score(pipeline, tones(30, 0, 3, 2), "accuracy")).isGreaterThan(0.9);
        Encoder encoder = Pipeline.fromBytes(pipeline.toBytes()).encoder();
        double none = Double.NaN;
        Table odd = with(List.of(
                        new double[][] {{}},
                        new double[][] {{none, none}},
                        new double[][] {{1, 5, 9, 1}},
                        new double[][] {{1, none, 9, 1, none}},
                        new double[][] {{7}},
                        new double[][] {{1e308, -1e308, 1e-308}},
                        new double[1][5000]))
                .build();
        BitMatrix bits = encoder.encode(odd);
        assertThat(bits).isEqualTo(pipeline.encoder().encode(odd, 3));
        assertThat(bits.row(0)).containsOnly(0).isEqualTo(bits.row(1));
        assertThat(bits.row(2)).contains(1).isEqualTo(bits.row(3));
        Table infinite = with(List.<double[][]>of(new double[][] {{1, Double.POSITIVE_INFINITY}}))
                .build();
        assertThatThrownBy(() -> encoder.encode(infinite))
                .isInstanceOf(WisardException.class)
                .hasMessageContainingAll("row 1", "step 2");
    }

    @Test
    void seriesThatNeverChangeAreToldByTheirLevel() throws IOException {
        Table flat = with(IntStream.range(0, 12)
                        .mapToObj(row -> new double[][] {{row, row, row}})
                        .toList())
                .categories(
                        "level",
                        IntStream.range(0, 12)
                                .mapToObj(row -> row < 6 ? "low" : "high")
                                .toArray(String[]::new))
                .build();
        assertThat(score(Trainer.train(flat).pipeline(), flat, "accuracy")).isEqualTo(1);
    }
}
