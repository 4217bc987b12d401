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
import org.openjdk.jmh.infra.Blackhole;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.classify.Wisard;
import org.wisard4j.internal.format.ModelFile;
import org.wisard4j.pipeline.Pipeline;

/** The classifier on rows that are already bits. One operation is the whole training set, or the whole test set. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 2, time = 1)
@Measurement(iterations = 3, time = 1)
@Fork(1)
@SuppressWarnings("NullAway.Init")
public class WisardBenchmark {
    @Param({"mnist", "fashion"})
    public String set;

    @Param("28")
    public int tupleSize;

    @Param("1")
    public int threads;

    private BinarySet train;
    private BinarySet test;
    private byte[][] singleRows;
    private Wisard trained;
    private byte[] file;

    @Setup
    public void prepare() throws IOException {
        train = BinarySet.of(set, false);
        test = BinarySet.of(set, true);
        singleRows = test.singleRows();
        trained = train();
        file = save();
    }

    @Benchmark
    public Wisard train() {
        Wisard model = Wisard.builder().tupleSize(tupleSize).threads(threads).build();
        model.train(train.rows(), train.labels());
        return model;
    }

    @Benchmark
    public List<String> classify() {
        return trained.classify(test.rows());
    }

    @Benchmark
    public void classifyRowByRow(Blackhole answers) {
        for (byte[] row : singleRows) {
            answers.consume(trained.classify(row));
        }
    }

    /** From one byte a bit to the packed form, for the test set. */
    @Benchmark
    public BitMatrix pack() {
        return BitMatrix.of(singleRows);
    }

    @Benchmark
    public byte[] save() {
        return ModelFile.toBytes(trained);
    }

    @Benchmark
    public Pipeline load() {
        return Pipeline.fromBytes(file);
    }
}
