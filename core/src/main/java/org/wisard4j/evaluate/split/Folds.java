package org.wisard4j.evaluate.split;

import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** Which rows each of several models is tested on; it learns the others that do not overlap them. A {@link Splitter} makes them. */
public final class Folds {
    private final Splitter splitter;
    private final int rows;
    private final List<int[]> held;

    Folds(Splitter splitter, int rows, List<int[]> held) {
        this.splitter = splitter;
        this.rows = rows;
        this.held = held;
    }

    /** How many folds there are. Too few rows give fewer than were asked for, or none. */
    public int count() {
        return held.size();
    }

    /** The rows to test on, rising. */
    public int[] held(int fold) {
        return held.get(fold);
    }

    /** The held rows of each fold in turn. */
    public int[] allHeld() {
        return held.stream().flatMapToInt(IntStream::of).toArray();
    }

    /** The rows to learn, rising. */
    public int[] training(int fold) {
        return splitter.learnableBeside(held(fold)).stream().toArray();
    }

    public int[] allRows() {
        return IntStream.range(0, rows).toArray();
    }

    @Override
    public String toString() {
        long distinct = IntStream.of(allHeld()).distinct().count();
        return String.format(
                Locale.ROOT, "%,d held-out rows%s", distinct, count() > 1 ? " in " + count() + " folds" : "");
    }
}
