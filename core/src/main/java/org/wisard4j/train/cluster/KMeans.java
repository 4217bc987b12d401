package org.wisard4j.train.cluster;

import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;
import org.wisard4j.internal.util.SeededRandom;
import org.wisard4j.internal.util.Workers;

/**
 * Rows in groups that lie close around their mental images. The Hamming distance of two rows is their squared distance
 * as points, so a group's spread follows from its rows' distances, and rows move one at a time while that lessens it.
 */
final class KMeans {
    /** More starts and rounds escape more poor partitions, and each takes a pass over all pairs of rows. */
    private static final int STARTS = 8;

    private static final int MOST_ROUNDS = 30;

    private final char[][] distances;
    private final int[] groupOf;
    private final int[] sizes;

    /** For each group, each row's summed distance to the group's rows. */
    private final int[][] sums;

    /** For each group, the summed distance of its pairs of rows. */
    private final long[] within;

    private KMeans(char[][] distances, int groups, SeededRandom random) {
        this.distances = distances;
        this.groupOf = new int[distances.length];
        int found = seed(groups, random);
        this.sizes = new int[found];
        this.sums = new int[found][distances.length];
        this.within = new long[found];
        for (int row = 0; row < groupOf.length; row++) {
            join(row, groupOf[row]);
        }
        for (int round = 0; round < MOST_ROUNDS && improve(); round++) {}
    }

    /** The tightest of several tries. It has fewer groups only where there are fewer distinct rows. */
    static KMeans of(char[][] distances, int groups, long seed, int threads) {
        KMeans[] tries = new KMeans[STARTS];
        Workers.forEach(
                threads, STARTS, start -> tries[start] = new KMeans(distances, groups, new SeededRandom(seed, start)));
        return Arrays.stream(tries)
                .min(Comparator.comparingDouble(KMeans::spread))
                .orElseThrow();
    }

    /** Picks founders, each with a chance that grows with its distance from the others, and returns how many. */
    private int seed(int groups, SeededRandom random) {
        char[] nearest = distances[random.nextInt(groupOf.length)].clone();
        for (int group = 1; group < groups; group++) {
            int total = 0;
            for (char distance : nearest) {
                total += distance;
            }
            if (total == 0) {
                return group;
            }
            int founder = 0;
            for (int left = random.nextInt(total) - nearest[0]; left >= 0; left -= nearest[founder]) {
                founder++;
            }
            for (int row = 0; row < nearest.length; row++) {
                if (distances[founder][row] < nearest[row]) {
                    nearest[row] = distances[founder][row];
                    groupOf[row] = group;
                }
            }
        }
        return groups;
    }

    private boolean improve() {
        boolean moved = false;
        for (int row = 0; row < groupOf.length; row++) {
            int own = groupOf[row];
            int best = sizes[own] == 1 ? own : cheapestGroup(row, own);
            if (best != own) {
                leave(row, own);
                join(row, best);
                moved = true;
            }
        }
        return moved;
    }

    private int cheapestGroup(int row, int own) {
        int best = own;
        double least = spread(own) - (within[own] - sums[own][row]) / (sizes[own] - 1.0);
        for (int group = 0; group < sizes.length; group++) {
            double added = (within[group] + sums[group][row]) / (sizes[group] + 1.0) - spread(group);
            if (group != own && added < least) {
                least = added;
                best = group;
            }
        }
        return best;
    }

    private void join(int row, int group) {
        groupOf[row] = group;
        change(row, group, 1);
    }

    private void leave(int row, int group) {
        change(row, group, -1);
    }

    private void change(int row, int group, int sign) {
        int[] own = sums[group];
        char[] others = distances[row];
        sizes[group] += sign;
        within[group] += (long) sign * own[row];
        for (int other = 0; other < own.length; other++) {
            own[other] += sign * others[other];
        }
    }

    /** The summed squared distance of the rows from their group's mean. */
    private double spread() {
        return IntStream.range(0, sizes.length).mapToDouble(this::spread).sum();
    }

    private double spread(int group) {
        return (double) within[group] / sizes[group];
    }

    int groups() {
        return sizes.length;
    }

    /** The mean silhouette: towards 1 where rows are much nearer to their own group than to the next. */
    double silhouette() {
        double sum = 0;
        for (int row = 0; row < groupOf.length; row++) {
            int own = groupOf[row];
            double next = Double.POSITIVE_INFINITY;
            for (int group = 0; group < sizes.length; group++) {
                next = group == own ? next : Math.min(next, (double) sums[group][row] / sizes[group]);
            }
            double inside = sums[own][row] / (sizes[own] - 1.0);
            sum += sizes[own] == 1 || sizes.length == 1 || next == inside
                    ? 0
                    : (next - inside) / Math.max(next, inside);
        }
        return sum / groupOf.length;
    }

    /** Each row's group, numbered from the largest. */
    int[] numbers() {
        int[] order = IntStream.range(0, sizes.length)
                .boxed()
                .sorted(Comparator.comparingInt(group -> -sizes[group]))
                .mapToInt(Integer::intValue)
                .toArray();
        int[] numberOf = new int[order.length];
        for (int number = 0; number < order.length; number++) {
            numberOf[order[number]] = number;
        }
        return IntStream.of(groupOf).map(group -> numberOf[group]).toArray();
    }
}
