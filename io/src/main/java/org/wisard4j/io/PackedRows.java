package org.wisard4j.io;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.LongBuffer;
import java.util.Arrays;
import org.wisard4j.WisardException;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.internal.util.Transposition;
import org.wisard4j.io.wpkds.PackedBytes;

/**
 * Rows of bits as wisardpkg and NumPy pack them: eight to a byte, the first bit highest.
 *
 * @param bytes the rows one after another, each padded with zeros to {@link #bytesPerRow}; on the heap or off it
 */
public record PackedRows(ByteBuffer bytes, int width) {
    private static final int BLOCK = BitMatrix.BLOCK;

    /** A run of rows is transposed at once, and should stay in the second-level cache. */
    private static final int WORDS_PER_RUN = 1 << 15;

    /** A whole number of words. */
    public static int bytesPerRow(int width) {
        return Math.max(1, BitMatrix.blocksFor(width)) * Long.BYTES;
    }

    /**
     * A packed copy.
     *
     * @throws WisardException if the rows are not in base 2, or take more than 2 GB
     */
    public static PackedRows of(BitMatrix bits) {
        PackedRows packed = new PackedRows(PackedBytes.allocate(bits.rows(), bits.width()), bits.width());
        packed.fill(bits);
        return packed;
    }

    /** How many rows there are. */
    public int rows() {
        return bytes.limit() / bytesPerRow(width);
    }

    /** Overwrites the first rows. */
    public void fill(BitMatrix bits) {
        bits.checkShape(width, 2);
        Run run = new Run(bits.rows(), width);
        LongBuffer words = words();
        while (run.next()) {
            for (int word = 0; word < run.wordsPerRow; word++) {
                run.fromLines(word, bits);
                run.toWords(word);
            }
            words.put(run.words, 0, run.rows * run.wordsPerRow);
        }
    }

    /** A copy in the form that models take. */
    public BitMatrix toMatrix() {
        BitMatrix.Builder out = BitMatrix.builder(rows(), width, 2);
        Run run = new Run(rows(), width);
        LongBuffer words = words();
        while (run.next()) {
            words.get(run.words, 0, run.rows * run.wordsPerRow);
            for (int word = 0; word < run.wordsPerRow; word++) {
                run.fromWords(word);
                run.toLines(word, out);
            }
        }
        return out.build();
    }

    private LongBuffer words() {
        return bytes.slice().order(ByteOrder.BIG_ENDIAN).asLongBuffer();
    }

    /** Some blocks of rows, on their way between the two forms. */
    private static final class Run {
        final int wordsPerRow;
        final long[] words;
        int rows;

        private final int allRows;
        private final int width;

        /** One word of each row: {@code [row of a block][block]}, or transposed, {@code [63 - position][block]}. */
        private final long[][] squares;

        private int firstBlock;
        private int blocks;

        Run(int allRows, int width) {
            this.allRows = allRows;
            this.width = width;
            wordsPerRow = bytesPerRow(width) / Long.BYTES;
            int most = Math.max(1, Math.min(BitMatrix.blocksFor(allRows), WORDS_PER_RUN / BLOCK / wordsPerRow));
            words = new long[Math.min(allRows, most * BLOCK) * wordsPerRow];
            squares = new long[BLOCK][most];
        }

        boolean next() {
            firstBlock += blocks;
            rows = Math.max(0, Math.min(squares[0].length * BLOCK, allRows - firstBlock * BLOCK));
            blocks = BitMatrix.blocksFor(rows);
            return rows > 0;
        }

        void fromWords(int word) {
            for (int row = 0; row < Math.min(BLOCK, rows); row++) {
                gather(squares[row], row * wordsPerRow + word, BitMatrix.blocksFor(rows - row));
            }
            Transposition.transpose(squares, BLOCK, blocks);
        }

        void toWords(int word) {
            Transposition.transpose(squares, BLOCK, blocks);
            for (int row = 0; row < Math.min(BLOCK, rows); row++) {
                scatter(squares[row], row * wordsPerRow + word, BitMatrix.blocksFor(rows - row));
            }
        }

        private void gather(long[] line, int first, int count) {
            for (int block = 0; block < count; block++) {
                line[block] = words[first + block * BLOCK * wordsPerRow];
            }
        }

        private void scatter(long[] line, int first, int count) {
            for (int block = 0; block < count; block++) {
                words[first + block * BLOCK * wordsPerRow] = line[block];
            }
        }

        void toLines(int word, BitMatrix.Builder out) {
            for (int bit = 0; bit < Math.min(BLOCK, width - word * BLOCK); bit++) {
                store(squares[BLOCK - 1 - bit], word * BLOCK + bit, out);
            }
        }

        private void store(long[] line, int position, BitMatrix.Builder out) {
            for (int block = 0; block < blocks; block++) {
                out.setWord(position, firstBlock + block, line[block]);
            }
        }

        void fromLines(int word, BitMatrix bits) {
            for (int bit = 0; bit < BLOCK; bit++) {
                if (word * BLOCK + bit < width) {
                    bits.copyLine(word * BLOCK + bit, firstBlock, squares[BLOCK - 1 - bit], blocks);
                } else {
                    Arrays.fill(squares[BLOCK - 1 - bit], 0);
                }
            }
        }
    }
}
