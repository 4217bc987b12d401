package org.wisard4j.evaluate;

/**
 * How well scores put the positive rows above the others, at every threshold. The figures are scikit-learn's {@code
 * roc_auc_score} and {@code average_precision_score}: rows with equal scores pass a threshold together.
 *
 * <p>Memory is bounded. Beyond a limit of distinct scores, all lose their last binary digits until they fit, so that
 * very close ones count as equal. The order of the rows never matters.
 */
public final class RocCurve {
    /** More distinct scores would stay exact on larger files, at 20 bytes each. */
    static final int MOST_SCORES = 1 << 18;

    private static final long HALF = Double.doubleToLongBits(0.5);

    private final ScoreCounts positives = new ScoreCounts();
    private final ScoreCounts negatives = new ScoreCounts();
    private int mostScores = MOST_SCORES;
    private int droppedBits;

    /** A curve with no rows. */
    public RocCurve() {}

    /**
     * Adds a row, whose score should be high if it is positive.
     *
     * @throws IllegalArgumentException if the score is NaN
     */
    public void add(double score, boolean positive) {
        if (Double.isNaN(score)) {
            throw new IllegalArgumentException("a score must be a number, not NaN");
        }
        long size = Double.doubleToLongBits(Math.abs(score));
        addKey(score < 0 ? -size : size, positive);
    }

    /** The same for a curve of probabilities, which keeps as many digits near 1 as near 0. */
    void addProbability(double probability, boolean positive) {
        addKey(
                probability <= 0.5
                        ? Double.doubleToLongBits(probability)
                        : 2 * HALF - Double.doubleToLongBits(1 - probability),
                positive);
    }

    private void addKey(long key, boolean positive) {
        ScoreCounts side = positive ? positives : negatives;
        if (side.add(key)) {
            settle(side);
        }
    }

    /** Lowers the limit of distinct scores, for a curve that shares its memory with others. */
    void limit(int scores) {
        mostScores = Math.min(mostScores, scores);
    }

    private void settle(ScoreCounts side) {
        side.settle(droppedBits);
        while (positives.keys.length + negatives.keys.length > mostScores) {
            positives.settle(++droppedBits);
            negatives.settle(droppedBits);
        }
    }

    /** Whether there are rows of both kinds. If not, the figures are NaN. */
    public boolean isDefined() {
        return positives.total() > 0 && negatives.total() > 0;
    }

    /** The area under the curve: the chance that a positive row outscores a negative one, where a tie counts half. */
    public double auc() {
        return sum((hits, hitsAbove, misses, missesAbove) -> misses * (hitsAbove + hits / 2))
                / positives.total()
                / negatives.total();
    }

    /** The mean, over the positive rows, of the precision among the rows that score at least as high. */
    public double averagePrecision() {
        return sum((hits, hitsAbove, misses, missesAbove) ->
                        hits * (hitsAbove + hits) / (hitsAbove + hits + missesAbove + misses))
                / positives.total();
    }

    /** What one score adds to a figure, from the positive and negative rows that have it or a higher one. */
    private interface Step {
        double of(double hits, double hitsAbove, double misses, double missesAbove);
    }

    private double sum(Step step) {
        settle(positives);
        settle(negatives);
        double sum = 0;
        long hitsAbove = 0;
        long missesAbove = 0;
        for (int hit = positives.keys.length - 1, miss = negatives.keys.length - 1; hit >= 0 || miss >= 0; ) {
            int order = hit < 0 ? -1 : miss < 0 ? 1 : Long.compare(positives.keys[hit], negatives.keys[miss]);
            long hits = order >= 0 ? positives.counts[hit--] : 0;
            long misses = order <= 0 ? negatives.counts[miss--] : 0;
            sum += step.of((double) hits, (double) hitsAbove, (double) misses, (double) missesAbove);
            hitsAbove += hits;
            missesAbove += misses;
        }
        return isDefined() ? sum : Double.NaN;
    }
}
