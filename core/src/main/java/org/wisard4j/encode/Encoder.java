package org.wisard4j.encode;

import org.wisard4j.WisardException;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.internal.format.ModelInput;
import org.wisard4j.internal.format.Storable;
import org.wisard4j.table.Table;

/**
 * Turns raw values into rows of bits. Immutable, so any number of threads may use one. {@link EncoderSpec} fits one to
 * a table, {@link Encoders#load} reads a saved one, and {@code toString} describes it in a few words.
 *
 * <p>The interface is sealed because a model file can hold only these kinds. For an encoding of your own, make the bits
 * yourself and give them to a model, or to a pipeline with {@link Digits}.
 */
public sealed interface Encoder extends Storable
        permits Circular,
                Concatenation,
                Cycles,
                Digits,
                ExactNumbers,
                HashedCategory,
                HashedText,
                KernelCanvas,
                MeanThreshold,
                OneHot,
                PixelEncoder,
                PixelGrid,
                ShiftedGrids,
                SeriesEncoder,
                Slants,
                Thermometer {
    /** How many columns it reads. */
    int columns();

    /** How many positions it writes. */
    int width();

    /** Every digit that it writes is below this. */
    default int base() {
        return 2;
    }

    /** The column that a position comes from. */
    int columnOf(int position);

    /** Writes its positions, from {@code firstPosition} on, for a table with the right number of columns. */
    void encode(Table values, BitMatrix.Builder out, int firstPosition, int threads);

    /**
     * Encodes a table that has just the encoder's columns, in order.
     *
     * @throws WisardException if it has other columns, or a value that cannot be encoded
     */
    default BitMatrix encode(Table values, int threads) {
        if (values.schema().size() != columns()) {
            throw new WisardException(
                    "the rows have " + values.schema().size() + " values, but the encoder takes " + columns());
        }
        BitMatrix.Builder out = BitMatrix.builder(values.rows(), width(), base());
        encode(values, out, 0, threads);
        return out.build();
    }

    /**
     * The same on one thread.
     *
     * @throws WisardException if the table has other columns, or a value that cannot be encoded
     */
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

    /**
     * Reads any kind but a concatenation. Those do not nest, so no file can make reading recurse.
     *
     * @throws WisardException if this release has no encoder of that kind
     */
    static Encoder readPart(String kind, ModelInput in) {
        return switch (kind) {
            case Digits.KIND -> Digits.read(in);
            case ExactNumbers.KIND -> ExactNumbers.read(in);
            case Thermometer.KIND -> Thermometer.read(in);
            case HashedText.KIND -> HashedText.read(in);
            case Cycles.KIND -> Cycles.read(in);
            case OneHot.KIND -> OneHot.read(in);
            case PixelEncoder.KIND -> PixelEncoder.read(in);
            case Circular.KIND -> Circular.read(in);
            case MeanThreshold.KIND -> MeanThreshold.read(in);
            case KernelCanvas.KIND -> KernelCanvas.read(in);
            case PixelGrid.KIND -> PixelGrid.read(in);
            case ShiftedGrids.KIND -> ShiftedGrids.read(in);
            case HashedCategory.KIND -> HashedCategory.read(in);
            case SeriesEncoder.KIND -> SeriesEncoder.read(in);
            case Slants.KIND -> Slants.read(in);
            default -> throw new WisardException("the file holds a " + kind + ", which is no encoder of this release");
        };
    }
}
