package org.wisard4j.model.lookup;

import java.util.BitSet;

/** How RAMs hold their votes. Outputs are counted from the first of the RAM's group. */
@SuppressWarnings("ArrayRecordComponent")
public sealed interface Cells {
    /**
     * A vote at every address.
     *
     * @param votes for each RAM, address by address and output by output
     */
    record Dense(int[][] votes) implements Cells {}

    /**
     * Votes of 1 at the listed addresses. A tuple of over 64 bits has the fingerprint of {@code Addresses}.
     *
     * @param addresses for each RAM, rising as unsigned numbers
     * @param voters for each of those, the outputs that get a vote, rising
     */
    record Listed(long[][] addresses, int[][][] voters) implements Cells {}

    /**
     * Bloom filters: a vote of 1 for an output whose bit is set in all of an address's entries.
     *
     * @param bits for each RAM, entry by entry and output by output
     * @param ignoreZero whether address 0 never votes
     */
    record Filters(int entries, int hashes, BitSet[] bits, boolean ignoreZero) implements Cells {}
}
