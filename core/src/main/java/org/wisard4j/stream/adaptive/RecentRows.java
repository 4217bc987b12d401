package org.wisard4j.stream.adaptive;

import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import org.wisard4j.internal.format.ModelInput;
import org.wisard4j.internal.format.ModelOutput;

/** The latest rows, in a ring of slots. A row's age is 0 while it is the newest. Its answer is a class's id or a target. */
final class RecentRows {
    /** A power of two. */
    final int capacity;

    /** How many words a row has. */
    final int stride;

    long[] words = new long[0];
    double[] answers = new double[0];

    /** For numbers, how far the model was off for each row when it came, in usual errors. */
    float[] errors = new float[0];

    private int size;
    private int next;

    RecentRows(int capacity, int stride) {
        this.capacity = capacity;
        this.stride = stride;
    }

    static long bytesEach(int stride) {
        return Long.BYTES * (stride + 1L) + Float.BYTES;
    }

    int size() {
        return size;
    }

    /** The slot of the row with this age; for -1, the slot that the next row will get. */
    int slot(int age) {
        return (next - 1 - age) & (capacity - 1);
    }

    /** Adds the row that starts at {@code from}, in place of the oldest if the ring is full. */
    void add(long[] row, int from, double answer, float error) {
        if (next == answers.length) {
            int slots = Math.max(1, 2 * next);
            words = Arrays.copyOf(words, slots * stride);
            answers = Arrays.copyOf(answers, slots);
            errors = Arrays.copyOf(errors, slots);
        }
        System.arraycopy(row, from, words, next * stride, stride);
        answers[next] = answer;
        errors[next] = error;
        next = (next + 1) & (capacity - 1);
        size = Math.min(capacity, size + 1);
    }

    /** For each distinct row, the ages of its copies, oldest first. */
    Map<ByteBuffer, Deque<Integer>> ages() {
        Map<ByteBuffer, Deque<Integer>> ages = new HashMap<>();
        for (int age = size - 1; age >= 0; age--) {
            ages.computeIfAbsent(key(words, slot(age) * stride, answers[slot(age)]), row -> new ArrayDeque<>(1))
                    .add(age);
        }
        return ages;
    }

    /** Equal for equal rows with equal answers. */
    ByteBuffer key(long[] row, int from, double answer) {
        ByteBuffer key = ByteBuffer.allocate(Long.BYTES * (stride + 1));
        key.asLongBuffer().put(row, from, stride).put(Double.doubleToLongBits(answer + 0.0));
        return key;
    }

    RecentRows without(BitSet ages) {
        RecentRows rest = new RecentRows(capacity, stride);
        for (int age = size - 1; age >= 0; age--) {
            if (!ages.get(age)) {
                rest.add(words, slot(age) * stride, answers[slot(age)], errors[slot(age)]);
            }
        }
        return rest;
    }

    long sizeInBytes() {
        return answers.length * bytesEach(stride);
    }

    void write(ModelOutput out) {
        out.writeNumber(size);
        for (int age = size - 1; age >= 0; age--) {
            for (int word = 0; word < stride; word++) {
                out.writeNumber(words[slot(age) * stride + word]);
            }
            out.writeDouble(answers[slot(age)]);
            out.writeNumber(Integer.toUnsignedLong(Float.floatToIntBits(errors[slot(age)])));
        }
    }

    /** Fills an empty ring. */
    void read(ModelInput in) {
        int count = in.readCount(stride + Double.BYTES);
        ModelInput.require(count <= capacity, "a window holds too many rows");
        long[] row = new long[count == 0 ? 0 : stride];
        for (int left = count; left > 0; left--) {
            Arrays.setAll(row, word -> in.readNumber());
            add(row, 0, in.readDouble(), Float.intBitsToFloat((int) in.readNumber()));
        }
    }
}
