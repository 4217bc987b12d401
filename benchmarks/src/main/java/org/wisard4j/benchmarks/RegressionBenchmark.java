package org.wisard4j.benchmarks;

import java.io.IOException;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.infra.Blackhole;
import org.wisard4j.model.Growth;
import org.wisard4j.model.Similarity;
import org.wisard4j.regress.CellRegressor;
import org.wisard4j.regress.ClusRegressionWisard;
import org.wisard4j.regress.Mean;
import org.wisard4j.regress.RegressionWisard;

/** Both regression models with wisardpkg's defaults, on one thread. One operation is a whole set of rows. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 2, time = 500, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 3, time = 300, timeUnit = TimeUnit.MILLISECONDS)
@Fork(1)
@SuppressWarnings("NullAway.Init")
public class RegressionBenchmark {
    /** A set and a tuple size. The labels are read as numbers. */
    @Param({"california:16", "mnist:28"})
    public String set;

    @Param({"regression", "clusregression"})
    public String model;

    @Param("simple")
    public String mean;

    private BinarySet train;
    private BinarySet test;
    private double[] targets;
    private byte[][] singleRows;
    private CellRegressor trained;

    @Setup
    public void prepare() throws IOException {
        train = BinarySet.of(set.substring(0, set.indexOf(':')), false);
        test = BinarySet.of(set.substring(0, set.indexOf(':')), true);
        targets = train.labels().stream().mapToDouble(Double::parseDouble).toArray();
        singleRows = test.singleRows();
        trained = train();
    }

    @Benchmark
    public CellRegressor train() {
        int tupleSize = Integer.parseInt(set.substring(set.indexOf(':') + 1));
        CellRegressor fresh = model.equals("regression")
                ? RegressionWisard.builder()
                        .tupleSize(tupleSize)
                        .mean(Mean.parse(mean))
                        .threads(1)
                        .build()
                : ClusRegressionWisard.builder()
                        .growth(new Growth(0.1, 10, 5, Similarity.WISARDPKG))
                        .tupleSize(tupleSize)
                        .mean(Mean.parse(mean))
                        .threads(1)
                        .build();
        fresh.train(train.rows(), targets);
        return fresh;
    }

    @Benchmark
    public double[] predict() {
        return trained.predict(test.rows());
    }

    @Benchmark
    public void predictRowByRow(Blackhole answers) {
        for (byte[] row : singleRows) {
            answers.consume(trained.predict(row));
        }
    }
}
