package org.wisard4j.python;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Copies a NumPy array's memory at once, where JPype would go element by element. */
public final class BufferCopy {
    private BufferCopy() {}

    public static byte[] bytes(ByteBuffer memory) {
        byte[] values = new byte[memory.limit()];
        memory.get(values);
        return values;
    }

    public static int[] ints(ByteBuffer memory) {
        int[] values = new int[memory.limit() / Integer.BYTES];
        memory.order(ByteOrder.nativeOrder()).asIntBuffer().get(values);
        return values;
    }

    public static double[] doubles(ByteBuffer memory) {
        double[] values = new double[memory.limit() / Double.BYTES];
        memory.order(ByteOrder.nativeOrder()).asDoubleBuffer().get(values);
        return values;
    }
}
