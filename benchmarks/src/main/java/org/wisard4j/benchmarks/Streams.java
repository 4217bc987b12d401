package org.wisard4j.benchmarks;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.wisard4j.evaluate.StreamValidation;
import org.wisard4j.evaluate.TestThenTrain;
import org.wisard4j.io.DataFiles;
import org.wisard4j.model.Task;
import org.wisard4j.table.Selection;
import org.wisard4j.table.Table;
import org.wisard4j.table.TableSource;
import org.wisard4j.train.TrainOptions;
import org.wisard4j.train.Trainer;

/**
 * Test-then-train from the first row with the model that follows a stream: accuracy or R2, and this thread's processor
 * time for a row that is already in memory. Arguments: files; with none, the six public streams.
 */
public final class Streams {
    private Streams() {}

    public static void main(String[] args) throws IOException {
        List<Path> files = args.length > 0
                ? Stream.of(args).map(Path::of).toList()
                : Stream.concat(
                                Stream.of("electricity/elec"),
                                Stream.of("weather", "agrawal", "rbf", "squares", "outdoor")
                                        .map(name -> "streams/" + name))
                        .map(name -> DataSets.path(name + ".csv.gz"))
                        .toList();
        run(files.get(0));
        System.out.println("| stream | rows | accuracy or R2 | microseconds a row |\n|---|---|---|---|");
        double figures = 0;
        double times = 0;
        for (Path file : files) {
            Result result = run(file);
            figures += result.figure;
            times += result.microseconds;
            print(String.valueOf(file.getFileName()), String.valueOf(result.rows), result.figure, result.microseconds);
        }
        print("mean", "", figures / files.size(), times / files.size());
    }

    private record Result(long rows, double figure, double microseconds) {}

    private static Result run(Path file) throws IOException {
        List<Table> batches = new ArrayList<>();
        try (TableSource source = DataFiles.open(file)) {
            source.read(Selection.all(source.schema()), batches::add);
        }
        Table rows = Table.concat(batches);
        TrainOptions options =
                new TrainOptions().window(TrainOptions.BEST_WINDOW).threads(1);
        Task task = Trainer.taskOf(rows, options);
        long start = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
        TestThenTrain test = new StreamValidation(rows, 0)
                .run(first -> Trainer.train(first, options.task(task)).pipeline());
        long spent = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() - start;
        double figure = test.figures().getOrDefault(task == Task.REGRESS ? "r2" : "accuracy", Double.NaN);
        return new Result(rows.rows(), figure, spent / 1e3 / rows.rows());
    }

    private static void print(String name, String rows, double figure, double microseconds) {
        System.out.printf(Locale.ROOT, "| %s | %s | %.3f | %.1f |%n", name, rows, figure, microseconds);
    }
}
