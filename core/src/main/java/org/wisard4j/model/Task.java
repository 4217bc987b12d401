package org.wisard4j.model;

import java.util.Locale;

/** What a model answers with. */
public enum Task {
    /** A label that it was taught. */
    CLASSIFY,
    /** A number. */
    REGRESS,
    /** The number of a group that it formed by itself. */
    CLUSTER,
    /** Whether a row is like the normal ones that it has learned. Its models are {@link Detector}s. */
    DETECT;

    /** Whether its models learn from the label column. The others learn from {@link Targets.None}. */
    public boolean isSupervised() {
        return switch (this) {
            case CLASSIFY, REGRESS -> true;
            case CLUSTER, DETECT -> false;
        };
    }

    /** Whether its models are {@link Regressor}s. The others are {@link Classifier}s, and answer with labels. */
    public boolean answersWithNumbers() {
        return switch (this) {
            case REGRESS -> true;
            case CLASSIFY, CLUSTER, DETECT -> false;
        };
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
