package org.wisard4j.stream.adaptive;

import org.wisard4j.internal.format.ModelInput;
import org.wisard4j.internal.format.ModelOutput;

/**
 * The tests on a row that give a chain's address, the first in the lowest bit. Every test is the sign of {@code word *
 * factor - limit}, so none needs a branch. For a number the factor is 1 and the limit a threshold. For a category both
 * are random, which splits the categories in two and names none. For a plain bit the factor shifts it into the sign.
 * The first few tests may instead be thresholds on a {@link Direction}.
 */
final class Tuple {
    /** An address is an int. */
    static final int MOST_TESTS = Integer.SIZE;

    final int[] fields;
    private final RowShape shape;
    private final int[] words;
    private final long[] factors;
    private final long[] limits;
    final Direction direction;

    /** How many tests are on the direction. */
    final int slanted;

    /** A root's tuple. */
    Tuple(RowShape shape) {
        this(shape, 0, Direction.NONE, 0);
    }

    /** A tuple whose tests are still to be set. */
    Tuple(RowShape shape, int tests, Direction direction, int slanted) {
        this.direction = direction;
        this.slanted = slanted;
        this.shape = shape;
        this.fields = new int[tests];
        this.words = new int[tests];
        this.factors = new long[tests];
        this.limits = new long[tests];
    }

    int size() {
        return fields.length;
    }

    /** For a number, {@code limit} is the word of the threshold; for a category, a random number. */
    void set(int test, int field, long limit) {
        int position = shape.positionOf(field);
        fields[test] = field;
        words[test] = position / Long.SIZE;
        if (field < shape.numbers() + shape.categories()) {
            factors[test] = field < shape.numbers() ? 1 : limit | 1;
            limits[test] = limit;
        } else {
            factors[test] = Long.MIN_VALUE >>> position;
            limits[test] = 0;
        }
    }

    long limit(int test) {
        return limits[test];
    }

    /** The result of a test on a field, for the row that starts at {@code from}. */
    int bit(int test, long[] row, int from) {
        return isBelow(row[from + words[test]] * factors[test], limits[test]);
    }

    /** 1 or 0, by the sign of the difference. */
    static int isBelow(long word, long limit) {
        return (int) ((word - limit) >>> 63);
    }

    int address(long[] row, int from) {
        int address = 0;
        for (int test = words.length - 1; test >= slanted; test--) {
            address = 2 * address + bit(test, row, from);
        }
        long sum = direction.wordOf(row, from);
        for (int test = slanted - 1; test >= 0; test--) {
            address = 2 * address + isBelow(sum, limits[test]);
        }
        return address;
    }

    void write(ModelOutput out) {
        out.writeNumber(size());
        direction.write(out);
        out.writeNumber(slanted);
        for (int test = 0; test < size(); test++) {
            out.writeNumber(fields[test]);
            out.writeNumber(limits[test]);
        }
    }

    static Tuple read(RowShape shape, ModelInput in) {
        int tests = in.readInt(MOST_TESTS);
        Tuple tuple = new Tuple(shape, tests, Direction.read(shape, in), in.readInt(tests));
        for (int test = 0; test < tuple.size(); test++) {
            tuple.set(test, in.readInt(shape.fields() - 1), in.readNumber());
        }
        return tuple;
    }
}
