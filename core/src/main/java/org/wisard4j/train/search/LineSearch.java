package org.wisard4j.train.search;

import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** Searches tuple sizes for the best score. Scores are noisy, so a size is judged together with its neighbours. */
public final class LineSearch {
    /** Where a climb starts. The further the best size is from it, the more trials it takes. */
    public static final int USUAL_SIZE = 18;

    private static final int[] SIZES = {1, 2, 4, 6, 9, 13, USUAL_SIZE, 24, 32, 44, 64, 96, 128};

    /** Where nothing else tells sizes apart, the nearest to the usual one wins. */
    private static final double NUDGE = 1e-6;

    private final IntToDoubleFunction scoreOfSize;
    private final double noise;
    private final NavigableMap<Integer, Double> scoreOfRung = new TreeMap<>();
    private int best;

    /** Climbs both ways from near {@code start}, for as long as scores stay within {@code noise} of the best. */
    public LineSearch(IntToDoubleFunction scoreOfSize, int start, double noise) {
        this.scoreOfSize = scoreOfSize;
        this.noise = noise;
        while (best < SIZES.length - 1 && SIZES[best] < start) {
            best++;
        }
        int first = best;
        scoreOfRung.put(first, scoreOfSize.applyAsDouble(SIZES[first]));
        climb(first, 1);
        climb(first, -1);
        for (int rung : scoreOfRung.keySet()) {
            if (smoothed(rung) - NUDGE * Math.abs(rung - first) > smoothed(best) - NUDGE * Math.abs(best - first)) {
                best = rung;
            }
        }
    }

    /** The rung above a size. */
    public static int next(int size) {
        return IntStream.of(SIZES).filter(rung -> rung > size).findFirst().orElse(size);
    }

    public int bestSize() {
        return SIZES[best];
    }

    /** The best size's score, smoothed. */
    public double bestScore() {
        return smoothed(best);
    }

    private void climb(int from, int step) {
        int sinceGain = 0;
        for (int rung = from + step; rung >= 0 && rung < SIZES.length && sinceGain < 3; rung += step) {
            double top = scoreOfRung.values().stream().max(Double::compare).orElseThrow();
            double score = scoreOfSize.applyAsDouble(SIZES[rung]);
            double previous = scoreOfRung.getOrDefault(rung - step, score);
            scoreOfRung.put(rung, score);
            // A flat, low stretch is where no RAM knows any row, or all know all; the way out may lie beyond it.
            sinceGain = score > top || (score == previous && step < 0 && score < 0.9) ? 0 : sinceGain + 1;
            if (score < top - 2 * noise) {
                return;
            }
        }
    }

    private double smoothed(int rung) {
        double sum = 0;
        double weights = 0;
        for (Map.Entry<Integer, Double> near :
                scoreOfRung.subMap(rung - 1, true, rung + 1, true).entrySet()) {
            double weight = near.getKey() == rung ? 2 : 1;
            // A neighbour far below is a real cliff, and says no more than that.
            sum += weight * Math.max(near.getValue(), scoreOfRung.getOrDefault(rung, 0.0) - 3 * noise);
            weights += weight;
        }
        return sum / weights;
    }
}
