package org.wisard4j.model;

import java.util.Locale;

/** What a model answers with. */
public enum Task {
    /** A label that it was taught. */
    CLASSIFY,
    /** A number. */
    REGRESS,
    /** The number of a group that it formed by itself. */
    CLUSTER;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
