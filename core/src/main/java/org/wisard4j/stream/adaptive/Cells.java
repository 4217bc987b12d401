package org.wisard4j.stream.adaptive;

import java.util.stream.IntStream;

/**
 * One RAM, built for adding and removing single rows. It is a table with linear probing. An entry takes two longs: a
 * head, which packs an address, a group and a count of rows and is 0 if the entry is free; and a sum.
 *
 * <p>For numbers the group is 0, and the sum is that of the targets. A group of classes has {@link #GROUP} of them, and
 * its sum has 16 bits for each one's rows. So with few classes a cell is one entry, which the first probe finds. Only
 * the address is hashed, so all groups of a cell lie between its {@link #home} and the next free entry.
 */
final class Cells {
    /** How many classes share an entry. */
    static final int GROUP = Long.SIZE / Character.SIZE;

    private static final int FEWEST_ENTRIES = 16;
    private static final int GOLDEN = 0x9E3779B9;
    private static final long COUNT = 0xFFFF;

    long[] table = new long[2 * FEWEST_ENTRIES];

    private final int longest;
    private int shift = Integer.numberOfLeadingZeros(FEWEST_ENTRIES - 1);
    private int used;

    /** For at most this many rows at a time: a power of two below 65,536, as counts have 16 bits. */
    Cells(int rows) {
        longest = mostLongs(rows);
    }

    /** The length of the table if every row has an entry of its own. It is then half full. */
    static int mostLongs(int rows) {
        return 2 * Math.max(FEWEST_ENTRIES, 2 * rows);
    }

    static int addressOf(long head) {
        return (int) (head >>> 32);
    }

    static int groupOf(long head) {
        return (int) head >>> 16;
    }

    static int countOf(long head) {
        return (int) (head & COUNT);
    }

    /** What a row of this class adds to its group's sum. */
    static long oneOf(int id) {
        return 1L << (Character.SIZE * (id % GROUP));
    }

    /** How many rows of this class its group's sum has. */
    static int rowsOf(int id, long sum) {
        // A shift takes its distance modulo 64.
        return (int) ((sum >>> (Character.SIZE * id)) & COUNT);
    }

    private static long keyOf(int address, int group) {
        return ((long) address << 32) | ((long) group << 16);
    }

    int home(int address) {
        return 2 * ((address * GOLDEN) >>> shift);
    }

    int next(int place) {
        return (place + 2) & (table.length - 1);
    }

    /** The place of this entry's head, or else the free place that it would get. */
    int find(int address, int group) {
        long key = keyOf(address, group);
        int at = home(address);
        while ((table[at] & ~COUNT) != key && table[at] != 0) {
            at = next(at);
        }
        return at;
    }

    void add(int address, int group, long amount) {
        int at = find(address, group);
        used += table[at] == 0 ? 1 : 0;
        table[at] = (table[at] | keyOf(address, group)) + 1;
        table[at + 1] += amount;
        // Probes are much shorter in a table that is three quarters empty, so it is kept so while it may grow.
        if (8 * used > table.length && table.length < longest) {
            grow();
        }
    }

    /** Takes out a row that was added. */
    void remove(int address, int group, long amount) {
        int at = find(address, group);
        table[at + 1] -= amount;
        if (countOf(--table[at]) == 0) {
            free(at);
        }
    }

    /** Moves later entries back over the gap, so that no probe ends early. */
    private void free(int place) {
        int last = table.length - 1;
        int gap = place;
        for (int at = next(gap); table[at] != 0; at = next(at)) {
            if (((at - home(addressOf(table[at]))) & last) >= ((at - gap) & last)) {
                table[gap] = table[at];
                table[gap + 1] = table[at + 1];
                gap = at;
            }
        }
        table[gap] = 0;
        table[gap + 1] = 0;
        used--;
    }

    private void grow() {
        long[] old = table;
        table = new long[2 * old.length];
        shift--;
        for (int from = 0; from < old.length; from += 2) {
            if (old[from] != 0) {
                int at = find(addressOf(old[from]), groupOf(old[from]));
                table[at] = old[from];
                table[at + 1] = old[from + 1];
            }
        }
    }

    /** How many addresses have rows. */
    int addresses() {
        return (int) IntStream.range(0, table.length / 2)
                .filter(entry -> table[2 * entry] != 0)
                .map(entry -> addressOf(table[2 * entry]))
                .distinct()
                .count();
    }

    long sizeInBytes() {
        return (long) Long.BYTES * table.length;
    }
}
