package org.wisard4j.model.lookup;

import java.util.BitSet;
import java.util.List;

/**
 * Everything between a row of values and its answer. A row is the pixels of one image, or one number for each column.
 *
 * @param columns the names of the columns
 * @param tests whose bits follow one another
 */
public record LookupNetwork(List<String> columns, List<BitTests> tests, Lookups lookups) {
    /** Whether a row is one image. */
    public boolean readsImage() {
        return columns.size() == 1 && tests.size() == 1 && tests.get(0) instanceof BitTests.OfImage;
    }

    /** How many values a row has. */
    public int values() {
        return readsImage() ? ((BitTests.OfImage) tests.get(0)).image().size() : columns.size();
    }

    /** How many bits the tests make. */
    public int width() {
        return tests.stream().mapToInt(BitTests::width).sum();
    }

    /** The positions of the bits that can change an answer. */
    public BitSet positionsRead() {
        BitSet read = new BitSet();
        if (lookups.readout() instanceof Readout.Highest highest && highest.ties() instanceof Readout.Draw) {
            read.set(0, width());
        }
        for (int[] tuple : lookups.tuples()) {
            for (int position : tuple) {
                for (int offset : lookups.offsets()) {
                    read.set(position + offset);
                }
            }
        }
        return read;
    }
}
