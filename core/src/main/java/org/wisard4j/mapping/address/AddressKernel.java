package org.wisard4j.mapping.address;

import java.util.Arrays;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.internal.util.Transposition;
import org.wisard4j.mapping.Mapping;

/**
 * Computes one RAM's {@link Addresses} for a run of rows: it picks the tuple's lines and transposes them, so that 64
 * rows move in each step. Every model addresses its batches here. An instance holds scratch space for one thread.
 */
public final class AddressKernel {
    /** A run this long suits the vector loops, and its addresses stay in the second-level cache. */
    public static final int RUN = 16384;

    /** Below this many rows, reading bit by bit is quicker than a transposition. */
    private static final int FEW_ROWS = 24;

    /** Blocks are unpacked this many at a time, so that their addresses stay in the first-level cache. */
    private static final int TILE = 32;

    private final int base;
    private final long[][] lines;
    private final long[] addresses;
    private long[] nextBits = new long[0];

    /** A kernel for runs of up to {@code maxRows} rows, for a model of this base. */
    public AddressKernel(int maxRows, int base) {
        int blocks = BitMatrix.blocksFor(maxRows);
        this.base = base;
        this.lines = new long[maxRows < FEW_ROWS ? 0 : Long.SIZE][blocks];
        this.addresses = new long[maxRows < FEW_ROWS ? maxRows : blocks * BitMatrix.BLOCK];
    }

    /**
     * The addresses of {@code count} rows, at the start of an array that the next call overwrites.
     *
     * @param firstRow a multiple of 64
     */
    public long[] compute(Mapping mapping, int ram, BitMatrix rows, int firstRow, int count) {
        return compute(TupleTable.positions(mapping, ram), rows, firstRow, count);
    }

    /** As above, for a tuple that is not yet part of a mapping. */
    public long[] compute(int[] tuple, BitMatrix rows, int firstRow, int count) {
        if (base != 2) {
            weighDigits(tuple, rows, firstRow, count);
            return addresses;
        }
        pickBits(tuple, 0, rows, firstRow, count, addresses);
        for (int start = Long.SIZE; start < tuple.length; start += Long.SIZE) {
            pickBits(tuple, start, rows, firstRow, count, nextBits());
            for (int row = 0; row < count; row++) {
                addresses[row] = Addresses.fold(addresses[row], nextBits[row]);
            }
        }
        return addresses;
    }

    /** Up to 64 bits of the tuple, from {@code start}. */
    private void pickBits(int[] tuple, int start, BitMatrix rows, int firstRow, int count, long[] out) {
        int length = Math.min(Long.SIZE, tuple.length - start);
        if (count < FEW_ROWS) {
            for (int row = 0; row < count; row++) {
                out[row] = bitsOfRow(tuple, start, length, rows, firstRow + row);
            }
            return;
        }
        int blocks = BitMatrix.blocksFor(count);
        int size = Math.max(8, Integer.highestOneBit(2 * length - 1));
        for (int i = 0; i < size; i++) {
            if (i < length) {
                rows.copyLine(tuple[start + i], firstRow / BitMatrix.BLOCK, lines[i], blocks);
            } else {
                Arrays.fill(lines[i], 0, blocks, 0);
            }
        }
        Transposition.transpose(lines, size, blocks);
        long mask = -1L >>> (Long.SIZE - size);
        for (int first = 0; first < blocks; first += TILE) {
            for (int line = 0; line < size; line += 4) {
                for (int field = 0; field < Long.SIZE; field += size) {
                    unpackFour(line, field, mask, first, Math.min(blocks, first + TILE), out);
                }
            }
        }
    }

    /** Writes four adjacent rows of each block. Row {@code field + line} is in that line, from bit {@code field}. */
    private void unpackFour(int line, int field, long mask, int fromBlock, int toBlock, long[] out) {
        long[] a = lines[line];
        long[] b = lines[line + 1];
        long[] c = lines[line + 2];
        long[] d = lines[line + 3];
        for (int block = fromBlock; block < toBlock; block++) {
            int row = block * BitMatrix.BLOCK + field + line;
            out[row] = (a[block] >>> field) & mask;
            out[row + 1] = (b[block] >>> field) & mask;
            out[row + 2] = (c[block] >>> field) & mask;
            out[row + 3] = (d[block] >>> field) & mask;
        }
    }

    private static long bitsOfRow(int[] tuple, int start, int length, BitMatrix rows, int row) {
        long bits = 0;
        for (int i = start + length - 1; i >= start; i--) {
            bits = bits + bits + rows.bit(tuple[i], row);
        }
        return bits;
    }

    /** Picks as many digits at once as a word holds, and adds each with its weight. */
    private void weighDigits(int[] tuple, BitMatrix rows, int firstRow, int count) {
        Arrays.fill(addresses, 0, count, 0);
        int planes = rows.planes();
        int digitsInWord = Long.SIZE / planes;
        long radix = Addresses.radix(tuple.length, base);
        long weight = 1;
        for (int start = 0; start < tuple.length; start += digitsInWord) {
            int[] chosen = new int[Math.min(digitsInWord, tuple.length - start) * planes];
            for (int i = 0; i < chosen.length; i++) {
                chosen[i] = tuple[start + i / planes] * planes + i % planes;
            }
            pickBits(chosen, 0, rows, firstRow, count, nextBits());
            for (int shift = 0; shift < chosen.length; shift += planes) {
                addDigit(nextBits, shift, (1L << planes) - 1, weight, addresses, count);
                weight = Addresses.nextWeight(weight, radix);
            }
        }
    }

    private static void addDigit(long[] digits, int shift, long mask, long weight, long[] sums, int count) {
        for (int row = 0; row < count; row++) {
            sums[row] += (digits[row] >>> shift & mask) * weight;
        }
    }

    private long[] nextBits() {
        if (nextBits.length == 0) {
            nextBits = new long[addresses.length];
        }
        return nextBits;
    }
}
