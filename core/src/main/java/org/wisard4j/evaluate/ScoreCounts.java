package org.wisard4j.evaluate;

import java.util.Arrays;

/** How often each score occurred, in rising order. A score is a key: a long that sorts as the score does. */
final class ScoreCounts {
    private static final int FEWEST_WAITING = 64;

    long[] keys = {};
    long[] counts = {};

    /** Keys are sorted in bulk, since one at a time would move the arrays for each. */
    private long[] waiting = new long[FEWEST_WAITING];

    private int waitingCount;
    private long total;

    /** Returns whether {@link #settle} is due. */
    boolean add(long key) {
        waiting[waitingCount++] = key;
        total++;
        return waitingCount == waiting.length;
    }

    long total() {
        return total;
    }

    /** Takes in the keys that wait, and makes one of all keys that differ only in their lowest {@code dropped} bits. */
    void settle(int dropped) {
        Arrays.sort(waiting, 0, waitingCount);
        long[] mergedKeys = new long[keys.length + waitingCount];
        long[] mergedCounts = new long[mergedKeys.length];
        int size = 0;
        for (int old = 0, fresh = 0; old < keys.length || fresh < waitingCount; ) {
            boolean isOld = fresh == waitingCount || (old < keys.length && keys[old] <= waiting[fresh]);
            long key = (isOld ? keys[old] : waiting[fresh++]) >> dropped << dropped;
            if (size == 0 || mergedKeys[size - 1] != key) {
                mergedKeys[size++] = key;
            }
            mergedCounts[size - 1] += isOld ? counts[old++] : 1;
        }
        keys = Arrays.copyOf(mergedKeys, size);
        counts = Arrays.copyOf(mergedCounts, size);
        waiting = new long[Math.max(FEWEST_WAITING, size / 2)];
        waitingCount = 0;
    }
}
