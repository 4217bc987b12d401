package org.wisard4j.evaluate.split;

import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.wisard4j.internal.util.SeededRandom;

/** Deals rows to folds for a {@link Splitter}. A row with no stratum is in no fold. */
final class Dealer {
    private static final int NONE = Splitter.NONE;

    private Dealer() {}

    /** Every fold gets the same share of each stratum, to within a row. */
    static int[] stratified(int[] strata, int folds, long seed) {
        int[] order = shuffledByStratum(strata, seed);
        int[] foldOf = new int[strata.length];
        Arrays.fill(foldOf, NONE);
        for (int i = 0; i < order.length; i++) {
            foldOf[order[i]] = i % folds;
        }
        return foldOf;
    }

    /** The rows that have a stratum, sorted by it, and in a random order within each. */
    static int[] shuffledByStratum(int[] strata, long seed) {
        int[] shuffled = shuffled(strata.length, seed);
        return IntStream.range(0, strata.length)
                .filter(place -> strata[shuffled[place]] != NONE)
                .mapToLong(place -> (long) strata[shuffled[place]] << Integer.SIZE | place)
                .sorted()
                .mapToInt(key -> shuffled[(int) key])
                .toArray();
    }

    /** Keeps each group whole. The largest go first, each to the fold that has least of the group's strata. */
    static int[] grouped(int[] strata, int[] groups, int folds, long seed) {
        List<Map<Integer, Integer>> contents = IntStream.rangeClosed(
                        0, IntStream.of(groups).max().orElse(0))
                .<Map<Integer, Integer>>mapToObj(group -> new HashMap<>())
                .toList();
        int[] totals = new int[IntStream.of(strata).max().orElse(0) + 1];
        int[] groupSizes = new int[contents.size()];
        for (int row = 0; row < strata.length; row++) {
            if (strata[row] != NONE) {
                contents.get(groups[row]).merge(strata[row], 1, Integer::sum);
                totals[strata[row]]++;
                groupSizes[groups[row]]++;
            }
        }
        int[][] held = new int[folds][totals.length];
        int[] sizes = new int[folds];
        int[] foldOfGroup = new int[contents.size()];
        IntStream.of(shuffled(contents.size(), seed))
                .boxed()
                .sorted(Comparator.comparingInt(group -> -groupSizes[group]))
                .forEachOrdered(group -> {
                    int fold = IntStream.range(0, folds)
                            .boxed()
                            .min(Comparator.<Integer>comparingDouble(
                                            each -> overlap(contents.get(group), held[each], totals))
                                    .thenComparingInt(each -> sizes[each]))
                            .orElseThrow();
                    contents.get(group).forEach((stratum, count) -> held[fold][stratum] += count);
                    sizes[fold] += groupSizes[group];
                    foldOfGroup[group] = fold;
                });
        return IntStream.range(0, groups.length)
                .map(row -> strata[row] == NONE ? NONE : foldOfGroup[groups[row]])
                .toArray();
    }

    private static double overlap(Map<Integer, Integer> group, int[] fold, int[] totals) {
        double sum = 0;
        for (Map.Entry<Integer, Integer> part : group.entrySet()) {
            int stratum = part.getKey();
            sum += (double) part.getValue() * fold[stratum] / totals[stratum] / totals[stratum];
        }
        return sum;
    }

    private static int[] shuffled(int count, long seed) {
        int[] order = IntStream.range(0, count).toArray();
        new SeededRandom(seed).shuffle(order);
        return order;
    }
}
