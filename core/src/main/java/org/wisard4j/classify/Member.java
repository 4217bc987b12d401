package org.wisard4j.classify;

import org.wisard4j.WisardException;
import org.wisard4j.memory.Bank;

/** One discriminator of a model: where its counts are, and how many rows it has learned. */
final class Member {
    final String label;
    final Bank bank;
    final int id;

    /** No count of the discriminator is above this, which is how counts are kept from wrapping. */
    int rows;

    Member(String label, Bank bank, int id) {
        this.label = label;
        this.bank = bank;
        this.id = id;
    }

    int[] mentalImage() {
        return bank.mentalImages(id)[0];
    }

    void checkRoomFor(long moreRows) {
        checkRows(label, rows + moreRows);
    }

    static void checkRows(String label, long rows) {
        if (rows > Integer.MAX_VALUE) {
            throw new WisardException("class '" + label + "' would pass the limit of " + Integer.MAX_VALUE + " rows");
        }
    }
}
