package org.wisard4j.encode.kernel;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.internal.format.ModelInput;
import org.wisard4j.internal.format.ModelOutput;

/**
 * One number of a row, its scale, and the bits that are made of its level. Each bit is named by a <em>test</em>. The
 * test {@link #test test(digit, cut)} flips at threshold number {@code cut} and at every 2^digit thresholds from there,
 * so it is one binary digit of the level plus a constant. The highest digit flips only once, as a thermometer's bit
 * does, and for a number outside the scale it tells the side.
 */
@SuppressWarnings("ArrayRecordComponent")
public record Axis(ColumnSum sum, Scale scale, int[] tests) {
    /** The test that is set for a missing or far-out number. */
    public static final int UNUSUAL = 0;

    /** The test that is set for a missing number. */
    public static final int MISSING = 1 << 9;

    /** A level with its three flags has this many bits. */
    private static final int PLANES = 11;

    private static final int UNUSUAL_PLANE = 8;
    private static final int MISSING_PLANE = 9;
    private static final int ABOVE_PLANE = 10;

    /** With fewer rows, testing each level is quicker than making planes of them. */
    private static final int FEW_ROWS = 8;

    private static final long LOW_BIT_OF_EACH_BYTE = 0x0101010101010101L;
    private static final long GATHER_LOW_BITS = 0x0102040810204080L;

    public Axis {
        if (Arrays.stream(tests).anyMatch(test -> test > MISSING)) {
            throw new IllegalArgumentException("a level has no such bit");
        }
    }

    /** With every test there is: each at the place of its own number, but {@link #MISSING}, which is last. */
    public static Axis complete(ColumnSum sum, Scale scale) {
        int end = test(scale.digits(), 0) + scale.thresholds().length;
        return new Axis(
                sum,
                scale,
                IntStream.concat(IntStream.range(0, end), IntStream.of(MISSING)).toArray());
    }

    /** The test that flips at threshold number {@code cut}, and at every 2^digit thresholds above and below. */
    public static int test(int digit, int cut) {
        return 1 << digit | (cut & ((1 << digit) - 1));
    }

    /** A test's bit for what {@link Scale#levelOf} gave. */
    public int bit(int test, int level) {
        if (test == UNUSUAL || test == MISSING) {
            return level >>> (test == UNUSUAL ? UNUSUAL_PLANE : MISSING_PLANE) & 1;
        }
        if (digitOf(test) == scale.digits() && (level & (Scale.UNUSUAL | Scale.MISSING)) == Scale.UNUSUAL) {
            return level >>> ABOVE_PLANE;
        }
        return (level % Scale.UNUSUAL + shiftOf(test)) >>> digitOf(test) & 1;
    }

    /** The one threshold at which a test flips, as a thermometer's bit does; -1 if it flips at several, or is a flag. */
    public int onlyCut(int test) {
        if (test == UNUSUAL || test == MISSING) {
            return -1;
        }
        int cut = test - Integer.highestOneBit(test);
        return test >= scale.thresholds().length && cut < scale.thresholds().length ? cut : -1;
    }

    private static int digitOf(int test) {
        return Integer.SIZE - 1 - Integer.numberOfLeadingZeros(test);
    }

    /** What is added to a level so that the test's digit flips just above its cut. */
    private static int shiftOf(int test) {
        return ~test & (Integer.highestOneBit(test) - 1);
    }

    /** Writes a line for each test, from {@code firstLine} on. */
    public void encode(double[] numbers, BitMatrix.Builder out, int firstLine) {
        if (numbers.length < FEW_ROWS) {
            encodeFew(numbers, out, firstLine);
            return;
        }
        int blocks = BitMatrix.blocksFor(numbers.length);
        long[][] planes = new long[PLANES][blocks];
        int[] levels = new int[BitMatrix.BLOCK];
        LevelTable table = numbers.length < LevelTable.FEWEST_NUMBERS ? null : new LevelTable(scale);
        for (int block = 0; block < blocks; block++) {
            int first = block * BitMatrix.BLOCK;
            for (int row = 0; row < Math.min(levels.length, numbers.length - first); row++) {
                levels[row] = table == null ? scale.levelOf(numbers[first + row]) : table.levelOf(numbers[first + row]);
            }
            toPlanes(levels, planes, block);
        }
        long[] line = new long[blocks];
        for (int i = 0; i < tests.length; i++) {
            out.setLine(firstLine + i, lineOf(tests[i], planes, line));
        }
    }

    private void encodeFew(double[] numbers, BitMatrix.Builder out, int firstLine) {
        for (int row = 0; row < numbers.length; row++) {
            int level = scale.levelOf(numbers[row]);
            for (int i = 0; i < tests.length; i++) {
                out.set(row, firstLine + i, bit(tests[i], level));
            }
        }
    }

    /** Transposes a block's levels, eight rows at a time. */
    private static void toPlanes(int[] levels, long[][] planes, int block) {
        for (int first = 0; first < levels.length; first += Byte.SIZE) {
            long bytes = 0;
            long flags = 0;
            for (int row = 0; row < Byte.SIZE; row++) {
                bytes |= (levels[first + row] & 0xFFL) << (Byte.SIZE * row);
                flags |= (long) (levels[first + row] >>> Byte.SIZE) << (Byte.SIZE * row);
            }
            for (int plane = 0; plane < Byte.SIZE; plane++) {
                planes[plane][block] |= lowBitOfEachByte(bytes >>> plane) << first;
            }
            for (int plane = Byte.SIZE; flags != 0 && plane < PLANES; plane++) {
                planes[plane][block] |= lowBitOfEachByte(flags >>> (plane - Byte.SIZE)) << first;
            }
        }
    }

    private static long lowBitOfEachByte(long bytes) {
        return ((bytes & LOW_BIT_OF_EACH_BYTE) * GATHER_LOW_BITS) >>> 56;
    }

    /** Adds the test's shift to 64 levels at once, keeping only the carry into its digit. */
    private long[] lineOf(int test, long[][] planes, long[] carry) {
        if (test == UNUSUAL || test == MISSING) {
            return planes[test == UNUSUAL ? UNUSUAL_PLANE : MISSING_PLANE];
        }
        Arrays.fill(carry, 0);
        int digit = digitOf(test);
        for (int place = 0; place < digit; place++) {
            long[] plane = planes[place];
            long added = -(shiftOf(test) >>> place & 1);
            for (int block = 0; block < carry.length; block++) {
                carry[block] = (plane[block] & carry[block]) | (added & (plane[block] | carry[block]));
            }
        }
        for (int block = 0; digit < Byte.SIZE && block < carry.length; block++) {
            carry[block] ^= planes[digit][block];
        }
        for (int block = 0; digit == scale.digits() && block < carry.length; block++) {
            long outside = planes[UNUSUAL_PLANE][block] & ~planes[MISSING_PLANE][block];
            carry[block] = (carry[block] & ~outside) | planes[ABOVE_PLANE][block];
        }
        return carry;
    }

    public void write(ModelOutput out) {
        sum.write(out);
        scale.write(out);
        out.writePacked(tests);
    }

    public static Axis read(ModelInput in) {
        return new Axis(ColumnSum.read(in), Scale.read(in), in.readPacked());
    }
}
