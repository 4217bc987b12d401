package org.wisard4j.classify.score;

import java.util.Arrays;
import org.wisard4j.mapping.address.Addresses;
import org.wisard4j.memory.counts.CountBank;
import org.wisard4j.memory.index.AddressIndex;
import org.wisard4j.memory.index.ProbeBuffers;
import org.wisard4j.model.Backoff;

/**
 * Adds one chain's evidence to the scores of many rows. The coarse RAMs of a chain have few cells, which rows meet again
 * and again, so what they add up to is cached for each cell of the finest of them. For one thread.
 */
final class ChainReader {
    /** Bounds a cache, in cells times classes. A larger one would save work, but not stay in the processor's cache. */
    private static final int MOST_CACHED = 1 << 16;

    /** A RAM is cached once this many rows have come for each of its cells. */
    private static final int ROWS_PER_CELL = 2;

    private final CountBank bank;
    private final Shares shares;
    private final int ids;
    private final int start;
    private final int end;

    /** The RAMs from {@link #start} up to this are cached. */
    private int cachedEnd;

    private AddressIndex places = new AddressIndex(1);
    private long[] cachedScores = {};
    private float[] cachedShares = {};
    private long rowsSeen;

    /** What the chains of one thread share, for runs of up to a number of rows. */
    static final class Buffers {
        private final long[] addresses;
        private final int[] places;
        private final int[][] cells;
        private final ProbeBuffers probes;

        Buffers(int rows, int longestChain) {
            addresses = new long[rows];
            places = new int[rows];
            cells = new int[longestChain][rows];
            probes = new ProbeBuffers(rows);
        }
    }

    ChainReader(CountBank bank, Backoff backoff, int chain, Shares shares) {
        this.bank = bank;
        this.shares = shares;
        this.ids = bank.ids();
        this.start = backoff.start(chain);
        this.end = backoff.end(chain);
        this.cachedEnd = start;
    }

    /** For rows with these addresses in the chain's last RAM. Row {@code i} has its scores from {@code i * ids}. */
    void add(long[] finest, int rows, long[] scores, Buffers buffers) {
        rowsSeen += rows;
        deepenCache();
        findCells(finest, rows, cachedEnd, buffers);
        if (cachedEnd == start) {
            for (int row = 0; row < rows; row++) {
                readOn(start, shares.overall, 0, buffers.cells, row, scores);
            }
            return;
        }
        long mask = prefix(-1, cachedEnd - 1);
        findPlaces(finest, mask, rows, buffers);
        for (int row = 0; row < rows; row++) {
            int place = buffers.places[row] != 0 ? buffers.places[row] : cache(finest[row] & mask);
            for (int id = 0; id < ids; id++) {
                scores[row * ids + id] += cachedScores[place + id];
            }
            readOn(cachedEnd, cachedShares, place, buffers.cells, row, scores);
        }
    }

    /** The same with each row left out of the class whose id is given for it, which no cache can serve. */
    void addLeftOut(long[] finest, int[] owners, int rows, long[] scores, Buffers buffers) {
        findCells(finest, rows, start, buffers);
        for (int row = 0; row < rows; row++) {
            shares.leaveOut(owners[row]);
            readOn(start, shares.overall, 0, buffers.cells, row, scores);
        }
        shares.leaveOut(RowScores.NOBODY);
    }

    private void findPlaces(long[] finest, long mask, int rows, Buffers buffers) {
        for (int row = 0; row < rows; row++) {
            buffers.addresses[row] = finest[row] & mask;
        }
        for (int from = 0; from < rows; from += ProbeBuffers.STEP) {
            int to = Math.min(rows, from + ProbeBuffers.STEP);
            places.findSlots(buffers.addresses, from, to, buffers.places, buffers.probes.pending);
        }
        for (int row = 0; row < rows; row++) {
            buffers.places[row] = places.valueAt(buffers.places[row]);
        }
    }

    private void findCells(long[] finest, int rows, int firstRam, Buffers buffers) {
        for (int ram = firstRam; ram < end; ram++) {
            long mask = prefix(-1, ram);
            for (int row = 0; row < rows; row++) {
                buffers.addresses[row] = finest[row] & mask;
            }
            bank.table(ram).findAll(buffers.addresses, rows, buffers.cells[ram - start], buffers.probes);
        }
    }

    private void readOn(int firstRam, float[] coarser, int from, int[][] cells, int row, long[] scores) {
        for (int ram = firstRam; ram < end && cells[ram - start][row] != 0; ram++) {
            boolean first = ram == firstRam;
            shares.read(
                    ram,
                    cells[ram - start][row],
                    first ? coarser : shares.current,
                    first ? from : 0,
                    scores,
                    row * ids);
        }
    }

    /** A RAM's address is the low bits of any finer one's in its chain. */
    private long prefix(long finer, int ram) {
        return Addresses.prefix(finer, bank.mapping().tupleSize(ram));
    }

    private void deepenCache() {
        int before = cachedEnd;
        while (cachedEnd < end
                && bank.table(cachedEnd).addresses() <= Math.min(MOST_CACHED / ids, rowsSeen / ROWS_PER_CELL)) {
            cachedEnd++;
        }
        if (cachedEnd > before) {
            // Rows also bring addresses that the RAM lacks. The first place is for those that find no room.
            int cells = 2 * bank.table(cachedEnd - 1).addresses() + 1;
            places = new AddressIndex(bank.mapping().tupleSize(cachedEnd - 1));
            places.resize(cells);
            cachedScores = new long[(cells + 1) * ids];
            cachedShares = new float[cachedScores.length];
        }
    }

    /** The place of an address that was not cached when its run began. */
    private int cache(long address) {
        if (places.get(address) != 0) {
            return places.get(address);
        }
        int next = (places.size() + 1) * ids;
        int place = next < cachedScores.length ? next : 0;
        Arrays.fill(cachedScores, place, place + ids, 0);
        int ram = start;
        while (ram < cachedEnd && shares.read(ram, bank.table(ram).find(prefix(address, ram)), cachedScores, place)) {
            ram++;
        }
        System.arraycopy(shares.current, 0, cachedShares, place, ids);
        if (place != 0) {
            places.put(address, place);
        }
        return place;
    }
}
