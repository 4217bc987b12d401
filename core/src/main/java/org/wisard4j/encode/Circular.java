package org.wisard4j.encode;

import org.wisard4j.bits.BitMatrix;
import org.wisard4j.internal.format.ModelInput;
import org.wisard4j.internal.format.ModelOutput;
import org.wisard4j.internal.util.Workers;
import org.wisard4j.table.NumberColumn;
import org.wisard4j.table.Table;

/**
 * The circular thermometer, for angles, hours and other values that wrap around: a run of ones, half of the bits long,
 * that starts at the value's place in its period.
 *
 * <pre>{@code
 * Circular.of(1, 6, 0, 360).encode(new double[] {300}); // 110001
 * }</pre>
 */
public final class Circular implements Encoder {
    static final String KIND = "circular";
    static final String NO_MISSING_BIT = "the value is missing, and this encoder has no bit for that; fill it in";

    private final int columns;
    private final int size;
    private final double min;
    private final double max;
    private final boolean missingBits;

    private Circular(int columns, int size, double min, double max, boolean missingBits) {
        if (size < 2 || size > Thermometer.MAX_SIZE) {
            throw new IllegalArgumentException(
                    "a circular thermometer has 2 to " + Thermometer.MAX_SIZE + " bits, not " + size);
        }
        if (!(min < max && Double.isFinite((max - min) * size))) {
            throw new IllegalArgumentException("a period must be finite and rise, not go from " + min + " to " + max);
        }
        if (columns < 1 || columns * (size + 1L) > BitMatrix.MAX_WIDTH) {
            throw new IllegalArgumentException("the encoder must write 1 to " + BitMatrix.MAX_WIDTH + " bits a row");
        }
        this.columns = columns;
        this.size = size;
        this.min = min;
        this.max = max;
        this.missingBits = missingBits;
    }

    /** {@code size} bits for each column, whose period runs from {@code min} to {@code max}, where it starts anew. */
    public static Circular of(int columns, int size, double min, double max) {
        return new Circular(columns, size, min, max, false);
    }

    /** Ends each column with a bit that alone is set for a missing value. Without it, such a value is refused. */
    public Circular withMissingBits() {
        return new Circular(columns, size, min, max, true);
    }

    Circular forColumns(int count) {
        return new Circular(count, size, min, max, missingBits);
    }

    @Override
    public int columns() {
        return columns;
    }

    private int bitsPerColumn() {
        return size + (missingBits ? 1 : 0);
    }

    @Override
    public int width() {
        return columns * bitsPerColumn();
    }

    @Override
    public int columnOf(int position) {
        return position / bitsPerColumn();
    }

    @Override
    public void encode(Table values, BitMatrix.Builder out, int firstPosition, int threads) {
        Workers.forEach(
                Workers.worthwhile(threads, (long) values.rows() * columns),
                columns,
                column -> encodeColumn(values, column, out, firstPosition + column * bitsPerColumn()));
    }

    private void encodeColumn(Table values, int column, BitMatrix.Builder out, int first) {
        double[] numbers = Encoders.column(values, column, NumberColumn.class).values();
        for (int from = 0; from < numbers.length; from += BitMatrix.BLOCK) {
            long[] rowsAtPlace = new long[size];
            long missing = 0;
            for (int row = from; row < Math.min(numbers.length, from + BitMatrix.BLOCK); row++) {
                if (Double.isFinite(numbers[row] - min)) {
                    rowsAtPlace[place(numbers[row] - min)] |= 1L << row;
                } else if (!Double.isNaN(numbers[row])) {
                    throw values.error(row, column, numbers[row] + " has no place in a period");
                } else if (missingBits) {
                    missing |= 1L << row;
                } else {
                    throw values.error(row, column, NO_MISSING_BIT);
                }
            }
            writeRuns(rowsAtPlace, out, first, from / BitMatrix.BLOCK);
            if (missingBits) {
                out.setWord(first + size, from / BitMatrix.BLOCK, missing);
            }
        }
    }

    private int place(double offset) {
        double period = max - min;
        double within = offset >= 0 && offset < period ? offset : offset % period;
        return Math.min(size - 1, (int) ((within < 0 ? within + period : within) * size / period));
    }

    /** A bit is set in the rows whose run has started and not yet ended. */
    private void writeRuns(long[] rowsAtPlace, BitMatrix.Builder out, int first, int block) {
        int run = size / 2;
        long running = 0;
        for (int place = size - run; place < size; place++) {
            running |= rowsAtPlace[place];
        }
        for (int bit = 0; bit < size; bit++) {
            running ^= rowsAtPlace[bit] ^ rowsAtPlace[bit < run ? bit - run + size : bit - run];
            out.setWord(first + bit, block, running);
        }
    }

    @Override
    public String kind() {
        return KIND;
    }

    @Override
    public void write(ModelOutput out) {
        out.writeNumber(columns);
        out.writeNumber(size);
        out.writeDouble(min);
        out.writeDouble(max);
        out.writeBoolean(missingBits);
    }

    static Circular read(ModelInput in) {
        return new Circular(
                in.readInt(BitMatrix.MAX_WIDTH),
                in.readInt(Thermometer.MAX_SIZE),
                in.readDouble(),
                in.readDouble(),
                in.readBoolean());
    }

    @Override
    public String toString() {
        return "a circle of " + size + " bits a number";
    }
}
