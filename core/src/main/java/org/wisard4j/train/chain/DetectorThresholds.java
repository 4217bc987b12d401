package org.wisard4j.train.chain;

import java.util.Arrays;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.classify.OneClassWisard;
import org.wisard4j.classify.oneclass.Thresholds;
import org.wisard4j.internal.util.RoundNumbers;

/**
 * Measures a detector's thresholds on sampled rows that it has not learned. Each row is left out with its neighbours in
 * the file, since in a log or a recording those would vouch for it, and no later row has such a friend.
 */
final class DetectorThresholds {
    /** More blocks leave fewer rows out at a time, but have more edges at which neighbours vouch for each other. */
    private static final int BLOCKS = 64;

    /** A window is tested in steps of one part in this many. More follow a drift more closely, and take longer. */
    private static final int STEPS_PER_WINDOW = 16;

    private static final int FEWEST_ROWS_PER_STEP = 8;

    private final OneClassWisard empty;
    private final BitMatrix bits;
    private final double falseAlarms;
    private final int blocks;
    private final NavigableMap<Integer, Double> bySize = new TreeMap<>();

    private DetectorThresholds(OneClassWisard empty, BitMatrix bits, double falseAlarms) {
        this.empty = empty;
        this.bits = bits;
        this.falseAlarms = falseAlarms;
        this.blocks = Math.min(BLOCKS, bits.rows());
    }

    /** For a model with this one's tuples that holds no more rows than {@code window}. It takes two rows or more. */
    static Thresholds of(OneClassWisard empty, BitMatrix bits, double falseAlarms, int window) {
        DetectorThresholds found = new DetectorThresholds(empty, bits, falseAlarms);
        for (int every = 2; every <= found.blocks; every *= 2) {
            found.measureOnePartIn(every);
        }
        found.measureAll();
        if (window <= bits.rows() / 2) {
            found.measureWindow(window);
        }
        return new Thresholds(
                falseAlarms,
                found.bySize.keySet().stream().mapToInt(Integer::intValue).toArray(),
                found.bySize.values().stream().mapToDouble(Double::doubleValue).toArray());
    }

    private void measureOnePartIn(int every) {
        OneClassWisard model = empty.emptyCopy();
        BitMatrix known = inBlocks(block -> block % every == 0);
        model.train(known);
        bySize.put(known.rows(), threshold(model.anomalyScores(inBlocks(block -> block % every != 0))));
    }

    private BitMatrix inBlocks(IntPredicate wanted) {
        return bits.select(IntStream.range(0, blocks)
                .filter(wanted)
                .flatMap(block -> IntStream.range(start(block), start(block + 1)))
                .toArray());
    }

    private int start(int block) {
        return (int) ((long) block * bits.rows() / blocks);
    }

    private BitMatrix between(int from, int to) {
        return bits.select(IntStream.range(from, to).toArray());
    }

    private void measureAll() {
        OneClassWisard model = empty.emptyCopy();
        model.train(bits);
        DoubleStream.Builder scores = DoubleStream.builder();
        for (int block = 0; block < blocks; block++) {
            BitMatrix held = between(start(block), start(block + 1));
            model.untrain(held);
            Arrays.stream(model.anomalyScores(held)).forEach(scores);
            model.train(held);
        }
        bySize.put(bits.rows(), threshold(scores.build().toArray()));
    }

    /** Each row is scored by the rows before it, as it will be in use. */
    private void measureWindow(int window) {
        OneClassWisard model = empty.emptyCopy();
        model.train(between(0, window));
        DoubleStream.Builder scores = DoubleStream.builder();
        int step = Math.max(FEWEST_ROWS_PER_STEP, window / STEPS_PER_WINDOW);
        for (int from = window; from < bits.rows(); from += step) {
            int to = Math.min(bits.rows(), from + step);
            BitMatrix next = between(from, to);
            Arrays.stream(model.anomalyScores(next)).forEach(scores);
            model.train(next);
            model.untrain(between(from - window, to - window));
        }
        bySize.tailMap(window).clear();
        bySize.put(window, threshold(scores.build().toArray()));
    }

    /** A round number that a further score passes with the wanted chance, or one just above all if they are too few. */
    private double threshold(double[] scores) {
        Arrays.sort(scores);
        int passing = Math.max(0, (int) Math.round(falseAlarms * (scores.length + 1)) - 1);
        double highest = scores[scores.length - 1 - passing];
        double next = Arrays.stream(scores)
                .filter(score -> score > highest)
                .findFirst()
                .orElse(Double.MAX_VALUE);
        return RoundNumbers.between(highest, Math.min(next, highest + 0.01));
    }
}
