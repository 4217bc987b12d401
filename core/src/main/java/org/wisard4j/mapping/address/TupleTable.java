package org.wisard4j.mapping.address;

/** A mapping's tuples as this package reads them: without a copy, and out of every other caller's reach. */
public abstract class TupleTable {
    private final int[][] tuples;

    protected TupleTable(int[][] tuples) {
        this.tuples = tuples;
    }

    static int[] positions(TupleTable mapping, int ram) {
        return mapping.tuples[ram];
    }
}
