package org.wisard4j.model;

import java.util.BitSet;
import org.wisard4j.mapping.Mapping;

/** What one discriminator has learned: for each position of a row, how many of its rows had that bit set. Immutable. */
public final class MentalImage {
    private final String label;
    private final int rows;
    private final int[] counts;
    private final Mapping mapping;

    /** For models to call. It keeps {@code counts}, which has a place for each position of the mapping's rows. */
    public MentalImage(String label, int rows, int[] counts, Mapping mapping) {
        this.label = label;
        this.rows = rows;
        this.counts = counts;
        this.mapping = mapping;
    }

    /** The class, or the cluster's number. */
    public String label() {
        return label;
    }

    /** How many rows the discriminator has learned. */
    public int rows() {
        return rows;
    }

    /** The count of each position; 0 for one that no RAM reads. */
    public int[] counts() {
        return counts.clone();
    }

    /** The positions that some RAM reads. Nothing is known of the others. */
    public BitSet knownPositions() {
        BitSet known = new BitSet(counts.length);
        for (int ram = 0; ram < mapping.rams(); ram++) {
            for (int position : mapping.tuple(ram)) {
                known.set(position);
            }
        }
        return known;
    }
}
