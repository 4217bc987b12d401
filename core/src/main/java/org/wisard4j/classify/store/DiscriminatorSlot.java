package org.wisard4j.classify.store;

import org.wisard4j.WisardException;
import org.wisard4j.memory.counts.CountBank;

/** One discriminator of a model: where its counts are, and how many rows it has learned. */
public final class DiscriminatorSlot {
    public final String label;
    public final CountBank bank;
    public final int id;

    /** No count of the discriminator is above this, which is how counts are kept from wrapping. */
    public int rows;

    public DiscriminatorSlot(String label, CountBank bank, int id) {
        this.label = label;
        this.bank = bank;
        this.id = id;
    }

    public int[] mentalImage() {
        return bank.mentalImages(id)[0];
    }

    public void checkRoomFor(long moreRows) {
        checkRows(label, rows + moreRows);
    }

    static void checkRows(String label, long rows) {
        if (rows > Integer.MAX_VALUE) {
            throw new WisardException("class '" + label + "' would pass the limit of " + Integer.MAX_VALUE + " rows");
        }
    }
}
