package org.wisard4j.mapping.address;

import java.math.BigInteger;
import org.wisard4j.internal.util.Hashes;
import org.wisard4j.mapping.Mapping;

/**
 * What an address is: the sum of {@code row[tuple[i]] * base^i} where that fits in 64 unsigned bits, and else a
 * fingerprint. A tuple that reads only zeros has address 0 either way.
 */
public final class Addresses {
    private Addresses() {}

    /** One RAM's address for one row of valid digits. */
    public static long of(Mapping mapping, int ram, byte[] row, int base) {
        int[] tuple = TupleTable.positions(mapping, ram);
        long address = 0;
        if (base == 2) {
            for (int start = 0; start < tuple.length; start += Long.SIZE) {
                address = fold(address, bits(tuple, start, row));
            }
        } else {
            long radix = radix(tuple.length, base);
            long weight = 1;
            for (int position : tuple) {
                address += (row[position] & 0xFF) * weight;
                weight = nextWeight(weight, radix);
            }
        }
        return address;
    }

    /** The address of a binary tuple's first 1 to 64 bits, given the exact address of the whole tuple. */
    public static long prefix(long address, int bits) {
        return address & -1L >>> (Long.SIZE - bits);
    }

    /** Whether addresses of this tuple size can be decoded, rather than being fingerprints. */
    public static boolean areExact(int tupleSize, int base) {
        return base == 2 ? tupleSize <= Long.SIZE : tupleSize <= LongestExact.BY_BASE[base];
    }

    /** How many low bits an address can have set. */
    public static int bitLength(int tupleSize, int base) {
        if (!areExact(tupleSize, base)) {
            return Long.SIZE;
        }
        return base == 2 ? tupleSize : largest(tupleSize, base).bitLength();
    }

    /** Bit {@code i} is set where place {@code i} of an exact address read a digit other than 0. */
    public static long nonZeroDigits(long address, int base) {
        if (base == 2) {
            return address;
        }
        long places = 0;
        long place = 1;
        for (long rest = address; rest != 0; rest = Long.divideUnsigned(rest, base), place <<= 1) {
            places |= Long.remainderUnsigned(rest, base) == 0 ? 0 : place;
        }
        return places;
    }

    /** Adds the next 64 bits of a binary tuple. The first 64 stand as they are, since 0 mixes to 0. */
    static long fold(long address, long bits) {
        return address == 0 ? bits : Hashes.mix(address) ^ bits;
    }

    /** The base, or 0 where the digits get pseudo-random weights because powers would overflow. */
    static long radix(int tupleSize, int base) {
        return areExact(tupleSize, base) ? base : 0;
    }

    static long nextWeight(long weight, long radix) {
        return radix != 0 ? weight * radix : Hashes.mix(weight + Hashes.GOLDEN) | 1;
    }

    private static long bits(int[] tuple, int start, byte[] row) {
        long bits = 0;
        for (int i = Math.min(tuple.length, start + Long.SIZE) - 1; i >= start; i--) {
            bits = bits + bits + row[tuple[i]];
        }
        return bits;
    }

    private static BigInteger largest(int tupleSize, int base) {
        return BigInteger.valueOf(base).pow(tupleSize).subtract(BigInteger.ONE);
    }

    /** Loaded only by models of a higher base. */
    private static final class LongestExact {
        static final int[] BY_BASE = new int[257];

        static {
            int size = Long.SIZE;
            for (int base = 2; base < BY_BASE.length; base++) {
                while (largest(size, base).bitLength() > Long.SIZE) {
                    size--;
                }
                BY_BASE[base] = size;
            }
        }
    }
}
