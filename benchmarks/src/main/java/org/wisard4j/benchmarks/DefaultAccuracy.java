package org.wisard4j.benchmarks;

import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.wisard4j.evaluate.Evaluation;
import org.wisard4j.model.Task;
import org.wisard4j.table.TableSource;
import org.wisard4j.train.TrainOptions;
import org.wisard4j.train.Trainer;
import org.wisard4j.train.Training;

/**
 * Test accuracy and log loss, or R2, with no options and on one thread, beside the estimate that training printed.
 * Arguments: how many seeds to average, then data sets (default: the 15 tables of classes, then the 10 of numbers).
 */
public final class DefaultAccuracy {
    private static final String CLASSES = "adult letter satimage vehicle vowel annthyroid balance-scale cmc eucalyptus"
            + " magic-gamma mammography nursery splice tic-tac-toe wilt";
    private static final String NUMBERS =
            "abalone california-housing concrete parkinsons ailerons bank32nh fried pol puma32h wind";

    private DefaultAccuracy() {}

    public static void main(String[] args) throws IOException {
        int seeds = args.length > 0 ? Integer.parseInt(args[0]) : 1;
        List<List<String>> groups = args.length > 1
                ? List.of(List.of(args).subList(1, args.length))
                : Stream.of(CLASSES, NUMBERS)
                        .map(names -> List.of(names.split(" ")))
                        .toList();
        for (List<String> sets : groups) {
            System.out.printf("%-20s %8s %8s %8s %8s%n", "", "test", "log loss", "estimate", "seconds");
            double[] mean = new double[4];
            for (String set : sets) {
                double[] figures = new double[mean.length];
                for (int seed = 1; seed <= seeds; seed++) {
                    add(figures, run(set, seed), seeds);
                }
                print(set, figures);
                add(mean, figures, sets.size());
            }
            print("mean", mean);
        }
    }

    private static void add(double[] mean, double[] figures, int count) {
        for (int i = 0; i < mean.length; i++) {
            mean[i] += figures[i] / count;
        }
    }

    private static void print(String name, double[] figures) {
        System.out.printf(
                Locale.ROOT, "%-20s %8.4f %8.4f %8.4f %8.2f%n", name, figures[0], figures[1], figures[2], figures[3]);
    }

    private static double[] run(String set, int seed) throws IOException {
        try (TableSource train = DataSets.openTrain(set);
                TableSource test = DataSets.openTest(set)) {
            TrainOptions options = new TrainOptions().seed(seed).threads(1);
            // Some of these targets are a few whole numbers, which would be taken for classes.
            if (List.of(NUMBERS.split(" ")).contains(set)) {
                options.task(Task.REGRESS);
            }
            long began = System.nanoTime();
            Training training = Trainer.train(train, options);
            double seconds = (System.nanoTime() - began) / 1e9;
            Map<String, Double> figures =
                    Evaluation.of(training.pipeline(), test).figures();
            Training.Estimate estimate = training.estimates().get(0);
            return new double[] {
                figures.getOrDefault(estimate.metric(), Double.NaN),
                figures.getOrDefault("logLoss", Double.NaN),
                estimate.value(),
                seconds
            };
        }
    }
}
