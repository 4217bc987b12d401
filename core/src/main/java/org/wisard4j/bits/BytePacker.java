package org.wisard4j.bits;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.function.IntFunction;
import org.wisard4j.WisardException;

/** Turns rows of one byte a digit into the lines of a {@link BitMatrix}, eight positions to a step. */
final class BytePacker {
    private static final VarHandle EIGHT_BYTES =
            MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long LOW_BIT_OF_EACH_BYTE = 0x0101010101010101L;
    private static final int STRIP = 128;

    private final BitMatrix.Builder out;
    private final BitMatrix shape;

    /** A strip of positions of a block of rows: {@code [row][octet]}, where an octet is eight positions. */
    private final long[][] strip;

    private BytePacker(BitMatrix.Builder out) {
        this.out = out;
        this.shape = out.shape();
        this.strip = new long[BitMatrix.BLOCK][Math.min(STRIP, (shape.width() + 7) / 8)];
    }

    /** Row {@code r} starts at {@code r * step} of the array that {@code arrays} gives for it. */
    static BitMatrix pack(BitMatrix.Builder out, IntFunction<byte[]> arrays, int step) {
        BytePacker packer = new BytePacker(out);
        int width = packer.shape.width();
        for (int block = 0; block < packer.shape.blocks(); block++) {
            int first = block * BitMatrix.BLOCK;
            int count = Math.min(BitMatrix.BLOCK, packer.shape.rows() - first);
            for (int row = first; row < first + count; row++) {
                checkDigits(arrays.apply(row), row * step, width, packer.shape.base(), row);
            }
            for (int position = 0; position < width; position += STRIP * 8) {
                int length = Math.min(STRIP * 8, width - position);
                for (int row = first; row < first + count; row++) {
                    load(arrays.apply(row), row * step + position, length, packer.strip[row - first]);
                }
                packer.store(block, count, position, length);
            }
        }
        return out.build();
    }

    static void checkDigits(byte[] bytes, int start, int width, int base, int row) {
        if (base == BitMatrix.MAX_BASE || unionOfBits(bytes, start, width) < base) {
            return;
        }
        for (int position = 0; position < width; position++) {
            int value = bytes[start + position] & 0xFF;
            if (value >= base) {
                throw new WisardException("row " + (row + 1) + ", position " + (position + 1) + ": " + value
                        + (base == 2 ? " is not a bit" : " is not a digit in base " + base));
            }
        }
    }

    /** The OR of all bytes, which no byte exceeds. */
    private static int unionOfBits(byte[] bytes, int start, int length) {
        long union = 0;
        int whole = length / 8;
        for (int octet = 0; octet < whole; octet++) {
            union |= (long) EIGHT_BYTES.get(bytes, start + octet * 8);
        }
        union |= tail(bytes, start + whole * 8, length % 8);
        union |= union >>> 32;
        union |= union >>> 16;
        return (int) (union | union >>> 8) & 0xFF;
    }

    private static void load(byte[] bytes, int start, int length, long[] octets) {
        int whole = length / 8;
        for (int octet = 0; octet < whole; octet++) {
            octets[octet] = (long) EIGHT_BYTES.get(bytes, start + octet * 8);
        }
        if (length % 8 != 0) {
            octets[whole] = tail(bytes, start + whole * 8, length % 8);
        }
    }

    private static long tail(byte[] bytes, int start, int length) {
        long value = 0;
        for (int i = 0; i < length; i++) {
            value |= (bytes[start + i] & 0xFFL) << (8 * i);
        }
        return value;
    }

    private void store(int block, int rows, int firstPosition, int length) {
        int octets = (length + 7) / 8;
        for (int row = rows; row < BitMatrix.BLOCK; row++) {
            Arrays.fill(strip[row], 0);
        }
        // Afterwards strip[8 * p + plane] holds that plane of each octet's position p.
        if (shape.planes() == 1) {
            foldBitsOfEightRows(octets);
            Transposition.swapFields(strip, BitMatrix.BLOCK, 8, 8, octets);
        } else {
            Transposition.transpose(strip, BitMatrix.BLOCK, octets);
        }
        for (int p = 0; p < length; p++) {
            for (int plane = 0; plane < shape.planes(); plane++) {
                out.setWord((firstPosition + p) * shape.planes() + plane, block, strip[p % 8 * 8 + plane][p / 8]);
            }
        }
    }

    /** With one plane, seven of a byte's bits are free, so the first of each eight rows takes in the other seven. */
    private void foldBitsOfEightRows(int octets) {
        for (int row = 0; row < BitMatrix.BLOCK; row++) {
            if (row % 8 != 0) {
                orShifted(strip[row], row % 8, strip[row & -8], octets);
            }
        }
    }

    private static void orShifted(long[] source, int shift, long[] target, int length) {
        for (int i = 0; i < length; i++) {
            target[i] |= (source[i] & LOW_BIT_OF_EACH_BYTE) << shift;
        }
    }
}
