package org.wisard4j.encode;

import java.util.Arrays;
import org.wisard4j.WisardException;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.encode.kernel.RowTests;
import org.wisard4j.internal.format.ModelInput;
import org.wisard4j.internal.format.ModelOutput;
import org.wisard4j.table.ImageColumn;
import org.wisard4j.table.NumberColumn;
import org.wisard4j.table.Table;

/**
 * One bit for each number or pixel, set when it is at least the mean of its own row.
 *
 * <pre>{@code
 * MeanThreshold.of(3).encode(new double[] {1, 2, 3}); // 011
 * }</pre>
 */
public final class MeanThreshold implements Encoder {
    static final String KIND = "mean-threshold";

    private enum Input {
        NUMBERS,
        NUMBERS_OR_MISSING,
        IMAGE
    }

    private final int size;
    private final Input input;

    private MeanThreshold(int size, Input input) {
        if (size < 1 || size > BitMatrix.MAX_WIDTH / 2) {
            throw new IllegalArgumentException("a row has 1 to " + BitMatrix.MAX_WIDTH / 2 + " values, not " + size);
        }
        this.size = size;
        this.input = input;
    }

    /** For this many columns of numbers, none of which is missing. */
    public static MeanThreshold of(int columns) {
        return new MeanThreshold(columns, Input.NUMBERS);
    }

    /** With a second bit for each column, set when its value is missing. The mean is that of the others. */
    public static MeanThreshold withMissingBits(int columns) {
        return new MeanThreshold(columns, Input.NUMBERS_OR_MISSING);
    }

    /** For one column of images that hold this many values each. */
    static MeanThreshold forImages(int values) {
        return new MeanThreshold(values, Input.IMAGE);
    }

    @Override
    public int columns() {
        return input == Input.IMAGE ? 1 : size;
    }

    private int bitsPerValue() {
        return input == Input.NUMBERS_OR_MISSING ? 2 : 1;
    }

    @Override
    public int width() {
        return size * bitsPerValue();
    }

    @Override
    public int columnOf(int position) {
        return input == Input.IMAGE ? 0 : position / bitsPerValue();
    }

    @Override
    public void encode(Table values, BitMatrix.Builder out, int firstPosition, int threads) {
        if (input == Input.IMAGE) {
            encodeImages(Encoders.column(values, 0, ImageColumn.class), out, firstPosition);
            return;
        }
        double[] sums = new double[values.rows()];
        double[] largest = new double[sums.length];
        int[] missing = new int[sums.length];
        boolean complete = addUp(values, sums, largest);
        if (!complete) {
            addUpPresent(values, sums, largest, missing);
        }
        double[] below = new double[sums.length];
        Arrays.setAll(below, row -> Math.nextDown(mean(sums[row], size - missing[row], largest[row])));
        for (int column = 0; column < size; column++) {
            double[] numbers =
                    Encoders.column(values, column, NumberColumn.class).values();
            int first = firstPosition + column * bitsPerValue();
            for (int from = 0; from < numbers.length; from += BitMatrix.BLOCK) {
                int to = Math.min(numbers.length, from + BitMatrix.BLOCK);
                long gaps = complete ? 0 : missingRows(numbers, from, to);
                out.setWord(first, from / BitMatrix.BLOCK, rowsAbove(numbers, below, from, to) & ~gaps);
                if (gaps != 0) {
                    out.setWord(first + 1, from / BitMatrix.BLOCK, gaps);
                }
            }
        }
    }

    private static long rowsAbove(double[] numbers, double[] thresholds, int from, int to) {
        long rows = 0;
        for (int row = from; row < to; row++) {
            rows |= (long) RowTests.above(numbers[row], thresholds[row]) << row;
        }
        return rows;
    }

    private static long missingRows(double[] numbers, int from, int to) {
        long rows = 0;
        for (int row = from; row < to; row++) {
            rows |= (Double.isNaN(numbers[row]) ? 1L : 0L) << row;
        }
        return rows;
    }

    @Override
    public byte[] transform(double[] row) {
        if (input != Input.NUMBERS || row.length != size || !RowTests.allFinite(row)) {
            return Encoder.super.transform(row);
        }
        double scale = scale();
        double sum = 0;
        double largest = row[0];
        for (double number : row) {
            sum += number * scale;
            largest = number > largest ? number : largest;
        }
        double below = Math.nextDown(mean(sum, size, largest));
        byte[] bits = new byte[size];
        for (int column = 0; column < size; column++) {
            bits[column] = RowTests.above(row[column], below);
        }
        return bits;
    }

    /** A power of two scales exactly, and this one keeps a row's sum from overflowing. */
    private double scale() {
        return 0.5 / Integer.highestOneBit(size);
    }

    /** Never above the row's largest value, where rounding could put the mean of equal values. */
    private double mean(double scaledSum, int count, double largest) {
        return Math.min(largest, scaledSum / count / scale());
    }

    /** Returns whether every sum is finite. Looking at each value is several times slower, so that is a second try. */
    private boolean addUp(Table values, double[] sums, double[] largest) {
        Arrays.fill(largest, Double.NEGATIVE_INFINITY);
        for (int column = 0; column < size; column++) {
            add(Encoders.column(values, column, NumberColumn.class).values(), 0, sums.length, scale(), sums, largest);
        }
        return RowTests.allFinite(sums);
    }

    private void addUpPresent(Table values, double[] sums, double[] largest, int[] missing) {
        Arrays.fill(sums, 0);
        Arrays.fill(largest, Double.NEGATIVE_INFINITY);
        for (int column = 0; column < size; column++) {
            double[] numbers =
                    Encoders.column(values, column, NumberColumn.class).values();
            for (int row = 0; row < numbers.length; row++) {
                if (Double.isFinite(numbers[row])) {
                    add(numbers, row, row + 1, scale(), sums, largest);
                } else if (!Double.isNaN(numbers[row])) {
                    throw values.error(row, column, "a row that holds " + numbers[row] + " has no mean");
                } else if (input == Input.NUMBERS) {
                    throw values.error(row, column, Circular.NO_MISSING_BIT);
                } else {
                    missing[row]++;
                }
            }
        }
    }

    private static void add(double[] numbers, int from, int to, double scale, double[] sums, double[] largest) {
        for (int row = from; row < to; row++) {
            sums[row] += numbers[row] * scale;
            largest[row] = Math.max(largest[row], numbers[row]);
        }
    }

    private void encodeImages(ImageColumn images, BitMatrix.Builder out, int first) {
        if (images.shape().size() != size) {
            throw new WisardException("an image is " + images.shape() + ", but the encoder takes " + size + " values");
        }
        byte[] pixels = images.pixels();
        long[] words = new long[size];
        for (int row = 0; row < images.size(); row++) {
            long sum = 0;
            for (int i = 0; i < size; i++) {
                sum += pixels[row * size + i] & 0xFF;
            }
            long below = (sum + size - 1) / size - 1;
            for (int i = 0; i < size; i++) {
                words[i] |= ((below - (pixels[row * size + i] & 0xFF)) >>> 63) << row;
            }
            if (row % BitMatrix.BLOCK == BitMatrix.BLOCK - 1 || row == images.size() - 1) {
                for (int i = 0; i < size; i++) {
                    out.setWord(first + i, row / BitMatrix.BLOCK, words[i]);
                }
                Arrays.fill(words, 0);
            }
        }
    }

    @Override
    public String kind() {
        return KIND;
    }

    @Override
    public void write(ModelOutput out) {
        out.writeNumber(size);
        out.writeString(input.name());
    }

    static MeanThreshold read(ModelInput in) {
        return new MeanThreshold(in.readInt(BitMatrix.MAX_WIDTH), in.readEnum(Input.class));
    }

    @Override
    public String toString() {
        return "a threshold at each row's mean";
    }
}
