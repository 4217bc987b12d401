package org.wisard4j.classify.score;

import java.util.List;
import java.util.function.IntUnaryOperator;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.classify.Decision;
import org.wisard4j.classify.store.DiscriminatorSlot;
import org.wisard4j.model.Ranking;

/**
 * Turns the counts of a model's discriminators into answers. Any number of threads may use one at once; a model makes a
 * new one after each change.
 */
public sealed interface Scorer permits BatchScorer, BackoffScorer {
    /** The scorer for a way to decide: by shares for back-off, and by votes for every other. */
    static Scorer of(List<DiscriminatorSlot> members, ScoringOptions scoring) {
        return scoring.decision().rule() == Decision.Rule.BACKOFF
                ? new BackoffScorer(members, scoring)
                : new BatchScorer(members, scoring);
    }

    String classify(byte[] row);

    Ranking rank(byte[] row);

    /** The answers, each row scored as if discriminator {@code leftOut(row)} had not learned it. */
    List<String> classify(BitMatrix rows, IntUnaryOperator leftOut, int threads);

    /** The rankings, with rows left out in the same way. */
    List<Ranking> rank(BitMatrix rows, IntUnaryOperator leftOut, int threads);
}
