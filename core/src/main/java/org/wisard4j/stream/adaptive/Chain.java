package org.wisard4j.stream.adaptive;

import java.util.Arrays;

/**
 * A tuple, with a RAM for each of a few prefixes of it, from coarse to fine. The RAMs count the rows of one window. A
 * chain with no tests is a <em>root</em>: its one cell has all rows of the window.
 */
final class Chain {
    /** How many tests each RAM reads. More RAMs would suit more kinds of data, and each costs as much time. */
    static final int[] PREFIXES = {3, 10, 19, Tuple.MOST_TESTS};

    static final int RAMS = PREFIXES.length;

    final Tuple tuple;

    /** Which of the ensemble's windows it has, from 0 for the shortest. */
    final int rung;

    final Cells[] rams;

    /** The address of each row in the window, which saves testing it again when it leaves. */
    private final int[] addresses;

    /** The window is a power of two. */
    Chain(Tuple tuple, int rung, int window) {
        this.tuple = tuple;
        this.rung = rung;
        this.addresses = new int[window];
        this.rams = new Cells[tuple.size() == 0 ? 1 : RAMS];
        Arrays.setAll(rams, ram -> new Cells(window));
    }

    static long mostBytes(int window) {
        return (long) Integer.BYTES * window + (long) RAMS * Long.BYTES * Cells.mostLongs(window);
    }

    /** The part of an address that a RAM reads. */
    static int prefix(int address, int ram) {
        return address & (-1 >>> (Integer.SIZE - PREFIXES[ram]));
    }

    int window() {
        return addresses.length;
    }

    void add(int slot, int address, int group, long amount) {
        addresses[slot & (addresses.length - 1)] = address;
        for (int ram = 0; ram < rams.length; ram++) {
            rams[ram].add(prefix(address, ram), group, amount);
        }
    }

    void remove(int slot, int group, long amount) {
        int address = addresses[slot & (addresses.length - 1)];
        for (int ram = 0; ram < rams.length; ram++) {
            rams[ram].remove(prefix(address, ram), group, amount);
        }
    }

    long sizeInBytes() {
        return (long) Integer.BYTES * addresses.length
                + Arrays.stream(rams).mapToLong(Cells::sizeInBytes).sum();
    }
}
