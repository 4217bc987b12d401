package org.wisard4j.model.lookup;

import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** How the outputs' sums of votes become an answer. */
@SuppressWarnings("ArrayRecordComponent")
public sealed interface Readout {
    /** How many sums there are. */
    int outputs();

    /** The number {@code bias + sum * scale}. */
    record Scaled(double scale, double bias) implements Readout {
        @Override
        public int outputs() {
            return 1;
        }
    }

    /**
     * The label of the output with the highest sum.
     *
     * @param labelOf each output's place among the labels
     * @param starts what each output's sum is before any vote
     * @param withoutVotes the label when all sums are 0; {@link #A_TIE} if that is a tie like any other
     */
    record Highest(List<String> labels, int[] labelOf, int[] starts, Ties ties, int withoutVotes) implements Readout {
        /** See {@link #withoutVotes}. */
        public static final int A_TIE = -1;

        /** One output for each label, of which equals go by {@code order} and then by their place. */
        public static Highest of(List<String> labels, int[] starts, Comparator<Integer> order, int withoutVotes) {
            int[] precedence = IntStream.range(0, starts.length)
                    .boxed()
                    .sorted(order)
                    .mapToInt(Integer::intValue)
                    .toArray();
            return new Highest(
                    labels, IntStream.range(0, starts.length).toArray(), starts, new Order(precedence), withoutVotes);
        }

        @Override
        public int outputs() {
            return labelOf.length;
        }
    }

    /** Which of several outputs with the highest sum wins. */
    sealed interface Ties {}

    /** The one that comes first in this list of all outputs. */
    record Order(int[] outputs) implements Ties {}

    /** The one with the highest hash of the seed, all bits of the row and its label; then the first. */
    record Draw(long seed) implements Ties {}
}
