package org.wisard4j.internal.format;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.function.ObjIntConsumer;
import org.wisard4j.WisardException;
import org.wisard4j.internal.util.Workers;

/** Reads what {@link ModelOutput} wrote. No length is trusted beyond the bytes that are left. */
public final class ModelInput {
    private final byte[] bytes;
    private final int end;
    private final int threads;
    private final int version;
    private int position;

    /** For a journal's records and for fixed-size fields, whose layout is still that of version 1. */
    ModelInput(byte[] bytes, int start, int end, int threads) {
        this(bytes, start, end, threads, 1);
    }

    ModelInput(byte[] bytes, int start, int end, int threads, int version) {
        this.version = version;
        this.bytes = bytes;
        this.position = start;
        this.end = end;
        this.threads = threads;
    }

    /** The error for content that no release writes. */
    public static WisardException damaged(String cause) {
        return new WisardException("the model file is damaged (" + cause + ")");
    }

    public static void require(boolean condition, String cause) {
        if (!condition) {
            throw damaged(cause);
        }
    }

    /** The format version of these bytes. A reader asks before it reads a field that a later version added. */
    public int version() {
        return version;
    }

    /** How many threads the thing being read may use. */
    public int threads() {
        return threads;
    }

    public boolean readBoolean() {
        return readInt(1) == 1;
    }

    public long readNumber() {
        long value = 0;
        for (int shift = 0; shift < Long.SIZE && position < end; shift += 7) {
            byte next = bytes[position++];
            value |= (next & 0x7FL) << shift;
            if (next >= 0) {
                return value;
            }
        }
        throw damaged("a number does not end");
    }

    /** A number from 0 to {@code max}. */
    public int readInt(int max) {
        long value = readNumber();
        require(value >= 0 && value <= max, "a number is out of range");
        return (int) value;
    }

    /** How many items follow, where each takes at least {@code bytesEach}. */
    public int readCount(int bytesEach) {
        int count = readInt(Integer.MAX_VALUE);
        need((long) count * bytesEach);
        return count;
    }

    /** A constant that was written as its {@code name()}. */
    public <E extends Enum<E>> E readEnum(Class<E> type) {
        return Enum.valueOf(type, readString());
    }

    public double readDouble() {
        return Double.longBitsToDouble(readFixed(Long.BYTES));
    }

    public double[] readDoubles() {
        double[] values = new double[readCount(Double.BYTES)];
        for (int i = 0; i < values.length; i++) {
            values[i] = readDouble();
        }
        return values;
    }

    public double[] readFloats() {
        double[] values = new double[readCount(Float.BYTES)];
        for (int i = 0; i < values.length; i++) {
            values[i] = Float.intBitsToFloat((int) readFixed(Float.BYTES));
        }
        return values;
    }

    public int[] readPacked() {
        int length = readInt(Integer.MAX_VALUE);
        int bits = readInt(Integer.SIZE - 1);
        require(bits > 0, "numbers of no bits");
        need(((long) length * bits + 7) / 8);
        int[] values = new int[length];
        long pending = 0;
        int pendingBits = 0;
        for (int i = 0; i < length; i++) {
            for (; pendingBits < bits; pendingBits += 8) {
                pending |= (bytes[position++] & 0xFFL) << pendingBits;
            }
            values[i] = (int) (pending & ((1L << bits) - 1));
            pending >>>= bits;
            pendingBits -= bits;
        }
        return values;
    }

    public String readString() {
        return new String(readBytes(), StandardCharsets.UTF_8);
    }

    public byte[] readBytes() {
        int length = readCount(1);
        position += length;
        return Arrays.copyOfRange(bytes, position - length, position);
    }

    /** Reads a part's kind, which must be this one. */
    public void expectKind(String kind) {
        String found = readString();
        if (!found.equals(kind)) {
            throw new WisardException("the file holds a " + found + ", not a " + kind);
        }
    }

    public void readBlocks(int count, ObjIntConsumer<ModelInput> reader) {
        need(count);
        ModelInput[] blocks = new ModelInput[count];
        int start = position;
        for (int i = 0; i < count; i++) {
            int length = readCount(1);
            blocks[i] = new ModelInput(bytes, position, position + length, 1, version);
            position += length;
        }
        Workers.forEach(Workers.worthwhile(threads, position - start), count, index -> {
            reader.accept(blocks[index], index);
            blocks[index].expectEnd();
        });
    }

    /** Of the model file that this reads: see {@link ModelFile#identity}. */
    long identity() {
        ModelInput checksum = new ModelInput(bytes, bytes.length - Integer.BYTES, bytes.length, 1);
        return ModelFile.identity(bytes.length, (int) checksum.readFixed(Integer.BYTES));
    }

    long readFixed(int length) {
        need(length);
        long value = 0;
        for (int i = 0; i < length; i++) {
            value |= (bytes[position++] & 0xFFL) << (8 * i);
        }
        return value;
    }

    void expectEnd() {
        require(position == end, "bytes are left over");
    }

    /** Refuses the file unless this many bytes are left. */
    public void need(long length) {
        require(length <= end - position, "it ends early");
    }
}
