package org.wisard4j.stream.adaptive;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.wisard4j.internal.util.Hashes;
import org.wisard4j.internal.util.SeededRandom;

/**
 * Draws one tuple from a sample of a window's rows. Each test separates two of those rows, so tests follow the ranges
 * and categories of the moment. Each of the first tests is the best of a few at splitting the cells that those before
 * it made.
 */
final class TupleSampler {
    /** More rows judge a test better, and take longer. */
    private static final int SAMPLE = 256;

    /** After this many tests the sample's cells are too thin to judge another. */
    private static final int JUDGED_TESTS = 12;

    /** Each tuple takes the best of 1 to this many. More find the columns that matter sooner; fewer keep tuples varied. */
    private static final int MOST_CANDIDATES = 16;

    /** How often a field is drawn again because the two rows are alike in it. More suit sparse rows. */
    private static final int ATTEMPTS = 8;

    /** How many of a parent's first tests, which were judged, pass on their fields. */
    private static final int INHERITED = 8;

    /** How often a test is on one of those; the rest bring in other fields. */
    private static final double INHERITED_SHARE = 0.75;

    /** How often a tuple keeps to the fields of its first few tests, and so cuts those finely. */
    private static final double NARROW_SHARE = 0.15;

    private static final int MOST_FIELDS_IF_NARROW = 6;

    /** How often a tuple with no parent starts with tests on a {@link Direction}, and with how many. */
    private static final double SLANTED_SHARE = 0.2;

    private static final int FEWEST_SLANTED = 3;
    private static final int MORE_SLANTED = 5;

    /** How often a tuple for numbers is judged by the model's errors, and so finds what the other chains lack. */
    private static final double BY_ERRORS_SHARE = 0.7;

    /** A cell's gain is shrunk as if it had this many more rows, since a thin cell fits by chance. */
    private static final int RIDGE = 2;

    private final RowShape shape;
    private final boolean summing;
    private final long[] words;
    private final SeededRandom random;
    private final Tuple tuple;
    private final int[] likelyFields;

    /** For each sampled row: where it starts among the words, its answer, what is to be told apart, and its cell so far. */
    private final int[] starts;

    private final double[] answers;
    private final double[] values;
    private final int[] cells;
    private int cellCount = 1;
    private final double[] sums;
    private final int[] counts;

    TupleSampler(Plan plan, RecentRows rows, int window, SeededRandom random, @Nullable Tuple parent) {
        this.shape = plan.shape();
        this.summing = plan.summing();
        this.words = rows.words;
        this.random = random;
        int held = Math.min(window, rows.size());
        int size = Math.min(held, SAMPLE);
        starts = new int[size];
        answers = new double[size];
        values = new double[size];
        cells = new int[size];
        sums = new double[2 * size];
        counts = new int[2 * size];
        boolean byErrors = summing && random.nextDouble() < BY_ERRORS_SHARE;
        for (int i = 0; i < size; i++) {
            int slot = rows.slot((i * held + random.nextInt(held)) / size);
            starts[i] = slot * rows.stride;
            answers[i] = byErrors ? rows.errors[slot] : rows.answers[slot];
        }
        setValues();
        likelyFields = parent == null ? new int[0] : Arrays.copyOf(parent.fields, Math.min(parent.size(), INHERITED));
        boolean slants = parent == null ? random.nextDouble() < SLANTED_SHARE : parent.slanted > 0;
        Direction direction = slants ? Direction.fit(someNumbers(), words, starts, values) : Direction.NONE;
        tuple = direction.fields.length < 2
                ? new Tuple(shape, Tuple.MOST_TESTS, Direction.NONE, 0)
                : new Tuple(shape, Tuple.MOST_TESTS, direction, FEWEST_SLANTED + random.nextInt(MORE_SLANTED + 1));
    }

    /** A new random number for each class lets one rule, less variance in each cell, serve both tasks. */
    private void setValues() {
        long salt = random.nextLong();
        double mean = 0;
        for (int i = 0; i < values.length; i++) {
            values[i] = summing ? answers[i] : Hashes.mix(salt + (long) answers[i]) * 0x1p-63;
            mean += values[i] / values.length;
        }
        for (int i = 0; i < values.length; i++) {
            values[i] -= mean;
        }
    }

    private int[] someNumbers() {
        int[] all = IntStream.range(0, shape.numbers()).toArray();
        random.shuffle(all);
        return Arrays.copyOf(all, Math.min(all.length, Direction.MOST_FIELDS));
    }

    Tuple draw() {
        int[] fields = likelyFields;
        double share = fields.length > 0 ? INHERITED_SHARE : 0;
        int candidates = 1 + random.nextInt(MOST_CANDIDATES);
        int narrowFrom = random.nextDouble() < NARROW_SHARE ? 1 + random.nextInt(MOST_FIELDS_IF_NARROW) : -1;
        for (int test = 0; test < tuple.slanted; test++) {
            // Such a test's field only tells a child where to look, and an explanation whom to credit.
            tuple.set(test, tuple.direction.fields[test % tuple.direction.fields.length], between(anySum(), anySum()));
        }
        for (int test = tuple.slanted; test < tuple.size(); test++) {
            if (test == narrowFrom + tuple.slanted && narrowFrom > 0) {
                fields = Arrays.copyOf(tuple.fields, test);
                share = 1;
            }
            if (test < JUDGED_TESTS && candidates > 1) {
                drawBest(test, candidates, fields, share);
            } else {
                drawOne(test, fields, share);
            }
        }
        return tuple;
    }

    private long anySum() {
        return tuple.direction.wordOf(words, starts[random.nextInt(starts.length)]);
    }

    private void drawBest(int test, int candidates, int[] fields, double share) {
        setValues();
        int bestField = 0;
        long bestLimit = 0;
        double bestGain = -1;
        for (int candidate = 0; candidate < candidates; candidate++) {
            drawOne(test, fields, share);
            double gain = gain(test);
            if (gain > bestGain) {
                bestGain = gain;
                bestField = tuple.fields[test];
                bestLimit = tuple.limit(test);
            }
        }
        tuple.set(test, bestField, bestLimit);
        split(test);
    }

    /** This {@code share} of the tests is on one of the {@code fields}. */
    private void drawOne(int test, int[] fields, double share) {
        for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
            int one = starts[random.nextInt(starts.length)];
            int other = starts[random.nextInt(starts.length)];
            int field = random.nextDouble() < share ? fields[random.nextInt(fields.length)] : anyField(one, other);
            tuple.set(
                    test,
                    field,
                    field < shape.numbers() ? between(words[one + field], words[other + field]) : random.nextLong());
            if (tuple.bit(test, words, one) != tuple.bit(test, words, other)) {
                return;
            }
        }
    }

    /** The plain bits, however many, get at most half of the tests beside numbers and categories. */
    private int anyField(int one, int other) {
        int whole = shape.numbers() + shape.categories();
        int field = random.nextInt(whole + Math.min(shape.bits(), Math.max(1, whole)));
        return field < whole ? field : differingBit(one, other, whole + random.nextInt(shape.bits()));
    }

    /** The next bit in which two rows differ, if there is one: most bits of a text are 0 in both. */
    private int differingBit(int one, int other, int field) {
        int position = shape.positionOf(field);
        for (int word = position / Long.SIZE; word < shape.words(); word++) {
            long differences = words[one + word] ^ words[other + word];
            differences &= word == position / Long.SIZE ? -1L << position : -1L;
            if (differences != 0) {
                int found = field + word * Long.SIZE + Long.numberOfTrailingZeros(differences) - position;
                return Math.min(found, shape.fields() - 1);
            }
        }
        return field;
    }

    /** A threshold anywhere between two numbers. It is neither of them, so no row's value outlives the row. */
    private long between(long one, long other) {
        if (one == other || Math.max(one, other) == RowShape.MISSING) {
            return RowShape.MISSING;
        }
        double share = random.nextDouble();
        return RowShape.wordOf(finite(one) * (1 - share) + finite(other) * share);
    }

    private static double finite(long word) {
        return Math.max(-Double.MAX_VALUE, Math.min(Double.MAX_VALUE, RowShape.numberOf(word)));
    }

    /** How much of the values' variance the cells would explain with this test. */
    private double gain(int test) {
        Arrays.fill(sums, 0, 2 * cellCount, 0);
        Arrays.fill(counts, 0, 2 * cellCount, 0);
        for (int i = 0; i < starts.length; i++) {
            int cell = 2 * cells[i] + tuple.bit(test, words, starts[i]);
            sums[cell] += values[i];
            counts[cell]++;
        }
        double gain = 0;
        for (int cell = 0; cell < 2 * cellCount; cell++) {
            gain += sums[cell] * sums[cell] / (counts[cell] + RIDGE);
        }
        return gain;
    }

    /** Splits each cell by this test, and numbers those that have rows. */
    private void split(int test) {
        int[] numbers = counts;
        Arrays.fill(numbers, 0, 2 * cellCount, -1);
        cellCount = 0;
        for (int i = 0; i < starts.length; i++) {
            int cell = 2 * cells[i] + tuple.bit(test, words, starts[i]);
            if (numbers[cell] < 0) {
                numbers[cell] = cellCount++;
            }
            cells[i] = numbers[cell];
        }
    }
}
