package org.wisard4j.train.option;

import org.jspecify.annotations.Nullable;
import org.wisard4j.model.Growth;
import org.wisard4j.model.Similarity;

/** The parameters of a {@link Growth} that the user gave. The others are null or 0. */
public record GivenGrowth(
        @Nullable Double minScore,
        int threshold,
        int limit,
        @Nullable Similarity similarity) {
    public static final GivenGrowth NONE = new GivenGrowth(null, 0, 0, null);

    public GivenGrowth withMinScore(double score) {
        return new GivenGrowth(Growth.DEFAULT.withMinScore(score).minScore(), threshold, limit, similarity);
    }

    public GivenGrowth withThreshold(int rows) {
        return new GivenGrowth(minScore, Growth.DEFAULT.withThreshold(rows).threshold(), limit, similarity);
    }

    public GivenGrowth withLimit(int discriminators) {
        return new GivenGrowth(
                minScore, threshold, Growth.DEFAULT.withLimit(discriminators).limit(), similarity);
    }

    public GivenGrowth withSimilarity(Similarity rule) {
        return new GivenGrowth(minScore, threshold, limit, rule);
    }

    /** Whether it says when to grow, and not only how far. */
    public boolean setsRule() {
        return minScore != null || threshold > 0 || similarity != null;
    }

    public boolean setsAny() {
        return limit > 0 || setsRule();
    }

    public Growth orElse(Growth usual) {
        return new Growth(
                minScore != null ? minScore : usual.minScore(),
                threshold > 0 ? threshold : usual.threshold(),
                limit > 0 ? limit : usual.limit(),
                similarity != null ? similarity : usual.similarity());
    }
}
