package org.wisard4j.internal.util;

import org.wisard4j.WisardException;

/** The refusals that every kind of model shares. */
public final class Checks {
    private Checks() {}

    public static WisardException untrained() {
        return new WisardException("the model has learned no rows; train it first");
    }

    /** Refuses a batch without exactly one answer a row; {@code what} is "labels" or "targets". */
    public static void oneEach(int rows, int answers, String what) {
        if (answers != rows) {
            throw new WisardException("there are " + rows + " rows but " + answers + " " + what);
        }
    }

    /** Returns a setting that is at least {@code least}. */
    public static int atLeast(int least, int value, String name) {
        if (value < least) {
            throw new IllegalArgumentException(name + " must be " + least + " or more, not " + value);
        }
        return value;
    }
}
