package org.wisard4j.memory.counts;

import java.util.Arrays;
import org.wisard4j.memory.index.AddressIndex;

/** Counts, for one row, the RAMs in which each discriminator is present. Masks are summed eight ids to a word. */
public final class VoteCounter {
    /** A byte of a sum holds this many votes. */
    private static final int MAX_VOTES = 255;

    /** Bit i of the index, as byte i. */
    private static final long[] SPREAD = new long[256];

    static {
        for (int mask = 1; mask < SPREAD.length; mask++) {
            SPREAD[mask] = SPREAD[mask >>> 1] << Byte.SIZE | (mask & 1);
        }
    }

    private final int[] votes;
    private final long[] sums;
    private int masksInSums;
    private final int[] voted;
    private int votedCount;

    /** A tally for ids from 0 up to {@code ids}. */
    public VoteCounter(int ids) {
        int padded = (ids + Integer.SIZE - 1) / Integer.SIZE * Integer.SIZE;
        votes = new int[padded];
        sums = new long[padded / Byte.SIZE];
        voted = new int[padded + 1];
        Arrays.setAll(voted, id -> id);
    }

    /** How many ids may have votes. With many ids these are the ones that do, so a row costs no pass over all. */
    public int candidates() {
        return votedCount;
    }

    public int candidate(int index) {
        return voted[index];
    }

    public int votes(int id) {
        return votes[id];
    }

    /** Sets the votes of up to 32 ids from one mask a RAM, at {@code first}, {@code first + step} and so on. */
    public void setFromMasks(int[] masks, int first, int step, int rams, int ids) {
        votedCount = ids;
        for (int id = 0; id < ids; id += 2 * Byte.SIZE) {
            Arrays.fill(votes, id, id + 2 * Byte.SIZE, 0);
            for (int ram = 0; ram < rams; ram += MAX_VOTES) {
                addSixteen(masks, first + ram * step, step, Math.min(MAX_VOTES, rams - ram), id);
            }
        }
    }

    private void addSixteen(int[] masks, int first, int step, int rams, int firstId) {
        long low = 0;
        long high = 0;
        for (int ram = 0, at = first; ram < rams; ram++, at += step) {
            int mask = masks[at] >>> firstId;
            low += SPREAD[mask & 0xFF];
            high += SPREAD[mask >>> Byte.SIZE & 0xFF];
        }
        addBytes(low, firstId);
        addBytes(high, firstId + Byte.SIZE);
    }

    void clear() {
        for (int i = 0; i < votedCount; i++) {
            votes[voted[i]] = 0;
        }
        votedCount = 0;
    }

    void add(int id) {
        voted[votedCount] = id;
        votedCount += AddressIndex.isZero(votes[id]++);
    }

    void addMask(int[] words, int first, int count) {
        for (int word = 0; word < count; word++) {
            int mask = words[first + word];
            sums[4 * word] += SPREAD[mask & 0xFF];
            sums[4 * word + 1] += SPREAD[mask >>> 8 & 0xFF];
            sums[4 * word + 2] += SPREAD[mask >>> 16 & 0xFF];
            sums[4 * word + 3] += SPREAD[mask >>> 24];
        }
        if (++masksInSums == MAX_VOTES) {
            flush();
        }
    }

    /** Moves what {@link #addMask} has summed into the votes. */
    void flush() {
        if (masksInSums > 0) {
            for (int word = 0; word < sums.length; word++) {
                addBytes(sums[word], word * Byte.SIZE);
                sums[word] = 0;
            }
            masksInSums = 0;
            votedCount = 0;
            for (int id = 0; id < votes.length; id++) {
                voted[votedCount] = id;
                votedCount += 1 - AddressIndex.isZero(votes[id]);
            }
        }
    }

    private void addBytes(long sum, int firstId) {
        for (int i = 0; i < Byte.SIZE; i++) {
            votes[firstId + i] += (int) (sum >>> (Byte.SIZE * i)) & 0xFF;
        }
    }
}
