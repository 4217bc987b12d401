package org.wisard4j.model;

/**
 * How far a class trails a row's answer, measured in several ways: signed votes want the plain gap, counts the ratio,
 * and counts near the number of RAMs the gap's logarithm. None is below 0, and none falls as the gap grows.
 * Log odds need only the gap.
 */
final class MarginFeatures {
    static final int COUNT = 4;

    /** Most scores are small whole numbers, and a strict logarithm is slow. Filled as needed; a race is harmless. */
    private static final float[] LOGARITHMS = new float[4096];

    private final double top;
    private final boolean gapOnly;
    private final double floor;
    private final double logOfTop;

    MarginFeatures(double[] scores, Ranking ranking) {
        double lowest = 0;
        for (double score : scores) {
            lowest = Math.min(lowest, score);
        }
        this.top = ranking.score();
        this.gapOnly = ranking.isLogOdds();
        this.floor = lowest;
        this.logOfTop = gapOnly ? 0 : log1p(top - lowest);
    }

    /** Writes the margins of a class that is not the answer. The last is 1: what losing a tie costs. */
    void write(double score, double[] out, int at) {
        double capped = Math.min(score, top);
        out[at] = top - capped;
        out[at + 1] = gapOnly ? 0 : logOfTop - log1p(capped - floor);
        out[at + 2] = gapOnly ? 0 : log1p(top - capped);
        out[at + 3] = gapOnly ? 0 : 1;
    }

    static double weigh(double[] weights, double[] margins, int at) {
        return weights[0] * margins[at]
                + weights[1] * margins[at + 1]
                + weights[2] * margins[at + 2]
                + weights[3] * margins[at + 3];
    }

    private static double log1p(double value) {
        int whole = (int) value;
        if (whole != value || whole >= LOGARITHMS.length) {
            return (float) StrictMath.log1p(value);
        }
        float known = LOGARITHMS[whole];
        if (known == 0 && whole > 0) {
            known = (float) StrictMath.log1p(value);
            LOGARITHMS[whole] = known;
        }
        return known;
    }
}
