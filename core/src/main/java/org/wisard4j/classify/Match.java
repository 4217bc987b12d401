package org.wisard4j.classify;

/** How the discriminators of a {@link ClusWisard} answered one row. Immutable. */
public final class Match {
    private final String label;
    private final int index;
    private final double[] scores;

    Match(String label, int index, double[] scores) {
        this.label = label;
        this.index = index;
        this.scores = scores;
    }

    /** The model's answer. */
    public String label() {
        return label;
    }

    /** The winner's place in {@link ClusWisard#discriminators(String)} of the answer; -1 when no RAM knew the row. */
    public int index() {
        return index;
    }

    /** Every score at the level that decided, in the order of {@link ClusWisard#discriminators()}. */
    public double[] scores() {
        return scores.clone();
    }

    @Override
    public String toString() {
        return index < 0 ? label + " (no evidence)" : label + ", discriminator " + index;
    }
}
