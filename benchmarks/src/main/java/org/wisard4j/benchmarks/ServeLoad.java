package org.wisard4j.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.wisard4j.io.output.Json;
import org.wisard4j.pipeline.Pipeline;
import org.wisard4j.table.Table;

/**
 * Times {@code wisard serve} on loopback with a table's default model: {@code benchmarks/run ServeLoad [SET]}. Client and
 * server share the machine.
 */
public final class ServeLoad {
    private static final int CONNECTIONS = 8;
    private static final int STEADY_RATE = 5000;
    private static final long SECOND = 1_000_000_000;
    private static final int BATCH_ROUNDS = 60;

    private ServeLoad() {}

    public static void main(String[] args) throws IOException, InterruptedException, ExecutionException {
        String set = args.length > 0 ? args[0] : "letter";
        Path folder = Files.createTempDirectory("wisard-load");
        Path model = folder.resolve("model.wisard");
        try {
            Served.run("train", DataSets.train(set), "--task", "classify", "-o", model);
            Table labelled = DataSets.readClasses(DataSets.test(set));
            Table rows = labelled.selectColumns(
                    IntStream.range(0, labelled.schema().size() - 1).toArray());
            List<byte[]> predictions = singles("/predict", rows);
            try (Served server = new Served(model, "--learn")) {
                load(server, predictions, 0, 8);
                report("single rows, flat out", load(server, predictions, 0, 5), 5);
                report("single rows, paced", load(server, predictions, STEADY_RATE, 5), 5);
                batches(server, Pipeline.load(model), rows);
                report("single rows to /train, flat out", load(server, singles("/train", labelled), 0, 3), 3);
            }
        } finally {
            Served.delete(folder);
        }
    }

    private static List<byte[]> singles(String path, Table rows) {
        return IntStream.range(0, rows.rows())
                .mapToObj(row -> Served.request(path, rows.selectRows(new int[] {row})))
                .toList();
    }

    /** Each request's time, sorted. At a set rate it counts from when the request was due, so a stall hides nothing. */
    private static long[] load(Served server, List<byte[]> requests, int rate, int seconds)
            throws InterruptedException, ExecutionException {
        long start = System.nanoTime();
        List<Callable<LongStream>> clients = new ArrayList<>();
        for (int client = 0; client < CONNECTIONS; client++) {
            int first = client;
            clients.add(() -> {
                LongStream.Builder times = LongStream.builder();
                try (Served.Connection connection = server.connect()) {
                    for (int i = first; System.nanoTime() - start < seconds * SECOND; i += CONNECTIONS) {
                        long due = rate == 0 ? System.nanoTime() : start + i * SECOND / rate;
                        while (System.nanoTime() < due) {
                            LockSupport.parkNanos(due - System.nanoTime());
                        }
                        connection.send(requests.get(i % requests.size()));
                        times.add(System.nanoTime() - due);
                    }
                }
                return times.build();
            });
        }
        ExecutorService threads = Executors.newCachedThreadPool();
        try {
            LongStream all = LongStream.empty();
            for (Future<LongStream> client : threads.invokeAll(clients)) {
                all = LongStream.concat(all, client.get());
            }
            return all.sorted().toArray();
        } finally {
            threads.shutdown();
        }
    }

    private static void report(String what, long[] times, int seconds) {
        System.out.printf(
                Locale.ROOT,
                "%-32s %,7d a second, median %.2f ms, p99 %.2f ms%n",
                what,
                times.length / seconds,
                times[times.length / 2] / 1e6,
                times[times.length * 99 / 100] / 1e6);
    }

    /** The library and the server take turns on the same rows; the first half of the rounds warms both up. */
    private static void batches(Served server, Pipeline library, Table rows) throws IOException {
        byte[] request = Served.request("/predict", rows);
        long[] direct = new long[2 * BATCH_ROUNDS];
        long[] served = new long[2 * BATCH_ROUNDS];
        List<String> expected = List.of();
        byte[] answer = {};
        try (Served.Connection connection = server.connect()) {
            for (int round = 0; round < 2 * BATCH_ROUNDS; round++) {
                long start = System.nanoTime();
                expected = library.classify(rows);
                direct[round] = System.nanoTime() - start;
                answer = connection.send(request);
                served[round] = System.nanoTime() - start - direct[round];
            }
        }
        Object wanted = Map.of(
                "predictions",
                expected.stream().map(label -> Map.of("prediction", label)).toList());
        if (!wanted.equals(Json.read(new String(answer, UTF_8)))) {
            throw new IllegalStateException("the server's answers are not the library's");
        }
        System.out.printf(
                Locale.ROOT,
                "batches of %,d: server %,.0f rows a second, library %,.0f, ratio %.2f%n",
                rows.rows(),
                rows.rows() * SECOND / warmMedian(served),
                rows.rows() * SECOND / warmMedian(direct),
                warmMedian(direct) / warmMedian(served));
    }

    private static double warmMedian(long[] times) {
        return (double) Arrays.stream(times).skip(BATCH_ROUNDS).sorted().toArray()[BATCH_ROUNDS / 2];
    }
}
