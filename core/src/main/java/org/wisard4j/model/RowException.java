package org.wisard4j.model;

import org.wisard4j.WisardException;

/** A model's refusal of one row of a batch. A caller that knows where the row came from can say so. */
public final class RowException extends WisardException {
    private static final long serialVersionUID = 1L;

    private final int row;
    private final String reason;

    /** A refusal of the row at this index, from 0. */
    public RowException(int row, String reason) {
        super("row " + (row + 1) + ": " + reason);
        this.row = row;
        this.reason = reason;
    }

    /** The row's index in the batch, from 0. */
    public int row() {
        return row;
    }

    /** The message without the row's number. */
    public String reason() {
        return reason;
    }
}
