package org.wisard4j.model;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A classifier's whole answer for one row. Immutable. */
public final class Ranking {
    private final List<String> labels;
    private final double[] scores;
    private final int winner;
    private final double confidence;
    private final boolean evidence;
    private final int level;
    private final boolean logOdds;

    /** Null unless class weights have settled them, in place of a calibration. */
    private final double @Nullable [] probabilities;

    /** A class and its score. */
    public record Entry(String label, double score) {}

    /** For classifiers to call. It keeps {@code scores}, which is in the order of {@code labels}. */
    public Ranking(List<String> labels, double[] scores, int winner, double confidence, boolean evidence) {
        this(labels, scores, winner, confidence, evidence, 0);
    }

    /** The same with the bleaching level of the scores. */
    public Ranking(List<String> labels, double[] scores, int winner, double confidence, boolean evidence, int level) {
        this(labels, scores, winner, confidence, evidence, level, false);
    }

    private Ranking(
            List<String> labels,
            double[] scores,
            int winner,
            double confidence,
            boolean evidence,
            int level,
            boolean logOdds) {
        this.labels = List.copyOf(labels);
        this.scores = scores;
        this.winner = winner;
        this.confidence = confidence;
        this.evidence = evidence;
        this.level = level;
        this.logOdds = logOdds;
        this.probabilities = null;
    }

    private Ranking(Ranking plain, int winner, double[] probabilities) {
        this.labels = plain.labels;
        this.scores = plain.scores;
        this.winner = winner;
        this.confidence = winner == plain.winner ? plain.confidence : 0;
        this.evidence = plain.evidence;
        this.level = plain.level;
        this.logOdds = plain.logOdds;
        this.probabilities = probabilities;
    }

    /**
     * For the library itself: the same scores with the answer and the probabilities that class weights give. It keeps the
     * array. An answer that is not the model's own has a confidence of 0.
     */
    public Ranking overruled(int answer, double[] weighted) {
        return new Ranking(this, answer, weighted);
    }

    double @Nullable [] weightedProbabilities() {
        return probabilities;
    }

    /**
     * For classifiers to call, with scores that are log odds up to a constant. The confidence is the answer's lead over
     * the runner-up, were the two alone.
     */
    public static Ranking ofLogOdds(List<String> labels, double[] scores, int winner, boolean evidence) {
        double rival = Double.NEGATIVE_INFINITY;
        for (int index = 0; index < scores.length; index++) {
            rival = index == winner ? rival : Math.max(rival, scores[index]);
        }
        double confidence = evidence ? 2 / (1 + Math.exp(rival - scores[winner])) - 1 : 0;
        return new Ranking(labels, scores, winner, confidence, evidence, 0, true);
    }

    /** Whether the scores are log odds up to a constant, and not votes. */
    public boolean isLogOdds() {
        return logOdds;
    }

    /** The classes, in the order of {@link #scores}. */
    public List<String> labels() {
        return labels;
    }

    /** The answer's index among the {@link #labels}. */
    public int winner() {
        return winner;
    }

    /** The index of the best class but the answer, the first among equals; -1 if there is no other. */
    public int runnerUp() {
        int best = -1;
        for (int index = 0; index < scores.length; index++) {
            best = index != winner && (best < 0 || scores[index] > scores[best]) ? index : best;
        }
        return best;
    }

    /** For classifiers to call: the same scores, as counted at another level. */
    public Ranking atLevel(int other) {
        return new Ranking(labels, scores, winner, confidence, evidence, other, logOdds);
    }

    /** The bleaching level at which the scores were counted; 0 for a model that does not bleach. */
    public int level() {
        return level;
    }

    /** The answer. With no evidence, the most trained class. */
    public String label() {
        return labels.get(winner);
    }

    /** The answer's score. */
    public double score() {
        return scores[winner];
    }

    /** One class's score; 0 for a label that the model does not know. */
    public double score(String label) {
        int index = labels.indexOf(label);
        return index < 0 ? 0 : scores[index];
    }

    /** Every score, in the order of the classifier's {@link Classifier#labels}. */
    public double[] scores() {
        return scores.clone();
    }

    /** From 0 for a tie to 1. For WiSARD, the lead over the second class as a share of the top score. */
    public double confidence() {
        return confidence;
    }

    /** False when no RAM knew the row. */
    public boolean hasEvidence() {
        return evidence;
    }

    /** Every class with its score, the answer first and then by falling score. */
    public List<Entry> entries() {
        return top(scores.length);
    }

    /** The first {@code count} of the {@link #entries}. */
    public List<Entry> top(int count) {
        double[] sorted = scores.clone();
        Arrays.sort(sorted);
        double least = sorted[Math.max(0, scores.length - Math.max(1, count))];
        return IntStream.range(0, scores.length)
                .filter(index -> index == winner || !(scores[index] < least))
                .boxed()
                .sorted(Comparator.<Integer, Boolean>comparing(index -> index != winner)
                        .thenComparingDouble(index -> -scores[index]))
                .limit(count)
                .map(index -> new Entry(labels.get(index), scores[index]))
                .toList();
    }

    @Override
    public String toString() {
        return entries() + (evidence ? "" : " (no evidence)");
    }
}
