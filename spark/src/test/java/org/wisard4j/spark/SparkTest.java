package org.wisard4j.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.function.FilterFunction;
import org.apache.spark.api.java.function.MapFunction;
import org.apache.spark.ml.PipelineStage;
import org.apache.spark.ml.attribute.NominalAttribute;
import org.apache.spark.ml.evaluation.BinaryClassificationEvaluator;
import org.apache.spark.ml.evaluation.MulticlassClassificationEvaluator;
import org.apache.spark.ml.evaluation.RegressionEvaluator;
import org.apache.spark.ml.feature.IndexToString;
import org.apache.spark.ml.feature.StringIndexer;
import org.apache.spark.ml.feature.VectorAssembler;
import org.apache.spark.ml.linalg.SQLDataTypes;
import org.apache.spark.ml.linalg.Vectors;
import org.apache.spark.ml.tuning.CrossValidator;
import org.apache.spark.ml.tuning.CrossValidatorModel;
import org.apache.spark.ml.tuning.ParamGridBuilder;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.streaming.Trigger;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.Metadata;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.util.LongAccumulator;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.wisard4j.pipeline.Pipeline;
import org.wisard4j.table.Table;
import org.wisard4j.testing.DocExamples;
import org.wisard4j.train.TrainOptions;
import org.wisard4j.train.Trainer;

/** Set the property {@code spark.master} to run these against separate executors. */
class SparkTest {
    private static SparkSession spark;
    private static Dataset<Row> data;
    private static Table local;

    @TempDir
    Path folder;

    @BeforeAll
    static void start() {
        spark = SparkSession.builder()
                .master(System.getProperty("spark.master", "local[2,2]"))
                .config("spark.driver.host", "127.0.0.1")
                .config("spark.driver.bindAddress", "127.0.0.1")
                .config("spark.ui.enabled", false)
                .config("spark.sql.shuffle.partitions", 2)
                .getOrCreate();
        data = spark.range(0, 2000, 1, 2)
                .selectExpr(
                        "id", "rand(1) x", "if(id % 50 = 0, null, rand(2)) y", "if(rand(3) < .5, 'red', 'blue') colour")
                .selectExpr("*", "if((x > .5) = (colour = 'red'), 'p', 'q') kind", "3 * x + coalesce(y, 0) amount")
                .cache();
        List<Row> rows = data.collectAsList();
        local = Table.builder()
                .numbers("x", rows.stream().mapToDouble(row -> row.getDouble(1)).toArray())
                .numbers(
                        "y",
                        rows.stream()
                                .mapToDouble(row -> row.isNullAt(2) ? Double.NaN : row.getDouble(2))
                                .toArray())
                .categories("colour", rows.stream().map(row -> row.getString(3)).toArray(String[]::new))
                .categories("kind", rows.stream().map(row -> row.getString(4)).toArray(String[]::new))
                .build();
    }

    @AfterAll
    static void stop() {
        spark.stop();
    }

    private static WisardClassifier onRawColumns() {
        return new WisardClassifier().setInputCols("x", "y", "colour").setLabelCol("kind");
    }

    @Test
    void partitionsAndRetriesGiveTheFileOfLocalTraining() throws IOException {
        Pipeline expected =
                Trainer.train(local, new TrainOptions().tupleSize(12).rams(40)).pipeline();
        expected.save(folder.resolve("local.wisard"));
        WisardClassifier estimator =
                onRawColumns().setLike(folder.resolve("local.wisard").toString());
        for (int partitions : new int[] {1, 2, 16}) {
            assertThat(estimator.fit(data.repartition(partitions)).toPipeline().toBytes())
                    .isEqualTo(expected.toBytes());
        }

        LongAccumulator seenOnRetry = spark.sparkContext().longAccumulator();
        Dataset<Row> failingOnce = data.filter((FilterFunction<Row>) row -> {
            if (row.getLong(0) == 1500) {
                if (TaskContext.get().attemptNumber() == 0) {
                    throw new IllegalStateException("a first attempt fails half way");
                }
                seenOnRetry.add(1);
            }
            return true;
        });
        assertThat(estimator.fit(failingOnce).toPipeline().toBytes()).isEqualTo(expected.toBytes());
        assertThat(seenOnRetry.value()).isEqualTo(1);
    }

    @Test
    void aSavedModelAnswersAsItsOrdinaryFileDoes() throws IOException {
        onRawColumns().fit(data).save(folder.resolve("saved").toString());
        Dataset<Row> answered = WisardClassificationModel.load(
                        folder.resolve("saved").toString())
                .transform(data);
        assertThat(answered.filter("prediction = kind").count()).isGreaterThan(1950);
        assertThat(answered.collectAsList().stream()
                        .map(row -> row.<String>getAs("prediction"))
                        .toList())
                .isEqualTo(Pipeline.load(folder.resolve("saved/model.wisard")).classify(local));
    }

    @Test
    void worksInAPipelineUnderCrossValidationAndPersists() throws IOException {
        WisardClassifier classifier = new WisardClassifier().setRams(30);
        VectorAssembler assembler = new VectorAssembler()
                .setInputCols(new String[] {"x", "y"})
                .setHandleInvalid("keep")
                .setOutputCol("features");
        Dataset<Row> labelled = data.selectExpr("x", "y", "if((x > .5) = (coalesce(y, 0) > .5), 1, 0) label");
        new CrossValidator()
                .setEstimator(new org.apache.spark.ml.Pipeline().setStages(new PipelineStage[] {assembler, classifier}))
                .setEstimatorParamMaps(new ParamGridBuilder()
                        .addGrid(classifier.tupleSize(), new int[] {1, 12})
                        .build())
                .setEvaluator(new BinaryClassificationEvaluator())
                .setNumFolds(2)
                .fit(labelled)
                .save(folder.resolve("tuned").toString());
        CrossValidatorModel tuned =
                CrossValidatorModel.load(folder.resolve("tuned").toString());
        assertThat(tuned.avgMetrics()[0]).isLessThan(0.7);
        assertThat(tuned.avgMetrics()[1]).isGreaterThan(0.95);
        assertThat(tuned.transform(labelled).filter("prediction = label").count())
                .isGreaterThan(1900);
    }

    @Test
    void aStringLabelComesBackAsItWasWritten() throws IOException {
        Dataset<Row> spelt =
                data.selectExpr("x", "y", "colour", "if(kind = 'p', '0.0', if(id % 99 = 0, '1.5', ' 1.50')) kind");
        onRawColumns().setRams(30).fit(spelt).save(folder.resolve("spelt").toString());
        WisardClassificationModel model =
                WisardClassificationModel.load(folder.resolve("spelt").toString());
        assertThat(model.labels()).containsExactly("0.0", " 1.50");
        assertThat(model.transform(spelt).filter("prediction = kind").count()).isGreaterThan(1900);
    }

    @Test
    void rawPredictionsRankAsWellAsProbabilities() {
        Dataset<Row> noisy = data.selectExpr("id", "x", "y", "colour", "if(x + rand(4) > 1, 1, 0) kind");
        Dataset<Row> answered =
                onRawColumns().setRams(30).fit(noisy.filter("id < 1000")).transform(noisy.filter("id >= 1000"));
        BinaryClassificationEvaluator area = new BinaryClassificationEvaluator().setLabelCol("kind");
        assertThat(area.evaluate(answered))
                .isGreaterThan(0.7)
                .isEqualTo(area.setRawPredictionCol("probability").evaluate(answered), within(1e-9));
    }

    @Test
    void columnsKeepTheirIdentityAndMetadata() {
        Dataset<Row> indexed = new StringIndexer()
                .setInputCol("kind")
                .setOutputCol("label")
                .fit(data)
                .transform(data)
                .as("given");
        WisardClassificationModel model =
                onRawColumns().setLabelCol("label").setRams(30).fit(indexed);
        Dataset<Row> answered = model.transform(indexed);
        assertThat(answered.schema()).isEqualTo(model.transformSchema(indexed.schema()));
        assertThat(answered.queryExecution().executedPlan().toString()).doesNotContain("Union", "Join", "Cartesian");
        assertThat(answered.where(indexed.col("id").lt(3))
                        .select(indexed.col("id"), answered.col("given.kind"))
                        .collectAsList())
                .isEqualTo(data.where("id < 3").select("id", "kind").collectAsList());

        Dataset<Row> named = answered;
        for (String column : List.of("label", "prediction")) {
            named = new IndexToString()
                    .setInputCol(column)
                    .setOutputCol(column + "Name")
                    .transform(named);
        }
        assertThat(named.where("labelName = kind and predictionName = kind").count())
                .isGreaterThan(1900);

        Dataset<Row> twice = model.setRawPredictionCol("")
                .setProbabilityCol("")
                .setPredictionCol("again")
                .transform(answered);
        assertThat(indexed.join(twice, "id").where("again = prediction").count())
                .isEqualTo(2000);
        assertThat(twice.as("a").join(twice.as("b")).where("a.id = b.id + 1").count())
                .isEqualTo(1999);
    }

    @Test
    void aStreamIsAnsweredToo() throws Exception {
        data.write().csv(folder.resolve("rows").toString());
        WisardClassificationModel model = onRawColumns().setRams(30).fit(data);
        Metadata note = Metadata.fromJson("{\"unit\": \"m\"}");
        Dataset<Row> answered = model.transform(spark.readStream()
                .schema(data.schema())
                .csv(folder.resolve("rows").toString())
                .withMetadata("x", note));
        assertThat(answered.schema().apply("x").metadata()).isEqualTo(note);
        answered.writeStream()
                .format("memory")
                .queryName("answers")
                .trigger(Trigger.AvailableNow())
                .start()
                .awaitTermination();
        assertThat(spark.table("answers").where("prediction = kind").count()).isGreaterThan(1900);
    }

    @Test
    void aDeclaredClassThatWasNeverSeenHasAPlace() {
        Metadata threeClasses = NominalAttribute.defaultAttr().withNumValues(3).toMetadata();
        Dataset<Row> labelled = data.selectExpr("x", "y", "colour", "double(if(id = 7, 2, int(x > .5))) kind")
                .withMetadata("kind", threeClasses);
        WisardClassificationModel model = onRawColumns().setRams(30).fit(labelled.filter("kind < 2"));
        assertThat(model.labels()).containsExactly("0", "1", "2");
        assertThat(new MulticlassClassificationEvaluator()
                        .setLabelCol("kind")
                        .setMetricName("logLoss")
                        .evaluate(model.transform(labelled)))
                .isLessThan(0.2);
    }

    @Test
    void regressesOnRawColumnsWithTimes() throws IOException {
        Dataset<Row> timed = data.selectExpr("*", "timestamp_seconds(id * 977) seen", "id % 2 = 0 even");
        new WisardRegressor()
                .setInputCols("x", "y", "seen", "even")
                .setLabelCol("amount")
                .save(folder.resolve("estimator").toString());
        WisardRegressor.load(folder.resolve("estimator").toString())
                .fit(timed.filter("id < 1500").repartition(3))
                .save(folder.resolve("model").toString());
        Dataset<Row> answered =
                WisardRegressionModel.load(folder.resolve("model").toString()).transform(timed.filter("id >= 1500"));
        assertThat(new RegressionEvaluator()
                        .setLabelCol("amount")
                        .setMetricName("r2")
                        .evaluate(answered))
                .isCloseTo(1, within(0.1));
    }

    @Test
    void theExamplesOfTheManualCompile() throws IOException {
        List<String> imports = List.of("java.nio.file.*", "org.apache.spark.sql.*", "org.wisard4j.spark.*");
        assertThat(DocExamples.compile(
                        List.of(DocExamples.ROOT.resolve("docs/spark.md")), imports, "Dataset<Row> data", folder))
                .isPositive();
    }

    @Test
    void aBadColumnOrSettingIsRefusedBeforeAnyJob() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new WisardClassifier()
                        .setFeaturesCol("x")
                        .setLabelCol("kind")
                        .fit(data))
                .withMessageContaining("setInputCols");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> onRawColumns().setTupleSize(0).fit(data));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> onRawColumns().setPredictionCol("x").fit(data));
    }

    @Test
    void wideSparseVectorsAreLearnedAsTheyAre() {
        StructType schema =
                new StructType().add("features", SQLDataTypes.VectorType()).add("label", DataTypes.DoubleType);
        // Each row sets one of 600 far places, too many for a sample of 200 rows to show. Dense, they would take 12 GB.
        MapFunction<Long, Row> sparse = id -> RowFactory.create(
                Vectors.sparse(500_000, new int[] {(int) (id % 600) * 800}, new double[] {1}), (double) (id % 2));
        Dataset<Row> rows = spark.range(0, 3000, 1, 2).map(sparse, Encoders.row(schema));
        WisardClassificationModel model =
                new WisardClassifier().setTupleSize(32).setRams(400).fit(rows);
        assertThat(model.transform(rows).where("prediction = label").count()).isGreaterThan(2900);
    }
}
