package org.wisard4j.train.chain;

/** One RAM's part of the sampled rows' scores: what it adds to the RAM before it, with each row left out of its cell. */
abstract class Term {
    double weight;

    /** After {@link #measure}: how fast the loss falls as the weight rises. */
    double slope;

    /** After {@link #measure}: the loss's second derivative by the weight. */
    double curvature;

    /** Only reads the scores, so several terms may be measured at once. */
    abstract void measure();

    /** The loss's second derivative by this weight and by the scale of all others; 0 if the loss cannot scale them. */
    double overlap() {
        return 0;
    }

    /** Adds this much of the term to the rows' scores. */
    abstract void addToScores(float amount);

    final void move(double step) {
        if (step != 0) {
            weight += step;
            addToScores((float) step);
        }
    }
}
