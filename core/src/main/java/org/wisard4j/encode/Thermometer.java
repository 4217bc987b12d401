package org.wisard4j.encode;

import static org.wisard4j.encode.kernel.Scale.level;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.encode.kernel.NumberLines;
import org.wisard4j.encode.kernel.RowTests;
import org.wisard4j.encode.kernel.Scale;
import org.wisard4j.internal.format.ModelInput;
import org.wisard4j.internal.format.ModelOutput;
import org.wisard4j.internal.util.Workers;
import org.wisard4j.table.ByteRows;
import org.wisard4j.table.NumberColumn;
import org.wisard4j.table.Shape;
import org.wisard4j.table.Table;

/**
 * Gives each number one bit for each of its column's thresholds, set when the number is above it.
 *
 * <pre>{@code
 * Thermometer.of(1, 4, 0, 8).encode(new double[] {2.5}); // 1100
 * }</pre>
 *
 * <p>A fitted thermometer ends each column with a bit for a missing value. The other bits then show a typical
 * value, so that a RAM that does not read that bit does not see the minimum.
 */
public final class Thermometer implements Encoder {
    /** The most thresholds that a column may have. */
    public static final int MAX_SIZE = 1 << 16;

    static final String KIND = "thermometer";

    private final double[][] thresholds;

    /** What stands in for a missing value; NaN where a column has no missing bit and refuses one. */
    private final double[] standIns;

    private final int[] starts;

    /** Set once, by whatever makes a thermometer whose numbers are all floats. */
    private boolean writesFloats;

    /** Made when the first single row comes. */
    private volatile @Nullable RowTests rowTests;

    private Thermometer(double[][] thresholds, double[] standIns) {
        this.thresholds = thresholds;
        this.standIns = standIns;
        this.starts = new int[thresholds.length + 1];
        for (int column = 0; column < thresholds.length; column++) {
            long end = (long) starts[column] + thresholds[column].length + (Double.isNaN(standIns[column]) ? 0 : 1);
            if (end > BitMatrix.MAX_WIDTH) {
                throw new IllegalArgumentException(
                        "the encoder would write over " + BitMatrix.MAX_WIDTH + " bits a row");
            }
            starts[column + 1] = (int) end;
        }
    }

    /** One bit a column, set when the number is {@code threshold} or more. */
    public static Thermometer threshold(int columns, double threshold) {
        return alike(columns, rising(Math.nextDown(threshold)));
    }

    /**
     * Bit i of {@code size} is set when the number is above {@code min + i * (max - min) / size}.
     *
     * @throws IllegalArgumentException if the size is out of range, or the range is not finite
     */
    public static Thermometer of(int columns, int size, double min, double max) {
        return alike(columns, steps(size, min, max));
    }

    /**
     * The dynamic thermometer: its own size, minimum and maximum for each column.
     *
     * @throws IllegalArgumentException if the arrays differ in length, a size is out of range, or a range is not finite
     */
    public static Thermometer of(int[] sizes, double[] mins, double[] maxes) {
        if (mins.length != sizes.length || maxes.length != sizes.length) {
            throw new IllegalArgumentException("give as many minimums and maximums as sizes");
        }
        return of(IntStream.range(0, sizes.length)
                .mapToObj(column -> steps(sizes[column], mins[column], maxes[column]))
                .toArray(double[][]::new));
    }

    /**
     * The given thresholds of each column, which must not fall.
     *
     * @throws IllegalArgumentException if they fall, or are no numbers
     */
    public static Thermometer of(double[][] thresholds) {
        return withoutMissingBits(
                Arrays.stream(thresholds).map(own -> rising(own.clone())).toArray(double[][]::new));
    }

    /**
     * Up to {@code size} thresholds for each column of numbers, from its values, and a missing bit.
     *
     * @throws IllegalArgumentException if the size is not from 1 to {@link #MAX_SIZE}
     */
    public static Thermometer fit(Table values, Spacing spacing, int size) {
        checkSize(size);
        return fit(values, sorted -> spacing.thresholds(sorted, size));
    }

    /** The same with only such numbers as tell of no single row. */
    static Thermometer fitRound(Table values, Spacing spacing, int size) {
        checkSize(size);
        return fit(values, sorted -> Scale.rounded(spacing.thresholds(Scale.withoutTails(sorted), size), sorted))
                .withRoundStandIns();
    }

    private static Thermometer fit(Table values, UnaryOperator<double[]> thresholdsOfSorted) {
        double[][] thresholds = new double[values.schema().size()][];
        double[] typical = new double[thresholds.length];
        double[] scratch = new double[values.rows()];
        for (int column = 0; column < thresholds.length; column++) {
            double[] sorted =
                    Encoders.column(values, column, NumberColumn.class).sortedFinite(scratch);
            thresholds[column] = thresholdsOfSorted.apply(sorted);
            typical[column] = standIn(sorted, thresholds[column]);
        }
        return new Thermometer(thresholds, typical);
    }

    /** This thermometer with a missing bit for each column that has a missing value in {@code values}. */
    Thermometer withMissingBitsFor(Table values) {
        double[] typical = standIns.clone();
        for (int column = 0; column < typical.length; column++) {
            NumberColumn own = Encoders.column(values, column, NumberColumn.class);
            if (own.anyMissing()) {
                typical[column] = standIn(own.sortedFinite(new double[values.rows()]), thresholds[column]);
            }
        }
        return new Thermometer(thresholds, typical);
    }

    /**
     * The median. Where that has the minimum's bits, as in a column of mostly zeros, it is the mean, kept clear of
     * both ends; but a column of two levels has nothing between them.
     */
    private static double standIn(double[] sorted, double[] thresholds) {
        if (sorted.length == 0) {
            return 0;
        }
        double median = sorted[sorted.length / 2];
        int lowest = level(thresholds, sorted[0]);
        int highest = level(thresholds, sorted[sorted.length - 1]);
        if (level(thresholds, median) > lowest || highest == lowest || thresholds[lowest] == thresholds[highest - 1]) {
            return median;
        }
        double mean = 0;
        for (double number : sorted) {
            if (number != 0) {
                mean += number / sorted.length;
            }
        }
        return Math.min(Math.max(mean, Math.nextUp(thresholds[lowest])), thresholds[highest - 1]);
    }

    /** The same bits, with each stand-in made of the thresholds alone, since a median is some row's own value. */
    Thermometer withRoundStandIns() {
        double[] typical = standIns.clone();
        for (int column = 0; column < typical.length; column++) {
            double[] own = thresholds[column];
            int level = level(own, typical[column]);
            if (!Double.isNaN(typical[column])) {
                typical[column] = level < own.length ? own[level] : level == 0 ? 0 : Math.nextUp(own[level - 1]);
            }
        }
        return new Thermometer(thresholds, typical);
    }

    static Thermometer alike(int columns, double[] each) {
        double[][] thresholds = new double[columns][];
        Arrays.fill(thresholds, each);
        return withoutMissingBits(thresholds);
    }

    private static Thermometer withoutMissingBits(double[][] thresholds) {
        double[] none = new double[thresholds.length];
        Arrays.fill(none, Double.NaN);
        return new Thermometer(thresholds, none);
    }

    static double[] steps(int size, double min, double max) {
        checkSize(size);
        if (!(min <= max && Double.isFinite(max - min))) {
            throw new IllegalArgumentException("a thermometer needs a finite range, not " + min + " to " + max);
        }
        return IntStream.range(0, size)
                .mapToDouble(i -> min + i * (max - min) / size)
                .toArray();
    }

    static void checkSize(int size) {
        if (size < 1 || size > MAX_SIZE) {
            throw new IllegalArgumentException("a thermometer has 1 to " + MAX_SIZE + " bits, not " + size);
        }
    }

    private static double[] rising(double... thresholds) {
        for (int i = 0; i < thresholds.length; i++) {
            if (!(thresholds[i] >= thresholds[Math.max(0, i - 1)])) {
                throw new IllegalArgumentException("thresholds must be numbers that do not fall");
            }
        }
        return thresholds;
    }

    /** A copy of one column's thresholds. */
    public double[] thresholds(int column) {
        return thresholds[column].clone();
    }

    /** How many of a column's thresholds a missing value passes; empty if the column has no bit for one. */
    public OptionalInt missingLevel(int column) {
        return Double.isNaN(standIns[column])
                ? OptionalInt.empty()
                : OptionalInt.of(level(thresholds[column], standIns[column]));
    }

    /**
     * Nearly the same thresholds as floats, which take half the room in a file and in exported code. It is this
     * thermometer itself if floats could not keep its levels apart.
     */
    public Thermometer inFloats() {
        double[][] rounded = new double[columns()][];
        double[] typical = new double[columns()];
        for (int column = 0; column < rounded.length; column++) {
            double[] own = Arrays.stream(thresholds[column])
                    .map(exact -> (float) exact)
                    .toArray();
            if (!areClose(thresholds[column], own)) {
                return this;
            }
            int level = missingLevel(column).orElse(-1);
            rounded[column] = own;
            typical[column] = level < 0 ? Double.NaN : level < own.length ? own[level] : Float.POSITIVE_INFINITY;
        }
        Thermometer floats = new Thermometer(rounded, typical);
        floats.writesFloats = true;
        return floats;
    }

    /** Whether no threshold has moved by more than a small share of the way to a neighbour. */
    private static boolean areClose(double[] exact, double[] rounded) {
        return IntStream.range(0, exact.length).allMatch(i -> {
            double gap = exact.length == 1
                    ? Math.min(1, Math.abs(exact[0]))
                    : exact[Math.max(1, i)] - exact[Math.max(1, i) - 1];
            return Math.abs(rounded[i] - exact[i]) <= gap / 64;
        });
    }

    @Override
    public int columns() {
        return thresholds.length;
    }

    @Override
    public int width() {
        return starts[thresholds.length];
    }

    @Override
    public int columnOf(int position) {
        return Concatenation.partOf(starts, position);
    }

    @Override
    public void encode(Table values, BitMatrix.Builder out, int firstPosition, int threads) {
        ByteBuffer bytes =
                values.rows() < BitMatrix.BLOCK ? null : ByteRows.behind(values).orElse(null);
        if (bytes != null) {
            new PixelEncoder(new Shape(1, columns(), 1), testsOfBytes())
                    .encode(BitMatrix.ofFlat(bytes, columns(), BitMatrix.MAX_BASE), out, firstPosition, threads);
            return;
        }
        Workers.forEachWithState(Workers.worthwhile(threads, (long) values.rows() * columns()), columns(), () -> {
            NumberLines lines = new NumberLines(values.rows());
            return column -> encodeColumn(values, column, lines, out, firstPosition + starts[column]);
        });
    }

    @Override
    public byte[] transform(double[] row) {
        if (row.length != columns() || !RowTests.allFinite(row)) {
            return Encoder.super.transform(row);
        }
        RowTests tests = rowTests;
        if (tests == null) {
            tests = new RowTests(thresholds, starts);
            rowTests = tests;
        }
        return tests.bits(row);
    }

    /** The same bits for bytes, which can be compared 64 at a time and are never missing. */
    private List<PixelEncoder.Test> testsOfBytes() {
        List<PixelEncoder.Test> tests = new ArrayList<>(width());
        for (int column = 0; column < columns(); column++) {
            for (double threshold : thresholds[column]) {
                tests.add(PixelEncoder.Test.above(column, threshold));
            }
            if (!Double.isNaN(standIns[column])) {
                tests.add(PixelEncoder.Test.above(column, Double.POSITIVE_INFINITY));
            }
        }
        return tests;
    }

    private void encodeColumn(Table values, int column, NumberLines lines, BitMatrix.Builder out, int first) {
        NumberColumn own = Encoders.column(values, column, NumberColumn.class);
        if (own.isSparse() && level(thresholds[column], 0) == 0 && !own.anyMissing()) {
            own.forEachNonZero((row, number) -> {
                for (int bit = level(thresholds[column], number) - 1; bit >= 0; bit--) {
                    out.set(row, first + bit, 1);
                }
            });
            return;
        }
        double[] numbers = own.values();
        int blocksDone = lines.encode(numbers, thresholds[column], out, first);
        int size = thresholds[column].length;
        long[] rowsAtLevel = new long[size + 1];
        for (int block = blocksDone; block * BitMatrix.BLOCK < numbers.length; block++) {
            long missing = sortIntoLevels(numbers, block * BitMatrix.BLOCK, column, rowsAtLevel);
            long above = 0;
            for (int bit = size - 1; bit >= 0; bit--) {
                above |= rowsAtLevel[bit + 1];
                rowsAtLevel[bit + 1] = 0;
                out.setWord(first + bit, block, above);
            }
            if (!Double.isNaN(standIns[column])) {
                out.setWord(first + size, block, missing);
            } else if (missing != 0) {
                throw values.error(
                        block * BitMatrix.BLOCK + Long.numberOfTrailingZeros(missing),
                        column,
                        "the value is missing, and this encoder has no bit for that; fill it in or use a fitted encoder");
            }
        }
    }

    /** Marks each row of a block under its level, and returns the rows whose value is missing. */
    private long sortIntoLevels(double[] numbers, int from, int column, long[] rowsAtLevel) {
        double[] own = thresholds[column];
        long missing = 0;
        for (int row = from; row < Math.min(numbers.length, from + BitMatrix.BLOCK); row++) {
            double number = numbers[row];
            if (Double.isNaN(number)) {
                missing |= 1L << row;
                number = standIns[column];
            }
            rowsAtLevel[level(own, number)] |= 1L << row;
        }
        return missing;
    }

    @Override
    public String kind() {
        return KIND;
    }

    @Override
    public void write(ModelOutput out) {
        if (writesFloats) {
            // No thermometer has 0 columns, so that count can say that floats follow.
            out.writeNumber(0);
        }
        Consumer<double[]> writer = writesFloats ? out::writeFloats : out::writeDoubles;
        writer.accept(standIns);
        Arrays.stream(thresholds).forEach(writer);
    }

    static Thermometer read(ModelInput in) {
        double[] first = in.readDoubles();
        boolean floats = first.length == 0 && in.version() > 1;
        double[] standIns = floats ? in.readFloats() : first;
        double[][] thresholds = new double[standIns.length][];
        for (int column = 0; column < thresholds.length; column++) {
            thresholds[column] = rising(floats ? in.readFloats() : in.readDoubles());
        }
        Thermometer read = new Thermometer(thresholds, standIns);
        read.writesFloats = floats;
        return read;
    }

    @Override
    public String toString() {
        int most = Arrays.stream(thresholds).mapToInt(own -> own.length).max().orElse(0);
        boolean alike = Arrays.stream(thresholds).allMatch(own -> own.length == most);
        return (alike ? "" : "up to ") + most + (most == 1 ? " threshold" : " thresholds") + " a number";
    }
}
