package org.wisard4j.internal.format;

/** Reads what {@link BitOutput} wrote. */
public final class BitInput {
    private final byte[] bytes;
    private int position;
    private long pending;
    private int pendingBits;

    public BitInput(byte[] bytes) {
        this.bytes = bytes;
    }

    public long read(int count) {
        if (count > Integer.SIZE) {
            return read(Integer.SIZE) | (read(count - Integer.SIZE) << Integer.SIZE);
        }
        for (; pendingBits < count; pendingBits += Byte.SIZE) {
            ModelInput.require(position < bytes.length, "it ends early");
            pending |= (bytes[position++] & 0xFFL) << pendingBits;
        }
        long value = pending & ((1L << count) - 1);
        pending >>>= count;
        pendingBits -= count;
        return value;
    }

    public boolean readFlag() {
        return read(1) == 1;
    }

    /** What {@link BitOutput#writeSmall} wrote, which must be at most {@code max}. */
    public int readSmall(int max) {
        int length = 0;
        while (!readFlag()) {
            ModelInput.require(++length < Integer.SIZE, "a number does not end");
        }
        long value = ((1L << length) | read(length)) - 1;
        ModelInput.require(value <= max, "a number is out of range");
        return (int) value;
    }

    public long bitsLeft() {
        return (long) (bytes.length - position) * Byte.SIZE + pendingBits;
    }
}
