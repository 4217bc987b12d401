package org.wisard4j.benchmarks;

import java.io.IOException;
import java.util.List;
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
import org.wisard4j.classify.ClusWisard;
import org.wisard4j.classify.Wisard;
import org.wisard4j.model.Growth;
import org.wisard4j.model.Similarity;

/** ClusWiSARD on one thread and rows that are already bits. One operation is the whole training or test set. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 2, time = 1)
@Measurement(iterations = 3, time = 1)
@Fork(1)
@SuppressWarnings("NullAway.Init")
public class ClusWisardBenchmark {
    @Param({"mnist", "letter"})
    public String set;

    @Param("wisardpkg")
    public String similarity;

    private BinarySet train;
    private BinarySet test;
    private ClusWisard trained;

    @Setup
    public void prepare() throws IOException {
        train = BinarySet.of(set, false);
        test = BinarySet.of(set, true);
        trained = train();
    }

    @Benchmark
    public ClusWisard train() {
        ClusWisard model = ClusWisard.supervised(
                Wisard.builder().tupleSize(28).threads(1).build(),
                new Growth(0.1, 1000, 5, Similarity.parse(similarity)));
        model.train(train.rows(), train.labels());
        return model;
    }

    @Benchmark
    public List<String> classify() {
        return trained.classify(test.rows());
    }
}
