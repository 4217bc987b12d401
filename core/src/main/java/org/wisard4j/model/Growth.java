package org.wisard4j.model;

import java.util.Map;
import org.wisard4j.internal.format.ModelInput;
import org.wisard4j.internal.format.ModelOutput;
import org.wisard4j.internal.util.Checks;

/**
 * ClusWiSARD's rule for which discriminators of a pool learn a row, and when the pool gets a new one. A discriminator
 * takes a row whose similarity is at least {@code min(1, minScore + rowsLearned / threshold)}.
 *
 * <pre>{@code
 * Growth growth = Growth.DEFAULT.withMinScore(0.2).withLimit(8);
 * }</pre>
 *
 * @param minScore the similarity that an empty discriminator asks for, from 0 to 1
 * @param threshold over how many rows that demand rises by 1
 * @param limit the most discriminators in one pool
 */
public record Growth(double minScore, int threshold, int limit, Similarity similarity) {
    /** A minimum score of 0.1, a threshold of 1,000 rows, at most 5 discriminators, and the published similarity. */
    public static final Growth DEFAULT = new Growth(0.1, 1000, 5, Similarity.PUBLISHED);

    /**
     * Checks the parameters.
     *
     * @throws IllegalArgumentException if the score is not from 0 to 1, or the threshold or the limit is below 1
     */
    public Growth {
        if (!(minScore >= 0 && minScore <= 1)) {
            throw new IllegalArgumentException("the minimum score must be from 0 to 1, not " + minScore);
        }
        Checks.atLeast(1, threshold, "the growth threshold");
        Checks.atLeast(1, limit, "the limit of discriminators");
    }

    /**
     * A copy with another minimum score. A higher one makes new discriminators sooner.
     *
     * @throws IllegalArgumentException if it is not from 0 to 1
     */
    public Growth withMinScore(double score) {
        return new Growth(score, threshold, limit, similarity);
    }

    /**
     * A copy with another threshold. A lower one makes new discriminators sooner.
     *
     * @throws IllegalArgumentException if it is below 1
     */
    public Growth withThreshold(int rows) {
        return new Growth(minScore, rows, limit, similarity);
    }

    /**
     * A copy with another limit on the size of a pool.
     *
     * @throws IllegalArgumentException if it is below 1
     */
    public Growth withLimit(int discriminators) {
        return new Growth(minScore, threshold, discriminators, similarity);
    }

    /** A copy that measures similarity in another way. */
    public Growth withSimilarity(Similarity rule) {
        return new Growth(minScore, threshold, limit, rule);
    }

    /**
     * Picks the discriminators that learn a row: every one that takes it; else a new one; else, at the limit, the most
     * similar (the last among equals). One that untraining has emptied serves as the new one.
     *
     * @param similarities of the row to each of the pool's {@code size} discriminators
     * @param rows how many rows each has learned
     * @param learners receives their indices, where {@code size} means a new one; it needs {@code max(1, size)} places
     * @return how many there are, at least 1
     */
    public int learners(double[] similarities, int[] rows, int size, int[] learners) {
        int found = 0;
        int nearest = 0;
        int vacant = size;
        for (int index = 0; index < size; index++) {
            if (rows[index] == 0) {
                vacant = Math.min(vacant, index);
            } else if (similarities[index] >= Math.min(1, minScore + (double) rows[index] / threshold)) {
                learners[found++] = index;
            }
            nearest = similarities[index] >= similarities[nearest] ? index : nearest;
        }
        if (found == 0) {
            learners[found++] = vacant < size || size < limit ? vacant : nearest;
        }
        return found;
    }

    /** Adds the parameters to a model's {@link Model#describe}. */
    public void describe(Map<String, Object> facts) {
        facts.put("minScore", minScore);
        facts.put("threshold", threshold);
        facts.put("limit", limit);
        facts.put("similarity", similarity.toString());
    }

    /** For the library itself: writes its part of a model file. */
    public void write(ModelOutput out) {
        out.writeDouble(minScore);
        out.writeNumber(threshold);
        out.writeNumber(limit);
        out.writeString(similarity.name());
    }

    /** For the library itself: reads its part of a model file. */
    public static Growth read(ModelInput in) {
        return new Growth(
                in.readDouble(),
                in.readInt(Integer.MAX_VALUE),
                in.readInt(Integer.MAX_VALUE),
                in.readEnum(Similarity.class));
    }
}
