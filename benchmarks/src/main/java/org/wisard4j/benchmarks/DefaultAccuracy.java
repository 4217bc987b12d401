package org.wisard4j.benchmarks;

import java.io.IOException;
import java.util.List;
import java.util.Locale;
import org.wisard4j.evaluate.Evaluation;
import org.wisard4j.io.DataFiles;
import org.wisard4j.table.TableSource;
import org.wisard4j.train.TrainOptions;
import org.wisard4j.train.Trainer;
import org.wisard4j.train.Training;

/**
 * Test accuracy, or R2, with no options, beside the estimate that training printed. Arguments: how many seeds, then data sets
 * (default: the eight tables).
 */
public final class DefaultAccuracy {
    private static final List<String> TABLES =
            List.of("ecoli", "iris", "letter", "satimage", "shuttle", "vehicle", "vowel", "wine");

    private DefaultAccuracy() {}

    public static void main(String[] args) throws IOException {
        int seeds = args.length > 0 ? Integer.parseInt(args[0]) : 1;
        List<String> sets = args.length > 1 ? List.of(args).subList(1, args.length) : TABLES;
        for (int seed = 1; seed <= seeds; seed++) {
            double sum = 0;
            for (String set : sets) {
                sum += run(set, seed);
            }
            System.out.printf(Locale.ROOT, "seed %d, mean accuracy %.4f%n", seed, sum / sets.size());
        }
    }

    private static double run(String set, int seed) throws IOException {
        try (TableSource train = DataFiles.open(DataSets.train(set));
                TableSource test = DataFiles.open(DataSets.test(set))) {
            Training training = Trainer.train(train, new TrainOptions().seed(seed));
            double accuracy = (Double) Evaluation.of(training.pipeline(), test)
                    .describe()
                    .getOrDefault(training.estimates().get(0).metric(), Double.NaN);
            System.out.printf(
                    Locale.ROOT,
                    "%-14s test %.4f, estimate %.4f: %s%n",
                    set,
                    accuracy,
                    training.estimates().get(0).value(),
                    training.settings());
            return accuracy;
        }
    }
}
