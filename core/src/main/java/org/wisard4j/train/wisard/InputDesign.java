package org.wisard4j.train.wisard;

import org.wisard4j.bits.BitMatrix;
import org.wisard4j.encode.Encoder;
import org.wisard4j.mapping.Wiring;
import org.wisard4j.table.Table;
import org.wisard4j.train.data.Examples;

/** A way to encode rows and wire RAMs to the bits, at any tuple size and number of RAMs. */
interface InputDesign {
    Encoder encoder(int tupleSize, int rams);

    Wiring wiring();

    /**
     * Whether the wiring was picked by the labels from more bits than there are rows. Some of those bits then fit the
     * very rows that picked them, and leave-one-out on these rows would be far too high.
     */
    default boolean flattersItsRows() {
        return false;
    }

    /** The wiring, had only these rows been known. */
    default Wiring wiringFrom(Examples known) {
        return wiring();
    }

    /** The mapping in a few words. */
    String name();

    /** What {@link #encoder} makes of rows that many trials use, which a design may remember. */
    BitMatrix bits(Table rows, int tupleSize, int rams);
}
