package org.wisard4j.train.chain;

import java.util.stream.IntStream;
import org.wisard4j.encode.kernel.Axis;

/** The bits of one column, or of one sum of columns, as a source of tuples. */
sealed interface Input {
    /** The positions that may be drawn at random. */
    int[] positions();

    /**
     * Bits that have no order among them.
     *
     * @param hashed whether they are a category's hash, whose bits are worth reading even where no sampled row differs
     */
    @SuppressWarnings("ArrayRecordComponent")
    record Bits(@Override int[] positions, boolean hashed) implements Input {}

    /** The bits of a {@link Axis#complete complete} axis. A tuple draws its first cut, and the finer ones follow. */
    record Grid(Axis axis, int first) implements Input {
        /** A bit for each threshold, and the one for a missing number. */
        @Override
        public int[] positions() {
            return IntStream.range(position(axis.scale().digits(), 0), first + axis.tests().length)
                    .toArray();
        }

        int position(int digit, int cut) {
            return first + Axis.test(digit, cut);
        }

        /** The threshold of one of the {@link #positions}; -1 for the missing bit. */
        int cutAt(int position) {
            return axis.tests()[position - first] == Axis.MISSING
                    ? -1
                    : position - position(axis.scale().digits(), 0);
        }

        int missing() {
            return first + axis.tests().length - 1;
        }

        int unusual() {
            return first + Axis.UNUSUAL;
        }
    }
}
