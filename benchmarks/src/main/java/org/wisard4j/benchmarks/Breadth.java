package org.wisard4j.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.wisard4j.evaluate.Evaluation;
import org.wisard4j.io.DataFiles;
import org.wisard4j.io.ReadOptions;
import org.wisard4j.model.Task;
import org.wisard4j.pipeline.Pipeline;
import org.wisard4j.table.Selection;
import org.wisard4j.table.Table;
import org.wisard4j.table.TableSource;
import org.wisard4j.train.Freezer;
import org.wisard4j.train.SearchOptions;
import org.wisard4j.train.TrainOptions;
import org.wisard4j.train.Trainer;

/**
 * Every reader, column type and model through a pipeline, on {@link Generated} files, with every setting left to be
 * chosen. Each case runs on a quarter of its rows, which also warms it, and then on all, so that a cost that grows
 * faster than the rows stands out. Arguments: a folder, where the files are kept, and a pattern for the cases' names.
 */
public final class Breadth {
    private static final int ROWS_ONE_BY_ONE = 20_000;

    private interface Learning {
        Pipeline from(TableSource source) throws IOException;
    }

    private record Case(String model, String kind, int rows, int columns, int classes, Learning learning) {
        Case(String kind, int rows, int columns, int classes) {
            this("default", kind, rows, columns, classes, with(new TrainOptions()));
        }

        Case(String model, Learning learning) {
            this(model, "csv", 200_000, 20, 10, learning);
        }

        String name() {
            return model + "/" + kind + "/" + columns + "x" + classes;
        }
    }

    private static final List<Case> CASES = List.of(
            new Case("csv", 200_000, 20, 10),
            new Case("csv", 2_000_000, 4, 2),
            new Case("csv", 100_000, 20, 1000),
            new Case("csv", 400, 10_000, 2),
            new Case("digits.csv", 1_000_000, 16, 26),
            new Case("quoted.csv", 200_000, 20, 10),
            new Case("categories.csv", 200_000, 20, 10),
            new Case("times.csv", 200_000, 4, 10),
            new Case("text.csv", 100_000, 1, 10),
            new Case("target.csv", 200_000, 20, 10),
            new Case("jsonl", 200_000, 20, 10),
            new Case("arff", 200_000, 20, 10),
            new Case("libsvm", 200_000, 20, 10),
            new Case("xlsx", 40_000, 20, 10),
            new Case("doubles.npy", 200_000, 20, 10),
            new Case("npz", 200_000, 20, 10),
            new Case("idx", 40_000, 784, 10),
            new Case("png", 8000, 1024, 10),
            new Case("ts", 8000, 100, 10),
            new Case("steps.csv", 8000, 100, 10),
            new Case("sparse.libsvm", 20_000, 50_000, 10),
            new Case("sparse.arff", 20_000, 50_000, 10),
            new Case("sparse.libsvm", 20_000, 1_000_000, 10),
            new Case("bytes.npy", 12, 1_800_000, 2),
            new Case(
                    "textbook",
                    "bytes.npy",
                    12,
                    1_800_000,
                    2,
                    with(new TrainOptions()
                            .encoder("threshold:128")
                            .tupleSize(28)
                            .rams(64_286))),
            new Case("cluswisard", with(new TrainOptions().model(TrainOptions.ModelKind.CLUSWISARD))),
            new Case("clustering", with(new TrainOptions().task(Task.CLUSTER))),
            new Case("window", with(new TrainOptions().window(10_000))),
            new Case("bloom", with(new TrainOptions().memory("bloom"))),
            new Case(
                    "frozen",
                    source -> new Freezer(Trainer.train(source).pipeline())
                            .freeze(source)
                            .pipeline()),
            new Case(
                    "multi-pass",
                    "csv",
                    20_000,
                    20,
                    10,
                    with(new TrainOptions()
                            .search(new SearchOptions().method("boost").trials(1)))));

    private Breadth() {}

    private static Learning with(TrainOptions options) {
        return source -> Trainer.train(source, options).pipeline();
    }

    public static void main(String[] args) throws Exception {
        Path folder = Files.createDirectories(Path.of(args[0]));
        for (Case each : CASES) {
            if (args.length < 2 || each.name().matches(args[1])) {
                run(each, each.rows / 4, folder);
                run(each, each.rows, folder);
            }
        }
    }

    private static Path file(Case each, int rows, long seed, Path folder) throws IOException {
        Path file = folder.resolve(rows + "x" + each.columns + "x" + each.classes + "-" + seed + "." + each.kind);
        if (!Files.exists(file)) {
            new Generated(rows, each.columns, each.classes, seed).write(each.kind, file);
        }
        return file;
    }

    private static void run(Case each, int rows, Path folder) throws Exception {
        Path train = file(each, rows, 1, folder);
        Path test = file(each, rows, 2, folder);

        ReadOptions.Builder reading = ReadOptions.builder().seriesId(each.kind.startsWith("steps") ? "run" : null);
        List<Double> seconds = new ArrayList<>();
        timed(seconds, () -> {
            try (TableSource source = DataFiles.open(train, reading.build())) {
                source.read(Selection.all(source.schema()), batch -> {});
                return source;
            }
        });
        Pipeline pipeline = timed(seconds, () -> {
            try (TableSource source = DataFiles.open(train, reading.build())) {
                return each.learning.from(source);
            }
        });
        ReadOptions expecting = reading.expect(pipeline.layout()).build();
        Evaluation result = timed(seconds, () -> {
            try (TableSource source = DataFiles.open(test, expecting)) {
                return Evaluation.of(pipeline, source);
            }
        });
        System.out.printf(
                Locale.ROOT,
                "%-32s %,9d rows %5.0f MB: read %.2f s, train %.2f s, evaluate %.2f s, one row a call %,.0f µs; %.22s%n",
                each.name(),
                rows,
                bytes(train) / 1e6,
                seconds.get(0),
                seconds.get(1),
                seconds.get(2),
                microsForOneRow(pipeline, test, expecting),
                result.figures().entrySet().iterator().next());
    }

    private static double microsForOneRow(Pipeline pipeline, Path file, ReadOptions options) throws IOException {
        List<Table> rows = new ArrayList<>();
        try (TableSource source = DataFiles.open(file, options)) {
            int[] seen = {0};
            source.read(Selection.all(source.schema()), () -> seen[0]++ == 0, rows::add);
        }
        long start = System.nanoTime();
        int calls = 0;
        for (; calls < ROWS_ONE_BY_ONE && System.nanoTime() - start < 200_000_000; calls++) {
            Object unused =
                    pipeline.task() == Task.REGRESS ? pipeline.predict(rows.get(0)) : pipeline.classify(rows.get(0));
        }
        return (System.nanoTime() - start) / 1e3 / calls;
    }

    private static <T> T timed(List<Double> seconds, Callable<T> job) throws Exception {
        long start = System.nanoTime();
        T result = job.call();
        seconds.add((System.nanoTime() - start) / 1e9);
        return result;
    }

    private static long bytes(Path path) throws IOException {
        try (Stream<Path> files = Files.walk(path)) {
            return files.filter(Files::isRegularFile)
                    .mapToLong(file -> file.toFile().length())
                    .sum();
        }
    }
}
