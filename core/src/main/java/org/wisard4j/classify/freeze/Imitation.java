package org.wisard4j.classify.freeze;

import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import org.wisard4j.classify.freeze.ShareGrades.Graded;
import org.wisard4j.internal.util.FastMath;
import org.wisard4j.model.Ranking;

/**
 * How closely a count of votes imitates a model on some rows: the cross-entropy from the model's probabilities to those
 * of the votes, each of which adds the same log odds. No label is used, so the choice of votes can hardly overfit.
 */
final class Imitation {
    /** The log odds of one vote stay within these, even where the rows would be fitted best with none or endless ones. */
    private static final double LEAST_WORTH = 1e-3;

    private static final double MOST_WORTH = 4;

    private final ShareGrades grades;
    private final int classes;
    private final float[] wanted;
    private final int[] scores;

    /** For each row and class: its probability, and that times its lead in votes over the row's expected score. */
    private final float[] given;

    private final float[] leads;

    private int votes;
    private double worth = 1;
    private double loss;

    /** How fast the loss falls as the worth of a vote grows, and how it curves. */
    private double slope;

    private double curvature;

    /** The grade at which a RAM would lower the loss most, and by about how much. */
    record Offer(int grade, double gain) {}

    /** With no votes yet. The model's rankings are of the graded rows. */
    Imitation(ShareGrades grades, List<Ranking> model) {
        this.grades = grades;
        this.classes = grades.cells.members.size();
        this.wanted = new float[grades.rows * classes];
        this.scores = new int[wanted.length];
        this.given = new float[wanted.length];
        this.leads = new float[wanted.length];
        for (int row = 0; row < grades.rows; row++) {
            double top = model.get(row).score();
            double[] odds = DoubleStream.of(model.get(row).scores())
                    .map(score -> StrictMath.exp(score - top))
                    .toArray();
            double sum = DoubleStream.of(odds).reduce(0, Double::sum);
            for (int label = 0; label < classes; label++) {
                wanted[row * classes + label] = (float) (odds[label] / sum);
            }
        }
        measure();
    }

    /** The mean over the rows. */
    double loss() {
        return loss / grades.rows;
    }

    /** Adds a vote, and fits the worth of all votes again by a step of Newton's method. */
    void add(ShareVote vote) {
        grades.cast(vote, scores);
        votes++;
        measure();
        double step = Math.max(-worth / 2, Math.min(worth, slope / curvature));
        worth = Math.max(LEAST_WORTH, Math.min(MOST_WORTH, worth + step));
        measure();
    }

    private void measure() {
        double[] oddsByGap = new double[votes + 1];
        Arrays.setAll(oddsByGap, gap -> StrictMath.exp(-worth * gap));
        loss = 0;
        slope = 0;
        curvature = 1e-9;
        for (int first = 0; first < scores.length; first += classes) {
            int top = 0;
            for (int at = first; at < first + classes; at++) {
                top = Math.max(top, scores[at]);
            }
            double sum = 0;
            double expected = 0;
            for (int at = first; at < first + classes; at++) {
                sum += oddsByGap[top - scores[at]];
                expected += oddsByGap[top - scores[at]] * scores[at];
            }
            double inverse = 1 / sum;
            expected *= inverse;
            loss += FastMath.log((float) sum);
            for (int at = first; at < first + classes; at++) {
                double lead = scores[at] - expected;
                given[at] = (float) (oddsByGap[top - scores[at]] * inverse);
                leads[at] = (float) (given[at] * lead);
                loss += wanted[at] * worth * (top - scores[at]);
                slope += wanted[at] * lead;
                curvature += leads[at] * lead;
            }
        }
    }

    /**
     * The best of a RAM's first {@code count} grades, by a quadratic model of the loss in which the worth of the votes
     * so far is fitted again. A class votes at its own grade and all below, so the sums run from the top down.
     */
    Offer offer(Graded graded, int count) {
        double[] slopes = new double[ShareVote.GRADES];
        double[] curvatures = new double[ShareVote.GRADES];
        double[] overlaps = new double[ShareVote.GRADES];
        for (int row = 0, start = 0; row < grades.rows; start += graded.lengths[row++]) {
            float above = 0;
            for (int index = start + graded.lengths[row] - 1; index >= start; index--) {
                int grade = Graded.gradeOf(graded.entries[index]);
                int at = row * classes + Graded.labelOf(graded.entries[index]);
                slopes[grade] += wanted[at] - given[at];
                curvatures[grade] += given[at] * (1 - given[at] - 2 * above);
                overlaps[grade] += leads[at];
                above += given[at];
            }
        }
        Offer best = new Offer(0, Double.NEGATIVE_INFINITY);
        double ownSlope = 0;
        double ownCurvature = 0;
        double overlap = 0;
        for (int grade = ShareVote.GRADES - 1; grade >= 0; grade--) {
            ownSlope += slopes[grade];
            ownCurvature += curvatures[grade];
            overlap += overlaps[grade];
            double left = slope - worth * overlap;
            double gain =
                    worth * (ownSlope - worth * ownCurvature / 2) + (left * left - slope * slope) / (2 * curvature);
            // A vote for no class or for all changes nothing, and would be chosen again and again.
            if (grade < count && ownCurvature > 1e-3 && gain > best.gain) {
                best = new Offer(grade, gain);
            }
        }
        return best;
    }
}
