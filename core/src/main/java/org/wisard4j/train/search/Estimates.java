package org.wisard4j.train.search;

import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.classify.ClusWisard;
import org.wisard4j.classify.Wisard;
import org.wisard4j.evaluate.ClassificationMetrics;
import org.wisard4j.evaluate.split.StandardErrors;
import org.wisard4j.model.Calibration;
import org.wisard4j.model.Ranking;
import org.wisard4j.pipeline.Pipeline;
import org.wisard4j.train.Training.Estimate;
import org.wisard4j.train.data.Examples;
import org.wisard4j.train.wisard.ClusSearch;

/**
 * How well a trained pipeline is likely to do: sampled rows are scored with their own counts taken off. The same scores
 * calibrate its probabilities.
 */
public final class Estimates {
    private static final int MAX_ROWS = 5000;

    private Estimates() {}

    /** Calibrates the pipeline too. */
    static List<Estimate> of(Pipeline pipeline, Choice choice, Examples sample, int threads) {
        if (pipeline.model() instanceof ClusWisard clus) {
            return ClusSearch.estimate(pipeline, clus, sample, threads);
        }
        Supplier<List<Ranking>> blind = choice.blindRankings();
        Examples examples = blind != null ? sample : sample.atMost(MAX_ROWS);
        if (!(pipeline.model() instanceof Wisard model)) {
            return List.of();
        }
        List<Ranking> rankings = blind != null
                ? blind.get()
                : model.leaveOneOut(pipeline.encoder().encode(examples.inputs(), threads), examples.labels());
        pipeline.calibration(Calibration.fit(rankings, examples.labels()));
        Estimate estimate = accuracy(rankings, examples.labels(), "leave-one-out on %,d rows");
        Examples distinct = sample.distinct();
        if (!sample.hasManyTwins(distinct)) {
            return List.of(estimate);
        }
        Wisard twinless = model.emptyCopy();
        BitMatrix bits = pipeline.encoder().encode(distinct.inputs(), threads);
        twinless.train(bits, distinct.labels());
        String method = "for rows with no twin: many rows repeat, so this is leave-one-out on %,d distinct ones";
        return List.of(estimate, accuracy(twinless.leaveOneOut(bits, distinct.labels()), distinct.labels(), method));
    }

    /** {@code method} is a format for the number of rows. */
    public static Estimate accuracy(List<Ranking> rankings, List<String> labels, String method) {
        double accuracy = metrics(rankings, labels).accuracy();
        return new Estimate(
                "accuracy",
                accuracy,
                StandardErrors.ofAccuracy(accuracy, labels.size()),
                String.format(Locale.ROOT, method, labels.size()));
    }

    public static ClassificationMetrics metrics(List<Ranking> rankings, List<String> labels) {
        ClassificationMetrics metrics = new ClassificationMetrics();
        metrics.add(labels, rankings.stream().map(Ranking::label).toList());
        return metrics;
    }
}
