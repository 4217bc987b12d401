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
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.encode.Encoder;
import org.wisard4j.encode.EncoderSpec;
import org.wisard4j.table.Table;

/** An encoder on one thread. One operation is the whole training set. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 2, time = 500, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 3, time = 300, timeUnit = TimeUnit.MILLISECONDS)
@Fork(1)
@SuppressWarnings("NullAway.Init")
public class EncoderBenchmark {
    /** A set and an encoder. */
    @Param({
        "letter thermometer:4:0:15",
        "letter thermometer:15:0:15",
        "california-housing thermometer:32",
        "omniglot-latin-strokes canvas:512",
        "japanese-vowels canvas:512"
    })
    public String job;

    private Table rows;
    private Encoder encoder;

    @Setup
    public void prepare() throws IOException {
        rows = DataSets.inputs(DataSets.readClasses(DataSets.train(job.substring(0, job.indexOf(' ')))));
        encoder = EncoderSpec.parse(job.substring(job.indexOf(' ') + 1)).fit(rows);
    }

    @Benchmark
    public BitMatrix encode() {
        return encoder.encode(rows);
    }
}
