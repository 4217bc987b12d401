package org.wisard4j.train;

import org.jspecify.annotations.Nullable;
import org.wisard4j.model.Growth;
import org.wisard4j.model.Similarity;

/** The parameters of a {@link Growth} that the user gave. The others are null or 0. */
record GivenGrowth(
        @Nullable Double minScore,
        int threshold,
        int limit,
        @Nullable Similarity similarity) {
    static final GivenGrowth NONE = new GivenGrowth(null, 0, 0, null);

    GivenGrowth withMinScore(double score) {
        return new GivenGrowth(Growth.DEFAULT.withMinScore(score).minScore(), threshold, limit, similarity);
    }

    GivenGrowth withThreshold(int rows) {
        return new GivenGrowth(minScore, Growth.DEFAULT.withThreshold(rows).threshold(), limit, similarity);
    }

    GivenGrowth withLimit(int discriminators) {
        return new GivenGrowth(
                minScore, threshold, Growth.DEFAULT.withLimit(discriminators).limit(), similarity);
    }

    GivenGrowth withSimilarity(Similarity rule) {
        return new GivenGrowth(minScore, threshold, limit, rule);
    }

    /** Whether it says when to grow, and not only how far. */
    boolean setsRule() {
        return minScore != null || threshold > 0 || similarity != null;
    }

    boolean setsAny() {
        return limit > 0 || setsRule();
    }

    Growth orElse(Growth usual) {
        return new Growth(
                minScore != null ? minScore : usual.minScore(),
                threshold > 0 ? threshold : usual.threshold(),
                limit > 0 ? limit : usual.limit(),
                similarity != null ? similarity : usual.similarity());
    }
}
