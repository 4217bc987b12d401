package org.wisard4j.evaluate.split;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.wisard4j.internal.util.SeededRandom;

/** Which rows each of a trial's models is validated on; it trains on all others. Every class is dealt out evenly. */
public final class RepeatedFolds {
    public static final int MIN_ROWS = 6;

    private static final int PARTS = 6;
    private static final int MOST_HELD_ROWS = 20_000;
    private static final int MOST_HELD_IMAGES = 4000;

    /** Folds are added until they validate about this many rows, if need be by dealing the rows out again. */
    private static final int WANTED_ROWS = 4000;

    private static final int MOST_FOLDS = 2 * PARTS;

    private final int rows;
    private final List<int[]> held = new ArrayList<>();

    private RepeatedFolds(int[] classes, int parts, int count, long seed) {
        rows = classes.length;
        int[] order = new int[0];
        for (int fold = 0; fold < count; fold++) {
            if (fold % parts == 0) {
                order = shuffledByClass(classes, new SeededRandom(seed, fold));
            }
            int[] dealt = order;
            held.add(IntStream.iterate(fold % parts, i -> i < rows, i -> i + parts)
                    .map(i -> dealt[i])
                    .sorted()
                    .toArray());
        }
    }

    /** An even number of folds, so that cores share them well. */
    public static RepeatedFolds several(int[] classes, long seed) {
        int parts = Math.max(PARTS, classes.length / MOST_HELD_ROWS);
        int count = Math.min(MOST_FOLDS, 2 * ((WANTED_ROWS * PARTS / 2 - 1) / classes.length + 1));
        return new RepeatedFolds(classes, parts, count < PARTS ? count : count / PARTS * PARTS, seed);
    }

    /** One fold, for a method that keeps all cores busy by itself. */
    public static RepeatedFolds one(int[] classes, long seed) {
        return new RepeatedFolds(classes, Math.max(PARTS, classes.length / MOST_HELD_IMAGES), 1, seed);
    }

    private static int[] shuffledByClass(int[] classes, SeededRandom random) {
        int[] order = IntStream.range(0, classes.length).toArray();
        random.shuffle(order);
        return IntStream.of(order)
                .boxed()
                .sorted(Comparator.comparingInt(row -> classes[row]))
                .mapToInt(Integer::intValue)
                .toArray();
    }

    public int count() {
        return held.size();
    }

    public int[] held(int fold) {
        return held.get(fold);
    }

    /** The held rows of each fold in turn. */
    public int[] allHeld() {
        return held.stream().flatMapToInt(IntStream::of).toArray();
    }

    /** How many rows are held in some fold. */
    public int heldRows() {
        return (int) IntStream.of(allHeld()).distinct().count();
    }

    public int[] training(int fold) {
        boolean[] out = new boolean[rows];
        IntStream.of(held(fold)).forEach(row -> out[row] = true);
        return IntStream.range(0, rows).filter(row -> !out[row]).toArray();
    }

    public int[] allRows() {
        return IntStream.range(0, rows).toArray();
    }

    @Override
    public String toString() {
        return String.format(
                Locale.ROOT, "%,d held-out rows%s", heldRows(), count() > 1 ? " in " + count() + " folds" : "");
    }
}
