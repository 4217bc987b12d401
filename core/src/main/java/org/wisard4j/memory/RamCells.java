package org.wisard4j.memory;

/** One discriminator's cells in one RAM: {@code counts[i]} is at {@code addresses[i]}. */
@SuppressWarnings("ArrayRecordComponent")
public record RamCells(long[] addresses, int[] counts) {
    /**
     * Keeps both arrays, without a copy.
     *
     * @throws IllegalArgumentException if they differ in length
     */
    public RamCells {
        if (addresses.length != counts.length) {
            throw new IllegalArgumentException(addresses.length + " addresses have " + counts.length + " counts");
        }
    }

    /** How many cells there are. */
    public int size() {
        return counts.length;
    }

    /** The sum of the counts. */
    public long rows() {
        long sum = 0;
        for (int count : counts) {
            sum += count;
        }
        return sum;
    }
}
