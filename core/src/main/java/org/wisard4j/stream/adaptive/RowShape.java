package org.wisard4j.stream.adaptive;

import java.util.function.ObjIntConsumer;
import org.wisard4j.WisardException;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.internal.format.ModelInput;
import org.wisard4j.internal.format.ModelOutput;
import org.wisard4j.internal.util.Hashes;
import org.wisard4j.internal.util.Transposition;

/**
 * What the bits of a row mean: 64 for each number, as in a double; then 64 for each category, which can be any code;
 * then plain bits. Each of those is a <em>field</em>. The model keeps a row as <em>words</em>, one for every 64 bits.
 */
public record RowShape(int numbers, int categories, int bits) {
    /** The word of a missing number, which is above all others. */
    static final long MISSING = wordOf(Double.NaN);

    /**
     * Checks the counts.
     *
     * @throws IllegalArgumentException if one is below 0, or the row would be empty or too wide
     */
    public RowShape {
        long width = Long.SIZE * ((long) numbers + categories) + bits;
        if (numbers < 0 || categories < 0 || bits < 0 || width < 1 || width > BitMatrix.MAX_WIDTH) {
            throw new IllegalArgumentException("a row cannot have " + numbers + " numbers, " + categories
                    + " categories and " + bits + " bits; it needs 1 to " + BitMatrix.MAX_WIDTH
                    + " bits, of which a number or a category takes 64");
        }
    }

    /** How many bits a row has. */
    public int width() {
        return Long.SIZE * (numbers + categories) + bits;
    }

    public int fields() {
        return numbers + categories + bits;
    }

    int words() {
        return BitMatrix.blocksFor(width());
    }

    /** Where a field starts among the bits of a row. */
    int positionOf(int field) {
        int whole = Math.min(field, numbers + categories);
        return Long.SIZE * whole + field - whole;
    }

    /** A word that is ordered as the numbers are. It drops the last bit, so that no difference of two overflows. */
    static long wordOf(double number) {
        return mirrorNegative(Double.doubleToLongBits(number + 0.0)) >> 1;
    }

    static double numberOf(long word) {
        return Double.longBitsToDouble(mirrorNegative(word << 1));
    }

    private static long mirrorNegative(long bits) {
        return bits ^ (bits >> 63 >>> 1);
    }

    /** The words of a row of numbers, then codes of categories, then zeros and ones. */
    public long[] wordsOf(double[] values) {
        if (values.length != fields()) {
            throw new WisardException("a row has " + values.length + " values, but the model takes " + fields());
        }
        long[] words = new long[words()];
        for (int field = 0; field < values.length; field++) {
            double value = values[field];
            if (field < numbers + categories) {
                words[field] = Double.doubleToRawLongBits(value);
            } else if (value == 0 || value == 1) {
                words[positionOf(field) / Long.SIZE] |= (long) value << positionOf(field);
            } else {
                throw new WisardException("value " + (field + 1) + " of the row is " + value + ", not a bit, 0 or 1");
            }
        }
        return prepare(words);
    }

    /** The words of a row of bits. */
    public long[] wordsOf(byte[] row) {
        BitMatrix.checkRow(row, width(), 2);
        long[] words = new long[words()];
        for (int position = 0; position < row.length; position++) {
            words[position / Long.SIZE] |= (long) row[position] << position;
        }
        return prepare(words);
    }

    /** Hands over each row's words, in one array that is used again, with the row's index. */
    public void forEach(BitMatrix rows, ObjIntConsumer<long[]> sink) {
        rows.checkShape(width(), 2);
        long[][] lines = new long[Long.SIZE][words()];
        for (int block = 0; block < rows.blocks(); block++) {
            for (int position = 0; position < Long.SIZE * words(); position++) {
                lines[position % Long.SIZE][position / Long.SIZE] = position < width() ? rows.word(position, block) : 0;
            }
            Transposition.transpose(lines, Long.SIZE, words());
            int first = block * BitMatrix.BLOCK;
            for (int row = first; row < Math.min(rows.rows(), first + BitMatrix.BLOCK); row++) {
                sink.accept(prepare(lines[row - first]), row);
            }
        }
    }

    /** Makes numbers comparable, and spreads the codes of categories over all bits. */
    private long[] prepare(long[] words) {
        for (int field = 0; field < numbers; field++) {
            words[field] = wordOf(Double.longBitsToDouble(words[field]));
        }
        for (int field = numbers; field < numbers + categories; field++) {
            words[field] = Hashes.mix(words[field]);
        }
        return words;
    }

    void write(ModelOutput out) {
        out.writeNumber(numbers);
        out.writeNumber(categories);
        out.writeNumber(bits);
    }

    static RowShape read(ModelInput in) {
        return new RowShape(
                in.readInt(BitMatrix.MAX_WIDTH), in.readInt(BitMatrix.MAX_WIDTH), in.readInt(BitMatrix.MAX_WIDTH));
    }
}
