package org.wisard4j.train.search;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.wisard4j.evaluate.RegressionMetrics;
import org.wisard4j.evaluate.split.StandardErrors;
import org.wisard4j.model.Calibration;
import org.wisard4j.model.Ranking;
import org.wisard4j.pipeline.Pipeline;
import org.wisard4j.train.Training.Estimate;

/** The one place where held-out answers become the printed estimates and a classifier's calibration. */
public final class Estimates {
    private Estimates() {}

    /** How well the pipeline is likely to do on new rows. It is calibrated too. */
    static List<Estimate> of(Pipeline pipeline, HeldOut answers) {
        int[] groups = answers.groups.build().toArray();
        if (groups.length == 0) {
            return answers.figures;
        }
        return switch (pipeline.task()) {
            case CLASSIFY -> {
                pipeline.calibration(Calibration.fit(answers.rankings, answers.labels));
                yield List.of(accuracy(pipeline.weigh(answers.rankings), answers.labels, groups, answers.method));
            }
            case REGRESS ->
                errors(
                        answers.predictions.build().toArray(),
                        answers.targets.build().toArray(),
                        groups,
                        answers.method);
            case CLUSTER, DETECT -> answers.figures;
        };
    }

    /** The accuracy on rows of these groups. {@code method} is a format for their number. */
    public static Estimate accuracy(List<Ranking> rankings, List<String> labels, int[] groups, String method) {
        double[] right = IntStream.range(0, labels.size())
                .mapToDouble(row -> rankings.get(row).label().equals(labels.get(row)) ? 1 : 0)
                .toArray();
        double accuracy = Arrays.stream(right).sum() / right.length;
        double margin = StandardErrors.ofAccuracy(accuracy, right.length) * StandardErrors.widening(right, groups);
        return new Estimate("accuracy", accuracy, margin, String.format(Locale.ROOT, method, right.length));
    }

    private static List<Estimate> errors(double[] predicted, double[] actual, int[] groups, String method) {
        RegressionMetrics metrics = new RegressionMetrics();
        metrics.add(actual, predicted);
        double[] squares = new double[actual.length];
        Arrays.setAll(squares, row -> (actual[row] - predicted[row]) * (actual[row] - predicted[row]));
        double margin = StandardErrors.ofR2(metrics.r2(), actual, predicted) * StandardErrors.widening(squares, groups);
        return List.of(
                new Estimate("r2", metrics.r2(), margin, String.format(Locale.ROOT, method, actual.length)),
                new Estimate("rmse", metrics.rmse(), "the same rows"),
                new Estimate("mae", metrics.mae(), "the same rows"));
    }

    /** The main figure of some answers, where more is better: accuracy or R2, and 0 if there are none. It uses them up. */
    public static double score(HeldOut answers) {
        int[] groups = answers.groups.build().toArray();
        if (groups.length == 0) {
            return 0;
        }
        return answers.labels.isEmpty()
                ? errors(
                                answers.predictions.build().toArray(),
                                answers.targets.build().toArray(),
                                groups,
                                "")
                        .get(0)
                        .value()
                : accuracy(answers.rankings, answers.labels, groups, "").value();
    }
}
