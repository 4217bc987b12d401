package org.wisard4j.bits;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.wisard4j.WisardException;

/**
 * A batch of rows of bits, or of digits in a higher base. Immutable.
 *
 * <pre>{@code
 * BitMatrix rows = BitMatrix.of(new byte[][] {{1, 0, 1}, {0, 0, 1}});
 * }</pre>
 *
 * <p>It is stored transposed: one word holds one position of a <em>block</em> of 64 rows, and a position's words make
 * a <em>line</em>. A digit takes one line for each of its bits, its <em>planes</em>. Bits past the last row are 0.
 */
public final class BitMatrix {
    /** How many rows share a word. */
    public static final int BLOCK = Long.SIZE;

    /** The highest base, whose digits fill a byte. */
    public static final int MAX_BASE = 256;

    /** The most positions that a row may have. */
    public static final int MAX_WIDTH = 1 << 26;

    private final int rows;
    private final int width;
    private final int base;
    private final int planes;
    private final int blocks;
    private final long[] words;

    private BitMatrix(int rows, int width, int base) {
        if (width < 0 || width > MAX_WIDTH) {
            throw new WisardException("a row has " + width + " positions; the limit is " + MAX_WIDTH);
        }
        this.rows = rows;
        this.width = width;
        this.base = checkBase(base);
        this.planes = Integer.SIZE - Integer.numberOfLeadingZeros(base - 1);
        this.blocks = blocksFor(rows);
        long length = (long) width * planes * blocks;
        if (length > Integer.MAX_VALUE - 8) {
            throw new WisardException(rows + " rows of " + width + " positions are too many for one batch; split them");
        }
        this.words = new long[(int) length];
    }

    /**
     * Rows of zeros and ones.
     *
     * @throws WisardException if the rows differ in length, or hold another value
     */
    public static BitMatrix of(byte[]... rows) {
        return of(rows, 2);
    }

    /**
     * Rows of digits below {@code base}, as unsigned bytes.
     *
     * @throws WisardException if the rows differ in length, or hold a value that is no digit
     */
    public static BitMatrix of(byte[][] rows, int base) {
        int width = rows.length == 0 ? 0 : rows[0].length;
        for (int row = 0; row < rows.length; row++) {
            if (rows[row].length != width) {
                throw new WisardException(
                        "row " + (row + 1) + " has " + rows[row].length + " positions, but row 1 has " + width);
            }
        }
        return BytePacker.pack(builder(rows.length, width, base), row -> rows[row], 0);
    }

    /**
     * Rows of {@code width} digits that lie one after another in one array.
     *
     * @throws WisardException if the digits are no whole number of rows, or one is not below the base
     */
    public static BitMatrix ofFlat(byte[] digits, int width, int base) {
        return BytePacker.pack(flatBuilder(digits.length, width, base), row -> digits, width);
    }

    /** The same from the start of a buffer, which may be off the heap. */
    public static BitMatrix ofFlat(ByteBuffer digits, int width, int base) {
        return BytePacker.pack(flatBuilder(digits.limit(), width, base), digits);
    }

    private static Builder flatBuilder(int digits, int width, int base) {
        if (width < 1 || digits % width != 0) {
            throw new WisardException(digits + " digits are no whole number of rows of " + width);
        }
        return builder(digits / width, width, base);
    }

    /**
     * The rows of several matrices of one width and base, in order.
     *
     * @throws WisardException if they differ in width or base
     */
    public static BitMatrix concat(List<BitMatrix> parts) {
        BitMatrix first = parts.get(0);
        BitMatrix all = new BitMatrix(
                parts.stream().mapToInt(BitMatrix::rows).reduce(0, Math::addExact), first.width, first.base);
        int start = 0;
        for (BitMatrix part : parts) {
            part.checkShape(first.width, first.base);
            for (int line = 0; line < all.lines(); line++) {
                for (int block = 0; block < part.blocks; block++) {
                    all.orAt(line, start + block * BLOCK, part.word(line, block));
                }
            }
            start += part.rows;
        }
        return all;
    }

    /** A matrix of zeros, for an encoder to fill. */
    public static Builder builder(int rows, int width, int base) {
        return new Builder(new BitMatrix(rows, width, base));
    }

    /** How many blocks this many rows take. */
    public static int blocksFor(int rows) {
        return (int) ((rows + BLOCK - 1L) / BLOCK);
    }

    /**
     * Returns {@code base} if it is a valid setting.
     *
     * @throws IllegalArgumentException if it is not from 2 to {@link #MAX_BASE}
     */
    public static int checkBase(int base) {
        if (base < 2 || base > MAX_BASE) {
            throw new IllegalArgumentException("the base must be from 2 to " + MAX_BASE + ", not " + base);
        }
        return base;
    }

    /**
     * Refuses a single row that has another width or a value that is no digit.
     *
     * @throws WisardException if it does
     */
    public static void checkRow(byte[] row, int width, int base) {
        checkWidth(row.length, width);
        BytePacker.checkDigits(row, 0, width, base, 0);
    }

    /**
     * Refuses this batch if a model of this width and base cannot read it. An empty batch suits any model.
     *
     * @throws WisardException if the width or the base does not suit
     */
    public void checkShape(int expectedWidth, int expectedBase) {
        if (rows > 0) {
            checkWidth(width, expectedWidth);
        }
        if (base > expectedBase) {
            throw new WisardException("the rows are in base " + base + ", but the model takes base " + expectedBase);
        }
    }

    private static void checkWidth(int found, int expected) {
        if (found != expected) {
            throw new WisardException("a row has " + found + " positions, but the model takes " + expected);
        }
    }

    /** How many rows there are. */
    public int rows() {
        return rows;
    }

    /** How many positions a row has. */
    public int width() {
        return width;
    }

    /** Every digit is below this. */
    public int base() {
        return base;
    }

    /** How many bits a digit takes. */
    public int planes() {
        return planes;
    }

    /** How many words a line has. */
    public int blocks() {
        return blocks;
    }

    /**
     * One row's digit at a position.
     *
     * @throws IndexOutOfBoundsException if there is no such row
     */
    public int digit(int row, int position) {
        Objects.checkIndex(row, rows);
        int digit = 0;
        for (int plane = 0; plane < planes; plane++) {
            digit |= bit(position * planes + plane, row) << plane;
        }
        return digit;
    }

    /**
     * A copy of one row.
     *
     * @throws IndexOutOfBoundsException if there is no such row
     */
    public byte[] row(int row) {
        Objects.checkIndex(row, rows);
        byte[] digits = new byte[width];
        for (int plane = 0; plane < planes; plane++) {
            for (int position = 0; position < width; position++) {
                digits[position] |= (byte) (bit(position * planes + plane, row) << plane);
            }
        }
        return digits;
    }

    /** 64 rows of a line. In base 2 the line is the position; otherwise it is {@code position * planes() + plane}. */
    public long word(int line, int block) {
        return words[line * blocks + block];
    }

    /** Which of a block's rows have a digit other than 0 at a position. */
    public long nonZero(int position, int block) {
        long set = 0;
        for (int plane = 0; plane < planes; plane++) {
            set |= word(position * planes + plane, block);
        }
        return set;
    }

    /** One row's bit of a line. */
    public int bit(int line, int row) {
        return (int) (word(line, row >>> 6) >>> row) & 1;
    }

    /** Copies {@code count} words of a line to the start of {@code target}. */
    public void copyLine(int line, int firstBlock, long[] target, int count) {
        System.arraycopy(words, line * blocks + firstBlock, target, 0, count);
    }

    /**
     * The rows from {@code from} up to, but not including, {@code to}.
     *
     * @throws IndexOutOfBoundsException if the range is not within the rows
     */
    public BitMatrix slice(int from, int to) {
        Objects.checkFromToIndex(from, to, rows);
        if (to - from == rows) {
            return this;
        }
        if (from % BLOCK != 0) {
            return select(IntStream.range(from, to).toArray());
        }
        Builder part = builder(to - from, width, base);
        for (int line = 0; line < lines(); line++) {
            System.arraycopy(
                    words,
                    line * blocks + from / BLOCK,
                    part.matrix.words,
                    line * part.matrix.blocks,
                    part.matrix.blocks);
        }
        return part.build();
    }

    /** These rows, in this order. */
    public BitMatrix select(int... chosen) {
        return selectEach(List.of(chosen)).get(0);
    }

    /** Several selections, which together cost little more than one. */
    public List<BitMatrix> selectEach(List<int[]> selections) {
        return selections.size() == 1 && isEveryRow(selections.get(0))
                ? List.of(this)
                : RowPicker.pick(this, selections);
    }

    private boolean isEveryRow(int[] chosen) {
        int row = 0;
        while (row < chosen.length && chosen[row] == row) {
            row++;
        }
        return row == rows && row == chosen.length;
    }

    private void orAt(int line, int row, long word) {
        int index = line * blocks + (row >>> 6);
        words[index] |= word << row;
        long carried = (word >>> 1) >>> (BLOCK - 1 - row % BLOCK);
        if (carried != 0) {
            words[index + 1] |= carried;
        }
    }

    int lines() {
        return width * planes;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof BitMatrix that
                && rows == that.rows
                && width == that.width
                && base == that.base
                && Arrays.equals(words, that.words);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(words) * 31 + rows;
    }

    @Override
    public String toString() {
        return rows + " rows of " + width + (base == 2 ? " bits" : " digits in base " + base);
    }

    /** Fills a matrix. Threads may fill different positions, or different blocks, at once. Not usable after build. */
    public static final class Builder {
        private final BitMatrix matrix;

        private Builder(BitMatrix matrix) {
            this.matrix = matrix;
        }

        /**
         * Sets a digit that is still 0.
         *
         * @throws IndexOutOfBoundsException if there is no such row, or the digit is not below the base
         */
        public void set(int row, int position, int digit) {
            Objects.checkIndex(row, matrix.rows);
            Objects.checkIndex(digit, matrix.base);
            for (int plane = 0; plane < matrix.planes; plane++) {
                matrix.words[(position * matrix.planes + plane) * matrix.blocks + (row >>> 6)] |=
                        (long) (digit >>> plane & 1) << row;
            }
        }

        /** Sets 64 rows of a line at once. Bits past the last row are dropped. */
        public void setWord(int line, int block, long word) {
            matrix.words[line * matrix.blocks + block] = word;
        }

        /** Sets a whole line from the start of {@code source}. */
        public void setLine(int line, long[] source) {
            System.arraycopy(source, 0, matrix.words, line * matrix.blocks, matrix.blocks);
        }

        BitMatrix shape() {
            return matrix;
        }

        /** The matrix, which is not copied. */
        public BitMatrix build() {
            if (matrix.rows % BLOCK != 0) {
                long present = (1L << matrix.rows) - 1;
                for (int last = matrix.blocks - 1; last < matrix.words.length; last += matrix.blocks) {
                    matrix.words[last] &= present;
                }
            }
            return matrix;
        }
    }
}
