package org.wisard4j.io.image;

import org.jspecify.annotations.Nullable;
import org.wisard4j.table.text.Values;

/** Stored values from the least to the most; as a scale, those that are read as black and as white. */
record SampleRange(double least, double most) {
    private static final String TO = " to ";
    private static final int WHITE = 255;

    /** Reads what {@link #toString} wrote, or returns null. */
    static @Nullable SampleRange parse(String text) {
        String[] ends = text.split(TO, -1);
        SampleRange range = ends.length == 2 ? new SampleRange(Values.number(ends[0]), Values.number(ends[1])) : null;
        return range != null && range.least < range.most ? range : null;
    }

    SampleRange and(SampleRange other) {
        return new SampleRange(Math.min(least, other.least), Math.max(most, other.most));
    }

    boolean covers(SampleRange other) {
        return least <= other.least && other.most <= most;
    }

    /** A value's level from 0 to 255 on this scale. NaN is black. */
    int level(double value) {
        return (int) Math.max(0, Math.min(WHITE, Math.round((value - least) * WHITE / (most - least))));
    }

    @Override
    public String toString() {
        return Values.category(least) + TO + Values.category(most);
    }
}
