package org.wisard4j.memory;

/** Counts of one RAM, or a stretch of a batch for it: entry {@code i} is some rows of one discriminator at one address. */
final class Entries {
    final long[] addresses;
    final int[] ids;
    final int[] rows;
    int size;

    /** How many entries the batch has brought before these, and about how many it will have brought in the end. */
    long before;

    long expected;

    Entries(int capacity) {
        addresses = new long[capacity];
        ids = new int[capacity];
        rows = new int[capacity];
    }

    void set(int index, long address, int id, int count) {
        addresses[index] = address;
        ids[index] = id;
        rows[index] = count;
    }
}
