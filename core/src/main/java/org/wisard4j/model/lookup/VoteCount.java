package org.wisard4j.model.lookup;

import org.jspecify.annotations.Nullable;

/**
 * The adder tree that counts a class's votes in an FPGA: the trainer sizes a model by it, and the exporter builds it.
 *
 * <p>An adder on the carry chain takes one look-up table for each digit, and its carry input counts one more vote for
 * nothing. That table has five inputs to spare, enough to work out its digit of a count of five votes. So 13 votes take
 * six tables, and a whole tree about two for every three votes.
 *
 * @param votes how many it counts: those of {@code left}, then those of {@code right}, then one at the carry input
 * @param left null if the votes are so few that each digit is one table of them all, with no adder
 * @param right null along with {@code left}; up to {@link #SPARE_INPUTS} votes are counted in the adder's own tables
 */
public record VoteCount(
        int votes, @Nullable VoteCount left, @Nullable VoteCount right) {
    /** The inputs of a look-up table. */
    public static final int LUT_INPUTS = 6;

    /** Those that are left when one reads a digit of the other count. */
    public static final int SPARE_INPUTS = LUT_INPUTS - 1;

    /** The most votes that two adders in a row count. A third would be slower than adding two such counts, and no smaller. */
    private static final int BRANCH = 13;

    /** The tree for so many votes. */
    public static VoteCount of(int votes) {
        if (votes <= LUT_INPUTS) {
            return new VoteCount(votes, null, null);
        }
        int branches = votes / (BRANCH + 1) + 1;
        int left = votes <= BRANCH ? votes - LUT_INPUTS : (branches + 1) / 2 * (BRANCH + 1) - 1;
        return new VoteCount(votes, of(left), of(votes - 1 - left));
    }

    /** How many binary digits hold every number up to {@code most}. */
    public static int digitsFor(int most) {
        return Integer.SIZE - Integer.numberOfLeadingZeros(most);
    }

    /** How many binary digits the count has. */
    public int digits() {
        return digitsFor(votes);
    }

    /** How many look-up tables it takes. */
    public int luts() {
        if (left == null || right == null) {
            return votes <= 1 ? 0 : digits();
        }
        return left.luts() + (right.votes <= SPARE_INPUTS ? 0 : right.luts()) + Math.max(left.digits(), right.digits());
    }

    /** How many tables or adders a vote passes on its longest way. */
    public int depth() {
        if (left == null || right == null) {
            return votes <= 1 ? 0 : 1;
        }
        return 1 + Math.max(left.depth(), right.votes <= SPARE_INPUTS ? 0 : right.depth());
    }

    /** The look-up tables of a whole classifier: RAMs, counts, and a knockout of the counts that finds the highest. */
    public static int lutsOfClassifier(int classes, int ramsPerClass) {
        VoteCount count = of(ramsPerClass);
        // A match takes a table a digit to compare, another to pass the winner on, and about two for its class.
        long matches = (classes - 1L) * (2 * count.digits() + 2);
        return (int) Math.min(Integer.MAX_VALUE, (long) classes * (ramsPerClass + count.luts()) + matches);
    }
}
