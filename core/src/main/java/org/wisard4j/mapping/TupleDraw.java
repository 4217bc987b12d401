package org.wisard4j.mapping;

import java.util.Arrays;
import java.util.function.IntSupplier;
import org.wisard4j.internal.util.SeededRandom;

/** The ways in which a {@link Wiring} chooses the positions of one tuple. RAMs are filled in order. */
@FunctionalInterface
interface TupleDraw {
    /** Bounds the search for an unused position, of which there may be none. */
    int TRIES = 16;

    void fill(int[] tuple, int ram, SeededRandom random);

    /** Cuts {@code pool} into {@code perCover} tuples, again and again. Every cover after the first is shuffled. */
    static TupleDraw covers(int[] pool, int perCover, boolean shuffleFirst) {
        return (tuple, ram, random) -> {
            if (ram % perCover == 0 && (shuffleFirst || ram > 0)) {
                random.shuffle(pool);
            }
            int start = ram % perCover * tuple.length;
            int taken = Math.min(tuple.length, pool.length - start);
            System.arraycopy(pool, start, tuple, 0, taken);
            fillFrom(tuple, taken, () -> pool[random.nextInt(pool.length)]);
        };
    }

    static TupleDraw windows(int width, int imageHeight, int imageWidth, int window) {
        long pixels = (long) imageHeight * imageWidth;
        if (width % pixels != 0) {
            throw new IllegalArgumentException(
                    "rows of " + width + " positions are no " + imageWidth + "x" + imageHeight + " images");
        }
        int depth = (int) (width / pixels);
        int high = Math.min(window, imageHeight);
        int wide = Math.min(window, imageWidth);
        return (tuple, ram, random) -> {
            int top = random.nextInt(imageHeight - high + 1);
            int left = random.nextInt(imageWidth - wide + 1);
            fillFrom(
                    tuple,
                    0,
                    () -> ((top + random.nextInt(high)) * imageWidth + left) * depth + random.nextInt(wide * depth));
        };
    }

    static TupleDraw weighted(int width, double[] weights) {
        if (weights.length != width) {
            throw new IllegalArgumentException(weights.length + " weights for rows of " + width + " positions");
        }
        double[] upTo = new double[width];
        double total = 0;
        for (int position = 0; position < width; position++) {
            total += weights[position];
            upTo[position] = total;
        }
        if (total == 0) {
            throw new IllegalArgumentException("at least one weight must be above 0");
        }
        return (tuple, ram, random) ->
                fillFrom(tuple, 0, () -> firstAbove(upTo, random.nextDouble() * upTo[width - 1]));
    }

    private static int firstAbove(double[] sorted, double value) {
        int found = Arrays.binarySearch(sorted, value);
        int index = found >= 0 ? found : -found - 1;
        while (index < sorted.length - 1 && sorted[index] <= value) {
            index++;
        }
        return index;
    }

    private static void fillFrom(int[] tuple, int start, IntSupplier positions) {
        for (int i = start; i < tuple.length; i++) {
            int tries = 0;
            do {
                tuple[i] = positions.getAsInt();
            } while (++tries < TRIES && repeats(tuple, i));
        }
    }

    private static boolean repeats(int[] tuple, int last) {
        for (int i = 0; i < last; i++) {
            if (tuple[i] == tuple[last]) {
                return true;
            }
        }
        return false;
    }
}
