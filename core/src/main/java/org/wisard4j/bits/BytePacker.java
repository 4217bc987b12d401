package org.wisard4j.bits;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.LongBuffer;
import java.util.Arrays;
import java.util.function.IntFunction;
import org.wisard4j.WisardException;
import org.wisard4j.internal.util.Transposition;

/** Turns rows of one byte a digit into the lines of a {@link BitMatrix}, eight positions to a step. */
final class BytePacker {
    private static final VarHandle EIGHT_BYTES =
            MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long LOW_BIT_OF_EACH_BYTE = 0x0101010101010101L;

    /**
     * Words of each row that are packed at a time. More would spill out of the cache; fewer would restart the loops
     * more.
     */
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

    /** Copies some of a row's digits into octets. */
    @FunctionalInterface
    private interface Loader {
        void load(int row, int position, int length, long[] octets);
    }

    /** Row {@code r} starts at {@code r * step} of the array that {@code arrays} gives for it. */
    static BitMatrix pack(BitMatrix.Builder out, IntFunction<byte[]> arrays, int step) {
        return new BytePacker(out)
                .pack((row, position, length, octets) ->
                        load(arrays.apply(row), row * step + position, length, octets));
    }

    /** Rows that lie one after another. A bulk copy is quick even before the JIT has compiled its caller. */
    static BitMatrix pack(BitMatrix.Builder out, ByteBuffer rows) {
        LongBuffer[] byOffset = new LongBuffer[Math.min(8, rows.limit())];
        for (int offset = 0; offset < byOffset.length; offset++) {
            byOffset[offset] = rows.slice(offset, rows.limit() - offset)
                    .order(ByteOrder.LITTLE_ENDIAN)
                    .asLongBuffer();
        }
        int width = out.shape().width();
        return new BytePacker(out).pack((row, position, length, octets) -> {
            int start = row * width + position;
            int count = (length + 7) / 8;
            if (count * 8 > rows.limit() - start) {
                byte[] last = new byte[length];
                rows.get(start, last);
                load(last, 0, length, octets);
            } else {
                byOffset[start % 8].get(start / 8, octets, 0, count);
                octets[count - 1] &= -1L >>> (-8 * length);
            }
        });
    }

    private BitMatrix pack(Loader loader) {
        int width = shape.width();
        for (int block = 0; block < shape.blocks(); block++) {
            int first = block * BitMatrix.BLOCK;
            int count = Math.min(BitMatrix.BLOCK, shape.rows() - first);
            long union = 0;
            for (int position = 0; position < width; position += STRIP * 8) {
                int length = Math.min(STRIP * 8, width - position);
                for (int row = 0; row < count; row++) {
                    loader.load(first + row, position, length, strip[row]);
                    union |= shape.base() == BitMatrix.MAX_BASE ? 0 : unionOf(strip[row], (length + 7) / 8);
                }
                store(block, count, position, length);
            }
            if (unionOfBytes(union) >= shape.base()) {
                checkBlock(loader, first, count);
            }
        }
        return out.build();
    }

    private void checkBlock(Loader loader, int first, int count) {
        long[] octets = new long[(shape.width() + 7) / 8];
        byte[] bytes = new byte[octets.length * 8];
        LongBuffer view = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).asLongBuffer();
        for (int row = first; row < first + count; row++) {
            loader.load(row, 0, shape.width(), octets);
            view.put(0, octets);
            checkDigits(bytes, 0, shape.width(), shape.base(), row);
        }
    }

    private static long unionOf(long[] octets, int count) {
        long union = 0;
        for (int i = 0; i < count; i++) {
            union |= octets[i];
        }
        return union;
    }

    /** The OR of all bytes, which no byte exceeds. */
    private static int unionOfBytes(long octet) {
        long union = octet | octet >>> 32;
        union |= union >>> 16;
        return (int) (union | union >>> 8) & 0xFF;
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

    private static int unionOfBits(byte[] bytes, int start, int length) {
        long union = 0;
        int whole = length / 8;
        for (int octet = 0; octet < whole; octet++) {
            union |= (long) EIGHT_BYTES.get(bytes, start + octet * 8);
        }
        return unionOfBytes(union | tail(bytes, start + whole * 8, length % 8));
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
