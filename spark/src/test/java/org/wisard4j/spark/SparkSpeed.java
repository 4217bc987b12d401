package org.wisard4j.spark;

import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import org.apache.spark.api.java.function.MapFunction;
import org.apache.spark.ml.linalg.SQLDataTypes;
import org.apache.spark.ml.linalg.Vectors;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.wisard4j.internal.util.Hashes;
import org.wisard4j.pipeline.Pipeline;
import org.wisard4j.table.Table;
import org.wisard4j.train.Trainer;

/**
 * Fit and transform in local mode on cached, generated rows, beside only scanning those rows, and beside the library on
 * a table of them. Each is the better of two runs. No test: {@code benchmarks/spark [PATTERN]} runs it.
 */
final class SparkSpeed {
    private static final int CLASSES = 10;

    private enum Form {
        COLUMNS(1_000_000, 20),
        DENSE(200_000, 100),
        SPARSE(20_000, 1_000_000);

        final int rows;
        final int width;

        Form(int rows, int width) {
            this.rows = rows;
            this.width = width;
        }

        Row row(long row) {
            double label = (double) (row % CLASSES);
            if (this == SPARSE) {
                int[] set = IntStream.range(0, 200)
                        .map(word -> Math.floorMod(
                                Hashes.combine(
                                        word % 10 == 0 ? row % CLASSES : -1, (long) Math.pow(width, noise(row, word))),
                                width))
                        .distinct()
                        .sorted()
                        .toArray();
                return RowFactory.create(
                        Vectors.sparse(
                                width,
                                set,
                                IntStream.of(set).mapToDouble(at -> 1).toArray()),
                        label);
            }
            double[] values = IntStream.rangeClosed(0, this == DENSE ? width - 1 : width)
                    .mapToDouble(at -> at == width ? label : noise(-1 - row % CLASSES, at) + 2 * noise(row, at))
                    .toArray();
            return this == DENSE
                    ? RowFactory.create(Vectors.dense(values), label)
                    : RowFactory.create(Arrays.stream(values).boxed().toArray());
        }

        String[] inputs() {
            return this == COLUMNS
                    ? IntStream.range(0, width).mapToObj(at -> "x" + at).toArray(String[]::new)
                    : new String[] {"features"};
        }
    }

    private SparkSpeed() {}

    private static double noise(long row, int at) {
        return (Hashes.combine(Hashes.mix(row), at) >>> 11) * 0x1p-53;
    }

    public static void main(String[] args) throws Exception {
        SparkSession spark = SparkSession.builder()
                .master("local[*]")
                .config("spark.driver.host", "127.0.0.1")
                .config("spark.driver.bindAddress", "127.0.0.1")
                .config("spark.ui.enabled", false)
                .getOrCreate();
        for (Form form : Form.values()) {
            if (args.length == 0 || form.name().toLowerCase(Locale.ROOT).matches(args[0])) {
                run(spark, form);
            }
        }
        spark.stop();
    }

    private static void run(SparkSession spark, Form form) throws Exception {
        StructType schema = new StructType();
        for (String name : form.inputs()) {
            schema = schema.add(name, form == Form.COLUMNS ? DataTypes.DoubleType : SQLDataTypes.VectorType());
        }
        schema = schema.add("label", DataTypes.DoubleType);
        Dataset<Row> data = spark.range(form.rows)
                .map((MapFunction<Long, Row>) form::row, Encoders.row(schema))
                .cache();
        WisardClassifier classifier =
                form == Form.COLUMNS ? new WisardClassifier().setInputCols(form.inputs()) : new WisardClassifier();
        WisardClassificationModel[] model = new WisardClassificationModel[1];
        double scan = seconds(() -> drain(data));
        double fit = seconds(() -> model[0] = classifier.fit(data));
        double transform = seconds(() -> drain(model[0].transform(data)));
        double predictions = seconds(() -> drain(model[0].transform(data).select("prediction")));

        Table table = tableOf(classifier, data);
        Pipeline pipeline = model[0].toPipeline();
        System.out.printf(
                Locale.ROOT,
                "%s, %,d x %,d: scan %.2f s; fit %.2f s, library %.2f s; transform %.2f s (prediction alone %.2f s), library %.2f s%n",
                form,
                form.rows,
                form.width,
                scan,
                fit,
                seconds(() -> Trainer.train(table)),
                transform,
                predictions,
                seconds(() -> pipeline.probabilities(table)));
        data.unpersist();
    }

    private static Table tableOf(WisardClassifier classifier, Dataset<Row> data) {
        return new RowReader(classifier, data.schema(), true, ZoneOffset.UTC).toTable(data.collectAsList());
    }

    private static Object drain(Dataset<Row> data) {
        data.write().format("noop").mode("overwrite").save();
        return data;
    }

    private static double seconds(Callable<Object> job) throws Exception {
        long best = Long.MAX_VALUE;
        for (int run = 0; run < 2; run++) {
            long start = System.nanoTime();
            job.call();
            best = Math.min(best, System.nanoTime() - start);
        }
        return best / 1e9;
    }
}
