package org.wisard4j.benchmarks;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.wisard4j.evaluate.DetectionMetrics;
import org.wisard4j.evaluate.Evaluation;
import org.wisard4j.internal.util.SeededRandom;
import org.wisard4j.io.DataFiles;
import org.wisard4j.model.Task;
import org.wisard4j.pipeline.Pipeline;
import org.wisard4j.table.Layout;
import org.wisard4j.table.NumberColumn;
import org.wisard4j.table.Selection;
import org.wisard4j.table.Table;
import org.wisard4j.table.TableSource;
import org.wisard4j.train.TrainOptions;
import org.wisard4j.train.Trainer;

/**
 * The default detector on the ten anomaly sets: its ROC AUC, and its false alarms against the rate that was asked for.
 * The arguments are the number of seeds, and the sets, if not all.
 */
public final class Anomalies {
    private static final List<String> SETS = List.of(
            "annthyroid",
            "breastw",
            "cardio",
            "letter",
            "mammography",
            "musk",
            "satellite",
            "shuttle",
            "thyroid",
            "vowels");

    private static final String HEADS = "| set | ROC AUC | false alarms at 1% | at 5% | at 5%, grown 4 times"
            + " | at 5%, cut to a quarter | ROC AUC, 1% anomalies learned |";

    private Anomalies() {}

    public static void main(String[] arguments) throws IOException {
        Path folder = DataSets.path("anomalies");
        int seeds = arguments.length > 0 ? Integer.parseInt(arguments[0]) : 3;
        List<String> sets = arguments.length > 1 ? List.of(arguments).subList(1, arguments.length) : SETS;
        System.out.println(HEADS + "\n|---|---|---|---|---|---|---|");
        double[] overall = new double[6];
        for (String name : sets) {
            Table train = read(folder.resolve(name).resolve("train.csv.gz"));
            Table test = read(folder.resolve(name).resolve("test.csv.gz"));
            double[] means = new double[overall.length];
            for (int seed = 1; seed <= seeds; seed++) {
                double[] figures = measure(train, test, seed);
                for (int i = 0; i < figures.length; i++) {
                    means[i] += figures[i] / seeds;
                    overall[i] += figures[i] / seeds / sets.size();
                }
            }
            print(name, means);
        }
        print("**mean**", overall);
    }

    private static double[] measure(Table train, Table test, long seed) throws IOException {
        int[] order = IntStream.range(0, train.rows()).toArray();
        new SeededRandom(seed).shuffle(order);
        Table quarter = train.selectRows(
                IntStream.of(order).limit(order.length / 4).sorted().toArray());
        Table rest = train.selectRows(
                IntStream.of(order).skip(order.length / 4).sorted().toArray());
        DetectionMetrics usual = judge(fit(train, 0.01, seed), test);
        Pipeline loose = fit(train, 0.05, seed);
        double atFirst = judge(loose, test).falseAlarmRate();
        loose.untrain(rest);
        Pipeline grown = fit(quarter, 0.05, seed);
        grown.train(rest);
        return new double[] {
            usual.curve().auc(),
            usual.falseAlarmRate(),
            atFirst,
            judge(grown, test).falseAlarmRate(),
            judge(loose, test).falseAlarmRate(),
            withAnomaliesLearned(train, test, seed)
        };
    }

    /** Moves some anomalies from the test rows to the training rows. */
    private static double withAnomaliesLearned(Table train, Table test, long seed) throws IOException {
        double[] labels = ((NumberColumn) test.column(train.schema().size())).values();
        int[] anomalies = IntStream.range(0, labels.length)
                .filter(row -> labels[row] == 1)
                .toArray();
        new SeededRandom(seed).shuffle(anomalies);
        int[] moved = IntStream.of(anomalies).limit(train.rows() / 100).toArray();
        int[] kept = IntStream.range(0, labels.length)
                .filter(row -> IntStream.of(moved).noneMatch(other -> other == row))
                .toArray();
        Table dirt = test.selectRows(moved)
                .selectColumns(IntStream.range(0, train.schema().size()).toArray());
        return judge(fit(Table.concat(List.of(train, dirt)), 0.01, seed), test.selectRows(kept))
                .curve()
                .auc();
    }

    private static Pipeline fit(Table rows, double falseAlarms, long seed) throws IOException {
        TrainOptions options = new TrainOptions()
                .task(Task.DETECT)
                .falseAlarms(falseAlarms)
                .seed(seed)
                .threads(1);
        return Trainer.train(rows, options.labelAt(Layout.NO_LABEL)).pipeline();
    }

    private static DetectionMetrics judge(Pipeline pipeline, Table test) throws IOException {
        return (DetectionMetrics) Evaluation.of(pipeline, test);
    }

    private static Table read(Path file) throws IOException {
        try (TableSource source = DataFiles.open(file)) {
            List<Table> batches = new ArrayList<>();
            source.read(Selection.all(source.schema()), batches::add);
            return Table.concat(batches);
        }
    }

    private static void print(String name, double[] figures) {
        System.out.printf(
                Locale.ROOT,
                "| %s | %.3f | %.2f%% | %.1f%% | %.1f%% | %.1f%% | %.3f |%n",
                name,
                figures[0],
                100 * figures[1],
                100 * figures[2],
                100 * figures[3],
                100 * figures[4],
                figures[5]);
    }
}
