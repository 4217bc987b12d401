package org.wisard4j.cli.option;

import org.jspecify.annotations.Nullable;
import org.wisard4j.regress.Mean;
import org.wisard4j.train.TrainOptions;
import picocli.CommandLine.Option;

/** The settings that only regression has. Each one makes the task regress. */
final class RegressionFlags {
    @Option(names = "--mean", paramLabel = "MEAN", description = "Regression: weighted (default), " + Mean.FORMS + ".")
    private @Nullable String mean;

    @Option(names = "--steps", paramLabel = "N", description = "Regression: correct the cells by their errors N times.")
    private @Nullable Integer steps;

    @Option(names = "--min-zero", paramLabel = "N", description = "Regression: only an address with N zeros answers.")
    private @Nullable Integer minZero;

    @Option(names = "--min-one", paramLabel = "N", description = "Regression: only an address with N ones answers.")
    private @Nullable Integer minOne;

    void addTo(TrainOptions options) {
        if (mean != null) {
            options.mean(mean);
        }
        if (steps != null) {
            options.steps(steps);
        }
        if (minZero != null) {
            options.minZero(minZero);
        }
        if (minOne != null) {
            options.minOne(minOne);
        }
    }
}
