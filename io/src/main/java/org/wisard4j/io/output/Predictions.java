package org.wisard4j.io.output;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.wisard4j.classify.ClusWisard;
import org.wisard4j.classify.Match;
import org.wisard4j.model.Detector;
import org.wisard4j.model.Ranking;
import org.wisard4j.model.Task;
import org.wisard4j.pipeline.Batch;
import org.wisard4j.pipeline.Pipeline;

/** A pipeline's answers as rows of an output table, whose first column is {@code prediction}. */
public final class Predictions {
    private final Pipeline pipeline;
    private final Details details;
    private final int top;

    /**
     * What to give beside the prediction.
     *
     * @param scores the confidence and each class's score, or for regression the coverage
     * @param top how many of the best classes to list
     * @param abstain the confidence, or for regression the coverage, below which the prediction is null; it is null too
     *     for a row with no evidence
     * @param probabilities each class's probability
     */
    public record Details(
            boolean scores, @Nullable Integer top, @Nullable Double abstain, boolean probabilities) {
        public static final Details NONE = new Details(false, null, null);

        public Details(boolean scores, @Nullable Integer top, @Nullable Double abstain) {
            this(scores, top, abstain, false);
        }

        public Details {
            if (top != null && top < 1) {
                throw new IllegalArgumentException("top must be 1 or more, not " + top);
            }
            if (abstain != null && !(abstain >= 0 && abstain <= 1)) {
                throw new IllegalArgumentException("abstain must be from 0 to 1, not " + abstain);
            }
        }
    }

    public Predictions(Pipeline pipeline, Details details) {
        if ((details.top != null || details.probabilities) && pipeline.task().answersWithNumbers()) {
            throw new IllegalArgumentException((details.probabilities ? "probabilities need" : "top needs")
                    + " a model with classes, and this one predicts numbers");
        }
        if ((details.top != null || details.probabilities) && pipeline.task() == Task.DETECT) {
            throw new IllegalArgumentException(
                    "a detector has no classes to list or give probabilities of; it always gives anomaly_score");
        }
        this.pipeline = pipeline;
        this.details = details;
        this.top = details.top == null
                ? 0
                : Math.min(details.top, pipeline.classifier().labels().size());
    }

    /** A row as a JSON object. */
    public static Map<String, @Nullable Object> toMap(List<String> columns, List<@Nullable Object> row) {
        Map<String, @Nullable Object> named = new LinkedHashMap<>();
        for (int i = 0; i < row.size(); i++) {
            named.put(columns.get(i), row.get(i));
        }
        return named;
    }

    public List<String> columns() {
        List<String> columns = new ArrayList<>(List.of("prediction"));
        if (!details.equals(Details.NONE)) {
            columns.add(pipeline.task().answersWithNumbers() ? "coverage" : "confidence");
        }
        if (pipeline.task() == Task.DETECT) {
            columns.add(1, "anomaly_score");
        }
        for (int place = 1; place <= top; place++) {
            columns.addAll(List.of("top" + place, "top" + place + "_score"));
        }
        if (details.scores && !pipeline.task().answersWithNumbers() && pipeline.task() != Task.DETECT) {
            pipeline.classifier().labels().forEach(label -> columns.add("score_" + label));
        }
        if (details.probabilities) {
            pipeline.classifier().labels().forEach(label -> columns.add("probability_" + label));
        }
        ClusWisard grown = scoredByDiscriminator();
        if (grown != null) {
            columns.add("discriminator");
            for (String label : grown.labels()) {
                IntStream.range(0, grown.discriminators(label).size())
                        .forEach(index -> columns.add("discriminator_" + label + "_" + index));
            }
        }
        return columns;
    }

    /** The model, if scores are wanted and a class may have several discriminators. */
    private @Nullable ClusWisard scoredByDiscriminator() {
        return details.scores && pipeline.model() instanceof ClusWisard model && model.task() == Task.CLASSIFY
                ? model
                : null;
    }

    /** Gives {@code sink} a row of strings, doubles and nulls for each row of the batch, in order. */
    public void forEach(Batch batch, Consumer<List<@Nullable Object>> sink) {
        if (pipeline.task().answersWithNumbers()) {
            forEachNumber(batch, sink);
        } else if (pipeline.task() == Task.DETECT) {
            forEachScore(batch, sink);
        } else if (details.equals(Details.NONE)) {
            pipeline.classifier()
                    .classify(batch.bits())
                    .forEach(label -> sink.accept(Collections.singletonList(label)));
        } else {
            ClusWisard grown = scoredByDiscriminator();
            Iterator<Match> matches = (grown == null ? List.<Match>of() : grown.match(batch.bits())).iterator();
            for (Ranking ranking : pipeline.classifier().rank(batch.bits())) {
                List<@Nullable Object> row = row(ranking);
                if (matches.hasNext()) {
                    Match match = matches.next();
                    row.add(match.index() < 0 ? null : (double) match.index());
                    Arrays.stream(match.scores()).forEach(row::add);
                }
                sink.accept(row);
            }
        }
    }

    private void forEachScore(Batch batch, Consumer<List<@Nullable Object>> sink) {
        for (Ranking ranking : pipeline.detector().rank(batch.bits())) {
            List<@Nullable Object> row = start(ranking.label(), true, ranking.confidence());
            row.add(1, ranking.score(Detector.ANOMALY));
            sink.accept(details.equals(Details.NONE) ? row.subList(0, 2) : row);
        }
    }

    private void forEachNumber(Batch batch, Consumer<List<@Nullable Object>> sink) {
        double[] predictions = pipeline.regressor().predict(batch.bits());
        double[] coverage =
                details.equals(Details.NONE) ? null : pipeline.regressor().coverage(batch.bits());
        for (int i = 0; i < predictions.length; i++) {
            sink.accept(
                    coverage == null
                            ? Collections.singletonList(predictions[i])
                            : start(predictions[i], coverage[i] > 0, coverage[i]));
        }
    }

    private List<@Nullable Object> row(Ranking ranking) {
        List<@Nullable Object> row = start(ranking.label(), ranking.hasEvidence(), ranking.confidence());
        if (top > 0) {
            for (Ranking.Entry entry : ranking.top(top)) {
                row.add(entry.label());
                row.add(entry.score());
            }
        }
        if (details.scores) {
            for (double score : ranking.scores()) {
                row.add(score);
            }
        }
        if (details.probabilities) {
            for (double probability : pipeline.calibration().probabilities(ranking)) {
                row.add(probability);
            }
        }
        return row;
    }

    private List<@Nullable Object> start(Object prediction, boolean evidence, double certainty) {
        boolean abstains = details.abstain != null && (!evidence || certainty < details.abstain);
        List<@Nullable Object> row = new ArrayList<>();
        row.add(abstains ? null : prediction);
        row.add(certainty);
        return row;
    }
}
