package org.wisard4j.stream;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.wisard4j.internal.format.ModelInput;
import org.wisard4j.internal.format.ModelOutput;

/** One row, with bits packed eight to a byte. Digits of a higher base take a byte each. Immutable. */
final class PackedRow {
    private final byte[] bytes;

    private PackedRow(byte[] bytes) {
        this.bytes = bytes;
    }

    static int length(int width, int base) {
        return base == 2 ? (width + Byte.SIZE - 1) / Byte.SIZE : width;
    }

    static PackedRow of(byte[] digits, int base) {
        if (base != 2) {
            return new PackedRow(digits.clone());
        }
        byte[] bytes = new byte[length(digits.length, base)];
        for (int position = 0; position < digits.length; position++) {
            bytes[position >>> 3] |= (byte) (digits[position] << (position & 7));
        }
        return new PackedRow(bytes);
    }

    byte[] digits(int width, int base) {
        if (base != 2) {
            return bytes.clone();
        }
        byte[] digits = new byte[width];
        for (int position = 0; position < width; position++) {
            digits[position] = (byte) ((bytes[position >>> 3] >>> (position & 7)) & 1);
        }
        return digits;
    }

    void write(ModelOutput out) {
        out.writeBytes(bytes);
    }

    static PackedRow read(ModelInput in, int width, int base) {
        byte[] bytes = in.readBytes();
        ModelInput.require(bytes.length == length(width, base), "a row of a window has the wrong width");
        return new PackedRow(bytes);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof PackedRow that && Arrays.equals(bytes, that.bytes);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(bytes);
    }
}
