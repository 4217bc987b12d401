package org.wisard4j.train.regression;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.internal.util.SeededRandom;

/**
 * Draws lists of columns, the more often those that tell about a target, and tuples from such lists. A column that a
 * list names twice gives twice the bits. Bits that never vary are left out.
 */
final class ColumnSampler {
    /** A column with more bits, such as a text or an image, has its telling bits drawn more often. */
    private static final int MOST_BITS_DRAWN_EVENLY = 300;

    private static final int FRESH_DOUBLINGS = 6;
    private static final int TRIES_PER_POSITION = 4;

    private final int width;
    private final int[][] positions;

    /** Running sums of the chances of each column's positions. */
    private final double[][] positionChances;

    private final double[] columnChances;

    /** For targets whose mean is 0. */
    ColumnSampler(BitMatrix bits, double[] targets, int[] columnOf) {
        width = bits.width();
        double[] explained = explained(bits, targets);
        Map<Integer, List<Integer>> varying = new TreeMap<>();
        for (int position = 0; position < width; position++) {
            if (explained[position] >= 0) {
                varying.computeIfAbsent(columnOf[position], column -> new ArrayList<>())
                        .add(position);
            }
        }
        positions = varying.isEmpty()
                ? new int[][] {IntStream.range(0, width).toArray()}
                : varying.values().stream()
                        .map(own -> own.stream().mapToInt(Integer::intValue).toArray())
                        .toArray(int[][]::new);
        positionChances = new double[positions.length][];
        double[] merits = new double[positions.length];
        for (int column = 0; column < positions.length; column++) {
            double[] own = IntStream.of(positions[column])
                    .mapToDouble(position -> Math.max(0, explained[position]))
                    .toArray();
            merits[column] = Math.sqrt(Arrays.stream(own).max().orElseThrow());
            positionChances[column] = running(Arrays.stream(own)
                    .map(value -> own.length <= MOST_BITS_DRAWN_EVENLY ? 1 : Math.max(0.1, value - 2))
                    .toArray());
        }
        columnChances = running(merits);
    }

    /**
     * The variance that each position explains, as a multiple of what chance would, or -1 where it never varies. The
     * targets' mean must be 0.
     */
    static double[] explained(BitMatrix bits, double[] targets) {
        double squares = Arrays.stream(targets).reduce(Double.MIN_NORMAL, (sum, target) -> sum + target * target);
        double rows = bits.rows();
        double[] explained = new double[bits.width()];
        for (int position = 0; position < explained.length; position++) {
            double sum = 0;
            int set = 0;
            for (int block = 0; block < bits.blocks(); block++) {
                long word = bits.nonZero(position, block);
                set += Long.bitCount(word);
                for (; word != 0; word &= word - 1) {
                    sum += targets[block * BitMatrix.BLOCK + Long.numberOfTrailingZeros(word)];
                }
            }
            boolean varies = set > 0 && (set < rows || bits.base() > 2);
            explained[position] = varies ? sum * sum / squares * rows * rows / (set * Math.max(1, rows - set)) : -1;
        }
        return explained;
    }

    int[] fresh(SeededRandom random) {
        int[] list = new int[1 << random.nextInt(FRESH_DOUBLINGS)];
        Arrays.setAll(list, index -> pick(columnChances, random));
        return list;
    }

    /** The list with a column dropped, replaced or added, or as it is. A column that says nothing alone may come too. */
    int[] vary(int[] list, SeededRandom random) {
        int change = random.nextInt(4);
        int dropped = change < 2 ? list[random.nextInt(list.length)] : -1;
        int[] kept = IntStream.of(list).filter(column -> column != dropped).toArray();
        if (change == 1 || change == 2 || kept.length == 0) {
            kept = Arrays.copyOf(kept, kept.length + 1);
            kept[kept.length - 1] =
                    random.nextInt(4) == 0 ? random.nextInt(positions.length) : pick(columnChances, random);
        }
        return kept;
    }

    /** Distinct positions. Where the columns run out of them, the tuple is shorter, or with {@code full} repeats. */
    int[] tuple(int[] list, int length, boolean full, SeededRandom random) {
        int[] tuple = new int[length];
        BitSet taken = new BitSet(width);
        int size = 0;
        for (int tries = 0; size < length && tries < TRIES_PER_POSITION * length; tries++) {
            int column = list[random.nextInt(list.length)];
            int position = positions[column][pick(positionChances[column], random)];
            if (!taken.get(position)) {
                taken.set(position);
                tuple[size++] = position;
            }
        }
        Arrays.fill(tuple, size, length, tuple[0]);
        return full ? tuple : Arrays.copyOf(tuple, size);
    }

    static double[] running(double[] chances) {
        double[] sums = new double[chances.length];
        for (int i = 0; i < sums.length; i++) {
            sums[i] = (i == 0 ? 0 : sums[i - 1]) + chances[i];
        }
        return sums;
    }

    /** An index, with the chances whose running sums are given. */
    static int pick(double[] running, SeededRandom random) {
        int found = Arrays.binarySearch(running, random.nextDouble() * running[running.length - 1]);
        return found >= 0 ? found : -found - 1;
    }
}
