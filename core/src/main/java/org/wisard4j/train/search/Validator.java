package org.wisard4j.train.search;

import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.wisard4j.WisardException;
import org.wisard4j.evaluate.ClassificationMetrics;
import org.wisard4j.evaluate.ProbabilityMetrics;
import org.wisard4j.evaluate.RegressionMetrics;
import org.wisard4j.evaluate.split.Folds;
import org.wisard4j.evaluate.split.StandardErrors;
import org.wisard4j.model.Calibration;
import org.wisard4j.model.Model;
import org.wisard4j.model.Ranking;
import org.wisard4j.model.Task;
import org.wisard4j.multipass.MultiPassClassifier;
import org.wisard4j.multipass.MultiPassRegressor;
import org.wisard4j.multipass.WeightTables;
import org.wisard4j.train.Metric;
import org.wisard4j.train.Training;
import org.wisard4j.train.data.Examples;

/** The rows of a search, their folds, and how answers for the held rows are judged. Answers come fold by fold. */
public final class Validator {
    /** The powers to which odds are raised, of which the best is taken: methods differ in how sure they act. */
    private static final int TEMPERATURES = 3;

    private static final int MOST_CALIBRATION_ROWS = 5000;

    /** A fold holds out one part in this many. More parts train on more rows, but need more folds to test as many. */
    private static final int PARTS = 6;

    /** A search needs a row for each part. */
    static final int MIN_ROWS = PARTS;

    /** Large data has more parts, since more held rows than these would only take time and training rows. */
    private static final int MOST_HELD_ROWS = 20_000;

    private static final int MOST_HELD_IMAGES = 4000;

    /** Folds are added until they test about this many rows, which steadies a trial's score at the cost of its time. */
    private static final int WANTED_ROWS = 4000;

    public final Examples examples;
    public final Metric metric;
    public final Folds folds;

    /** Sorted; none for regression. */
    final List<String> labels;

    /** Each row's place among the labels; 0 for regression. */
    public final int[] classes;

    private final int[] held;
    private final double[] logShares;

    /**
     * How a model did.
     *
     * @param value the metric
     * @param loss what trials are ranked by, less being better. A count of right answers is too coarse for that, so
     *     a classifier's Brier score is added to its error.
     */
    public record Score(double value, double loss) {}

    public Validator(Examples examples, Metric metric, boolean oneFold, long seed) {
        this.examples = examples;
        this.metric = metric;
        boolean classify = taskOf(metric) == Task.CLASSIFY;
        labels = classify ? examples.labels().stream().distinct().sorted().toList() : List.of();
        classes = classify
                ? examples.labels().stream()
                        .mapToInt(label -> Collections.binarySearch(labels, label))
                        .toArray()
                : new int[examples.rows()];
        int parts = Math.max(PARTS, examples.rows() / (oneFold ? MOST_HELD_IMAGES : MOST_HELD_ROWS));
        // An even number of folds lets cores share them well.
        int count = oneFold ? 1 : Math.min(2 * PARTS, 2 * ((WANTED_ROWS * PARTS / 2 - 1) / examples.rows() + 1));
        folds = examples.splitter().folds(parts, count < PARTS ? count : count / PARTS * PARTS, seed);
        held = folds.allHeld();
        int[] sizes = new int[outputs()];
        IntStream.of(classes).forEach(own -> sizes[own]++);
        logShares = IntStream.of(sizes)
                .mapToDouble(size -> StrictMath.log((double) size / classes.length))
                .toArray();
    }

    /** The task that a metric measures. */
    static Task taskOf(Metric metric) {
        return switch (metric) {
            case ACCURACY, BALANCED_ACCURACY, MACRO_F1, ROC_AUC, AVERAGE_PRECISION -> Task.CLASSIFY;
            case RMSE, MAE -> Task.REGRESS;
        };
    }

    public boolean classifies() {
        return taskOf(metric) == Task.CLASSIFY;
    }

    /** A value of the metric on a scale where less is better. */
    double error(double value) {
        return classifies() ? 1 - value : value;
    }

    /** The model that answers by these tables, with this much of the classes' sizes taken out. */
    Model model(WeightTables tables, double prior) {
        return classifies()
                ? new MultiPassClassifier(tables.plus(offsets(prior)), labels)
                : new MultiPassRegressor(tables);
    }

    /** The estimate for a value of the metric. A group counts as one row for its margin. */
    Training.Estimate estimate(double value, String method) {
        int groups = examples.splitter().select(held).testableGroups();
        double margin = metric == Metric.ACCURACY ? StandardErrors.ofAccuracy(value, groups) : Double.NaN;
        return new Training.Estimate(metric.toString(), value, margin, method);
    }

    /** The metric of a one-pass model's answers. It uses them up. */
    double measure(HeldOut answers) {
        if (judgesOrder()) {
            return measureOrder(answers.rankings, Calibration.fit(answers.rankings, answers.labels));
        }
        return classifies()
                ? measure(answers.rankings.stream().map(Ranking::label).toList())
                : measure(answers.predictions.build().toArray());
    }

    public int outputs() {
        return Math.max(1, labels.size());
    }

    /** Whether the metric looks at the order of the rows' probabilities, and not at the answers. */
    private boolean judgesOrder() {
        return metric == Metric.ROC_AUC || metric == Metric.AVERAGE_PRECISION;
    }

    private double measureOrder(List<Ranking> rankings, Calibration calibration) {
        ProbabilityMetrics metrics = new ProbabilityMetrics();
        for (int row = 0; row < held.length; row++) {
            metrics.add(labels.get(classes[held[row]]), rankings.get(row), calibration);
        }
        double value = metric == Metric.ROC_AUC ? metrics.rocAuc() : metrics.averagePrecision();
        if (Double.isNaN(value)) {
            throw new WisardException("the metric " + metric
                    + " needs held-out rows of two classes, and at most 2,048 classes; choose another `metric`");
        }
        return value;
    }

    /** The metric of a classifier's answers. */
    private double measure(List<String> answers) {
        ClassificationMetrics metrics = new ClassificationMetrics();
        metrics.add(truths(), answers);
        return metric == Metric.ACCURACY
                ? metrics.accuracy()
                : metric == Metric.MACRO_F1 ? metrics.macroF1() : metrics.balancedAccuracy();
    }

    /** The metric of a multi-pass model's scores, or of any regressor's predictions. */
    public double measure(double[] scores) {
        if (judgesOrder()) {
            return measureOrder(
                    IntStream.range(0, held.length)
                            .mapToObj(row -> asLogOdds(scores, row * outputs()))
                            .toList(),
                    Calibration.DEFAULT);
        }
        if (classifies()) {
            return measure(IntStream.range(0, held.length)
                    .mapToObj(row -> labels.get(MultiPassClassifier.leader(scores, row * outputs(), outputs(), -1)))
                    .toList());
        }
        double[] targets = examples.targets();
        RegressionMetrics metrics = new RegressionMetrics();
        metrics.add(IntStream.of(held).mapToDouble(row -> targets[row]).toArray(), scores);
        return metric == Metric.MAE ? metrics.mae() : metrics.rmse();
    }

    private Ranking asLogOdds(double[] scores, int first) {
        int leader = MultiPassClassifier.leader(scores, first, outputs(), -1);
        return Ranking.ofLogOdds(labels, Arrays.copyOfRange(scores, first, first + outputs()), leader, true);
    }

    private List<String> truths() {
        return IntStream.of(held).mapToObj(row -> labels.get(classes[row])).toList();
    }

    public Score score(double[] scores, double prior) {
        double value = measure(withoutPrior(scores, prior));
        return new Score(value, error(value) + (classifies() ? sum(briers(scores)) / held.length : 0));
    }

    /** Each held row's error: absolute or squared, or for a classifier 1 if it is wrong, plus its Brier score. */
    double[] rowLosses(double[] scores) {
        boolean classify = classifies();
        double[] losses = classify ? briers(scores) : new double[held.length];
        for (int row = 0; row < held.length; row++) {
            if (classify) {
                losses[row] += MultiPassClassifier.leader(scores, row * outputs(), outputs(), -1) == classes[held[row]]
                        ? 0
                        : 1;
            } else {
                double miss = Math.abs(scores[row] - examples.targets()[held[row]]);
                losses[row] = metric == Metric.MAE ? miss : miss * miss;
            }
        }
        return losses;
    }

    /** Each held row's Brier score, at the temperature that is best for all. */
    private double[] briers(double[] scores) {
        double[][] briers = new double[TEMPERATURES][held.length];
        double[] odds = new double[outputs()];
        for (int row = 0; row < held.length; row++) {
            int first = row * odds.length;
            double top = scores[first + MultiPassClassifier.leader(scores, first, odds.length, -1)];
            for (int i = 0; i < odds.length; i++) {
                odds[i] = top - scores[first + i] > 20 ? 0 : StrictMath.exp((scores[first + i] - top) / 2);
            }
            for (int power = 0; power < TEMPERATURES; power++) {
                double total = 0;
                double squares = 0;
                double own = odds[classes[held[row]]];
                for (int i = 0; i < odds.length; i++) {
                    total += odds[i];
                    odds[i] *= odds[i];
                    squares += odds[i];
                }
                briers[power][row] = 1 - 2 * own / total + squares / (total * total);
            }
        }
        return Arrays.stream(briers)
                .min(Comparator.comparingDouble(Validator::sum))
                .orElseThrow();
    }

    /** A stream's own sum is compensated, in a way that a JDK may change. */
    private static double sum(double[] values) {
        return Arrays.stream(values).reduce(0, Double::sum);
    }

    /** How much of the classes' sizes to take out of the scores, where the metric counts small classes as much. */
    double bestPrior(double[] scores) {
        double best = 0;
        double most = -1;
        for (double prior = 0; prior <= 1 && (metric == Metric.BALANCED_ACCURACY || metric == Metric.MACRO_F1); ) {
            double value = measure(withoutPrior(scores, prior));
            if (value > most) {
                most = value;
                best = prior;
            }
            prior += 0.25;
        }
        return best;
    }

    /** What to add to each output's score. */
    double[] offsets(double prior) {
        return Arrays.stream(logShares).map(share -> -prior * share).toArray();
    }

    double[] withoutPrior(double[] scores, double prior) {
        double[] offsets = offsets(prior);
        double[] moved = new double[scores.length];
        Arrays.setAll(moved, i -> scores[i] + offsets[i % offsets.length]);
        return moved;
    }

    Calibration calibration(double[] scores, double prior) {
        int every = (held.length - 1) / MOST_CALIBRATION_ROWS + 1;
        return Calibration.fit(
                everyNth(MultiPassClassifier.rankings(withoutPrior(scores, prior), labels), every),
                everyNth(truths(), every));
    }

    private static <T> List<T> everyNth(List<T> all, int every) {
        return IntStream.iterate(0, i -> i < all.size(), i -> i + every)
                .mapToObj(all::get)
                .toList();
    }
}
