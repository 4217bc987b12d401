package org.wisard4j.model;

import java.util.Collections;
import java.util.List;
import org.wisard4j.WisardException;

/** The right answers for some rows, in the rows' order: labels, numbers or none. No array or list is copied. */
public sealed interface Targets {
    /** How many rows they are for. */
    int size();

    /**
     * The labels. Rows without an answer have the empty label.
     *
     * @throws WisardException if these are numbers
     */
    default List<String> labels() {
        throw new WisardException("the model learns labels, not numbers");
    }

    /**
     * The numbers.
     *
     * @throws WisardException if these are no numbers
     */
    default double[] numbers() {
        throw new WisardException("the model needs a number for each row");
    }

    /** A class for each row. */
    record Labels(@Override List<String> labels) implements Targets {
        @Override
        public int size() {
            return labels.size();
        }
    }

    /** A number for each row. */
    @SuppressWarnings("ArrayRecordComponent")
    record Numbers(@Override double[] numbers) implements Targets {
        @Override
        public int size() {
            return numbers.length;
        }
    }

    /** No answers, for a task that needs none. */
    record None(@Override int size) implements Targets {
        @Override
        public List<String> labels() {
            return Collections.nCopies(size, "");
        }
    }
}
