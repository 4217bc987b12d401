package org.wisard4j.io.text;

import org.wisard4j.io.grid.RowBuffer;
import org.wisard4j.table.text.Values;
import tools.jackson.core.io.NumberOutput;

/** Spells a number that a binary format stores as a cell of a grid. */
public final class StoredNumber {
    private StoredNumber() {}

    /** The fewest digits that give the number back, with no exponent; for NaN, the empty cell. */
    public static String text(double number) {
        if (Double.isNaN(number)) {
            return "";
        }
        // Jackson prints several times as fast as Java 17, but like it uses an exponent outside this range.
        boolean plain = number != Math.rint(number) && Math.abs(number) >= 1e-3 && Math.abs(number) < 1e7;
        return RowBuffer.unmistakable(plain ? NumberOutput.toString(number, true) : Values.category(number));
    }
}
