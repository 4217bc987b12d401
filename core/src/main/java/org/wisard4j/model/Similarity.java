package org.wisard4j.model;

import java.util.Locale;

/** How like a discriminator a row is, from 0 to 1, given the count that the row addresses in each RAM. */
public enum Similarity {
    /** The share of the RAMs with a count above 0: the published rule. */
    PUBLISHED,
    /** The mean count as a share of the largest, or 0 when all are 0: wisardpkg's rule. */
    WISARDPKG;

    /**
     * Reads what {@link #toString} writes.
     *
     * @throws IllegalArgumentException if the text names no rule
     */
    public static Similarity parse(String text) {
        for (Similarity rule : values()) {
            if (rule.name().equalsIgnoreCase(text)) {
                return rule;
            }
        }
        throw new IllegalArgumentException("'" + text + "' is no similarity rule; use published or wisardpkg");
    }

    /** From the count of each RAM. */
    public double of(int[] counts) {
        int known = 0;
        long sum = 0;
        int largest = 0;
        for (int count : counts) {
            known += -count >>> 31;
            sum += count;
            largest = Math.max(largest, count);
        }
        return of(known, sum, largest, counts.length);
    }

    /**
     * From a summary of the counts.
     *
     * @param known how many are above 0; the published rule reads neither their sum nor the largest
     */
    public double of(int known, long sum, long largest, int rams) {
        if (this == PUBLISHED) {
            return (double) known / rams;
        }
        return largest == 0 ? 0 : sum / ((double) largest * rams);
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
