package org.wisard4j.internal.format;

import java.util.Arrays;

/** Writes values that take less than whole bytes, least significant bit first. {@link BitInput} reads them. */
public final class BitOutput {
    private byte[] bytes = new byte[64];
    private int size;
    private long pending;
    private int pendingBits;

    /** The low {@code count} bits of a value, up to 64. */
    public void write(long value, int count) {
        if (count > Integer.SIZE) {
            write(value, Integer.SIZE);
            write(value >>> Integer.SIZE, count - Integer.SIZE);
            return;
        }
        if (size + Long.BYTES > bytes.length) {
            bytes = Arrays.copyOf(bytes, Math.addExact(size, size / 2 + 64));
        }
        pending |= (value & ((1L << count) - 1)) << pendingBits;
        for (pendingBits += count; pendingBits >= Byte.SIZE; pendingBits -= Byte.SIZE) {
            bytes[size++] = (byte) pending;
            pending >>>= Byte.SIZE;
        }
    }

    public void writeFlag(boolean flag) {
        write(flag ? 1 : 0, 1);
    }

    /** A number from 0 up in the Elias gamma code of its successor, which spends one bit on 0 and three on 1 or 2. */
    public void writeSmall(int value) {
        int length = bitsFor(value + 1L) - 1;
        write(1L << length, length + 1);
        write(value + 1L, length);
    }

    /** How many bits hold every number from 0 to an unsigned {@code largest}. */
    public static int bitsFor(long largest) {
        return Long.SIZE - Long.numberOfLeadingZeros(largest);
    }

    /** How many bits were written. */
    public long length() {
        return (long) Byte.SIZE * size + pendingBits;
    }

    /** What was written, padded with zeros to a byte. */
    public byte[] toByteArray() {
        byte[] all = Arrays.copyOf(bytes, size + (pendingBits > 0 ? 1 : 0));
        if (pendingBits > 0) {
            all[size] = (byte) pending;
        }
        return all;
    }
}
