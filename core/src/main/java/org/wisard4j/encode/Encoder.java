package org.wisard4j.encode;

import org.wisard4j.WisardException;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.internal.format.Storable;
import org.wisard4j.table.Table;

/**
 * Turns raw values into rows of bits. Immutable, so any number of threads may use one. {@link EncoderSpec} fits one to
 * a table, {@link Encoders#load} reads a saved one, and {@code toString} describes it in a few words.
 */
public interface Encoder extends Storable {
    /** How many columns it reads. */
    int columns();

    /** How many positions it writes. */
    int width();

    default int base() {
        return 2;
    }

    /** The column that a position comes from. */
    int columnOf(int position);

    /** Writes its positions, from {@code firstPosition} on, for a table with the right number of columns. */
    void encode(Table values, BitMatrix.Builder out, int firstPosition, int threads);

    default BitMatrix encode(Table values, int threads) {
        if (values.schema().size() != columns()) {
            throw new WisardException(
                    "the rows have " + values.schema().size() + " values, but the encoder takes " + columns());
        }
        BitMatrix.Builder out = BitMatrix.builder(values.rows(), width(), base());
        encode(values, out, 0, threads);
        return out.build();
    }

    default BitMatrix encode(Table values) {
        return encode(values, 1);
    }

    /** Encodes rows of numbers. */
    default BitMatrix encode(double[]... rows) {
        return encode(Table.of(rows));
    }

    /** The digits of one row of numbers. Some encoders save the cost of a table here. */
    default byte[] transform(double[] row) {
        return encode(row).row(0);
    }
}
