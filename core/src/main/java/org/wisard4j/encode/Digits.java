package org.wisard4j.encode;

import java.math.BigDecimal;
import java.nio.ByteBuffer;
import org.wisard4j.WisardException;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.internal.format.ModelInput;
import org.wisard4j.internal.format.ModelOutput;
import org.wisard4j.table.ByteRows;
import org.wisard4j.table.NumberColumn;
import org.wisard4j.table.Table;

/** Takes columns that already hold bits, or digits of a higher base, as they are. Any other value is refused. */
public record Digits(int columns, @Override int base) implements Encoder {
    static final String KIND = "digits";

    /**
     * Checks the base.
     *
     * @throws IllegalArgumentException if it is not from 2 to 256
     */
    public Digits {
        BitMatrix.checkBase(base);
    }

    @Override
    public int width() {
        return columns;
    }

    @Override
    public int columnOf(int position) {
        return position;
    }

    @Override
    public void encode(Table values, BitMatrix.Builder out, int firstPosition, int threads) {
        for (int column = 0; column < columns; column++) {
            int own = column;
            NumberColumn numbers = Encoders.column(values, column, NumberColumn.class);
            if (numbers.isSparse()) {
                numbers.forEachNonZero(
                        (row, number) -> out.set(row, firstPosition + own, digit(number, values, row, own)));
            } else {
                double[] all = numbers.values();
                for (int row = 0; row < all.length; row++) {
                    out.set(row, firstPosition + column, digit(all[row], values, row, column));
                }
            }
        }
    }

    private int digit(double number, Table values, int row, int column) {
        int digit = (int) number;
        if (digit != number || digit < 0 || digit >= base) {
            throw values.error(row, column, notADigit(number, base));
        }
        return digit;
    }

    @Override
    public BitMatrix encode(Table values, int threads) {
        ByteBuffer rows = ByteRows.behind(values).orElse(null);
        if (rows == null || values.schema().size() != columns) {
            return Encoder.super.encode(values, threads);
        }
        try {
            return BitMatrix.ofFlat(rows, columns, base);
        } catch (WisardException e) {
            // The way for any numbers names the bad value's place.
            return Encoder.super.encode(values, threads);
        }
    }

    static String notADigit(double value, int base) {
        String shown = Double.isFinite(value)
                ? BigDecimal.valueOf(value).stripTrailingZeros().toPlainString()
                : Double.isNaN(value) ? "a missing value" : "infinity";
        return shown + (base == 2 ? " is not a bit, 0 or 1" : " is not a digit from 0 to " + (base - 1));
    }

    @Override
    public String kind() {
        return KIND;
    }

    @Override
    public void write(ModelOutput out) {
        out.writeNumber(columns);
        out.writeNumber(base);
    }

    static Digits read(ModelInput in) {
        return new Digits(in.readInt(BitMatrix.MAX_WIDTH), in.readInt(BitMatrix.MAX_BASE));
    }

    @Override
    public String toString() {
        return base == 2 ? "bits" : "digits:" + base;
    }
}
