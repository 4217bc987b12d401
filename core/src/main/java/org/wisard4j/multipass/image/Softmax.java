package org.wisard4j.multipass.image;

/** Turns scores into chances. */
final class Softmax {
    /** A class that is this far behind has no chance that a double could add to the leader's. */
    private static final double HOPELESS = -37;

    private Softmax() {}

    static void apply(double[] scores) {
        double top = Double.NEGATIVE_INFINITY;
        for (double score : scores) {
            top = Math.max(top, score);
        }
        double total = 0;
        for (int i = 0; i < scores.length; i++) {
            scores[i] = scores[i] - top < HOPELESS ? 0 : StrictMath.exp(scores[i] - top);
            total += scores[i];
        }
        for (int i = 0; i < scores.length; i++) {
            scores[i] /= total;
        }
    }
}
