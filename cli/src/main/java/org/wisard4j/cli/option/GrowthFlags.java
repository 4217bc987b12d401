package org.wisard4j.cli.option;

import org.jspecify.annotations.Nullable;
import org.wisard4j.model.Similarity;
import org.wisard4j.train.TrainOptions;
import picocli.CommandLine.Option;

/** The parameters by which ClusWiSARD and ClusRegression grow their discriminators. */
public final class GrowthFlags {
    @Option(names = "--limit", paramLabel = "N", description = "ClusWiSARD: the most discriminators of a class.")
    @Nullable
    Integer limit;

    @Option(
            names = "--min-score",
            paramLabel = "S",
            description = "ClusWiSARD: a discriminator takes a row of similarity S + its rows / threshold.")
    private @Nullable Double minScore;

    @Option(names = "--threshold", paramLabel = "N", description = "ClusWiSARD: see --min-score.")
    private @Nullable Integer threshold;

    @Option(names = "--similarity", paramLabel = "RULE", description = "ClusWiSARD: published or wisardpkg.")
    private @Nullable String similarity;

    public boolean anyIsGiven() {
        return limit != null || minScore != null || threshold != null || similarity != null;
    }

    public TrainOptions addTo(TrainOptions options) {
        if (limit != null) {
            options.limit(limit);
        }
        if (minScore != null) {
            options.minScore(minScore);
        }
        if (threshold != null) {
            options.threshold(threshold);
        }
        if (similarity != null) {
            options.similarity(Similarity.parse(similarity));
        }
        return options;
    }
}
