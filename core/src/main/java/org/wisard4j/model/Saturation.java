package org.wisard4j.model;

import java.util.function.IntToDoubleFunction;
import org.wisard4j.mapping.Mapping;

/** How many cells of each of a discriminator's RAMs are in use. A full RAM knows every row, and so tells none apart. */
public final class Saturation {
    private final String label;
    private final int[] used;
    private final IntToDoubleFunction cells;

    /** For models to call. It keeps {@code used}; {@code cells} tells how many cells a RAM has. */
    public Saturation(String label, int[] used, IntToDoubleFunction cells) {
        this.label = label;
        this.used = used;
        this.cells = cells;
    }

    /** For RAMs with a cell for every address. */
    public Saturation(String label, int[] used, Mapping mapping, int base) {
        this(label, used, ram -> Math.pow(base, mapping.tupleSize(ram)));
    }

    /** The class or cluster; empty if there is none. */
    public String label() {
        return label;
    }

    /** How many RAMs there are. */
    public int rams() {
        return used.length;
    }

    /** How many of a RAM's cells are in use. */
    public int used(int ram) {
        return used[ram];
    }

    /** The share of a RAM's cells that are in use. */
    public double share(int ram) {
        return used[ram] / cells.applyAsDouble(ram);
    }
}
