package org.wisard4j.mapping.address;

import org.wisard4j.bits.BitMatrix;
import org.wisard4j.mapping.Mapping;

/** The addresses of a short run of rows, row by row, for work that takes one row at a time. For one thread. */
public final class AddressRun {
    /** All runs together should stay in the second-level cache. */
    private static final int ADDRESSES = 1 << 15;

    public final long[] values;

    private final Mapping mapping;
    private final int base;
    private final AddressKernel kernel;

    public AddressRun(Mapping mapping, int base, int run) {
        this.mapping = mapping;
        this.base = base;
        this.kernel = new AddressKernel(run, base);
        this.values = new long[run * mapping.rams()];
    }

    /** How many of a batch's rows to take at once, given how many RAMs they address in all. */
    public static int runFor(int rows, long rams) {
        return (int) Math.max(1, Math.min(rows, Math.max(4, ADDRESSES / rams / BitMatrix.BLOCK) * BitMatrix.BLOCK));
    }

    /** Row {@code first + i} then starts at {@code i * rams}. */
    public void load(BitMatrix rows, int first, int count) {
        int rams = mapping.rams();
        for (int ram = 0; ram < rams; ram++) {
            long[] addresses = kernel.compute(mapping, ram, rows, first, count);
            for (int row = 0; row < count; row++) {
                values[row * rams + ram] = addresses[row];
            }
        }
    }

    public void load(byte[] row) {
        for (int ram = 0; ram < mapping.rams(); ram++) {
            values[ram] = Addresses.of(mapping, ram, row, base);
        }
    }
}
