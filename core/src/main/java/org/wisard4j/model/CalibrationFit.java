package org.wisard4j.model;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Finds the weights, none below 0, under which the true labels are most likely: Newton's method on a convex loss. */
final class CalibrationFit {
    private static final int N = MarginFeatures.COUNT;

    /** Bounds the time on a flat loss; the fit stops earlier once a step gains little. */
    private static final int MAX_STEPS = 40;

    /** A class this far behind in log odds adds nothing that matters to a sum. */
    private static final double NEGLIGIBLE = 20;

    /** The penalty that draws weights towards 0, in rows. It decides only what the rows leave open. */
    private static final double RIDGE = 0.02;

    private final List<Rivals> rows = new ArrayList<>();

    /** Sums over the rows of the margins of the true class, and of the closest rival. */
    private final double[] ofTruth = new double[N];

    private final double[] ofClosest = new double[N];

    private double[] gradient = new double[N];
    private double[][] hessian = new double[N][N];

    /** A row's losing classes, closest first, with those of equal score taken together. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Rivals(double[] margins, int[] classes) {}

    boolean isEmpty() {
        return rows.isEmpty();
    }

    /** A row whose label the model lacks, or that has no rival, says nothing about odds. */
    void add(Ranking ranking, String label) {
        int truth = ranking.labels().indexOf(label);
        double[] scores = ranking.scores();
        if (truth < 0 || scores.length < 2) {
            return;
        }
        MarginFeatures margins = new MarginFeatures(scores, ranking);
        double[] missed = new double[N];
        if (truth != ranking.winner()) {
            margins.write(scores[truth], missed, 0);
        }
        scores[ranking.winner()] = Double.POSITIVE_INFINITY;
        Rivals rivals = group(scores, margins);
        rows.add(rivals);
        for (int i = 0; i < N; i++) {
            ofTruth[i] += missed[i];
            ofClosest[i] += rivals.margins[i];
        }
    }

    private static Rivals group(double[] scores, MarginFeatures margins) {
        Arrays.sort(scores);
        int[] classes = new int[scores.length];
        int groups = 0;
        for (int index = scores.length - 2; index >= 0; index--) {
            groups += groups == 0 || scores[index] != scores[index + 1] ? 1 : 0;
            classes[groups - 1]++;
        }
        double[] values = new double[groups * N];
        for (int group = 0, index = scores.length - 2; group < groups; index -= classes[group++]) {
            margins.write(scores[index], values, group * N);
        }
        return new Rivals(values, Arrays.copyOf(classes, groups));
    }

    double[] solve() {
        // The ratio suits scores of any scale, and leaves few rivals close enough to need the work.
        double[] weights = {0, 3, 0, 0.1};
        double loss = measure(weights);
        for (int step = 0; step < MAX_STEPS; step++) {
            double[] next = newtonPoint(weights);
            double nextLoss = measure(next);
            for (int halvings = 0; !(nextLoss <= loss) && halvings < MAX_STEPS; halvings++) {
                for (int i = 0; i < N; i++) {
                    next[i] = (next[i] + weights[i]) / 2;
                }
                nextLoss = measure(next);
            }
            if (!(nextLoss < loss - 0.01)) {
                return nextLoss < loss ? next : weights;
            }
            weights = next;
            loss = nextLoss;
        }
        return weights;
    }

    /** The loss at these weights. It leaves the gradient and the Hessian there in their fields. */
    private double measure(double[] weights) {
        gradient = new double[N];
        hessian = new double[N][N];
        double loss = 0;
        // As if one more row had gone to its closest rival, so that rows that are all right do not claim certainty.
        double doubt = 1.0 / (rows.size() + 2);
        for (int i = 0; i < N; i++) {
            double typical = ofClosest[i] / rows.size();
            double ridge = RIDGE * Math.max(typical * typical, 1e-6);
            double target = (1 - doubt) * ofTruth[i] + doubt * ofClosest[i];
            loss += weights[i] * target + ridge * weights[i] * weights[i] / 2;
            gradient[i] = target + ridge * weights[i];
            hessian[i][i] = ridge;
        }
        double[] mean = new double[N];
        double[] odds = new double
                [rows.stream().mapToInt(row -> row.classes.length).max().orElseThrow()];
        for (Rivals row : rows) {
            loss += measure(row, weights, odds, mean);
        }
        return loss;
    }

    private double measure(Rivals row, double[] weights, double[] odds, double[] mean) {
        double sum = 1;
        int groups = 0;
        for (; groups < row.classes.length; groups++) {
            double behind = MarginFeatures.weigh(weights, row.margins, groups * N);
            if (behind > NEGLIGIBLE) {
                break;
            }
            odds[groups] = row.classes[groups] * StrictMath.exp(-behind);
            sum += odds[groups];
        }
        Arrays.fill(mean, 0);
        for (int group = 0; group < groups; group++) {
            addOuterProduct(row.margins, group * N, odds[group] / sum);
            for (int i = 0; i < N; i++) {
                mean[i] += row.margins[group * N + i] * odds[group] / sum;
            }
        }
        addOuterProduct(mean, 0, -1);
        for (int i = 0; i < N; i++) {
            gradient[i] -= mean[i];
        }
        return StrictMath.log(sum);
    }

    private void addOuterProduct(double[] values, int at, double factor) {
        for (int i = 0; i < N; i++) {
            for (int j = 0; j < N; j++) {
                hessian[i][j] += factor * values[at + i] * values[at + j];
            }
        }
    }

    /** The lowest point of the loss's quadratic model with no weight below 0, by coordinate descent. */
    private double[] newtonPoint(double[] weights) {
        double[] point = weights.clone();
        for (int sweep = 0; sweep < 300; sweep++) {
            for (int i = 0; i < N; i++) {
                double slope = gradient[i];
                for (int j = 0; j < N; j++) {
                    slope += hessian[i][j] * (point[j] - weights[j]);
                }
                point[i] = Math.max(0, point[i] - slope / hessian[i][i]);
            }
        }
        return point;
    }
}
