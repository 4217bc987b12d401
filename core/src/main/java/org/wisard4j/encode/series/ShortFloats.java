package org.wisard4j.encode.series;

import org.wisard4j.internal.format.ModelInput;
import org.wisard4j.internal.format.ModelOutput;

/** Floats of which only the upper 16 bits count: a float's range, with eight binary digits. */
public final class ShortFloats {
    private static final float LARGEST = 0x1p100f;

    private ShortFloats() {}

    /** The nearest such float. */
    public static float round(double value) {
        int bits = Float.floatToIntBits((float) Math.max(-LARGEST, Math.min(LARGEST, value)));
        return Float.intBitsToFloat((bits + 0x8000) & 0xFFFF_0000);
    }

    /** Writes floats that are already rounded. */
    public static void write(float[] values, ModelOutput out) {
        int[] halves = new int[values.length];
        for (int at = 0; at < halves.length; at++) {
            halves[at] = Float.floatToIntBits(values[at]) >>> Short.SIZE;
        }
        out.writePacked(halves);
    }

    /** Reads a list that must hold {@code count} finite ones. */
    public static float[] read(ModelInput in, long count) {
        int[] halves = in.readPacked();
        ModelInput.require(halves.length == count, "a series encoder has too many or too few numbers");
        float[] values = new float[halves.length];
        for (int at = 0; at < halves.length; at++) {
            values[at] = Float.intBitsToFloat(halves[at] << Short.SIZE);
            ModelInput.require(
                    halves[at] <= 0xFFFF && Float.isFinite(values[at]), "a series encoder has a number out of range");
        }
        return values;
    }
}
