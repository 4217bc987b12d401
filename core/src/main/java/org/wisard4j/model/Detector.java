package org.wisard4j.model;

import java.util.Arrays;
import java.util.List;
import org.wisard4j.WisardException;
import org.wisard4j.bits.BitMatrix;

/**
 * A model that has learned what is normal, and scores how strange a row is. As a classifier it answers {@link #ANOMALY}
 * for a score above its {@link #threshold}, and else {@link #NORMAL}.
 */
public interface Detector extends Classifier {
    /** The answer for a row that is like the learned ones. */
    String NORMAL = "normal";

    /** The answer for a row that is not. */
    String ANOMALY = "anomaly";

    @Override
    default Task task() {
        return Task.DETECT;
    }

    /**
     * Each row's score, from 0 up. Higher is stranger.
     *
     * @throws WisardException if the model has learned nothing, or a row has another width or base
     */
    double[] anomalyScores(BitMatrix rows);

    /** The highest score that is still normal. It follows the number of rows that the model has learned. */
    double threshold();

    /** The answer for a score. */
    default String answerFor(double score) {
        return score > threshold() ? ANOMALY : NORMAL;
    }

    @Override
    default List<String> labels() {
        return List.of(ANOMALY, NORMAL);
    }

    @Override
    default List<String> classify(BitMatrix rows) {
        return Arrays.stream(anomalyScores(rows)).mapToObj(this::answerFor).toList();
    }

    /** {@link #ANOMALY} has the row's score and {@link #NORMAL} the threshold. The confidence is their relative gap. */
    @Override
    default List<Ranking> rank(BitMatrix rows) {
        double threshold = threshold();
        return Arrays.stream(anomalyScores(rows))
                .mapToObj(score -> new Ranking(
                        labels(),
                        new double[] {score, threshold},
                        score > threshold ? 0 : 1,
                        Math.abs(score - threshold) / Math.max(Double.MIN_NORMAL, Math.max(score, threshold)),
                        true))
                .toList();
    }
}
