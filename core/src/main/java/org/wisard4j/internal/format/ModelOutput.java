package org.wisard4j.internal.format;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.function.ObjIntConsumer;
import org.wisard4j.WisardException;
import org.wisard4j.internal.util.Workers;

/** Writes the value types of docs/model-file.md. */
public final class ModelOutput {
    private final int threads;
    private byte[] bytes = new byte[256];
    private int size;

    public ModelOutput(int threads) {
        this.threads = threads;
    }

    public void writeBoolean(boolean value) {
        writeNumber(value ? 1 : 0);
    }

    /** An unsigned number, seven bits to a byte. */
    public void writeNumber(long value) {
        reserve(10);
        long rest = value;
        while ((rest & ~0x7FL) != 0) {
            bytes[size++] = (byte) (rest | 0x80);
            rest >>>= 7;
        }
        bytes[size++] = (byte) rest;
    }

    public void writeDouble(double value) {
        writeFixed(Double.doubleToLongBits(value), Long.BYTES);
    }

    public void writeDoubles(double[] values) {
        writeNumber(values.length);
        for (double value : values) {
            writeDouble(value);
        }
    }

    /** Numbers that are all floats. */
    public void writeFloats(double[] values) {
        writeNumber(values.length);
        for (double value : values) {
            writeFixed(Float.floatToIntBits((float) value), Float.BYTES);
        }
    }

    /** Numbers from 0 up, each in as many bits as the largest needs. */
    public void writePacked(int[] values) {
        int all = 1;
        for (int value : values) {
            all |= value;
        }
        int bits = Integer.SIZE - Integer.numberOfLeadingZeros(all);
        writeNumber(values.length);
        writeNumber(bits);
        reserve(((long) values.length * bits + 7) / 8);
        long pending = 0;
        int pendingBits = 0;
        for (int value : values) {
            pending |= (long) value << pendingBits;
            for (pendingBits += bits; pendingBits >= 8; pendingBits -= 8) {
                bytes[size++] = (byte) pending;
                pending >>>= 8;
            }
        }
        if (pendingBits > 0) {
            bytes[size++] = (byte) pending;
        }
    }

    public void writeString(String text) {
        byte[] utf8 = text.getBytes(StandardCharsets.UTF_8);
        if (!new String(utf8, StandardCharsets.UTF_8).equals(text)) {
            throw new WisardException("the text '" + text + "' is not valid Unicode and cannot be saved");
        }
        writeBytes(utf8);
    }

    public void writeBytes(byte[] values) {
        writeNumber(values.length);
        append(values, values.length);
    }

    /** A part's kind, then its content. */
    public void writePart(Storable part) {
        writeString(part.kind());
        part.write(this);
    }

    /** Blocks that are independent of each other, so that several threads can write and read them. */
    public void writeBlocks(int count, ObjIntConsumer<ModelOutput> writer) {
        ModelOutput[] blocks = new ModelOutput[count];
        Workers.forEach(threads, count, index -> {
            blocks[index] = new ModelOutput(1);
            writer.accept(blocks[index], index);
        });
        reserve(Arrays.stream(blocks).mapToLong(block -> block.size + 10L).sum());
        for (ModelOutput block : blocks) {
            writeNumber(block.size);
            append(block.bytes, block.size);
        }
    }

    public int size() {
        return size;
    }

    public byte[] toByteArray() {
        return Arrays.copyOf(bytes, size);
    }

    byte[] buffer() {
        return bytes;
    }

    void writeFixed(long value, int length) {
        reserve(length);
        for (int i = 0; i < length; i++) {
            bytes[size++] = (byte) (value >>> (8 * i));
        }
    }

    void append(byte[] values, int length) {
        reserve(length);
        System.arraycopy(values, 0, bytes, size, length);
        size += length;
    }

    private void reserve(long more) {
        if (size + more > bytes.length) {
            grow(size + more);
        }
    }

    private void grow(long needed) {
        if (needed > ModelFile.MAX_BYTES) {
            throw new WisardException("the model would pass the file limit of 2 GB; use fewer RAMs or a smaller tuple");
        }
        bytes = Arrays.copyOf(bytes, (int) Math.min(ModelFile.MAX_BYTES, Math.max(needed + 64, 2L * bytes.length)));
    }
}
