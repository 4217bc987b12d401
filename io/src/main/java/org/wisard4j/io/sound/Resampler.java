package org.wisard4j.io.sound;

import java.util.Arrays;

/**
 * Changes the rate of one channel, block by block, with a windowed sinc. The JDK's converter either lets high tones
 * fold down, or builds a table of millions of sines for every file.
 */
final class Resampler {
    /** Zero crossings on either side. More make the cut at half the lower rate sharper, and cost time. */
    private static final int LOBES = 24;

    private static final int STEPS_PER_LOBE = 1024;
    private static final float[] KERNEL = new float[LOBES * STEPS_PER_LOBE + 2];

    static {
        KERNEL[0] = 1;
        for (int at = 1; at < LOBES * STEPS_PER_LOBE; at++) {
            double angle = Math.PI * at / STEPS_PER_LOBE;
            KERNEL[at] = (float) (StrictMath.sin(angle) / angle * (0.5 + 0.5 * StrictMath.cos(angle / LOBES)));
        }
    }

    private final int fromRate;
    private final int toRate;

    /** Lobes for each step of the input. */
    private final double scale;

    private final double reach;

    /** The input that is still needed, which starts at step {@link #dropped}. */
    private double[] held = new double[0];

    private long dropped;
    private long written;

    Resampler(int fromRate, int toRate) {
        this.fromRate = fromRate;
        this.toRate = toRate;
        this.scale = Math.min(1, (double) toRate / fromRate);
        this.reach = LOBES / scale;
    }

    /** The output that this input completes. An empty block ends the input, and gives the rest. */
    double[] convert(double[] block) {
        double[] input = Arrays.copyOf(held, held.length + block.length);
        System.arraycopy(block, 0, input, held.length, block.length);
        double known = dropped + input.length - (block.length == 0 ? 0 : reach);
        double[] output = new double[(int) Math.max(0, Math.ceil(known * toRate / fromRate) - written)];
        for (int at = 0; at < output.length; at++, written++) {
            output[at] = valueAt(input, place());
        }
        int done = (int) Math.max(0, Math.min(input.length, place() - reach));
        held = Arrays.copyOfRange(input, done, input.length);
        dropped += done;
        return output;
    }

    /** Where the next output lies in the input that is held. */
    private double place() {
        return (double) (written * fromRate - dropped * toRate) / toRate;
    }

    private double valueAt(double[] input, double place) {
        int last = (int) Math.min(input.length - 1, place + reach);
        double sum = 0;
        for (int step = (int) Math.max(0, Math.ceil(place - reach)); step <= last; step++) {
            sum += input[step] * KERNEL[(int) (Math.abs(step - place) * scale * STEPS_PER_LOBE + 0.5)];
        }
        return sum * scale;
    }
}
