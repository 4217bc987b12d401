package org.wisard4j.export;

import java.util.Arrays;
import java.util.Locale;
import java.util.stream.Collectors;

/** The type in which exported code takes a table's values. Pixels are always {@link #UINT8}. */
public enum InputType {
    /** Exactly the library's numbers. */
    DOUBLE(64, true),
    /** For chips that have single precision only. */
    FLOAT(32, true),
    /** Whole numbers, of which the least stands for a missing value. */
    INT32(32, true),
    /** As {@link #INT32}, in 16 bits. */
    INT16(16, true),
    /** As {@link #INT32}, in 8 bits. */
    INT8(8, true),
    /** Whole numbers from 0 up, none of which is missing. */
    UINT16(16, false),
    /** As {@link #UINT16}, in 8 bits. */
    UINT8(8, false);

    final int bits;
    final boolean signed;

    InputType(int bits, boolean signed) {
        this.bits = bits;
        this.signed = signed;
    }

    /**
     * The type of this name, such as {@code int16}.
     *
     * @throws IllegalArgumentException if there is none
     */
    public static InputType parse(String name) {
        return Arrays.stream(values())
                .filter(type ->
                        name.toUpperCase(Locale.ROOT).replaceFirst("_T$", "").equals(type.name()))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("'" + name + "' is no input type; use "
                        + Arrays.stream(values()).map(InputType::toString).collect(Collectors.joining(", "))));
    }

    boolean isWhole() {
        return this != DOUBLE && this != FLOAT;
    }

    /** The whole number that stands for a missing value, in a signed type. */
    long missing() {
        return -(1L << (bits - 1));
    }

    /** The least whole number that is a value. */
    long least() {
        return signed ? missing() + 1 : 0;
    }

    /** The greatest whole number that it holds, with all those below. */
    long greatest() {
        if (!isWhole()) {
            return 1L << (this == DOUBLE ? 53 : 24);
        }
        return (1L << (signed ? bits - 1 : bits)) - 1;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
