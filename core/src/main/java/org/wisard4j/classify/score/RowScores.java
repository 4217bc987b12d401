package org.wisard4j.classify.score;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.wisard4j.WisardException;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.classify.Decision;
import org.wisard4j.classify.store.DiscriminatorSlot;
import org.wisard4j.mapping.address.AddressKernel;
import org.wisard4j.memory.counts.CountBank;
import org.wisard4j.memory.counts.CountLookup;
import org.wisard4j.memory.counts.RowCounts;
import org.wisard4j.memory.counts.VoteCounter;

/**
 * Every discriminator's score for one row at a time. Level 0 comes from the cells' masks; a discriminator's counts are
 * read only when it is scored at another level. Scratch space for one thread, valid until the model changes.
 */
public final class RowScores {
    public static final int NOBODY = -1;
    private static final int[] NOT_READ = {};
    private static final double[] UNWEIGHTED = {};

    /** Each discriminator's score at the level where it was last scored, and so a bound for higher levels. */
    public final double[] scores;

    /** After {@link #score}: the lowest count above that level, where the score next falls. */
    final int[] nextLevel;

    /** The first {@link #candidateCount} are the only discriminators that can have a score for this row. */
    final int[] candidates;

    int candidateCount;

    private final DiscriminatorSlot[] members;
    private final CountLookup[] lookups;
    private final int[][] indexOfId;
    private final CountLookup[] lookupOf;
    private final double[][] weights;
    private final boolean balanced;
    private final ClassBalancing[] balances;
    private final boolean wholeVotes;
    private final int[][] counts;
    private final long[] countsOfTurn;
    private long turn;

    /** The level at which every candidate of this row was last scored at once, or -1. */
    private int levelOfAll;

    private int row;
    private int leftOut = NOBODY;
    private int fewestRows;

    RowScores(List<DiscriminatorSlot> all, ScoringOptions scoring, int maxRows) {
        members = all.toArray(new DiscriminatorSlot[0]);
        scores = new double[members.length];
        nextLevel = new int[members.length];
        lookupOf = new CountLookup[members.length];
        counts = new int[members.length][];
        countsOfTurn = new long[members.length];
        weights = new double[members.length][];
        balanced = scoring.balanced();
        balances = new ClassBalancing[members.length];
        Map<String, double[]> given = scoring.decision().weights();
        wholeVotes = !balanced && scoring.decision().rule() != Decision.Rule.WEIGHTED;
        candidates = new int[members.length];
        Map<CountBank, Integer> groups = new HashMap<>();
        for (DiscriminatorSlot member : members) {
            groups.putIfAbsent(member.bank, groups.size());
        }
        lookups = new CountLookup[groups.size()];
        indexOfId = new int[groups.size()][];
        groups.forEach((bank, group) -> {
            lookups[group] = new CountLookup(bank, maxRows, scoring.ignoreZero());
            indexOfId[group] = new int[bank.ids()];
            Arrays.fill(indexOfId[group], NOBODY);
        });
        for (int index = 0; index < members.length; index++) {
            int group = Objects.requireNonNull(groups.get(members[index].bank));
            indexOfId[group][members[index].id] = index;
            lookupOf[index] = lookups[group];
            counts[index] = NOT_READ;
            weights[index] = weightsOf(members[index], given);
        }
    }

    private static double[] weightsOf(DiscriminatorSlot member, Map<String, double[]> byLabel) {
        double[] given = byLabel.get(member.label);
        if (given != null && given.length != member.bank.mapping().rams()) {
            throw new WisardException("class '" + member.label + "' has " + given.length + " weights for "
                    + member.bank.mapping().rams() + " RAMs");
        }
        return given == null ? UNWEIGHTED : given;
    }

    void find(byte[] oneRow) {
        for (CountLookup lookup : lookups) {
            lookup.find(oneRow);
        }
    }

    void find(BitMatrix rows, int firstRow, int count, AddressKernel kernel) {
        for (CountLookup lookup : lookups) {
            lookup.find(rows, firstRow, count, kernel);
        }
    }

    /**
     * Turns to one of the rows that were found, and scores it at level 0.
     *
     * @param owner a discriminator to score as if it had not learned this row, or {@link #NOBODY}
     */
    void start(int rowOfRun, int owner) {
        row = rowOfRun;
        leftOut = owner;
        turn++;
        levelOfAll = -1;
        for (int i = 0; i < candidateCount; i++) {
            scores[candidates[i]] = 0;
        }
        candidateCount = 0;
        for (int group = 0; group < lookups.length; group++) {
            take(lookups[group].tally(rowOfRun), indexOfId[group]);
        }
        if (!wholeVotes) {
            fewestRows = balanced ? fewestRows() : 0;
            scoreAll(0);
        } else if (owner != NOBODY) {
            score(owner, 0);
        }
    }

    private void take(VoteCounter tally, int[] indices) {
        int count = candidateCount;
        for (int i = 0; i < tally.candidates(); i++) {
            int id = tally.candidate(i);
            if (indices[id] != NOBODY) {
                scores[indices[id]] = tally.votes(id);
                candidates[count++] = indices[id];
            }
        }
        candidateCount = count;
    }

    /** Scores all at a level no lower than any that this row was scored at. */
    void scoreAll(int level) {
        int wanted = 0;
        for (int i = 0; i < candidateCount; i++) {
            wanted += scores[candidates[i]] > 0 ? 1 : 0;
        }
        expect(wanted, level);
        for (int i = 0; i < candidateCount; i++) {
            if (scores[candidates[i]] > 0) {
                score(candidates[i], level);
            }
        }
    }

    /** Whether {@link #expect} could do anything. */
    boolean mayScoreAllAt(int level) {
        return level != levelOfAll && lookups.length == 1 && lookups[0].paysToReadAll(candidateCount);
    }

    /** Says how many are about to be scored at a level. If they are many, all are read, and perhaps scored, at once. */
    void expect(int wanted, int level) {
        if (!mayScoreAllAt(level) || !lookups[0].paysToReadAll(wanted)) {
            return;
        }
        RowCounts all = lookups[0].allCounts(row);
        if (wholeVotes) {
            all.compareWith(level);
            for (int i = 0; i < candidateCount; i++) {
                int index = candidates[i];
                if (index != leftOut) {
                    set(index, level, all.above(members[index].id), all.closest(members[index].id));
                }
            }
            levelOfAll = level;
        }
    }

    double score(int index, int level) {
        if (level == levelOfAll && index != leftOut) {
            return scores[index];
        }
        levelOfAll = index == leftOut ? levelOfAll : -1;
        int[] own = counts(index);
        int above = 0;
        int closest = Integer.MAX_VALUE;
        for (int count : own) {
            above += RowCounts.isAbove(count, level);
            closest = Math.min(closest, RowCounts.distance(count, level));
        }
        set(index, level, above, closest);
        if (!wholeVotes) {
            scores[index] = weigh(index, own, level);
        }
        return scores[index];
    }

    private void set(int index, int level, int above, int closest) {
        nextLevel[index] = above == 0 ? Integer.MAX_VALUE : level + 1 + closest;
        scores[index] = above;
    }

    /** The discriminator's count in each RAM, in an array that is reused for the next row. */
    public int[] counts(int index) {
        if (countsOfTurn[index] != turn) {
            readCounts(index);
        }
        return counts[index];
    }

    private void readCounts(int index) {
        if (counts[index].length == 0) {
            counts[index] = new int[members[index].bank.mapping().rams()];
        }
        int[] own = counts[index];
        lookupOf[index].counts(row, members[index].id, own);
        if (index == leftOut) {
            for (int ram = 0; ram < own.length; ram++) {
                own[ram] = Math.max(0, own[ram] - 1);
            }
        }
        countsOfTurn[index] = turn;
    }

    /** The largest count that adds to the discriminator's score. */
    int largestCount(int index) {
        int[] own = counts(index);
        int largest = 0;
        for (int ram = 0; ram < own.length; ram++) {
            largest = Math.max(largest, weight(index, ram) > 0 ? own[ram] : 0);
        }
        return largest;
    }

    /** For each RAM, the counts of all discriminators together. */
    public long[] totals() {
        long[] totals = new long
                [Arrays.stream(members)
                        .mapToInt(member -> member.bank.mapping().rams())
                        .max()
                        .orElse(0)];
        for (CountLookup lookup : lookups) {
            lookup.addTotals(row, totals);
        }
        if (leftOut != NOBODY) {
            int[] withRow = new int[counts(leftOut).length];
            lookupOf[leftOut].counts(row, members[leftOut].id, withRow);
            for (int ram = 0; ram < withRow.length; ram++) {
                totals[ram] -= Math.min(1, withRow[ram]);
            }
        }
        return totals;
    }

    /** How many rows the discriminator has learned, less one that is left out. */
    int rows(int index) {
        return members[index].rows - (index == leftOut ? 1 : 0);
    }

    /** Changes with each row. */
    long turn() {
        return turn;
    }

    String label(int index) {
        return members[index].label;
    }

    private int fewestRows() {
        int fewest = Integer.MAX_VALUE;
        for (int index = 0; index < members.length; index++) {
            fewest = rows(index) > 0 ? Math.min(fewest, rows(index)) : fewest;
        }
        return fewest;
    }

    private double weigh(int index, int[] own, int level) {
        ClassBalancing balance = balance(index);
        double sum = 0;
        for (int ram = 0; ram < own.length; ram++) {
            // A count at or below the level reads as 0, whose vote is 0, so that nothing branches on it.
            sum += weight(index, ram) * balance.vote(own[ram] & (level - own[ram]) >> 31);
        }
        return sum;
    }

    /** What a RAM adds to a discriminator's score with a count that is above the level. */
    public double vote(int index, int ram, int count) {
        return weight(index, ram) * balance(index).vote(count);
    }

    private ClassBalancing balance(int index) {
        if (balances[index] == null) {
            balances[index] = new ClassBalancing();
        }
        balances[index].drop(balanced ? 1 - (double) fewestRows / rows(index) : 0);
        return balances[index];
    }

    private double weight(int index, int ram) {
        return weights[index].length == 0 ? 1 : weights[index][ram];
    }
}
