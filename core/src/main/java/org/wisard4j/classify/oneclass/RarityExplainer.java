package org.wisard4j.classify.oneclass;

import java.util.Arrays;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.classify.store.DiscriminatorSlot;
import org.wisard4j.mapping.Mapping;
import org.wisard4j.mapping.address.Addresses;
import org.wisard4j.memory.counts.CountTable;
import org.wisard4j.model.Contributions;
import org.wisard4j.model.Explainable.Explainer;

/**
 * Shares a row's score among its bits. Along a tuple, each bit parts the row from some of the learned rows that agreed
 * with it so far. A RAM's rarity goes to the bits that part it from the largest shares.
 */
public final class RarityExplainer implements Explainer {
    /** Stands in for a count of 0, so that losing the last row is a large step and not an endless one. */
    private static final double HALF_A_ROW = 0.5;

    private final DiscriminatorSlot cells;
    private final Mapping mapping;
    private final Rarity rarity;
    private final Rarity.Curve[] curves;

    /** Each RAM's addresses as {@link #key}s, sorted, so that those with the same first bits lie together. */
    private final long[][] keys;

    /** The rows in all cells before each of those, and last in all. */
    private final long[][] rowsBefore;

    public RarityExplainer(DiscriminatorSlot cells, Rarity rarity) {
        this.cells = cells;
        this.mapping = cells.bank.mapping();
        this.rarity = rarity;
        this.curves = rarity.curves(cells.rows, 0);
        this.keys = new long[mapping.rams()][];
        this.rowsBefore = new long[mapping.rams()][];
        for (int ram = 0; ram < keys.length; ram++) {
            CountTable table = cells.bank.table(ram);
            long[] addresses = table.sortedCells()[cells.id].addresses();
            keys[ram] =
                    Arrays.stream(addresses).map(RarityExplainer::key).sorted().toArray();
            rowsBefore[ram] = new long[addresses.length + 1];
            for (long address : addresses) {
                rowsBefore[ram][Arrays.binarySearch(keys[ram], key(address)) + 1] = table.count(address, cells.id);
            }
            Arrays.parallelPrefix(rowsBefore[ram], Long::sum);
        }
    }

    /** An address with the tuple's first bit as its highest. */
    private static long key(long address) {
        return Long.reverse(address);
    }

    @Override
    public Contributions of(byte[] row) {
        BitMatrix.checkRow(row, mapping.width(), 2);
        int own = cells.bank.holds(row, cells.id) ? 1 : 0;
        Contributions out = new Contributions(row.length, null);
        for (int ram = 0; ram < keys.length; ram++) {
            long key = key(Addresses.of(mapping, ram, row, 2));
            double[] blame = new double[mapping.tupleSize(ram)];
            long agreeing = (long) cells.rows - own;
            for (int place = 0; place < blame.length && agreeing > 0; place++) {
                long later = Long.MAX_VALUE >>> place;
                long left = rowsUpTo(ram, key | later, true) - rowsUpTo(ram, key & ~later, false) - own;
                double surprise = Math.log(agreeing / Math.max(HALF_A_ROW, (double) left));
                // Squared, since any row loses about half of its company at many bits.
                blame[place] = surprise * surprise;
                agreeing = left;
            }
            out.add(mapping.tuple(ram), rarity.weights()[ram] * curves[ram].at((int) agreeing), blame);
        }
        return out;
    }

    private long rowsUpTo(int ram, long key, boolean including) {
        int found = Arrays.binarySearch(keys[ram], key);
        return rowsBefore[ram][found < 0 ? -found - 1 : found + (including ? 1 : 0)];
    }

    /** A RAM matters by how many kinds of row it tells apart. */
    @Override
    public Contributions overall() {
        Contributions out = new Contributions(mapping.width(), null);
        for (int ram = 0; ram < keys.length; ram++) {
            out.add(mapping.tuple(ram), Math.log1p(keys[ram].length));
        }
        return out;
    }
}
