package org.wisard4j.encode;

import org.wisard4j.bits.BitMatrix;
import org.wisard4j.internal.format.ModelInput;
import org.wisard4j.internal.format.ModelOutput;
import org.wisard4j.internal.util.Transposition;
import org.wisard4j.table.NumberColumn;
import org.wisard4j.table.Table;

/**
 * Each number as the 64 bits of its double, lowest first. Nothing is fitted and nothing is lost. Near numbers do not get
 * like bits, so it suits only a model that reads the numbers back, as one that follows a stream does.
 */
public final class ExactNumbers implements Encoder {
    static final String KIND = "exact-numbers";

    private static final int MOST_COLUMNS = BitMatrix.MAX_WIDTH / Long.SIZE;

    private final int columns;

    /**
     * An encoder for this many columns of numbers.
     *
     * @throws IllegalArgumentException if there is none, or a row of bits could not hold them
     */
    public ExactNumbers(int columns) {
        if (columns < 1 || columns > MOST_COLUMNS) {
            throw new IllegalArgumentException("a row holds 1 to " + MOST_COLUMNS + " exact numbers, not " + columns);
        }
        this.columns = columns;
    }

    @Override
    public int columns() {
        return columns;
    }

    @Override
    public int width() {
        return Long.SIZE * columns;
    }

    @Override
    public int columnOf(int position) {
        return position / Long.SIZE;
    }

    @Override
    public void encode(Table values, BitMatrix.Builder out, int firstPosition, int threads) {
        long[][] lines = new long[Long.SIZE][columns];
        for (int first = 0; first < values.rows(); first += BitMatrix.BLOCK) {
            int rows = Math.min(BitMatrix.BLOCK, values.rows() - first);
            for (int column = 0; column < columns; column++) {
                NumberColumn numbers = Encoders.column(values, column, NumberColumn.class);
                for (int row = 0; row < rows; row++) {
                    lines[row][column] = Double.doubleToLongBits(numbers.get(first + row));
                }
            }
            Transposition.transpose(lines, Long.SIZE, columns);
            for (int position = 0; position < width(); position++) {
                out.setWord(
                        firstPosition + position,
                        first / BitMatrix.BLOCK,
                        lines[position % Long.SIZE][position / Long.SIZE]);
            }
        }
    }

    @Override
    public String kind() {
        return KIND;
    }

    @Override
    public void write(ModelOutput out) {
        out.writeNumber(columns);
    }

    static ExactNumbers read(ModelInput in) {
        return new ExactNumbers(in.readInt(MOST_COLUMNS));
    }

    @Override
    public String toString() {
        return "exact numbers";
    }
}
