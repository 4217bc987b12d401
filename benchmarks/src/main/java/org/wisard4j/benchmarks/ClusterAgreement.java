package org.wisard4j.benchmarks;

import java.io.IOException;
import java.util.List;
import java.util.Locale;
import org.wisard4j.evaluate.ClusteringMetrics;
import org.wisard4j.evaluate.Evaluation;
import org.wisard4j.model.Growth;
import org.wisard4j.table.Table;
import org.wisard4j.table.TextColumn;
import org.wisard4j.train.TrainOptions;
import org.wisard4j.train.Trainer;

/** The adjusted Rand index on test rows of clusters found in training rows, as many as there are classes. */
public final class ClusterAgreement {
    private static final List<String> SETS = List.of("iris", "wine", "ecoli", "satimage", "vowel", "letter");
    private static final int SEEDS = 3;

    private ClusterAgreement() {}

    public static void main(String[] args) throws IOException {
        System.out.println("| set | default | one pass by the growth rule |\n|---|---|---|");
        for (String set : args.length > 0 ? List.of(args) : SETS) {
            Table train = DataSets.readClasses(DataSets.train(set));
            Table test = DataSets.readClasses(DataSets.test(set));
            int classes = (int) ((TextColumn) train.column(train.defaultLabel()))
                    .values().stream().distinct().count();
            double settled = 0;
            double onePass = 0;
            for (int seed = 1; seed <= SEEDS; seed++) {
                TrainOptions options = new TrainOptions().clusters(classes).seed(seed);
                settled += agreement(train, test, options) / SEEDS;
                onePass += agreement(train, test, options.minScore(Growth.DEFAULT.minScore())) / SEEDS;
            }
            System.out.printf(Locale.ROOT, "| %s | %.2f | %.2f |%n", set, settled, onePass);
        }
    }

    private static double agreement(Table train, Table test, TrainOptions options) throws IOException {
        return ((ClusteringMetrics) Evaluation.of(Trainer.train(train, options).pipeline(), test)).adjustedRandIndex();
    }
}
