package org.wisard4j.regress;

import org.wisard4j.mapping.Mapping;
import org.wisard4j.mapping.address.Addresses;

/** Which addresses may answer. All are stored. In a higher base, a one is any digit but 0. */
record AddressFilter(int minZero, int minOne, boolean ignoreZero) {
    AddressFilter {
        if (Math.min(minZero, minOne) < 0) {
            throw new IllegalArgumentException(
                    "minZero and minOne must be 0 or more, not " + Math.min(minZero, minOne));
        }
    }

    void check(Mapping mapping, int base) {
        int size = mapping.tupleSize();
        if ((long) minZero + Math.max(minOne, ignoreZero ? 1 : 0) > size) {
            throw new IllegalArgumentException("no tuple of " + size + " has " + minZero + " zeros and "
                    + Math.max(minOne, ignoreZero ? 1 : 0) + " ones; lower minZero or minOne");
        }
        if (countsDigits() && !Addresses.areExact(size, base)) {
            throw new IllegalArgumentException(
                    "minZero and minOne need addresses of up to 64 bits, which a tuple of " + size + " passes");
        }
    }

    boolean isOpen() {
        return !countsDigits() && minOne == 0 && !ignoreZero;
    }

    private boolean countsDigits() {
        return minZero > 0 || minOne > 1;
    }

    /** Makes the cells of the addresses that may not answer unknown. */
    void apply(long[] addresses, int[] cells, int count, int tupleSize, int base) {
        for (int row = 0; row < count && !isOpen(); row++) {
            cells[row] = admits(addresses[row], tupleSize, base) ? cells[row] : 0;
        }
    }

    boolean admits(long address, int tupleSize, int base) {
        if (address == 0 && (ignoreZero || minOne > 0)) {
            return false;
        }
        if (!countsDigits()) {
            return true;
        }
        int ones = Long.bitCount(Addresses.nonZeroDigits(address, base));
        return ones >= minOne && tupleSize - ones >= minZero;
    }
}
