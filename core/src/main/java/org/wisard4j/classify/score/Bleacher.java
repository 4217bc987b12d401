package org.wisard4j.classify.score;

import java.util.function.BiConsumer;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.classify.Decision;
import org.wisard4j.internal.util.Hashes;

/** Applies a {@link Decision} to the {@link RowScores} of one row at a time. Scratch space for one thread. */
public final class Bleacher {
    private static final byte[] NO_ROW = {};
    private static final BitMatrix NO_ROWS = BitMatrix.of();

    public final RowScores votes;
    private final Decision decision;
    private final long seed;
    private final double[] scores;

    private int level;
    private int leader;
    private int runnerUp;
    private double top;
    private double second;

    private byte[] singleRow = NO_ROW;
    private BitMatrix batch = NO_ROWS;
    private int rowOfBatch;
    private long hashedTurn;
    private long rowHash;

    Bleacher(RowScores votes, ScoringOptions scoring) {
        this.votes = votes;
        this.decision = scoring.decision();
        this.seed = scoring.seed();
        this.scores = votes.scores;
    }

    /** Looks up one row and turns to it. */
    void start(byte[] row) {
        singleRow = row;
        votes.find(row);
        votes.start(0, RowScores.NOBODY);
    }

    /** Turns to a row of the run that the votes have found. */
    void start(BitMatrix rows, int row, int rowOfRun, int leftOut) {
        batch = rows;
        rowOfBatch = row;
        votes.start(rowOfRun, leftOut);
    }

    /** The winning discriminator, or {@link RowScores#NOBODY} when there is no evidence. */
    public int decide() {
        level = 0;
        findLeaders();
        if (top > 0) {
            switch (decision.rule()) {
                case BLEACHING, WEIGHTED -> bleach();
                case FIXED -> moveAllTo(decision.level());
                case BEST -> findLargestLead();
                case NONE, SHARE -> {}
                case BACKOFF -> throw new IllegalStateException("back-off is no rule for votes");
            }
        }
        return winner();
    }

    /** After {@link #decide}: the level that decided. */
    public int level() {
        return level;
    }

    /** After {@link #decide}: brings every score to the level that decided. */
    public double[] finalScores() {
        if (level > 0) {
            votes.scoreAll(level);
        }
        return scores;
    }

    /** Tells {@code spans} each level from which the winner may change, and the winner from there on. */
    void sweepLevels(BiConsumer<Integer, Integer> spans) {
        level = 0;
        findLeaders();
        while (true) {
            moveTo(level, Double.MIN_VALUE);
            spans.accept(level, winner());
            if (top == 0) {
                return;
            }
            int next = Integer.MAX_VALUE;
            for (int i = 0; i < votes.candidateCount; i++) {
                int index = votes.candidates[i];
                next = scores[index] == top ? Math.min(next, votes.nextLevel[index]) : next;
            }
            level = next;
        }
    }

    private int winner() {
        if (top == 0) {
            return RowScores.NOBODY;
        }
        return top > second ? leader : breakTie();
    }

    private void bleach() {
        if (!raiseUntilLead(decision.confidence())) {
            int largest = 0;
            for (int i = 0; i < votes.candidateCount; i++) {
                int index = votes.candidates[i];
                largest = Math.max(largest, votes.largestCount(index));
            }
            returnTo(largest - 1);
        }
    }

    private void findLargestLead() {
        int best = 0;
        while (raiseUntilLead(Math.nextUp(top - second))) {
            best = level;
        }
        returnTo(best);
    }

    /** Returns false if no level from this one up has such a lead. */
    private boolean raiseUntilLead(double lead) {
        if (top - second >= lead || top < lead) {
            return top >= lead;
        }
        moveTo(level, lead);
        while (top >= lead && top - second < lead) {
            moveTo(firstLevelThatMayDecide(lead), lead);
        }
        return top >= lead;
    }

    /**
     * Scores only fall, so nobody can lead until all but one of the contenders have lost a vote. Skipping to that
     * level keeps the work apart from the size of the counts.
     */
    private int firstLevelThatMayDecide(double lead) {
        int latest = 0;
        int nextToLatest = 0;
        for (int i = 0; i < votes.candidateCount; i++) {
            int index = votes.candidates[i];
            if (top - scores[index] < lead) {
                int falls = votes.nextLevel[index];
                nextToLatest = Math.max(nextToLatest, Math.min(latest, falls));
                latest = Math.max(latest, falls);
            }
        }
        return nextToLatest;
    }

    /** Finds the leaders at a level, scoring only those whose old score could still matter. */
    private void moveTo(int newLevel, double lead) {
        int oldLeader = leader;
        int oldRunnerUp = runnerUp;
        level = newLevel;
        expectContenders(lead);
        top = 0;
        second = 0;
        consider(oldLeader, votes.score(oldLeader, newLevel));
        if (oldRunnerUp != oldLeader) {
            consider(oldRunnerUp, votes.score(oldRunnerUp, newLevel));
        }
        expectContenders(lead);
        for (int i = 0; i < votes.candidateCount; i++) {
            int index = votes.candidates[i];
            if (mayMatter(scores[index], lead) && index != oldLeader && index != oldRunnerUp) {
                consider(index, votes.score(index, newLevel));
            }
        }
    }

    private void expectContenders(double lead) {
        if (votes.mayScoreAllAt(level)) {
            int contenders = 0;
            for (int i = 0; i < votes.candidateCount; i++) {
                contenders += mayMatter(scores[votes.candidates[i]], lead) ? 1 : 0;
            }
            votes.expect(contenders, level);
        }
    }

    private boolean mayMatter(double bound, double lead) {
        return bound > second || (top - bound < lead && bound > 0);
    }

    private void moveAllTo(int newLevel) {
        level = newLevel;
        votes.scoreAll(newLevel);
        findLeaders();
    }

    /** Goes to a level that may be lower, where old scores are no bounds. */
    private void returnTo(int lowerLevel) {
        level = lowerLevel;
        votes.expect(votes.candidateCount, lowerLevel);
        for (int i = 0; i < votes.candidateCount; i++) {
            int index = votes.candidates[i];
            votes.score(index, lowerLevel);
        }
        findLeaders();
    }

    private void findLeaders() {
        top = 0;
        second = 0;
        for (int i = 0; i < votes.candidateCount; i++) {
            int index = votes.candidates[i];
            consider(index, scores[index]);
        }
    }

    private void consider(int index, double score) {
        if (score > top) {
            second = top;
            runnerUp = leader;
            top = score;
            leader = index;
        } else if (score > second) {
            second = score;
            runnerUp = index;
        }
    }

    private int breakTie() {
        long[] totals = decision.rule() == Decision.Rule.SHARE ? votes.totals() : null;
        int winner = RowScores.NOBODY;
        double largestShare = 0;
        for (int i = 0; i < votes.candidateCount; i++) {
            int index = votes.candidates[i];
            if (scores[index] == top) {
                double share = totals == null ? 0 : share(votes.counts(index), totals);
                if (winner == RowScores.NOBODY
                        || share > largestShare
                        || (share == largestShare && outdraws(index, winner))) {
                    winner = index;
                    largestShare = share;
                }
            }
        }
        return winner;
    }

    private static double share(int[] counts, long[] totals) {
        double sum = 0;
        for (int ram = 0; ram < counts.length; ram++) {
            sum += counts[ram] == 0 ? 0 : (double) counts[ram] / totals[ram];
        }
        return sum;
    }

    /** Discriminators of one label hold the same ticket, and the older one wins, in whatever order they come. */
    private boolean outdraws(int index, int other) {
        int order = Long.compare(ticket(index), ticket(other));
        return order > 0 || (order == 0 && index < other);
    }

    /** The draw depends on labels, not on the order in which they were first seen. */
    private long ticket(int index) {
        return Hashes.combine(rowHash(), votes.label(index));
    }

    private long rowHash() {
        if (hashedTurn != votes.turn()) {
            hashedTurn = votes.turn();
            rowHash = seed;
            for (byte digit : batch.rows() > 0 ? batch.row(rowOfBatch) : singleRow) {
                rowHash = Long.rotateLeft((rowHash + digit + 1) * Hashes.GOLDEN, 29);
            }
        }
        return rowHash;
    }
}
