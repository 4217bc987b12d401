package org.wisard4j.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.wisard4j.classify.Wisard;
import org.wisard4j.encode.EncoderSpec;
import org.wisard4j.pipeline.LivePipeline;
import org.wisard4j.pipeline.Pipeline;
import org.wisard4j.table.Layout;
import org.wisard4j.table.Table;

/** How much busy readers slow the writer of a {@link LivePipeline}: {@code benchmarks/run LiveReaders}. */
public final class LiveReaders {
    private static final int SECONDS = 2;

    private LiveReaders() {}

    private interface Call {
        void make() throws IOException;
    }

    public static void main(String[] args) throws IOException, InterruptedException, ExecutionException {
        Table rows =
                Table.builder().numbers("x", 1, 2).categories("label", "a", "b").build();
        Pipeline pipeline = new Pipeline(
                new Layout(rows.schema(), 1),
                EncoderSpec.parse("thermometer:64").fit(rows.selectColumns(0)),
                Wisard.builder().tupleSize(1).build());
        pipeline.train(rows);
        Path folder = Files.createTempDirectory("wisard-readers");
        pipeline.save(folder.resolve("model"));
        ExecutorService threads = Executors.newCachedThreadPool();
        try (LivePipeline live = LivePipeline.open(folder.resolve("model"), 1)) {
            for (int readers : new int[] {0, 8, 0, 8}) {
                var reading = Stream.generate(() ->
                                threads.submit(() -> rate(() -> live.read(model -> model.classify(rows)))))
                        .limit(readers)
                        .toList();
                long writes = rate(() -> live.train(rows));
                long reads = 0;
                for (Future<Long> reader : reading) {
                    reads += reader.get();
                }
                System.out.printf(
                        Locale.ROOT, "%d readers: %,d changes and %,d reads a second%n", readers, writes, reads);
            }
        } finally {
            threads.shutdown();
            Served.delete(folder);
        }
    }

    private static long rate(Call call) throws IOException {
        long calls = 0;
        for (long start = System.nanoTime(); System.nanoTime() - start < SECONDS * 1_000_000_000L; calls++) {
            call.make();
        }
        return calls / SECONDS;
    }
}
