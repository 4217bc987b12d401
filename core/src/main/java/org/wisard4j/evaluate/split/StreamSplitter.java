package org.wisard4j.evaluate.split;

import java.util.function.IntSupplier;
import org.wisard4j.internal.util.Hashes;

/**
 * Holds out rows as they go by, for a model that must be tested before it learns them. A {@link Splitter} has seen only a
 * sample, so here a row's group is told from its place or its content.
 */
public final class StreamSplitter {
    /** Where rows come in runs, about this many blocks are held out: more tell more, but have more edges that leak. */
    private static final int HELD_BLOCKS = 20;

    private final long oneIn;
    private final long seed;
    private final boolean repeats;

    /** The fewest rows in a block of runs; 0 if there are no runs. */
    private final long blockRows;

    private long rows;
    private long blockStart;
    private String lastLabel = "";
    private long group;

    /** Holds out about one row in {@code oneIn} of {@code allRows}, in whose sample these were found. */
    public StreamSplitter(long oneIn, long allRows, boolean repeats, boolean runs, long seed) {
        this.oneIn = oneIn;
        this.seed = seed;
        this.repeats = repeats;
        this.blockRows = runs ? 1 + allRows / (HELD_BLOCKS * oneIn) : 0;
    }

    /** Takes the next row, with a hash of its content, and says whether to hold it out. */
    public boolean holdsNext(String label, IntSupplier hash) {
        if (rows - blockStart >= blockRows && !label.equals(lastLabel)) {
            blockStart = rows;
        }
        group = blockRows > 0 ? blockStart : repeats ? hash.getAsInt() : rows;
        lastLabel = label;
        rows++;
        return Math.floorMod(Hashes.combine(seed, group), oneIn) == 0;
    }

    /** The group of the latest row. */
    public int group() {
        return (int) group;
    }

    /** How many rows have gone by. */
    public long rows() {
        return rows;
    }
}
