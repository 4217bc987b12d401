package org.wisard4j.memory.counts;

import java.util.Arrays;

/**
 * Every discriminator's count in every RAM, for one row. Where many discriminators contend, decoding each cell once and
 * scoring all side by side is far quicker than going through the RAMs for each. For one thread.
 */
public final class RowCounts {
    /** A strip holds the ids of enough RAMs for the JIT's vector loops to pay. */
    private static final int STRIP = 384;

    private final int ids;
    private final int ramsPerStrip;
    private final int[][] strips;
    private final int[] above;
    private final int[] closest;

    RowCounts(int rams, int ids) {
        this.ids = ids;
        this.ramsPerStrip = Math.min(rams, (STRIP + ids - 1) / ids);
        this.strips = new int[(rams + ramsPerStrip - 1) / ramsPerStrip][ramsPerStrip * ids];
        this.above = new int[ramsPerStrip * ids];
        this.closest = new int[above.length];
    }

    /** Takes each RAM's cell from {@code first}, {@code first + step} and so on. */
    void read(CountCells[] pools, int[] cells, int first, int step) {
        int ram = 0;
        for (int[] strip : strips) {
            for (int at = 0; at < strip.length && ram < pools.length; at += ids, ram++) {
                pools[ram].copyCounts(cells[first + ram * step], strip, at);
            }
        }
    }

    /** Writes one id's count in each RAM. */
    void copy(int id, int[] out) {
        int ram = 0;
        for (int[] strip : strips) {
            for (int at = id; at < strip.length && ram < out.length; at += ids) {
                out[ram++] = strip[at];
            }
        }
    }

    /** Finds {@link #above} and {@link #closest} for every id. */
    public void compareWith(int level) {
        Arrays.fill(above, 0);
        Arrays.fill(closest, Integer.MAX_VALUE);
        for (int[] strip : strips) {
            compare(strip, level, above, closest);
        }
        for (int at = ids; at < above.length; at += ids) {
            for (int id = 0; id < ids; id++) {
                above[id] += above[at + id];
                closest[id] = Math.min(closest[id], closest[at + id]);
            }
        }
    }

    private static void compare(int[] counts, int level, int[] above, int[] closest) {
        for (int i = 0; i < counts.length; i++) {
            above[i] += isAbove(counts[i], level);
            // A minimum, in a form that the JIT vectorises.
            int nearer = distance(counts[i], level) - closest[i];
            closest[i] += nearer & (nearer >> 31);
        }
    }

    /** 1 or 0. */
    public static int isAbove(int count, int level) {
        return (level - count) >>> 31;
    }

    /** How far a count is above the next level. One at or below the level wraps to a huge distance. */
    public static int distance(int count, int level) {
        return (count - level - 1) & Integer.MAX_VALUE;
    }

    /** How many of an id's counts are above the level. */
    public int above(int id) {
        return above[id];
    }

    /** The least {@link #distance} of an id's counts. */
    public int closest(int id) {
        return closest[id];
    }
}
