package org.wisard4j.encode.kernel;

import java.util.Arrays;

/**
 * Switches on the kernels nearest to each point of a sequence. Nothing is sorted: it looks for a radius that holds
 * just enough kernels, starting from the last point's, with loops over whole numbers that the JIT vectorises. For one
 * thread.
 */
public final class NearestKernels {
    /** Marks a coordinate that is missing, and so adds to no distance. */
    public static final int MISSING = Integer.MIN_VALUE;

    /** After this many guesses by interpolation, every other one halves the range. */
    private static final int FREE_GUESSES = 6;

    /** For each kernel, a negative number once it is on. */
    public final int[] states;

    private final int[][] kernels;
    private final int wanted;
    private final int[] distances;
    private int lastRadius = 1 << 20;

    /** For kernels given by dimension, whose squared distance to any point is below the largest int. */
    public NearestKernels(int[][] kernels, int wanted) {
        this.kernels = kernels;
        this.wanted = wanted;
        this.states = new int[kernels[0].length];
        this.distances = new int[states.length];
    }

    public void clear() {
        Arrays.fill(states, 0);
    }

    /** Among kernels at equal distance, the first ones are switched on. */
    public void paint(int[][] points, int step) {
        Arrays.fill(distances, 0);
        for (int dimension = 0; dimension < kernels.length; dimension++) {
            if (points[dimension][step] != MISSING) {
                addSquares(distances, kernels[dimension], points[dimension][step]);
            }
        }
        int low = 0;
        int high = Integer.MAX_VALUE;
        int inLow = 0;
        int inHigh = distances.length;
        int guess = lastRadius;
        for (int round = 0; inHigh != wanted && high - low > 1; round++) {
            int radius = Math.max(low + 1, Math.min(high - 1, guess));
            int within = countBelow(distances, radius);
            if (within < wanted) {
                low = radius;
                inLow = within;
            } else {
                high = radius;
                inHigh = within;
            }
            guess = round >= FREE_GUESSES && round % 2 == 0 ? (low + high) >>> 1 : between(low, inLow, high, inHigh);
        }
        lastRadius = high;
        switchOnBelow(states, distances, inHigh == wanted ? high : low);
        for (int kernel = 0, left = inHigh == wanted ? 0 : wanted - inLow; left > 0; kernel++) {
            if (distances[kernel] == low) {
                states[kernel] = -1;
                left--;
            }
        }
    }

    /** While only one side is known, a step that shrinks with the dimensions, in which counts rise more steeply. */
    private int between(int low, int inLow, int high, int inHigh) {
        if (low > 0 && high < Integer.MAX_VALUE) {
            return (int) (low + (high - low) * ((wanted - inLow) / (float) (inHigh - inLow)));
        }
        float shortfall = low == 0 ? (wanted - inHigh) / (float) inHigh : (wanted - inLow) / (inLow + wanted / 4f);
        float factor = 1 + shortfall * Math.min(1, 3f / kernels.length);
        return (int) ((low == 0 ? high : low + 1f) * factor);
    }

    private static void addSquares(int[] distances, int[] coordinates, int point) {
        for (int i = 0; i < distances.length; i++) {
            int difference = coordinates[i] - point;
            distances[i] += difference * difference;
        }
    }

    private static int countBelow(int[] distances, int radius) {
        int count = 0;
        for (int distance : distances) {
            count += (distance - radius) >>> 31;
        }
        return count;
    }

    private static void switchOnBelow(int[] states, int[] distances, int radius) {
        for (int i = 0; i < states.length; i++) {
            states[i] |= distances[i] - radius;
        }
    }
}
