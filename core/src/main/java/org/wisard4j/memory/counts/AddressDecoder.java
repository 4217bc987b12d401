package org.wisard4j.memory.counts;

import java.util.Arrays;
import org.wisard4j.mapping.address.Addresses;

/**
 * Sums, for each place of a tuple, the counts of the addresses that have a digit other than 0 there. Up to eight places
 * make a <em>chunk</em>; a count is added to each chunk's histogram, which costs far less than going place by place.
 */
final class AddressDecoder {
    /** Stands for the position of a place that is not wanted. */
    static final int SKIP = -1;

    private final int wanted;
    private final int base;

    /** Ids that are not wanted share the image after the last, which is dropped. */
    private final int[] imageOfId;

    AddressDecoder(int[] ids, int base) {
        this.wanted = ids.length;
        this.base = base;
        this.imageOfId = new int[Arrays.stream(ids).max().orElse(0) + 2];
        Arrays.fill(imageOfId, wanted);
        for (int index = 0; index < wanted; index++) {
            imageOfId[ids[index]] = index;
        }
    }

    /** Writes each place's sum to its position in the images. The addresses must be exact, and are overwritten. */
    void decode(CountEntries entries, int[] positions, int[][] images) {
        for (int i = 0; i < entries.size; i++) {
            entries.ids[i] = imageOfId[Math.min(entries.ids[i], imageOfId.length - 1)];
            entries.addresses[i] = Addresses.nonZeroDigits(entries.addresses[i], base);
        }
        int chunk = Math.max(1, Math.min(Byte.SIZE, 31 - Integer.numberOfLeadingZeros(entries.size / (wanted + 1))));
        int[] histograms = new int[(wanted + 1) << chunk];
        for (int first = 0; first < positions.length; first += chunk) {
            Arrays.fill(histograms, 0);
            fill(histograms, entries, first, chunk);
            for (int index = 0; index < wanted; index++) {
                for (int bit = chunk - 1; bit >= 0; bit--) {
                    int sum = foldUpperHalf(histograms, index << chunk, 1 << bit);
                    if (first + bit < positions.length && positions[first + bit] != SKIP) {
                        images[index][positions[first + bit]] = sum;
                    }
                }
            }
        }
    }

    private static void fill(int[] histograms, CountEntries entries, int firstPlace, int chunk) {
        int mask = (1 << chunk) - 1;
        for (int i = 0; i < entries.size; i++) {
            histograms[entries.ids[i] << chunk | ((int) (entries.addresses[i] >>> firstPlace) & mask)] +=
                    entries.rows[i];
        }
    }

    /** Returns the counts whose highest bit is set, and leaves the histogram of the other bits. */
    private static int foldUpperHalf(int[] histograms, int start, int half) {
        int sum = 0;
        for (int value = start; value < start + half; value++) {
            sum += histograms[value + half];
            histograms[value] += histograms[value + half];
        }
        return sum;
    }
}
